"""The mean precision, straight from the photographs given each answer: no matrix."""

from statistics import fmean


def solve(actual: list[int], guess: list[int]) -> float:
    photographs = list(zip(actual, guess, strict=True))
    return fmean(fmean(truth == kind for truth, said in photographs if said == kind) for kind in sorted(set(guess)))

"""The perceptron in its dual form: only the mistaken examples are kept, and the weights are summed at the end."""


def solve(x: list[list[int]], t: list[int]) -> list[int]:
    terms = [(1, 1, 0)]
    for (colour, flaws), label in zip(x, t, strict=True):
        signed = (label * colour, label * flaws, label)
        if sum(a * b for term in terms for a, b in zip(term, signed, strict=True)) <= 0:
            terms.append(signed)
    return [sum(column) for column in zip(*terms, strict=True)]

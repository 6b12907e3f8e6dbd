"""The compiler, optimised or not and probed or not, must do what the plain evaluator in oracle/ does."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

import pytest
from language.test_language import CHUNKS, read_chunks
from teachers.test_teachers import LISTINGS

from ipa_pseudo.compiler import ranges
from ipa_pseudo.diagnostics import PseudoError
from oracle.__main__ import main
from oracle.comparison import Case, disagreement, expected, load
from oracle.faults import caught_at, witnesses_from
from oracle.mutants import mutants_of
from oracle.programs import case_from
from oracle.values import OPERATIONS, OutOfScope

REGRESSIONS = read_chunks(Path(__file__).with_name("regressions.pseudo"))


def test_random_programs(tmp_path, capsys):
    assert main(["--programs", "150", "--seed", "0", "--jobs", "1", "--findings", str(tmp_path)]) == 0
    assert "150 programs compared" in capsys.readouterr().out


def test_a_disagreement_is_saved_with_its_seed_and_fails_the_run(tmp_path, monkeypatch):
    monkeypatch.setattr("oracle.trials.case_from", lambda seed: Case("x ← 1\nprint(abs(−2))"))
    monkeypatch.setitem(OPERATIONS, "abs", lambda x: x)
    assert main(["--programs", "1", "--seed", "7", "--jobs", "1", "--findings", str(tmp_path)]) == 1
    assert (tmp_path / "7.pseudo").read_text(encoding="utf-8").startswith("print(abs(−2))\n// seed 7\n")


def test_a_seeded_fault_is_caught():
    witnesses = list(islice(witnesses_from(0), 40))
    one_short = [each for each in mutants_of(ranges) if str(each).endswith("+ 'range(start, stop - 1)'")]
    assert one_short and all(caught_at(each, witnesses) for each in one_short)
    assert disagreement(witnesses[caught_at(one_short[0], witnesses) - 1].case) is None


def test_random_programs_mostly_run_some_way_and_some_fail():
    runs = []
    for case in map(case_from, range(100)):
        with suppress(OutOfScope):
            runs.append(expected(case, load(case)))
    assert sum(statements >= 20 for _, statements in runs) >= 45
    assert 10 <= sum(result.error is not None for result, _ in runs) <= 50


@pytest.mark.parametrize("chunk", REGRESSIONS, ids=lambda chunk: chunk.title)
def test_regression(chunk):
    assert disagreement(Case(chunk.listing)) is None


def written_cases():
    """The listings of the other tests, except those about a limit or with inputs that the oracle does not take."""
    yield from (Case(listing) for listing in LISTINGS.values())
    for chunk in CHUNKS:
        if not (chunk.noted("set") or chunk.noted("max-steps") or chunk.title.startswith("errors/limit")):
            yield Case(chunk.listing, chunk.option("index-base", int, None), chunk.option("division", str, "real"))


def test_written_listings():
    compared = {}
    for case in written_cases():
        with suppress(OutOfScope, PseudoError):
            load(case).run(max_steps=1)  # the oracle takes it that every name is known
            compared[case.listing] = disagreement(case)
    assert {listing: found for listing, found in compared.items() if found} == {}
    assert len(compared) >= 150

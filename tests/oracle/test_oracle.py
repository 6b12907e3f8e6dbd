"""The compiler, optimised or not and probed or not, must do what the plain evaluator in oracle/ does."""

from contextlib import suppress
from pathlib import Path

import pytest
from language.test_language import CHUNKS, read_chunks
from teachers.test_teachers import LISTINGS

from ipa_pseudo.diagnostics import PseudoError
from oracle.__main__ import main
from oracle.comparison import Case, disagreement, expected, load, shrunk
from oracle.programs import case_from
from oracle.values import OPERATIONS, OutOfScope

REGRESSIONS = read_chunks(Path(__file__).with_name("regressions.pseudo"))


def test_random_programs(tmp_path, capsys):
    assert main(["--programs", "150", "--seed", "0", "--jobs", "1", "--findings", str(tmp_path)]) == 0
    assert "150 programs compared" in capsys.readouterr().out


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


def test_a_wrong_result_is_noticed_and_shrunk(monkeypatch):
    monkeypatch.setitem(OPERATIONS, "abs", lambda x: x)
    assert shrunk(Case("x ← 1\nprint(x)\nprint(abs(−2))\nprint(3)")).listing == "print(abs(−2))"

"""The grammar has no conflicts, and each wording of a family means what it says or is refused."""

from pathlib import Path

import pytest
from lark.exceptions import GrammarError

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.engine import Program
from ipa_pseudo.source import read_listing, substitute
from ipa_pseudo.syntax import grammar

DECLARATIONS = '整数型: x ← 7, y ← 2, i\n整数型の配列: a ← {3, 1, 2}\n文字列型: s ← "abc"\n'
FRAMES = {
    "[condition]": "if ({})\nprint(1)\nelse\nprint(0)\nendif",
    "[value]": "z ← {}\nprint(z)",
    "[loop]": "z ← 0\nfor ({})\nz ← z × 10 + i\nendfor\nprint(z)",
    "[statement]": "{}",
}


def wordings():
    frame = ""
    for line in (Path(__file__).parents[1] / "teachers" / "wordings.txt").read_text(encoding="utf-8").splitlines():
        frame = FRAMES.get(line, frame)
        wording, is_case, expected = line.partition(" => ")
        if is_case:
            yield frame.format(wording.replace(";;", "\n")), expected


def test_the_grammar_builds_without_conflicts():
    assert grammar.build().options.strict


def test_a_conflict_would_be_caught(monkeypatch):
    read_text = Path.read_text
    conflict = "\n%extend expression: expression _BY expression\n"
    monkeypatch.setattr(Path, "read_text", lambda path, **options: read_text(path, **options) + conflict)
    with pytest.raises(GrammarError, match="Shift/Reduce"):
        grammar.build()


@pytest.mark.parametrize(("code", "expected"), list(wordings()))
def test_a_wording(code, expected):
    try:
        outcome = Program(*substitute(read_listing("wording", DECLARATIONS + code))).run()
    except PseudoError:
        assert expected == "!"
    else:
        assert ("!" if outcome.error else "|".join(outcome.output.splitlines())) == expected

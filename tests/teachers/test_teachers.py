"""Listings in many authors' styles. Each gives its output in `// 出力:` comments."""

import re
from pathlib import Path

import pytest

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.engine import Program
from ipa_pseudo.source import read_listing, substitute

LISTINGS = {path.stem: path.read_text(encoding="utf-8") for path in sorted(Path(__file__).parent.glob("*.pseudo"))}
# Only their indentation says where a procedure ends and the call to it begins.
NEED_INDENTATION = ("12-stars", "30-priority-queue")


def printed(text):
    outcome = Program(*substitute(read_listing("listing", text))).run()
    assert outcome.error is None
    return outcome.output.splitlines()


def expected(name):
    return re.findall("// 出力: (.*)", LISTINGS[name])


def unindented(text):
    return re.sub(r"(?m)^( *\d+: )?[ \u3000]*", lambda margin: margin[1] or "", text)


@pytest.mark.parametrize("name", LISTINGS)
def test_as_written(name):
    assert printed(LISTINGS[name]) == expected(name) != []


@pytest.mark.parametrize("name", LISTINGS)
def test_without_optional_spaces(name):
    packed = re.sub(r"(?<=[^\x00-\x7f\s]) +|(?<=[^\s:]) +(?=[^\x00-\x7f])", "", LISTINGS[name])
    assert printed(packed) == expected(name)


@pytest.mark.parametrize("name", [name for name in LISTINGS if name not in NEED_INDENTATION])
def test_without_indentation(name):
    assert printed(unindented(LISTINGS[name])) == expected(name)


@pytest.mark.parametrize("name", NEED_INDENTATION)
def test_an_unknown_end_of_a_procedure_is_refused(name):
    with pytest.raises(PseudoError) as refusal:
        printed(unindented(LISTINGS[name]))
    assert [mistake.code for mistake in refusal.value.diagnostics] == ["syntax.unclear-function-end"]

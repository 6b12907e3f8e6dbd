"""The manual is true: its examples give what it says, and its links lead somewhere.

An example is a `pseudo` block followed by an `output` block, a `diagnostics` block, or both. A block that is left out
must be empty.
"""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest

import ipa_pseudo
from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.runtime import limits

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BODY = r"((?:(?!```).*\n)*)```"
EXAMPLE = re.compile(rf"^```pseudo\n{BODY}(?:\s*```output\n{BODY})?(?:\s*```diagnostics\n{BODY})?", re.MULTILINE)
FENCED = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def examples():
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for found in EXAMPLE.finditer(text):
            line = text.count("\n", 0, found.start()) + 1
            yield pytest.param(*found.groups(""), id=f"{name_of(page)}:{line}")


def summary(diagnostic):
    severity = "warning" if diagnostic.kind == "warning" else "error"
    return f"line {diagnostic.place.line}: {severity} {diagnostic.code}"


def outcome(listing):
    try:
        result = ipa_pseudo.run(listing)
    except PseudoError as error:
        return "", [summary(each) for each in error.diagnostics]
    return result.output, [summary(each) for each in (*result.warnings, result.error) if each]


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = unquote(link).partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or target.suffix != ".md" or anchor in anchors(target))


@pytest.mark.parametrize(("listing", "output", "diagnostics"), list(examples()))
def test_an_example_gives_what_the_page_says(listing, output, diagnostics):
    assert output or diagnostics, "follow the example with an `output` or a `diagnostics` block"
    assert outcome(listing) == (output, diagnostics.splitlines())


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_relative_links_resolve(page):
    links = re.findall(r"\]\((?![a-z]+:)([^)\s]+)", re.sub(r"`[^`\n]*`", "", prose(page)))
    assert [link for link in links if not leads_somewhere(page, link)] == []


@pytest.mark.parametrize(
    ("row", "value"),
    [
        ("Steps", limits.DEFAULT_MAX_STEPS),
        ("Calls in progress", limits.MAX_DEPTH),
        ("Elements of an array", limits.MAX_ELEMENTS),
        ("Arrays inside arrays", limits.MAX_ARRAY_NESTING),
        ("Digits of an integer", limits.MAX_DIGITS),
        ("Output", limits.MAX_OUTPUT_BYTES),
    ],
)
def test_the_documented_limits_are_the_real_ones(row, value):
    assert re.search(rf"^\| {row}[^|]*\| {value:,} ", prose(ROOT / "docs" / "limits.md"), re.MULTILINE)

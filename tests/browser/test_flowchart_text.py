"""The geometry tests trust each text's `textLength`. A real browser must hold to it, in any font."""

import pytest

from ipa_pseudo.converting.flowchart import flowcharts
from ipa_pseudo.problem import load_problem

ESCAPED = """() => [...document.querySelectorAll(".shape text")].filter(text => {
    const {x, y, width, height} = text.getBBox(), outline = text.parentNode.querySelector(".outline");
    const middle = y + height / 2, reach = Math.min(height / 2, 9);  // a font's box may be far taller than its ink
    return [x, x + width].some(a => [middle - reach, middle + reach].some(b => !outline.isPointInFill({x: a, y: b})));
}).map(text => text.textContent)"""


@pytest.fixture
def sheet(browser):
    programs = (load_problem(name).program({}, is_partial=True) for name in ("hanoi", "knight", "list-recent"))
    with browser.new_page() as page:
        page.set_content("".join(chart.svg for program in programs for chart in flowcharts(program)))
        yield page


@pytest.mark.parametrize("style", ["", "font-family: serif", "font-family: sans-serif; font-weight: bold"])
def test_text_stays_inside_its_shape(sheet, style):
    sheet.add_style_tag(content=f"text {{ {style} }}")
    assert sheet.locator(".shape text").count() > 100
    assert sheet.evaluate(ESCAPED) == []


def test_wide_letters_are_held_in_by_the_stated_length_alone(sheet):
    sheet.add_style_tag(content="text { letter-spacing: 5px }")
    assert sheet.evaluate(ESCAPED) == []
    sheet.evaluate("document.querySelectorAll('text').forEach(text => text.removeAttribute('textLength'))")
    assert sheet.evaluate(ESCAPED) != []

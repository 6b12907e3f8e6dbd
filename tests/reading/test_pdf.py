"""A PDF gives the text that a perfect copy would, or says why it cannot."""

import subprocess
import sys

import pytest

from ipa_pseudo.diagnostics import PseudoError, render
from ipa_pseudo.reading.pdf import MAX_PDF_BYTES, pdf_text

from .pdfs import QUESTION, box, encrypted, grid, pdf_of, text


def lines(*pages, **options):
    return pdf_text(pdf_of(*pages, **options), "x.pdf").splitlines()


def test_a_question_is_read_by_the_places_of_its_parts():
    assert lines(QUESTION) == [
        "問1 次のプログラム中の空欄に入れる答えを，解答群の中から選べ。ここで，配列の要素番号は 1 から始まる。",
        "",
        "○整数型: twice(整数型: n)",
        "  n ← [ a ]",
        "  return [ b ]",
        "",
        "解答群",
        "\ta\tb",
        "ア\t(n ＋ n) の絶対値\tn",
        "イ\tn\tn ＋ 1",
    ]


@pytest.mark.parametrize(
    "drawing",
    [
        box(85, 189, 50, 15),
        grid([85, 135], [189, 204]),
        "85 596 m 135 596 l 135 611 l 85 611 l s",
        "85 596 50 15 re 86 597 48 13 re f*",
        "q 2 0 0 2 5 0 cm 40 298 25 7.5 re S Q",
    ],
    ids=["rectangle", "four rules", "path", "filled border", "scaled"],
)
def test_an_empty_box_is_a_blank_however_it_is_drawn(drawing):
    assert lines(text(50, 200, "return") + drawing) == ["return [   ]"]


@pytest.mark.parametrize(
    "drawing",
    [box(45, 189, 50, 15), box(85, 189, 50, 15, "W n"), "1 G " + box(85, 189, 50, 15), box(50, 201, 30, 0.5, "f")],
    ids=["frame", "clip", "white", "underline"],
)
def test_other_drawing_is_no_blank(drawing):
    assert lines(text(50, 200, "return") + drawing) == ["return"]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (text(50, 200, "n") + text(55, 196, "2", 6) + text(58, 200, " ＋ 1"), "n² ＋ 1"),
        (text(50, 200, "2") + text(55, 196, "n-1", 6), "2^(n-1)"),
        (text(50, 200, "a") + text(55, 202, "1", 6), "a1"),
        (text(50, 200, "101") + text(65, 202, "2", 6), "101₂"),
        (text(50, 200, "閏年") + text(50, 190, "うるう", 5), "閏年"),
        (text(50, 200, "太字") + text(50.3, 200, "太字"), "太字"),
        (text(50, 200, '"A') + text(62.5, 200, '組"'), '"A組"'),
        (text(50, 200, "return") + text(82.5, 200, "n"), "return n"),
        (text(50, 200, "⾏数"), "行数"),
        (text(50, 200, "n") + "q 1 1 -1 1 0 0 cm " + text(400, 700, "見本") + "Q", "n"),
        (
            text(50, 200, "x ←") + text(76, 193, "n + 1") + box(75, 196, 27, 0.5, "f") + text(86, 207, "2"),
            "x ← ((n + 1) ÷ 2)",
        ),
    ],
)
def test_a_line(page, expected):
    assert lines(page) == [expected]


def test_a_cell_keeps_its_statements_apart_and_its_label_may_be_outside_the_rules():
    cells = text(75, 212, "i ← 1") + text(75, 225, "j ← 2") + text(175, 219, "n")
    assert lines(grid([70, 170, 270], [200, 230]) + text(55, 219, "ア") + cells) == ["ア\ti ← 1", "  j ← 2\tn"]


def test_choices_side_by_side_keep_their_own_second_lines():
    page = text(50, 200, "ア　i ← 1") + text(200, 200, "イ　i ← 2") + text(70, 214, "j ← 1") + text(220, 214, "j ← 2")
    assert lines(page) == ["ア　i ← 1", "    j ← 1", "イ　i ← 2", "    j ← 2"]


def test_a_listing_runs_on_over_pages_without_their_furniture():
    def page(number, body):
        return text(50, 50, "第3回 模擬試験") + body + text(280, 760, f"－ {number} －")

    pages = [text(50, 700, "while (true)"), text(250, 120, "〔 メ モ 用 紙 〕"), text(60, 120, "i ← 1")]
    assert lines(*(page(*each) for each in enumerate(pages))) == ["while (true)", "  i ← 1"]


def test_forms_and_turned_pages_are_followed():
    assert lines("/Form Do", form=QUESTION) == lines(QUESTION)
    assert lines("0 1 -1 0 800 0 cm " + QUESTION, rotation=90) == lines(QUESTION)


def test_the_empty_password_is_tried():
    assert pdf_text(encrypted(pdf_of(QUESTION), ""), "x.pdf").splitlines() == lines(QUESTION)


REFUSED = {
    "too-large": lambda: pdf_of(QUESTION) + bytes(MAX_PDF_BYTES),
    "too-long": lambda: pdf_of(*[""] * 201),
    "too-complex": lambda: pdf_of(text(50, 200, "n" * 20_001)),
    "password": lambda: encrypted(pdf_of(QUESTION), "secret"),
    "damaged": lambda: pdf_of(QUESTION)[:900],
    "scan": lambda: pdf_of("q 800 0 0 800 0 0 cm /Picture Do Q " + text(50, 760, "Scanned")),
    "no-unicode": lambda: pdf_of(QUESTION, encoding="Identity-H"),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_refusal_says_why(reason):
    with pytest.raises(PseudoError) as refusal:
        pdf_text(REFUSED[reason](), "x.pdf")
    (diagnostic,) = refusal.value.diagnostics
    assert diagnostic.code == f"pdf.{reason}"
    assert "x.pdf" in render(diagnostic)


def test_a_form_that_draws_itself_is_refused():
    with pytest.raises(PseudoError):
        lines("/Form Do", form="/Form Do /Form Do")


def test_pypdf_is_loaded_late_and_mends_a_file_in_silence():
    script = (
        "import sys; from ipa_pseudo.reading.pdf import pdf_text; assert 'pypdf' not in sys.modules\n"
        "assert 'twice' in pdf_text(sys.stdin.buffer.read(), 'x.pdf')"
    )
    shifted = pdf_of(QUESTION).replace(b"\n", b"\n% a remark that moves every object\n", 1)
    ended = subprocess.run([sys.executable, "-c", script], input=shifted, capture_output=True)
    assert (ended.returncode, ended.stderr) == (0, b"")

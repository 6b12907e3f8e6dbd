"""Cutting a pasted text into its parts, and finding its blanks and choices."""

import pytest

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.problem import Problem
from ipa_pseudo.reading import parts_of, sections_of
from ipa_pseudo.reading.blanks import with_blanks
from ipa_pseudo.reading.choices import read_choices
from ipa_pseudo.reading.headers import with_headers

ASK = "次のプログラム中の空欄に入れる正しい答えを選べ。\n"
SUM = """○整数型: total(整数型: n)
  整数型: i, s ← 0
  for (i を 1 から n まで 1 ずつ増やす)
    {}
  endfor
  return s
"""


def read(text):
    parts = parts_of(text)
    return with_blanks("q", parts.listing, parts.statement, read_choices(parts.choices))


def blank_lines(blanked):
    return [" ".join(line.split()) for line in blanked.listing.split("\n") if "[ " in line]


@pytest.mark.parametrize(
    "box", ["□", "□□□", "＿＿", "____", "☆", "★", "【　】", "[    ]", "（　　）", "？", "［ ? ］", "    ", ""]
)
def test_a_blank_without_a_letter(box):
    blanked = read(ASK + SUM.format(f"s ← s ＋ {box}") + "ア i\nイ n\nウ 1")
    assert blank_lines(blanked) == ["s ← s ＋ [ a ]"]
    assert blanked.cells == {"ア": {"a": "i"}, "イ": {"a": "n"}, "ウ": {"a": "1"}}


@pytest.mark.parametrize("body", ["    \n", "\n", ""])
def test_a_whole_line_that_was_lost(body):
    blanked = read(ASK + SUM.replace("    {}\n", body) + "ア s ← s ＋ i\nイ s ← i")
    assert [line.strip() for line in blanked.listing.split("\n")[3:5]] == ["[ a ]", "endfor"]


def test_two_places_that_fit_are_asked_about():
    with pytest.raises(PseudoError) as refusal:
        read(ASK + SUM.format("s ← s ＋ i") + "ア s ← s × 2\nイ s ← s ＋ 1")
    assert refusal.value.diagnostics[0].code == "reading.unclear-blank"


def test_the_search_for_a_lost_blank_stops_once_it_is_hopeless():
    listing = SUM.format("s ← s ＋ i" + "\n    s ← s ＋ 1" * 12)
    with pytest.raises(PseudoError) as refusal:
        read(f"{ASK}{listing}ア s ← s × 2\nイ s ← s ＋ 1")
    assert refusal.value.diagnostics[0].facts["lines"].count("、") == 7


def test_circled_numbers_are_blanks_beside_a_table():
    blanked = read(ASK + SUM.format("① ← s ＋ ②") + "\t①\t②\nア\ts\ti\nイ\ti\tn")
    assert blank_lines(blanked) == ["[ ① ] ← s ＋ [ ② ]"]
    assert blanked.cells["イ"] == {"①": "i", "②": "n"}


@pytest.mark.parametrize(("first", "second"), [("(1)", "(2)"), ("空欄a", "空欄b"), ("X", "Y")])
def test_other_names_for_blanks(first, second):
    choices = f"\t{first}\t{second}\nア\ts\ti\nイ\ti\tn"
    blanked = read(ASK + SUM.format(f"{first} ← s ＋ {second}") + choices)
    assert list(blanked.cells["イ"].values()) == ["i", "n"]
    assert Problem.from_texts("q", blanked.listing).blank_labels == list(blanked.cells["イ"])
    assert "空欄" not in blanked.listing


def test_numbered_choices_beside_numbered_lines():
    lines = SUM.format("s ← s ＋ □").splitlines()
    listing = "".join(f"{number} {line}\n" for number, line in enumerate(lines, 1))
    assert read(f"{ASK}{listing}\n1 i\n2 `n × 2`\n3 1").cells == {"1": {"a": "i"}, "2": {"a": "n × 2"}, "3": {"a": "1"}}


def test_a_letter_that_is_also_a_variable_is_settled_by_the_choices():
    listing = "○整数型: larger(整数型: a, 整数型: c)\n  if (a a c)\n    return a\n  endif\n  return c\n"
    assert blank_lines(read(f"空欄 a に入れるものを選べ。\n{listing}ア ＞\nイ ＜")) == ["if (a [ a ] c)"]


def test_a_blank_for_a_keyword():
    listing = "○整数型: halve(整数型: n)\n  ☆ (n ＞ 9)\n    n ← n ÷ 2 の商\n  ★\n  return n\n"
    blanked = read(f"{ASK}{listing}ア ☆: if, ★: endif\nイ ☆: while, ★: endwhile")
    assert blanked.cells["イ"] == {"a": "while", "b": "endwhile"}


@pytest.mark.parametrize(
    "choices",
    [
        "ア i\nイ n ＋ 1\nウ 1\nエ s",
        "ア\ni\nイ\nn ＋ 1\nウ\n1\nエ\ns",
        "ア i イ n ＋ 1 ウ 1 エ s",
        "ア．i　　イ．n ＋ 1\nウ．1　　エ．s",
        "ア i\tウ 1\nイ n ＋ 1\tエ s",
        "1.ア i\n2.イ n ＋ 1\n3.ウ 1\n4.エ s",
        "解答群 (ア) i (イ) n ＋ 1 (ウ) 1 (エ) s",
        "ｱ i\nｲ n ＋ 1\nｳ 1\nｴ s",
    ],
)
def test_choices_in_any_layout(choices):
    cells = read(ASK + SUM.format("s ← s ＋ □") + choices).cells
    assert {label: row["a"] for label, row in cells.items()} == {"ア": "i", "イ": "n ＋ 1", "ウ": "1", "エ": "s"}


@pytest.mark.parametrize(
    ("line", "row"), [("① ← ②", "① {}　② {}"), ("[ a ] ← [ b ]", "a = {} / b = {}"), ("[ a ] ← [ b ]", "a {}　b {}")]
)
def test_cells_that_open_with_their_names(line, row):
    cells = read(f"{ASK}{SUM.format(line)}ア {row.format('s', 's ＋ i')}\nイ {row.format('i', 'n')}").cells
    assert list(cells["ア"].values()) == ["s", "s ＋ i"]


def test_cells_that_one_space_parts_are_cut_by_the_parser():
    blanked = read(ASK + SUM.format("[ a ] ← [ b ]") + "a b\nア s s ＋ i\nイ i n − 1")
    assert blanked.cells == {"ア": {"a": "s", "b": "s ＋ i"}, "イ": {"a": "i", "b": "n − 1"}}


def test_cells_that_cannot_be_told_apart_are_refused():
    with pytest.raises(PseudoError) as refusal:
        read(ASK + SUM.format("[ a ] ← [ b ]") + "ア s\nイ i")
    assert refusal.value.diagnostics[0].code == "reading.cells"


def test_a_list_for_each_blank_is_never_taken_for_one_list():
    lists = "a に関する解答群\nア s\nイ i\nb に関する解答群\nア s ＋ i\nイ n\nウ 1"
    parts = parts_of(ASK + SUM.format("[ a ] ← [ b ]") + lists)
    assert not parts.choices
    assert parts.statement.endswith(lists)


@pytest.mark.parametrize(
    "stated", ["正解：イ", "【正解】イ", "答え イ", "正解は「イ」です。", "解答\nイ", "正解　(イ)", "《解答》イ"]
)
def test_a_stated_answer_and_its_explanation_are_kept_apart(stated):
    parts = parts_of(f"ホーム\n{ASK}{SUM.format('s ← □')}ア i\nイ n\n{stated}\n解説\nア では s ← i となる。")
    assert (parts.statement, parts.choices) == (ASK.strip(), "ア i\nイ n")
    assert (parts.answer, parts.explanation) == ("イ", "ア では s ← i となる。")


@pytest.mark.parametrize(
    "note", ["解答：イ（不正解）\n正しくはア", "答えはイ…と思いきや，正解はアでした。", "答え：イではない"]
)
def test_a_mistaken_answer_in_a_note_is_not_the_key(note):
    assert parts_of(f"{ASK}{SUM.format('s ← □')}ア i\nイ n\n{note}").answer == ""


def test_a_box_that_was_recognised_as_a_kanji():
    assert blank_lines(read("プログラム中の口に入るものは？\n" + SUM.format("s←s+口") + "ア i\nイ n")) == ["s←s+ [ a ]"]


@pytest.mark.parametrize(
    ("statement", "line", "choices"),
    [
        ("total(3) で★の行は何回実行されるか。", "s ← s ＋ i …★", "ア 2\nイ 3"),
        ("戻り値が 1 になるのはどれか。", "if (i ＝ 1)\n s ← 1\n else\n s ← 2\n endif", "ア total(1)\nイ total(2)"),
    ],
)
def test_a_question_about_a_run_has_no_blanks(statement, line, choices):
    assert not read(f"{statement}\n{SUM.format(line)}{choices}").cells


def test_a_number_is_the_title_and_an_opening_comment_is_code():
    parts = parts_of(f"Q6. {ASK}// 合計（1 から n まで）\n{SUM.format('s ← □')}ア i\nイ n")
    assert (parts.title, parts.statement, parts.listing[:2]) == ("Q6.", ASK.strip(), "//")


def test_prose_alone_has_no_program():
    assert not parts_of("安全なパスワードの管理として適切なものはどれか。\nア 使い回す\nイ 長くする").listing


@pytest.mark.parametrize(
    ("listing", "headers"),
    [
        ("one()\n  print(1)\n  two()\ntwo()\n  print(2)\none()", [0, 3]),
        ("one()\nprint(1)\ntwo()\n\ntwo()\nprint(2)\n\none()", [0, 4]),
        ("1: show(n)\n2:   print(n)", [0]),
        ("show(3)\nprint(1)", []),
        ("show()\nprint(1)\n○show()\n  print(2)", []),
    ],
)
def test_a_header_gets_its_circle_back(listing, headers):
    pairs = zip(listing.split("\n"), with_headers(listing).split("\n"), strict=True)
    assert [row for row, (before, after) in enumerate(pairs) if before != after] == headers


def test_a_paper_is_cut_at_headings_that_count_up():
    question = ASK + SUM.format("s ← □") + "ア i\nイ n\n"
    paper = f"問1～問3 は必須です。\n問1 {question}問2 {question}問1 と同じ関数を使う。\n問3 {question}"
    assert [section.number for section in sections_of(paper)] == [1, 2, 3]

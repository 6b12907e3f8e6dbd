import codecs
import unicodedata

import pytest

import ipa_pseudo
from ipa_pseudo.diagnostics import PseudoError, render
from ipa_pseudo.source import (
    Phrase,
    Text,
    decode,
    find_blanks,
    fold,
    hide,
    parse_fills,
    parse_label,
    read_file,
    read_listing,
    substitute,
)

SAMPLE = 'x ← 1\nif (x が 1 以上)\n  "ごはん" を出力する\nendif\n'


def fills(text):
    return parse_fills(Text.typed("a.fill", text))


def filled(listing, answers="", phrases=()):
    phrases = [Phrase(words, Text.typed("phrase", code)) for words, code in phrases]
    return substitute(read_listing("a.pseudo", listing), (), fills(answers), phrases)[0]


def mistakes(action, *arguments):
    with pytest.raises(PseudoError) as caught:
        action(*arguments)
    return [(each.code, each.place and each.place.line) for each in caught.value.diagnostics]


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        codecs.BOM_UTF16_BE + SAMPLE.encode("utf-16-be"),
        SAMPLE.encode("utf-32"),
        SAMPLE.encode("cp932"),
        SAMPLE.encode("euc_jp"),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace("\n", "\r").encode(),
        SAMPLE.replace(" ", "\u00a0").replace("x", "x\u200b").encode(),
        unicodedata.normalize("NFD", SAMPLE).encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert decode(data, "a") == SAMPLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
@pytest.mark.parametrize(
    "text", ["", "ア", "ア=i+1", "エ=i+1", "ウ=i＋1", "○f()", "s ← s + i", "ID,ア\n1,ﾔﾏﾀﾞ", "// coding: cp932\nx ← 1"]
)
def test_a_few_characters_are_enough(text, encoding):
    assert decode(text.encode(encoding), "a") == text


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (SAMPLE.encode("utf-16-le"), "file.encoding"),
        (SAMPLE.encode("iso2022_jp"), "file.encoding"),
        (SAMPLE.encode() + b"\xff", "file.encoding"),
        (b"x" * (2**20 + 1), "file.too-large"),
    ],
    ids=range(4),
)
def test_an_unreadable_file_is_refused(data, code):
    assert mistakes(decode, data, "a") == [(code, None)]


def test_a_missing_file_offers_its_neighbour(tmp_path):
    (tmp_path / "knight.fill").touch()
    with pytest.raises(PseudoError, match=r"「knight\.fill」の間違い"):
        read_file(tmp_path / "knigth.fill")


def test_folding_keeps_what_nfkc_would_spoil():
    assert fold("ｘ１　＋　N²−①×コード") == "x1 + N²-①*コード"


@pytest.mark.parametrize("margin", ["{}: ", " {}: ", "{:02}  ", "{}. ", "{}："])
def test_line_numbers_are_set_aside_and_remembered(margin):
    listing = read_listing("a", "〔プログラム〕\n" + "".join(f"{margin.format(n)}x ← {n}\n" for n in (7, 8)))
    assert listing.string.split() == ["x", "←", "7", "x", "←", "8"]
    assert listing.span(listing.string.index("8")).line == 8


def test_a_statement_that_opens_with_a_number_keeps_it():
    assert read_listing("a", "1 を出力する\n2 を出力する").string == "1 を出力する\n2 を出力する"


@pytest.mark.parametrize(
    ("code", "labels"),
    [
        ("x ← [ a ] + ［ア］ + 【 イ 】 + 〔ウ〕 + [ ① ] + [空欄b]", ["a", "ア", "イ", "ウ", "①", "b"]),
        ("search( エ, オ )", ["エ", "オ"]),
        ("t[ k ] ← m[i][j]", []),
        ("a[ウ] ← 1", ["ウ"]),
        ("return[a]", ["a"]),
        ('"ア [ a ]" を出力する // イ', []),
        ("データ ← スコア", []),
    ],
)
def test_blanks(code, labels):
    assert [blank.label for blank in find_blanks(read_listing("a", code))] == labels


@pytest.mark.parametrize("line", ["ウ = i+1", "ウ：i+1", "ウ＝i+1", "[ウ] i+1", "ウ　i+1", "空欄ウ: i+1", "ｳ = i+1"])
def test_spellings_of_an_answer(line):
    assert {label: answer.text.string for label, answer in fills(f"# 解答\n{line}\n").items()} == {"ウ": "i+1"}


def test_an_indented_line_continues_the_answer_unless_it_opens_with_a_label():
    answers = fills("a = x ← 1\n  i ← i + 1\n  b = 2\nc =")
    assert {label: answer.text.string for label, answer in answers.items()} == {"a": "x ← 1\ni ← i + 1", "b": "2"}


def test_labels():
    assert [parse_label(text) for text in ("［ａ］", "２０行目の後ろ", "total")] == ["a", "20行目の後", None]


def test_mistakes_in_a_fill_file_are_reported_together():
    assert mistakes(fills, "total + 1\na = 1\na = 2") == [("fill.no-label", 1), ("fill.repeated", 3)]


def test_unknown_and_missing_answers_are_reported_together():
    assert mistakes(filled, "x ← 1\ny ← [ a ]", "b = 1") == [("fill.unknown", 1), ("fill.unfilled", 2)]


def test_an_answer_neither_fuses_with_its_neighbours_nor_comments_them_out():
    assert filled("return[a]+ 1", "a = x // why").string.split() == ["return", "x", "+", "1"]


def test_the_lines_of_an_answer_take_the_indentation_of_the_blank():
    assert filled("if (c)\n    [ a ]\nendif", "a = x ← 1\n y ← 2").string == "if (c)\n    x ← 1\n    y ← 2\nendif"


def test_a_place_inside_an_answer_is_in_the_fill_file():
    text = filled("x ← 1\ny ← [ a ]", "\n\na = x + zz")
    span = text.span(text.string.index("zz"))
    place = span.place
    assert (place.document.name, place.line, place.column, place.blank, span.line) == ("a.fill", 3, 9, "a", 2)


def test_a_hidden_answer_is_shown_nowhere():
    text = substitute(read_listing("a", "y ← [ a ] + 1"), (), hide(fills("a = secret")))[0]
    start = text.string.index("secret")
    assert text.span().shown == "y ← [ a ] + 1"
    assert "secret" not in render(PseudoError.of("fill.bad-deletion", text.span(start, start + 6).place).diagnostics[0])


def test_line_edits_use_the_printed_numbers_before_any_edit():
    text = filled("5: a ← 1\n6: b ← 2\n7: c ← 3", "削除 = 5\n5行目の後 = p ← 0\n7行目 = q ← 0\n7行目の前 = r ← 0")
    assert [line[0] for line in text.string.split("\n") if line] == ["p", "b", "r", "q"]


@pytest.mark.parametrize(
    ("answers", "code"),
    [
        ("9行目 = x", "fill.no-such-line"),
        ("削除 = 1\n1行目 = x", "fill.edited-twice"),
        ("削除 = x", "fill.bad-deletion"),
    ],
)
def test_bad_line_edits(answers, code):
    assert [found for found, _ in mistakes(filled, "a ← 1\nb ← 2", answers)] == [code]


def test_phrases_match_whole_words_across_wraps_and_only_once():
    phrases = [("a を 消す", "b を消す"), ("b を消す", "never")]
    assert filled('aを\n  消す\ndataを消す\n"aを消す"', "", phrases).string == 'b を消す\ndataを消す\n"aを消す"'


def test_a_user_defined_character_in_a_name_is_kept():
    assert decode("学籍番号,氏名\n1,\ue000田".encode("cp932"), "a").endswith("\ue000田")


@pytest.mark.parametrize(
    ("rest", "output"),
    [("2   ＋ 5\n3 print(x)", "8\n"), ("2   × 5\n3 print(x)", "15\n"), ("2 x ← x ＋\n    3 × 5\n3 print(x)", "18\n")],
)
def test_a_numbered_line_may_open_with_an_operator(rest, output):
    assert ipa_pseudo.run(f"1 x ← 3\n{rest}\n4 x ← 0").output == output

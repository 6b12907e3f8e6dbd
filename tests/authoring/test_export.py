"""`ipa-run export`, and the markup that it shares with other pages."""

import html
import re
from pathlib import Path

import pytest

from ipa_pseudo.authoring.markup import markdown_html
from ipa_pseudo.problem import Problem, shipped_problems
from ipa_pseudo.problem.paper import paper_of

LISTING = """\
○整数型: twice(整数型: n)
  整数型: r ← [ a ]  // 2 倍
  return r
"""
CASE = '[[cases]]\neval = ["twice(4)"]\nvalue = "8"\n'


@pytest.fixture
def export(cli):
    def call(spec, listing=LISTING):
        Path("q.pseudo").write_text(listing, encoding="utf-8")
        Path("q.toml").write_text(spec, encoding="utf-8")
        reply = cli("export", "q", "-o", "out.html", "--force")
        assert reply.status == 0, reply.err
        return *(Path(name).read_text("utf-8").partition("</style>")[2] for name in ("out.html", "out-key.html")), reply

    return call


def words(page):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def test_printed_lines_tell_text_comments_and_blanks_apart():
    listing = '〔プログラム1〕\n10: x ← a[i] + [ ア ]  // [ イ ]\n      + 1\n\n11: print("[ウ]と[エ]")\n'
    spec = "given = 'y ← [ オ ]'\nkey = '''\nア = 1\nウ = 2\nオ = 3\n'''"
    printed = paper_of(Problem.from_texts("q", listing, spec))
    assert printed.given == [(None, 0, [("text", "y ← "), ("blank", "オ")])]
    assert printed.listing == [
        (None, 0, [("comment", "〔プログラム1〕")]),
        (10, 0, [("text", "x ← a[i] + "), ("blank", "ア"), ("text", "  "), ("comment", "// [ イ ]")]),
        (None, 6, [("text", "+ 1")]),
        (None, 0, []),
        (11, 0, [("text", 'print("'), ("blank", "ウ"), ("text", 'と[エ]")')]),
    ]
    assert printed.labels == ["オ", "ア", "ウ"]


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "a <img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a](JaVa&#83;cript:alert(1))",
        "<javascript:alert(1)>",
        "[a](data:text/html,x)",
        "![<b>](https://example.invalid/a.png)",
        "![a](//example.invalid/a.png)",
        "![a](data:image/svg+xml;base64,AAAA)",
    ],
)
def test_markdown_runs_and_fetches_nothing(text):
    assert set(re.findall(r"<(\w+)", markdown_html(text))) <= {"p", "span"}


def test_markdown_joins_japanese_lines_and_boxes_only_blanks():
    assert markdown_html("配列の\n要素 x[a] と［ａ］と [b]", ["a"]) == (
        '<p>配列の要素 x[a] と<span class="blank">a</span>と [b]</p>\n'
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("key = 'a = n × 2'\nexplanation = '倍'", "key = '''\na = n\n  r ← r + n\n'''\nexplanation = '和'"),
        ("key = '''\na = n\n3行目 = return r × 2\n'''", "key = '''\na = n\n2行目の後 = r ← 0\n削除 = 3\n'''"),
        tuple(f"answer = '{label}'\n[choices]\n'ア' = {{a = 'n'}}\n'イ' = {{a = '8'}}" for label in "アイ"),
    ],
)
def test_the_worksheet_is_the_same_whatever_the_key(export, one, other):
    first, second = export(f"{one}\n{CASE}"), export(f"{other}\n{CASE}")
    assert first[0] == second[0]
    assert first[1] != second[1]


def test_the_key_has_the_answers_the_explanation_and_a_trace(export):
    sheet, key, reply = export(f"key = 'a = n × 2'\nexplanation = '**倍**にする'\n{CASE}")
    assert '<span class="blank">a</span>' in sheet
    assert '<span class="filled">n × 2</span>' in key
    assert "<strong>倍</strong>" in key
    assert "入力 twice(4) 値 8" in words(key)
    assert "行 文 条件 n r 1 twice(4) 4 2 整数型: r ← n × 2 4 8" in words(key)
    assert "警告" not in reply.err


def test_choices_for_several_blanks_make_a_table_and_other_blanks_get_a_box(export):
    spec = "answer = 'イ'\nkey = 'c = 0'\n[choices]\n'ア' = {a = '1', b = '2'}\n'イ' = {b = '4', a = '3'}"
    sheet, key, _ = export(spec, "print([ a ] + [ b ] + [ c ])")
    assert words(sheet).endswith("解答群 a b ア 1 2 イ 3 4 解答 c")
    assert "正解 イ" in words(key)


def test_choices_without_blanks(export):
    spec = "answer = 'イ'\n[question]\neval = ['twice(4)']\n[choices]\n'ア' = {value = '6'}\n'イ' = {value = '8'}"
    sheet, key, _ = export(spec, LISTING.replace("[ a ]", "n + n"))
    assert "twice(4)" in sheet
    assert "解答群 ア 6 イ 8" in words(sheet)
    assert "正解 イ 内容 8" in words(key)


def test_all_text_is_escaped(export):
    fields = "".join(f"{field} = '<i>'\n" for field in ("title", "source", "statement", "explanation"))
    pages = export(f"{fields}answer = '<i>'\n[choices.'<i>']\na = '\"<i>\"'", 'x ← [ a ]  // <i>\nprint("<i>", x)')
    for page in pages[:2]:
        assert "<i>" not in page
        assert page.count("&lt;i&gt;") >= 7


@pytest.mark.parametrize(
    ("spec", "said"),
    [("", "正解の書かれていない"), ("key = 'a = n'", "「8」のはず"), ("key = 'a = n ÷ 0'", "エラーで止まり")],
)
def test_a_doubtful_key_is_said_to_be_so(export, spec, said):
    _, key, reply = export(f"{spec}\n{CASE}")
    assert said in key
    assert said in reply.err
    assert "トレース" not in key


@pytest.mark.parametrize("name", ["out.html", "out-key.html"])
def test_nothing_is_overwritten_unless_forced(cli, name):
    Path(name).write_text("mine")
    reply = cli("export", "hanoi", "-o", "out.html")
    assert (reply.status, Path(name).read_text(), len(list(Path().iterdir()))) == (2, "mine", 1)
    assert "--force" in reply.err
    assert cli("export", "hanoi", "-o", "out", "--force", "--json").json["key"] == "out-key.html"
    assert Path(name).read_text("utf-8").startswith("<!DOCTYPE html>")


@pytest.mark.parametrize("arguments", [["-o", "a.pdf"], ["-o", "."], ["-o", "file/a.html"], ["nosuch", "-o", "a"], []])
def test_a_refusal_writes_nothing(cli, arguments):
    Path("file").touch()
    assert cli("export", "hanoi", *arguments).status == 2
    assert [path.name for path in Path().iterdir()] == ["file"]


def test_every_shipped_problem_exports_with_a_trace(cli):
    shipped = shipped_problems()
    assert cli("export", str(shipped["knight"].parent), "-o", "all.html", "--json").json["warnings"] == []
    assert Path("all-key.html").read_text("utf-8").count("〔トレース〕") == len(shipped)


def test_a_flowchart_has_boxes_for_blanks_and_is_cut_to_fit_the_page(cli):
    steps = [f"r ← r ＋ {number}" for number in range(100, 160)]
    listing = LISTING.replace("  return", "\n".join(["  if (n ＞ 0)", *steps, "  endif", "  return"]))
    Path("q.pseudo").write_text(listing, encoding="utf-8")
    Path("q.toml").write_text('key = "a = n × 4321"\n' + CASE, encoding="utf-8")
    assert cli("export", "q", "-o", "out.html", "--flowchart").status == 0
    page = Path("out.html").read_text("utf-8")
    figures = re.findall(r'<figure style="width: (.*?)mm">.*?width="(\d+)" height="(\d+)"(.*?)</figure>', page, re.S)
    assert all(float(mm) <= 170 and int(high) * float(mm) / int(wide) <= 235 for mm, wide, high, _ in figures)
    drawn = "".join(figure[-1] for figure in figures)
    assert re.findall(r"r ← r . (\d+)", drawn) == [step[-3:] for step in steps]
    assert (len(figures), drawn.count("②"), drawn.count('class="blank"'), "4321" in page) == (4, 2, 1, False)
    assert cli("export", "q", "-o", "out.xml", "--flowchart").status == 2

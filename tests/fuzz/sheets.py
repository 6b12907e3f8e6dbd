"""A class's sheet, from bytes to marks, and the workbook of marks read back.

An input is the answers, then a form feed and the roster. A first line of `xlsx` has both put into workbooks, since
changed bytes would only break the zip.
"""

import csv
import io
import json
import math
from contextlib import suppress
from functools import cache

from xlsxwriter import Workbook

from ipa_pseudo.authoring.grading import Decisions, Hints, Marker, read_roster, read_tables
from ipa_pseudo.authoring.grading.decisions import POLICIES
from ipa_pseudo.authoring.grading.reading_back import MarkedBook
from ipa_pseudo.authoring.grading.results import as_csv
from ipa_pseudo.authoring.grading.slips import slips_page
from ipa_pseudo.authoring.grading.workbook import workbook
from ipa_pseudo.authoring.quiz import make_quiz
from ipa_pseudo.cli.grade_report import to_json
from ipa_pseudo.problem import Problem, load_problem

_AS_WORKBOOK = b"xlsx\n"
_LISTING = (
    "○整数型: f(整数型: n)\n  s ← [ a ]\n  for (i を 1 から n まで 1 ずつ増やす)\n    [ b ]\n  endfor\n  return s\n"
)
_PROBLEM = 'key = """\na = 0\nb = s ← s ＋ i\n"""\n[inputs]\neval = ["f(n)"]\nn = "0..3"\n'
_ROSTER = "学籍番号,氏名,組\n001,甲 一,A\n002,乙 二,A\n004,丁 四,B\n"
_SHEETS = (
    "学籍番号,氏名,問1 a,問1 b,問2\n001,甲 一,0,s ← s + i,ウ\n002,乙 二,1,S = s + i,ア\n003,丙 三,,わからない,\n",
    "学籍番号\t問1 a\t問1 b\t問2\n1\t０\ts←i+s\tｳ\n1\t=0\ts += i\tウ.\n",
    "小テスト\n\n組;番号;名前;a;b;問2\nA;1;甲 一;0;s ← s + 1;イ\nB;1;甲 一;1-2;TRUE;3\n",
    "タイムスタンプ,メールアドレス,スコア,氏名,問1 a,問1 b,問2\n"
    '2025/04/01 9:00:00,a@example.com,0 / 3,甲 一,0,"s ← s + i\ns ← s",ウ\n'
    "2025/04/01 9:05:00,a@example.com,0 / 3,甲 一,n,s ← i,エ\n",
    "姓,名,IDナンバー,状態,開始日時,評点/3.00,問題 1,解答 1,問題 2,解答 2\n"
    "甲,一,001,終了,2025年 4月 1日 09:00,-,〔#sum〕,空欄a: 0 空欄b: s ← s + i,〔#sum-drill〕,ウ\n",
)


def seeds():
    sheets = [*_SHEETS, *("xlsx\n" + each.replace("\t", ",") for each in _SHEETS if "組;" not in each)]
    return [each + roster for each in sheets for roster in ("", f"\f{_ROSTER}")]


def mark(data):
    """The notices."""
    answers, _, roster = data.removeprefix(_AS_WORKBOOK).partition(b"\f")
    if data.startswith(_AS_WORKBOOK):
        answers, roster = _workbook_of(answers), roster and _workbook_of(roster)
    tables, students = read_tables("class", answers), read_roster("roster", roster) if roster else None
    marks = _marker().grade(tables, Hints(), Decisions(policies=list(POLICIES) if len(data) % 2 else []), students)
    json.dumps(to_json(marks), allow_nan=False)
    as_csv(marks)
    slips_page(marks)
    book = MarkedBook.open("marks.xlsx", workbook(marks))
    assert not list(book.typed_elsewhere()), "an untouched workbook seems to have been typed in"
    again = _marker().grade(tables, Hints(), book.decisions(), students)
    assert as_csv(again) == as_csv(marks), "the marks change once their workbook is read back"
    return marks.notices


@cache
def _marker():
    return Marker(make_quiz([Problem.from_texts("sum", _LISTING, _PROBLEM), load_problem("sum-drill")]))


def _workbook_of(data):
    """As a spreadsheet takes what is typed: numbers, truth values and formulas are no longer text."""
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book, suppress(csv.Error):
        page = book.add_worksheet()
        for row, cells in enumerate(csv.reader(io.StringIO(data.decode(errors="ignore"), newline=""))):
            for column, text in enumerate(cells):
                value = {"TRUE": True, "FALSE": False}.get(text, text)
                with suppress(ValueError):
                    value = float(text) if math.isfinite(float(text)) else text
                page.write(row, column, value)
    return file.getvalue()

"""The main paths on the static site, in each browser engine, with an accessibility check of every view on the way."""

import pytest
from actions import KNIGHT
from browsers import chromium, firefox, webkit
from hosting import CarelessHost, hosted

QUESTION = """問3
次のプログラム中の □ に入れる正しい答えを，解答群の中から選べ。
○整数型: total(整数型: n)
  整数型: i, s ← 0
  for (i を 1 から n まで 1 ずつ増やす)
    s ← s ＋ □
  endfor
  return s
解答群
ア 1
イ i
正解：イ
"""
ENDLESS = "x ← 1\nwhile (true)\n" + f"  x ← x{' ＋ x mod 7 − x mod 7' * 10} ＋ 1\n" * 10 + "endwhile"


@pytest.fixture(params=[chromium, firefox, webkit])
def tab(request, tmp_path):
    with request.param(tmp_path) as tab:
        yield tab


def choose(tab, label, verdict):
    tab.click("radio", f"^{label}")
    tab.click("button", "^採点する$")
    tab.find("heading", f"^{verdict}")


def run(tab, listing):
    tab.paste("^プログラム$", listing)
    tab.click("button", "^実行$")


def test_a_learner_studies_and_then_goes_offline(tab, site_root):
    violations = set()

    with hosted(site_root, CarelessHost) as address:
        tab.open(f"{address}#/problem/streak")
        tab.read("オフラインでも使えます")
        choose(tab, "ア", "×")
        violations.update(tab.violations())

        tab.click("link", "^問題を解く$")
        tab.paste("手元の問題を貼り付ける", QUESTION)
        tab.find("region", "読み取った内容")
        violations.update(tab.violations())
        tab.click("button", "この問題を解く")
        choose(tab, "イ", "○")

        tab.click("link", "^問題を解く$")
        tab.click("link", "ナイトの巡歴")
        for label, text in (KNIGHT | {"キ": "board[v][h] ← 1"}).items():
            tab.type(f"^空欄 {label}$", text)
        tab.click("button", "^採点する$")
        tab.find("heading", "^×")
        tab.click("button", "ヒントを全て見る")
        tab.click("button", "食い違う所をステップ実行で見る")
        tab.find("button", "^戻る$")
        parting = int(tab.value("slider"))
        tab.click("button", "^戻る$")
        tab.wait_for("return arguments[0].value == arguments[1]", tab.find("slider"), parting - 1)
        violations.update(tab.violations())

    tab.open(f"{address}#/problem/knight")  # the host is gone
    assert tab.value("textbox", "^空欄 ウ$") == KNIGHT["ウ"]
    tab.paste("^空欄 キ$", KNIGHT["キ"])
    tab.click("button", "^採点する$")
    tab.find("heading", "^○")

    tab.click("link", "自由に書く")
    run(tab, ENDLESS)
    tab.read("実行しています")
    tab.click("button", "^停止$")
    run(tab, "○f(整数型: n)\n  f(n ＋ 1)\n■\nf(1)")  # which tries the browser's own stack
    tab.read("呼出しが深すぎます")
    violations.update(tab.violations())
    assert not violations, "\n".join(sorted(violations))

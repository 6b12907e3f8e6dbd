"""A class of 40 marked on the static site, in Chromium, against `grade` on the same sheet. Both are elapsed times.

The page is loaded anew for each round, so it has judged nothing. Its clock starts when the engine is ready and the
sheet is chosen, and stops when the marks are shown. The command's includes its start.
"""

import csv
import json
import random
import subprocess
import tempfile
import time
from pathlib import Path

from .grading import freely_combined
from .measure import IPA_RUN, ROOT, Timed, best_of
from .page import PATIENCE, chromium, published
from .report import Row, Table, duration, require

STUDENTS = 40
MOST = 3
QUIZ = ("knight", "streak", "bottles")


def against_the_command(rounds):
    with chromium() as browser, published(*QUIZ) as host, tempfile.TemporaryDirectory() as folder:
        context = browser.new_context(base_url=f"http://127.0.0.1:{host.server_port}/")
        context.set_default_timeout(PATIENCE)
        address, sheet = _open_quiz(context), _sheet(Path(folder))
        command, page = best_of(rounds, _by_command(sheet), _in_page(context, address, sheet))
    shown, starting = page.result
    require(f"平均 {command.result:.1f} 点" in shown, f"the page says {shown}, but the average is {command.result}")
    ratio = page.seconds / command.seconds
    cells = (", ".join(QUIZ), duration(command.seconds), duration(starting), duration(page.seconds), f"{ratio:.2f}×")
    headings = (f"A class of {STUDENTS}", "Command", "Engine's start", "Page", "Ratio")
    return Table(headings, [Row(cells, f"≤ {MOST}×", ratio <= MOST)])


def _sheet(folder):
    dice, sheet = random.Random(0), folder / "class.csv"
    papers = freely_combined(dice, STUDENTS)
    with sheet.open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["学籍番号", *(f"knight:{label}" for label in papers[0]), *QUIZ[1:]])
        rows.writerows([at, *each.values(), *dice.choices("アイウエ", k=2)] for at, each in enumerate(papers, 1))
    return sheet


def _by_command(sheet):
    def measure():
        start = time.perf_counter()
        process = subprocess.run([*IPA_RUN, "grade", *QUIZ, sheet, "--json"], cwd=ROOT, capture_output=True, check=True)
        seconds = time.perf_counter() - start
        return Timed(seconds, sum(row["score"] for row in json.loads(process.stdout)["rows"]) / STUDENTS)

    return measure


def _open_quiz(context):
    files = [ROOT / "programs" / f"{name}.{suffix}" for name in QUIZ for suffix in ("pseudo", "toml")]
    with context.new_page() as page:
        page.goto("#/teach")
        _choose(page, "ファイルを開く", files)
        page.get_by_role("link", name="採点する", exact=True).click()
        return page.url


def _in_page(context, address, sheet):
    def measure():
        with context.new_page() as page:
            opened = time.perf_counter()
            page.goto(address)
            page.get_by_role("button", name="答案の表を選ぶ").wait_for()
            page.get_by_text("実行エンジンを準備しています").wait_for(state="hidden")
            start = time.perf_counter()
            _choose(page, "答案の表を選ぶ", sheet)
            page.get_by_role("heading", name=f"{STUDENTS} 人を採点しました").wait_for()
            seconds = time.perf_counter() - start
            return Timed(seconds, (page.get_by_role("region", name="採点結果").inner_text(), start - opened))

    return measure


def _choose(page, button, files):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(files)

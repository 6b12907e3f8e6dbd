"""The shipped problems' worksheets, printed by Chromium, must read back as the same problems."""

import re
import subprocess
import sys

import pytest
from actions import box, on_hosts
from playwright.sync_api import expect

from ipa_pseudo.problem import Choices, load_problem, texts_of
from ipa_pseudo.problem.files import shipped_problems
from ipa_pseudo.reading import parts_of, read_question, sections_of
from ipa_pseudo.reading.pdf import pdf_text
from ipa_pseudo.source import Scan, find_blanks

PASTE_BOX = "手元の問題を貼り付ける"
PROBLEMS = list(map(load_problem, shipped_problems()))


@pytest.fixture(scope="module", params=[False, True], ids=["plain", "with the browser's head and foot"])
def printed(browser, tmp_path_factory, request):
    sheet = tmp_path_factory.mktemp("printed") / "sheet.html"
    subprocess.run([sys.executable, "-m", "ipa_pseudo", "export", *shipped_problems(), "-o", sheet], check=True)
    page = browser.new_page()
    page.set_content(sheet.read_text(encoding="utf-8"))
    data = page.pdf(prefer_css_page_size=True, display_header_footer=request.param)
    page.close()
    return dict(sections_of(pdf_text(data, "sheet.pdf")))


def code_of(text):
    """With each blank as its label."""
    code = Scan(text.string).code
    for blank in reversed(find_blanks(text)):
        code = f"{code[: blank.span.start]}<{blank.label}>{code[blank.span.end :]}"
    return re.sub(r"\s", "", code)


def choices_of(problem):
    choices = problem.question.choices if isinstance(problem.question, Choices) else {}
    return {label: texts_of(each.fills) for label, each in choices.items()}


@pytest.mark.parametrize(("number", "problem"), list(enumerate(PROBLEMS, 1)), ids=[each.name for each in PROBLEMS])
def test_a_worksheet_reads_back(printed, number, problem):
    read = read_question("printed", parts_of(printed[number])).problem
    given = "".join(code_of(each) for each in problem.spec.given if find_blanks(each))  # only these are printed
    assert code_of(read.listing) == given + code_of(problem.listing)
    assert choices_of(read) == choices_of(problem)


@on_hosts("serve", "cdn")
def test_the_page_fetches_its_pdf_reader_when_a_pdf_is_opened(page):
    page.set_content("<pre>問1 次の関数の戻り値はどれか。\n○整数型: twice(整数型: n)\n  return n × 2</pre>")
    paper = {"name": "paper.pdf", "mimeType": "application/pdf", "buffer": page.pdf()}
    fetched = []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.goto("")
    box(page, PASTE_BOX).fill("○整数型: one()\n  return 1")
    expect(page.get_by_role("region", name="読み取った内容")).to_be_visible()
    assert not any("pypdf" in url for url in fetched)
    page.locator("input[accept*=pdf]").first.set_input_files(paper)
    expect(box(page, PASTE_BOX)).to_have_value(re.compile("\n  return n × 2"))

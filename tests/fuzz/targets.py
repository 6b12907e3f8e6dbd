"""The readers as functions of bytes. Each returns, whatever it is given; any exception is a fault."""

import json
import re
import warnings
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from unittest.mock import patch
from xml.etree import ElementTree

from ipa_pseudo.converting.flowchart import flowcharts
from ipa_pseudo.converting.python import to_python
from ipa_pseudo.diagnostics import PseudoError, render
from ipa_pseudo.engine import Inputs
from ipa_pseudo.problem import Choices, Claims, Problem, generated_inputs, load_problem
from ipa_pseudo.problem.files import shipped_problems
from ipa_pseudo.reading import parts_of, read_question, sections_of
from ipa_pseudo.reading.answer_sheet import answers_in
from ipa_pseudo.reading.gaps import next_gaps
from ipa_pseudo.reading.pdf import pdf_text
from ipa_pseudo.reading.summary import how_read
from ipa_pseudo.source import decode
from tests.reading.layouts import any_layout, laid_out
from tests.reading.pdfs import QUESTION, pdf_of

from . import sheets

ROOT = Path(__file__).parents[2]
MAX_STEPS = 2000
_SHORT_TRIAL = patch("ipa_pseudo.converting.python.script._TRIAL_STEPS", MAX_STEPS)  # or an endless loop takes seconds

HOST = """\
○整数型: f(整数型: n)
  整数型の配列: xs ← {3, 1, 2}
  if ([ ウ ])
    return [ エ ]
  endif
  for (i を 1 から [ オ ] まで 1 ずつ増やす)
    [ キ ]
  endfor
  return xs[ [ カ ] ]

print(f(3))
"""
ANSWERS = "ウ = n が 0 以下\nエ = n ＋ 1\nオ = xsの要素数\nカ = 1\nキ = xs[i] ← f(n － 1)\n"
EDITS = "2行目の後 = print(n)\n9行目 = if (n ＞ 1)\n    return 1\n  endif\n削除 = 11\n"
SMALL_PROBLEM = f'''\
key = """
{ANSWERS}"""
[phrases]
"xsの要素数" = "3"
[inputs]
eval = ["f(n)"]
n = "0..3"
[[cases]]
eval = ["f(0)"]
value = "1"
'''


def read(pattern):
    return [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob(pattern))]


def show(diagnostics):
    for diagnostic in filter(None, diagnostics):
        render(diagnostic).encode()
        json.dumps(diagnostic.to_json())


@contextmanager
def refusal_shown():
    try:
        yield
    except PseudoError as error:
        show(error.diagnostics)


def run(program, inputs):
    outcome = program.run(inputs, max_steps=MAX_STEPS)
    outcome.output.encode()
    show([*outcome.warnings, outcome.error])


def listing(data):
    with refusal_shown():
        program = Problem.from_texts("x", decode(data, "x")).program({}, is_partial=True)
        with refusal_shown():
            for chart in flowcharts(program):
                ElementTree.fromstring(chart.svg)
        with refusal_shown(), _SHORT_TRIAL, warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            compile(to_python(program).text, "x.py", "exec")
        run(Problem.from_texts("x", decode(data, "x")).program({}), Inputs(stdin="3 4\n"))


def fill(data):
    with refusal_shown():
        problem = Problem.from_texts("x", HOST, f'key = """\n{ANSWERS}"""', decode(data, "x.fill"))
        run(problem.program(problem.completed(problem.saved_fills()).fills), Inputs())


def problem(data):
    with refusal_shown():
        text = decode(data, "x.toml")
        # A first line of `# NAME` pairs the file with that shipped listing.
        problem = Problem.from_texts("x", SHIPPED.get(text.partition("\n")[0], HOST), text)
        show(problem.warnings())
        key = problem.program(problem.spec.key)
        for case in problem.spec.cases[:2]:
            run(key, case.inputs)
        for inputs in islice(generated_inputs(problem, key), 2):
            run(key, inputs)


def question(data):
    with refusal_shown():
        for section in sections_of(decode(data, "x.txt"))[:2]:
            if (parts := parts_of(section.text)).listing:
                problem = read_question("x", parts).problem
                how_read(problem)
                next_gaps(problem)


def pdf(data):
    """Either a whole file, or the operators of a page, which are then put in a sound file."""
    with refusal_shown():
        text = pdf_text(data if data.startswith(b"%PDF") else pdf_of(data.decode(errors="ignore")), "x.pdf")
        text.encode()
        answers_in(text)


def sheet(data):
    with refusal_shown():
        show(sheets.mark(data))


def pdf_seeds():
    return [QUESTION, pdf_of(QUESTION).decode(errors="ignore")]


def question_seeds():
    problems = list(map(load_problem, shipped_problems()))
    with_blanks = [each for each in problems if isinstance(each.question, Choices)]
    about_a_run = [
        "\n".join([each.spec.statement, each.listing.string, *(f"{label} {claim.text}" for label, claim in choices)])
        for each in problems
        if isinstance(each.question, Claims) and (choices := each.question.choices.items())
    ]
    return [*about_a_run, *(laid_out(each, **any_layout(each, seed))[0] for each in with_blanks for seed in range(4))]


def listing_seeds():
    chunks = [chunk for text in read("tests/language/*/*.pseudo") for chunk in re.split(r"(?m)^--- .*\n", text)]
    bare = [re.sub(r" *// (出力|エラー|警告):.*", "", chunk) for chunk in chunks if chunk]
    return [*bare, *read("tests/teachers/*.pseudo")]


def fill_seeds():
    return [ANSWERS, EDITS, *ANSWERS.splitlines(), *read("programs/*.fill")]


def problem_seeds():
    examples = re.findall(r"(?s)```toml\n(.*?)```", "".join(read("docs/problem-format.md")))
    shipped = [f"# {path.stem}\n{path.read_text(encoding='utf-8')}" for path in sorted(ROOT.glob("programs/*.toml"))]
    return [SMALL_PROBLEM, *examples, *(f'key = """\n{ANSWERS}"""\n{each}' for each in examples), *shipped]


SHIPPED = {f"# {path.stem}": path.read_text(encoding="utf-8") for path in ROOT.glob("programs/*.pseudo")}
TARGETS = {
    "listing": (listing, listing_seeds),
    "fill": (fill, fill_seeds),
    "problem": (problem, problem_seeds),
    "question": (question, question_seeds),
    "pdf": (pdf, pdf_seeds),
    "sheet": (sheet, sheets.seeds),
}

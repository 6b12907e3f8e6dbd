"""What it costs to bring a question as text or PDF, over having its problem files."""

import atexit
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from ipa_pseudo.problem import Choices, load_problem, shipped_problems

from ..reading.layouts import laid_out
from .measure import best_of, command, ipa_run
from .report import Row, Table, duration, require

_READ_WITH_LIBRARY = "import sys, pypdf; [page.extract_text() for page in pypdf.PdfReader(sys.argv[1]).pages]"
_MOST = 1.5


def brought(rounds):
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    problems = [each for each in map(load_problem, shipped_problems()) if isinstance(each.question, Choices)]
    rows = [_pasted(problem, folder, rounds) for problem in problems if not problem.spec.given]
    if shutil.which("chromium"):
        rows.append(_printed(problems[0], folder, rounds))
    else:
        print("The PDF's row needs chromium, which prints it.", file=sys.stderr)
    return Table(("Question", "From files", "As brought", "Ratio"), rows)


def _pasted(problem, folder, rounds):
    text, labels = laid_out(problem)
    path = folder / f"{problem.name}.txt"
    path.write_text(text, encoding="utf-8")
    files, pasted = _timed(path, labels[problem.question.answer], rounds)
    cells = f"`{problem.name}`, pasted", duration(files), duration(pasted), f"{pasted / files:.2f}×"
    return Row(cells, f"≤ {_MOST}×", pasted <= _MOST * files)


def _printed(problem, folder, rounds):
    page, path = folder / "sheet.html", folder / "sheet.pdf"
    require(ipa_run("export", problem.name, "-o", page)().status == 0, "the worksheet was not written")
    chromium = ["chromium", "--headless", "--no-sandbox", "--no-pdf-header-footer", f"--user-data-dir={folder}/profile"]
    subprocess.run([*chromium, f"--print-to-pdf={path}", page.as_uri()], check=True, capture_output=True)
    library, python = command(sys.executable, "-c", _READ_WITH_LIBRARY, path), command(sys.executable, "-c", "")
    files, printed, with_library, idle = _timed(path, problem.question.answer, rounds, library, python)
    reading = with_library - idle
    cells = f"`{problem.name}`, its worksheet as PDF", duration(files), duration(printed), f"{printed / files:.2f}×"
    return Row(cells, f"≤ {_MOST}× + pypdf's {duration(reading)}", printed <= _MOST * files + reading)


def _timed(path, answer, rounds, *others):
    """The files are those that `import` writes, so both commands judge the same problem."""
    imported = ipa_run("import", path, "--answer", answer, "-o", path.parent / "files", "--json")()
    require(imported.status == 0, f"{path.name} was not imported")
    listing = json.loads(imported.stdout)["questions"][0]["files"][0]
    checks = [ipa_run("check", *each, "--choice", answer, "--json") for each in ([listing], [path, "--answer", answer])]
    results = best_of(rounds, *checks, *others)
    require(all(each.status == 0 for each in results), f"{path.name}: the right choice was not judged correct")
    return [each.seconds for each in results]

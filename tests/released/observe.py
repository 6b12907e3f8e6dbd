"""What a script sees of ipa-run. Run by the Python of version 0.1.0, this file wrote `0.1.0.json`."""

import inspect
import io
import json
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir, contextmanager, redirect_stdout
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

import ipa_pseudo
from ipa_pseudo.cli import main

FILES = Path(__file__).with_name("files")
RECORD = Path(__file__).with_name("0.1.0.json")

COMMANDS = ["run", "check", "trace", "practice", "list", "new", "verify", "suggest", "export", "grade", "serve", "site"]
LINES = [
    "total --trust --count",
    "run total --case 1 --no-reference --reveal --fill a=",
    "run total --set 回数=5 -e 'total({3}, 1)' --eval '{回数, ∞}' --index-base 0 --division real",
    "run total --fill a=2 -e 'total({3}, 1)' --fill total.fill --max-steps 1",
    "run total --fill b=x",
    "run forms --given claim.pseudo -e 'twice(4)'",
    "run missing",
    "run knight --fill エ=i+2",
    "check total --reveal",
    "check total --choice ア",
    "check total --all-choices",
    "check board",
    "check forms --fill ア=0",
    "check claim --all-choices",
    "trace total --case 1",
    "trace total --case 1 --watch sum --from 2 --rows 1",
    "trace total --case 1 --at α",
    "trace total --case 1 --calls",
    "list --topic 再帰 --level 基本",
    "new toi --notation ap",
    "verify total board claim --trust",
    "suggest total --count 1",
    "export total board claim -o paper.html --title 小テスト --force",
    "grade total class.csv --id 学籍番号 --points b=2 --column c=E --output marks.csv",
]
CALLS = [
    "run_file('total', evaluate=['total({1, 4, 5}, 4)', '{1.5, true}'], settings={'回数': 1}, fills={'a': '2'})",
    "run_file('board', stdin='4', max_steps=100)",
    "run('print([ a ])', problem_file='key = \"a = 7\"')",
    "run('a ← {1}\\nprint(1)\\nprint(a[2])')",
    "run('print(x)')",
]
REQUESTS = [
    {"op": "read", "listing": "○f(整数型: n)\n  print([ a ])", "fills": {"a": "n"}},
    {"op": "check", "problem": "total", "choice": "ア"},
    {"op": "check", "problem": "board", "edits": "削除 = 5"},
    {"op": "reveal", "problem": "total"},
    {"op": "run", "problem": "board", "input": {"case": 1}},
    {"op": "run", "listing": "a ← {1}\nprint(a[1])", "problem_file": "index_base = 0", "max_steps": 10},
    {"op": "steps", "problem": "claim", "input": {"code": "twice(2)", "stdin": ""}, "from": 1},
    {"op": "trace", "problem": "claim"},
    {"op": "unknown"},
]
ROUTES = [
    *(f"GET {path}" for path in ("/", "/index.html", "/problems.json")),
    *(f"POST /api {json.dumps(request, ensure_ascii=False)}" for request in REQUESTS),
]


def _ipa_run(*arguments):
    with TemporaryDirectory() as folder, chdir(shutil.copytree(FILES, Path(folder, "files"))):
        with redirect_stdout(io.StringIO()) as output:
            status = main(arguments)
        return status, output.getvalue()


def flags(command):
    rows = re.findall(r"^  (-.+?)(?:  |$)", _ipa_run(command, "--help")[1], re.MULTILINE)
    return dict.fromkeys(re.findall(r"--?[a-z][a-z-]*", " ".join(rows)), True)


def command_line(line):
    arguments = shlex.split(line)
    status, output = _ipa_run(*arguments, *(["--format", "json"] if arguments[0] == "trace" else ["--json"]))
    return {"status": status, "reply": json.loads(output)}


def signature(name):
    parameters = inspect.signature(getattr(ipa_pseudo, name)).parameters.values()
    return {
        each.name: {
            "kind": each.kind.name,
            "position": None if each.kind is each.KEYWORD_ONLY else position,
            "default": "required" if each.default is each.empty else repr(each.default),
        }
        for position, each in enumerate(parameters)
    }


def call(code):
    def seen(diagnostic):
        names = ("code", "kind", "title", "cause", "hint", "message")
        return diagnostic and {name: getattr(diagnostic, name) for name in names} | diagnostic.to_json()

    try:
        with chdir(FILES):
            output, values, warnings, error = eval(f"ipa_pseudo.{code}")
    except ipa_pseudo.PseudoError as refusal:
        return {"raised": [seen(each) for each in refusal.diagnostics]}
    return {"output": output, "values": values, "warnings": [seen(each) for each in warnings], "error": seen(error)}


@contextmanager
def serving():
    """Gives the function that asks one route."""

    def ask(route):
        method, path, *body = route.split(" ", 2)
        connection = HTTPConnection("127.0.0.1", port)
        connection.request(method, path, "".join(body).encode(), {"Content-Type": "application/json"})
        with connection.getresponse() as response:
            kind, content = response.headers.get_content_type(), response.read()
        return {"status": response.status, "type": kind, "reply": json.loads(content) if "json" in kind else None}

    command = [sys.executable, "-m", "ipa_pseudo", "serve", FILES, "--port", "0", "--no-browser"]
    home = Path(ipa_pseudo.__file__).parents[1]
    with subprocess.Popen(command, cwd=home, stderr=subprocess.PIPE) as server:
        try:
            port = int(re.search(rb":(\d+)/", server.stderr.readline())[1])
            yield ask
        finally:
            server.terminate()


if __name__ == "__main__":
    with serving() as route:
        subjects = {
            "flags": (flags, COMMANDS),
            "command_line": (command_line, LINES),
            "signature": (signature, ["run", "run_file", "Result", "Diagnostic", "PseudoError"]),
            "call": (call, CALLS),
            "route": (route, ROUTES),
        }
        entries = [[subject, each, see(each)] for subject, (see, asked) in subjects.items() for each in asked]
    lines = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries)
    RECORD.write_text(f"[\n{lines}\n]\n", encoding="utf-8")

import csv
from base64 import b64decode
from pathlib import Path

import pytest

from ipa_pseudo.diagnostics import Diagnostic

TOTAL = """\
○整数型: total(整数型: n)
  整数型: i, s
  s ← {}
  for (i を 1 から n まで 1 ずつ増やす)
    {}
  endfor
  return s
"""
BLANKS, WHOLE = TOTAL.format("[ a ]", "[ b ]"), TOTAL.format("0", "s ← s + i")
CASES = '[[cases]]\neval = ["total(3)"]\n'
PROBLEMS = {
    "pick": (
        BLANKS,
        'answer = "イ"\n' + CASES + '[choices."ア"]\na = "1"\nb = "s ← s + i"\n'
        '[choices."イ"]\na = "0"\nb = "s ← s + i"\n[choices."ウ"]\na = "0"\nb = "s ← i"\n',
    ),
    "free": (BLANKS, "key = '''\na = 0\nb = s ← s + i\n'''\n" + CASES),
    "count": (WHOLE, '[question]\neval = ["total(4)"]\n'),
    "again": (WHOLE, '[question]\neval = ["total(5)"]\n'),
    "word": ('○文字列型: code()\n  return "007"\n', '[question]\neval = ["code()"]\n'),
    "mend": (TOTAL.format("0", "s ← s + 1"), "key = '5行目 = s ← s + i'\n" + CASES),
}
SIGNS = {"correct": "○", "wrong": "×", "incomplete": "－", "invalid": "？", "undecided": "？"}


class Teacher:
    MARKUP = "</text>]]><script>x</script> & \"'`${x}\\"
    PNG = b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==")

    def __init__(self, cli):
        self.cli = cli
        for name in PROBLEMS:
            self.write(name)

    def write(self, name, head="", comment=""):
        listing, toml = PROBLEMS[name]
        Path(f"{name}.pseudo").write_text(listing + (comment and f"// {comment}\n"), encoding="utf-8")
        Path(f"{name}.toml").write_text(head + toml, encoding="utf-8")

    def export(self, *arguments, status=0):
        reply = self.cli("export", *arguments, "--json")
        assert reply.status == status, reply.json["error"]
        return reply.json

    def grade(self, rows, *arguments, status=0):
        with open("class.csv", "w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(rows)
        reply = self.cli("grade", *arguments, "class.csv", "--json")
        assert reply.status == status, reply.json["error"]
        return reply.json

    def signs(self, rows, *arguments):
        """For each student, a sign for each question."""
        marked = self.grade(rows, *arguments)["rows"]
        return ["".join(SIGNS[each["verdict"]] for each in row["problems"].values()) for row in marked]

    def is_refused(self, code, rows, *arguments):
        return self.says(code, self.grade(rows, *arguments, status=2)["error"])

    @staticmethod
    def says(code, *messages):
        return any(each["message"].startswith(Diagnostic(code).title) for each in messages)


@pytest.fixture
def teacher(cli):
    return Teacher(cli)

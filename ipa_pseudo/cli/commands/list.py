"""`ipa-run list`: the shipped problems."""

import shutil
from argparse import Namespace
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from ...diagnostics import display_width
from ...problem import load_problem, shipped_problems
from .. import ranges, status
from ..parser import Parser
from ..terminal import Styled, Terminal
from ..views import padded

EXAMPLES = """\
  ipa-run list
  ipa-run list --topic 再帰 --level 基本"""
EMPTY_REPLY: dict[str, object] = {"problems": []}

_MIN_WIDTH = 60

Row = Mapping[str, str]


def add_arguments(parser: Parser) -> None:
    ranges.add_range(parser)
    parser.add_json()


def execute(options: Namespace, terminal: Terminal) -> int:
    specs = {name: load_problem(path).spec for name, path in shipped_problems().items()}
    every = sorted(
        ({"name": name, "level": spec.level, "topic": spec.topic, "title": spec.title} for name, spec in specs.items()),
        key=_position,
    )
    rows = [row for row in every if ranges.is_within(options, row)]
    width = max(shutil.get_terminal_size().columns, _MIN_WIDTH) - 1
    if terminal.wants_json:
        terminal.reply({"problems": rows})
    elif rows:
        for line in _table(rows, width):
            terminal.show(*line)
        terminal.say(f"{len(rows)} 問あります。ipa-run practice {rows[0]['name']} のように、名前で解けます。")
    else:
        terminal.say(f"{ranges.in_words(options)}を含む問題はありません。次の中から選んでください。")
        for field, heading in ranges.HEADINGS.items():
            terminal.say((f"{heading}: ", "label"), _wrapped([row[field] for row in every], width))
    return status.FINE


def _position(row: Row) -> tuple[int, str, str, str]:
    level = row["level"]
    return (
        ranges.LEVELS.index(level) if level in ranges.LEVELS else len(ranges.LEVELS),
        level,
        row["topic"],
        row["name"],
    )


def _table(rows: Sequence[Row], width: int) -> Iterator[list[Styled]]:
    """The level is a heading, which leaves its column to the titles. A title that is still too long goes below."""
    name_width, topic_width = (max(display_width(row[field]) for row in rows) + 2 for field in ("name", "topic"))
    for level, group in groupby(rows, lambda row: row["level"]):
        yield [(level, "label")]
        for row in group:
            start = f"  {padded(row['name'], name_width)}{padded(row['topic'], topic_width)}"
            if display_width(start + row["title"]) <= width:
                yield [start, row["title"]]
            else:
                yield [start.rstrip()]
                yield [" " * (width - display_width(row["title"])), row["title"]]
        yield []


def _wrapped(values: Sequence[str], width: int) -> str:
    """Each value once, in lines that hang under a heading such as `分野: `."""
    indent = " " * display_width("分野: ")
    lines = [""]
    for value in dict.fromkeys(values):
        if display_width(f"{indent}{lines[-1]}{value}、") > width:
            lines.append("")
        lines[-1] += f"{value}、"
    return f"\n{indent}".join(lines).removesuffix("、")

"""`ipa-run list`: the shipped problems."""

from argparse import Namespace

from ...diagnostics import display_width
from ...problem import load_problem, shipped_problems
from .. import status
from ..parser import Parser
from ..terminal import Terminal
from ..views import padded

EXAMPLES = """\
  ipa-run list
  ipa-run list --topic 再帰 --level 基本"""
EMPTY_REPLY: dict[str, object] = {"problems": []}

_HEADINGS = {"name": "名前", "level": "水準", "topic": "分野", "title": "題名"}


def add_arguments(parser: Parser) -> None:
    parser.add_argument("--topic", default="", metavar="WORD", help="分野にこの語を含む問題だけ")
    parser.add_argument("--level", default="", metavar="WORD", help="水準にこの語を含む問題だけ")
    parser.add_json()


def execute(options: Namespace, terminal: Terminal) -> int:
    specs = {name: load_problem(path).spec for name, path in shipped_problems().items()}
    rows = [
        {"name": name, "level": spec.level, "topic": spec.topic, "title": spec.title}
        for name, spec in specs.items()
        if options.topic in spec.topic and options.level in spec.level
    ]
    if terminal.wants_json:
        terminal.reply({"problems": rows})
    elif rows:
        widths = {column: max(display_width(row[column]) for row in (_HEADINGS, *rows)) for column in _HEADINGS}
        for row in (_HEADINGS, *rows):
            terminal.write("  ".join(padded(row[column], widths[column]) for column in _HEADINGS).rstrip() + "\n")
        terminal.say(f"\nipa-run {rows[0]['name']} のように、名前で実行できます。")
    else:
        topics, levels = ({getattr(spec, field) for spec in specs.values()} for field in ("topic", "level"))
        terminal.say(
            f"当てはまる問題はありません。\n分野: {'、'.join(sorted(topics))}\n水準: {'、'.join(sorted(levels))}"
        )
    return status.FINE

"""Short random programs, each built round a shape that an optimisation looks for. `shapes.toml` is their grammar."""

import re
import tomllib
from pathlib import Path
from textwrap import indent

from .comparison import Case
from .long_programs import GLOBALS, NODE, STATEMENTS, Writer

GRAMMAR = tomllib.loads(Path(__file__).with_name("shapes.toml").read_text(encoding="utf-8"))
RULES, DECLARATIONS, DEFINITIONS = GRAMMAR["rules"], GRAMMAR["declarations"], GRAMMAR["definitions"]


def _lacks(listing, function):
    return f"{function}(" in listing and not re.search(rf"○.*\b{function}\(", listing)


class ShortWriter(Writer):
    def __init__(self, random):
        super().__init__(random)
        self.names = GLOBALS | {"O": ["Node(3)"]}
        self.left_out = ["Oo", "Qq", *(marks for marks in ("Rr", "Ss", "Yy", "Tt") if self.chance(0.75))]
        self.settled = {"first": str(self.base), "end": "" if self.base else " − 1"}

    def expanded(self, template):
        count = 1
        while count:
            template, count = re.subn("«([^«»]*)»", lambda group: self.random.choice(group[1].split("|")), template)
        lines = self.random.choice(template.split("|")).strip("\n").split("\n")
        return "\n".join(map(self.filled, lines))

    def filled(self, line):
        margin = " " * (len(line) - len(line.lstrip()))
        return indent(re.sub(r"<(\w+)>", lambda hole: self.rule(hole[1]), line.lstrip()), margin)

    def rule(self, name):
        if name in self.settled:
            return self.settled[name]
        if len(name) == 1:
            return self.hole(name, 1)
        if name == "any_statement":
            return self.pick(STATEMENTS, 1)
        if name == "any_block":
            self.lines = []
            self.random.choice((self.loop, self.choice))(2)
            return "\n".join(line[4:] for line in self.lines)
        if name.endswith("_type") and not self.chance(self.declaring_rate):
            return ""
        text = self.expanded(RULES[name])
        return self.settled.setdefault(name, text) if name.startswith("the_") else text

    def case(self):
        written = self.expanded(RULES["program"])
        *functions, body = written.split("\n---\n")
        functions += [self.expanded(each) for name, each in DEFINITIONS.items() if _lacks(written, name)]
        functions = "\n".join([NODE, *functions] if "Node(" in written else functions)
        names = [name for name in DECLARATIONS if re.search(rf"(?<![\w.]){name}\b", functions + " " + body, re.ASCII)]
        settings = tuple((name, self.supplied(name)) for name in names if name in ("g", "h", "a") and self.chance(0.1))
        shared = [name for name in names if re.search(rf"\b{name}\b", functions, re.ASCII) or name in dict(settings)]
        starts = {name: self.expanded(DECLARATIONS[name]) for name in names}
        lines = [*(starts[name] for name in names if name not in shared), body]
        lines += [f"print({', '.join(names)})"] if names else []
        body = "\n".join(lines)
        body = f"○main()\n{indent(body, '  ')}" if self.chance(0.4) else body
        listing = "\n".join([*(f"大域: {starts[name]}" for name in shared), functions, body])
        listing = "\n".join(filter(str.strip, listing.splitlines()))
        return Case(listing, self.base, self.random.choice(("real", "integer")), settings)

    def supplied(self, name):
        numbers = [self.random.choice((0, 1, 2, 3, 4, -2) * 4 + (2**64, 1.5, None)) for _ in range(4)]
        return numbers if name == "a" else numbers[0]

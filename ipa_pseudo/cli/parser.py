"""argparse, speaking Japanese. A mistake is raised as `PseudoError`, so that `--json` can report it too."""

import argparse
import re
from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar

from ..diagnostics import PseudoError, nearby, suggestion

T = TypeVar("T")

_COMPLAINTS = (
    (r"the following arguments are required: (?P<what>.+)", "cli.missing-argument"),
    (r"argument (?P<option>\S+): expected .+", "cli.missing-value"),
    (r"argument (?P<option>\S+): not allowed with argument (?P<other>\S+)", "cli.conflict"),
    (r"argument (?P<option>\S+): (?P<text>.*)\0(?P<wanted>.*)", "cli.bad-value"),
)


class Parser(argparse.ArgumentParser):
    """Help texts carry their own line breaks, because argparse would count a kanji as one column."""

    def __init__(self, command: str, summary: str, examples: str) -> None:
        super().__init__(
            prog=command,
            description=summary,
            epilog=f"例:\n{examples}",
            formatter_class=argparse.RawTextHelpFormatter,
            add_help=False,
            allow_abbrev=False,
        )
        self._positionals.title, self._optionals.title = "引数", "オプション"
        self.add_argument("-h", "--help", action="help", help="この説明を表示する")

    def add_json(self) -> None:
        self.add_argument("--json", action="store_true", help="結果を JSON で出力する")

    def read(self, arguments: Sequence[str]) -> argparse.Namespace:
        options, extra = self.parse_known_args(self._attached(arguments))
        for text in extra:
            if text.startswith("-"):
                name = text.partition("=")[0]
                offer = suggestion(name, nearby(name, self._option_string_actions)[:1])  # all have `--` in common
                raise PseudoError.of("cli.unknown-option", text=text, nearby=offer, command=self.prog)
        if extra:
            raise PseudoError.of("cli.extra-argument", text=" ".join(extra), command=self.prog)
        return options

    def _attached(self, arguments: Sequence[str]) -> list[str]:
        """`-e -x` as `-e=-x`, since argparse would take the expression for an option."""
        attached: list[str] = []
        for text in arguments:
            action = self._option_string_actions.get(attached[-1]) if attached else None
            if action and action.nargs is None and re.match("-[^-]", text) and text not in self._option_string_actions:
                attached[-1] += f"={text}"
            else:
                attached.append(text)
        return attached

    def format_help(self) -> str:
        names = (str(action.metavar) for action in self._actions if not action.option_strings)
        self.usage = " ".join([self.prog, *names, "[オプション]"])
        return super().format_help().replace("usage: ", "使い方: ", 1)

    def error(self, message: str) -> NoReturn:
        for pattern, code in _COMPLAINTS:
            if found := re.fullmatch(pattern, message, re.DOTALL):
                raise PseudoError.of(code, command=self.prog, **found.groupdict())
        raise PseudoError.of("cli.usage", detail=message, command=self.prog)


def refusal(text: str, wanted: str) -> argparse.ArgumentTypeError:
    """For an option's `type` to raise. `wanted` says in Japanese what the option takes."""
    return argparse.ArgumentTypeError(f"{text}\0{wanted}")


def one_of(*values: T) -> Callable[[str], T]:
    by_spelling = {str(value): value for value in values}

    def convert(text: str) -> T:
        if text not in by_spelling:
            raise refusal(text, "、".join(by_spelling) + " のどれか")
        return by_spelling[text]

    return convert


def positive_integer(text: str) -> int:
    digits = re.sub("[,_]", "", text)
    if not digits.isdecimal() or int(digits) < 1:
        raise refusal(text, "1 以上の整数")
    return int(digits)

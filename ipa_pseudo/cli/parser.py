"""argparse, speaking Japanese. A mistake is raised as `PseudoError`, so that `--json` can report it too."""

import argparse
import re
from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar

from ..diagnostics import PseudoError, nearby, suggestion
from ..source import fold

T = TypeVar("T")


class Parser(argparse.ArgumentParser):
    """Help texts carry their own line breaks, because argparse would count a kanji as one column."""

    def __init__(self, command: str, summary: str, examples: str) -> None:
        super().__init__(
            prog=command,
            usage=argparse.SUPPRESS,
            description=summary,
            epilog=f"例:\n{examples}",
            formatter_class=argparse.RawTextHelpFormatter,
            add_help=False,
            exit_on_error=False,
        )
        self._positionals.title, self._optionals.title = "引数", "オプション"
        self.add_argument("-h", "--help", action="help", help="この説明を表示する")

    def add_json(self) -> None:
        self.add_argument("--json", action="store_true", help="結果を JSON で出力する")

    def read(self, arguments: Sequence[str]) -> argparse.Namespace:
        """argparse names a mistake only in English prose, so the line's shape is checked before it sees it."""
        options, words = self._split(arguments)
        given = [action for action, _ in options]
        if all(action.dest != "help" for action in given):
            self._check(given, len(words))
        try:
            values, extra = self.parse_known_args([*(text for _, text in options), *(words and ["--", *words])])
        except argparse.ArgumentError as error:
            if not isinstance(error.__context__, argparse.ArgumentTypeError):
                self.error(error.message)
            text, wanted = error.__context__.args
            self._refuse("cli.bad-value", option=error.argument_name, text=text, wanted=wanted)
        if extra:
            self._refuse("cli.extra-argument", text=" ".join(word for word in extra if word != "--"))
        return values

    def _split(self, arguments: Sequence[str]) -> tuple[list[tuple[argparse.Action, str]], list[str]]:
        """The options, each joined to its value so that `-e -x` works, and the other words, wherever they stand."""
        known, rest = self._option_string_actions, iter(arguments)
        options, words = [], list[str]()
        for text in rest:
            name = text.partition("=")[0] if text.startswith("--") else text[:2]
            action = known.get(name)
            if text == "--":
                words += rest
            elif action and action.nargs is None and text == name:
                value = next(rest, "--")
                if value in known or re.fullmatch(r"--\S*", value):
                    self._refuse("cli.missing-value", option=name)
                options.append((action, f"{action.option_strings[-1]}={value}"))
            elif action and (action.nargs is None or text == name):
                options.append((action, text))
            elif re.fullmatch(r"-[^\d\s]\S*", text.partition("=")[0]):
                name = text.partition("=")[0]
                offer = suggestion(name, nearby(name, known)[:1])  # all have `--` in common
                self._refuse("cli.unknown-option", text=text, nearby=offer)
            else:
                words.append(text)
        return options, words

    def _check(self, given: Sequence[argparse.Action], word_count: int) -> None:
        for group in self._mutually_exclusive_groups:
            rivals = [action.option_strings[-1] for action in group._group_actions if action in given]
            if len(rivals) > 1:
                self._refuse("cli.conflict", option=rivals[0], other=rivals[1])
        missing = [str(each.metavar) for each in self._get_positional_actions() if each.nargs != "*"][word_count:]
        missing += [
            each.option_strings[0] for each in self._get_optional_actions() if each.required and each not in given
        ]
        if missing:
            self._refuse("cli.missing-argument", what="、".join(missing))

    def format_help(self) -> str:
        names = "".join(f" {action.metavar}" for action in self._get_positional_actions())
        return f"使い方: {self.prog}{names} [オプション]\n\n{super().format_help()}"

    def error(self, message: str) -> NoReturn:
        self._refuse("cli.usage")

    def _refuse(self, code: str, **facts: object) -> NoReturn:
        raise PseudoError.of(code, command=self.prog, **facts)


def refusal(text: str, wanted: str) -> argparse.ArgumentTypeError:
    """For an option's `type` to raise. `wanted` says in Japanese what the option takes."""
    return argparse.ArgumentTypeError(text, wanted)


def one_of(*values: T) -> Callable[[str], T]:
    by_spelling = {str(value): value for value in values}

    def convert(text: str) -> T:
        if text not in by_spelling:
            raise refusal(text, "、".join(by_spelling) + " のどれか")
        return by_spelling[text]

    return convert


def seed(text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", fold(text)):
        raise refusal(text, "0 以上の整数（18 桁まで）")
    return int(fold(text))


def positive_integer(text: str) -> int:
    digits = re.sub("[,_]", "", text)
    if not digits.isdecimal() or int(digits) < 1:
        raise refusal(text, "1 以上の整数")
    return int(digits)

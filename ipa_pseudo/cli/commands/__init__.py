"""One module for each command, imported only when that command is used.

To add a command, write a module that fits `Command`, and give it a line in `COMMANDS`.
"""

from argparse import Namespace
from collections.abc import Mapping
from importlib import import_module
from typing import Protocol, cast

from ..parser import Parser
from ..terminal import Terminal

COMMANDS = {
    "run": "プログラムを実行する（run は省略できます）",
    "check": "解答や選択肢を、実行して判定する",
    "trace": "変数の値の移り変わりを表にする",
    "convert": "プログラムを Python や流れ図にする",
    "practice": "問題を表示し、対話しながら解く",
    "drill": "新しい問題で練習を続ける（トレース表、模擬試験も）",
    "import": "貼り付けた問題や PDF を、問題ファイルにする",
    "list": "付属の問題を一覧する",
    "new": "問題のひな形を作る",
    "vary": "入力を変えたトレース問題（類題）を作る",
    "verify": "問題に誤りや抜けがないか検査する",
    "suggest": "誤りの選択肢の候補を作る",
    "export": "印刷用の問題用紙と解答を作る",
    "grade": "表にまとめた答案を採点する",
    "serve": "ブラウザで使う（このコンピュータだけ）",
    "site": "ブラウザで使えるサイトを書き出す",
}


class Command(Protocol):
    EXAMPLES: str
    EMPTY_REPLY: Mapping[str, object]
    """The JSON fields that stand beside `error` when the command could not do its work."""

    def add_arguments(self, parser: Parser) -> None: ...

    def execute(self, options: Namespace, terminal: Terminal) -> int:
        """Do the work and give the exit status. A `PseudoError` is reported by the caller."""


def load_command(name: str) -> Command:
    return cast("Command", import_module(f".{name}", __name__))

"""`ipa-run new`: write the files of a new problem, and say what to do next."""

from argparse import Namespace
from pathlib import Path

from ...authoring import new
from ...diagnostics import PseudoError
from ...engine import Inputs
from ...source import Text, read_file
from ...varying import ASKS
from .. import status
from ..options import add_conventions
from ..parser import Parser, one_of
from ..terminal import Terminal
from ..verdicts import one_line
from .vary import ASK_HELP

EXAMPLES = """\
  ipa-run new toi                     そのまま動く例題を作る
  ipa-run new toi --notation ap       応用情報の書き方で作る
  ipa-run new toi --from kansei.txt   《 》で囲んだ所を空欄にして作る
  ipa-run new toi --from kansei.txt --call "collatz(7)" --ask count
                                      その呼出しをトレースする問題を作る"""
EMPTY_REPLY: dict[str, object] = {"files": []}

_ROLES = {".pseudo": "プログラム", ".toml": "問題文、正解、入力の範囲", ".py": "参照解"}


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help="問題の名前（拡張子を除いたファイル名）")
    add("--from", dest="listing", metavar="LISTING", help="完成したプログラム（空欄にする所は《 》で囲む）")
    add("--call", action="append", default=[], metavar="CODE", help="空欄の代わりに、この呼出しについて問う")
    add("--ask", type=one_of(*ASKS), metavar="KIND", help=ASK_HELP)
    add("--notation", type=one_of(*new.NOTATIONS), metavar="KIND", help="fe: 基本情報の書き方、ap: 応用情報の書き方")
    add_conventions(parser)
    parser.add_json()


def execute(options: Namespace, terminal: Terminal) -> int:
    stem = new.stem_of(options.name)
    conventions = {name: each for name in ("index_base", "division") if (each := getattr(options, name)) is not None}
    if options.call and not options.listing:
        raise PseudoError.of("vary.needs-option", option="--call", needed="--from")
    if not options.call and (stray := "ask" if options.ask else next(iter(conventions), "")):
        raise PseudoError.of("vary.needs-option", option=f"--{stray.replace('_', '-')}", needed="--call")
    if options.call:
        call = Inputs(code=[Text.typed("--call", code) for code in options.call])
        draft = new.about_call(stem, options.listing, read_file(Path(options.listing)), call, options.ask, conventions)
    elif options.listing is None:
        draft = new.example(stem, options.notation or "fe")
    else:
        draft = new.from_listing(stem, options.listing, read_file(Path(options.listing)), options.notation)
    new.write(draft)
    if terminal.wants_json:
        terminal.reply({"files": list(map(str, draft.files)), "key": draft.key, "error": None})
        return status.FINE
    roles = _ROLES | {".toml": "問題文、解答群、解説"} if options.call else _ROLES
    for path in draft.files:
        terminal.show((str(path), "label"), f" を作りました（{roles[path.suffix]}）。")
    steps = ["例題を、自分の問題に書き換える。"]
    if options.call:
        steps = [f"{stem}.toml の題名（title）と問題文（statement）を、必要なら書き換える。"]
    elif options.listing is not None:
        for label, answer in draft.key.items():
            terminal.show(f"  {label} = {one_line(answer)}")
        inputs = (
            "の仮の範囲を、問題の前提に合わせる"
            if draft.has_inputs
            else "に、解答を試す入力を書く（なければ自動で作ります）"
        )
        steps = [
            f"{stem}.toml に、問題文（statement）と解説（explanation）を書く。",
            f"[inputs] {inputs}。",
            f"手で計算した例を [[cases]] に書く。できれば、参照解 {stem}.py も書く。",
        ]
    terminal.show("\n次にすること:")
    shown = f'"{stem}"' if " " in str(stem) else stem
    for number, step in enumerate([*steps, f"ipa-run verify {shown} --trust で検査する。"], 1):
        terminal.show(f"  {number}. {step}")
    return status.FINE

"""`ipa-run verify`: show that problems are sound, or say what is wrong with them."""

from argparse import Namespace

from ...authoring.verify import Check, Report
from ...authoring.verify_files import verify_files
from ...problem import find_listings
from .. import options as shared
from .. import status
from ..parser import Parser
from ..terminal import Styled, Terminal
from ..verdicts import one_line
from ..views import padded

EXAMPLES = """\
  ipa-run verify toi --trust       自分の問題を、参照解も実行して検査する
  ipa-run verify mondai --trust    フォルダの中の問題を全て検査する
  ipa-run verify knight            付属の問題を検査する"""
EMPTY_REPLY: dict[str, object] = {"passed": False, "problems": []}

_TITLES = {
    "files": "ファイル",
    "key": "プログラム",
    "cases": "ケース",
    "inputs": "生成した入力",
    "reference": "参照解",
    "choices": "選択肢",
    "answer": "答え",
    "figures": "図",
    "mutants": "正解の変異",
    "lines": "実行した行",
}


def add_arguments(parser: Parser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="問題のファイル、フォルダ、又は付属の問題の名前")
    parser.add_argument("--trust", action="store_true", help="付属のものでない参照解（Python）も実行する")
    parser.add_json()


def execute(options: Namespace, terminal: Terminal) -> int:
    listings = find_listings(shared.expand(options.paths))
    reports: list[Report] = []

    def show_progress(step: str) -> None:
        terminal.progress(f"検査中 {len(reports) + 1}/{len(listings)} {step}")

    for report in verify_files(listings, trust=options.trust, on_progress=show_progress):
        reports.append(report)
        if not terminal.wants_json:
            _show(terminal, report, in_full=len(listings) == 1)
        if len(reports) < len(listings):
            terminal.show_status(f"検査中 {len(reports) + 1}/{len(listings)}")
    failed = [report.name for report in reports if not report.passed]
    if terminal.wants_json:
        problems = [{"file": str(path), **report.to_json()} for path, report in zip(listings, reports, strict=True)]
        terminal.reply({"passed": not failed, "problems": problems, "error": None})
    elif len(reports) > 1:
        outcome = f"のうち {len(failed)} 問が不合格です: {'、'.join(failed)}" if failed else "全てが合格です。"
        terminal.show((f"{len(reports)} 問{outcome}", "label"))
    if any(check.name == "files" for report in reports for check in report.checks):
        return status.UNUSABLE
    return status.FAILED if failed else status.FINE


def _show(terminal: Terminal, report: Report, *, in_full: bool) -> None:
    terminal.show(("○ 合格", "good") if report.passed else ("× 不合格", "error"), "  ", (report.name, "label"))
    remarked = [check for check in report.checks if check.findings]
    for check in report.checks if in_full else remarked:
        terminal.show("  ", _sign(check), f" {padded(_TITLES[check.name], 12)}  {check.summary}".rstrip())
    for finding in (finding for check in remarked for finding in check.findings):
        terminal.show()
        terminal.show_diagnostic(finding)
        if finding.code == "authoring.survivors":
            _show_survivors(terminal, report)
    if remarked and not in_full:
        terminal.show()


def _show_survivors(terminal: Terminal, report: Report) -> None:
    terminal.show()
    for mutant in report.plausible:
        terminal.show(f"  {mutant.label} = {one_line(mutant.text) or '（なし）'}", (f"  （{mutant.kind}）", "gutter"))
    terminal.show("\n本当に正しいものだけを残して、問題ファイルの [equivalent] を次のようにします。\n")
    terminal.show(report.paste)


def _sign(check: Check) -> Styled:
    if not check.passed:
        return "×", "error"
    return ("△", "warning") if check.findings else ("○", "good")

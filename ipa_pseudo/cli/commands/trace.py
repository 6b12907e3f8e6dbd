"""`ipa-run trace`: run as `run` does, and show the steps instead of the output."""

import shutil
from argparse import Namespace
from collections.abc import Sequence

from ...engine import LineCount, Outcome
from ...problem import Case
from ...runtime import NOTHING, brief, holds_objects, whole
from ...study import Run, RunRequest
from ...study.tracing import Tracer
from ...trace import DEFAULT_ROWS, Selection, Trace, rows_json, split_watches, to_csv, to_markdown
from .. import views
from ..parser import Parser, one_of, positive_integer
from ..terminal import Terminal
from ..trace_table import Layout
from . import run

EXAMPLES = """\
  ipa-run trace toi.txt -e "f(3)"         1 文ごとの変数の値を表にする
  ipa-run trace knight --watch board      board が変わるところだけを見る
  ipa-run trace toi.txt --watch "a[i]"    要素やメンバ変数（p.next）を見る
  ipa-run trace toi.txt --at α            α の行を実行した直後の値を見る
  ipa-run trace hanoi --calls             呼出しの木を見る
  ipa-run trace knight --format csv       表計算ソフト用に出力する"""
EMPTY_REPLY = {**run.EMPTY_REPLY, "rows": [], "steps": 0, "truncated": False}

_MIN_WIDTH = 60
_STEPS_BEFORE_ERROR = 20


def add_arguments(parser: Parser) -> None:
    run.add_arguments(parser)
    add = parser.add_argument
    add("--watch", action="append", default=[], metavar="NAME", help="この変数や要素が変わるところだけ（何度でも）")
    add("--at", action="append", default=[], metavar="LINE|MARKER", help="この行や印（α など）だけ（何度でも）")
    add("--calls", action="store_true", help="呼出しの木を、引数と戻り値とともに表示する")
    add(
        "--from",
        dest="first_step",
        type=positive_integer,
        default=1,
        metavar="N",
        help="「順」が N のところから表示する",
    )
    add(
        "--rows",
        type=positive_integer,
        default=DEFAULT_ROWS,
        metavar="N",
        help=f"表の行数の上限（省略すると {DEFAULT_ROWS}）",
    )
    formats = one_of("table", "markdown", "csv", "json")
    add("--format", type=formats, default="table", metavar="FORMAT", help="table、markdown、csv、json のどれか")


def execute(options: Namespace, terminal: Terminal) -> int:
    terminal.wants_json |= options.format == "json"
    return _Report(options, terminal).perform()


class _Reply(run.Reply):
    rows: list[object]
    steps: int
    truncated: bool
    values_truncated: bool
    steps_truncated: bool


class _Report(run.Report):
    _runner: Tracer

    def _start(self, request: RunRequest) -> Tracer:
        self._traces: list[Trace] = []
        return Tracer(request, self._progress)

    def _finish(self, runs: Sequence[run.Checked]) -> None:
        if self._is_text and self._options.format == "csv":
            self._terminal.write(to_csv(self._traces))
        elif runs:
            super()._finish(runs)

    def _reply(self, checked: Sequence[run.Checked]) -> _Reply:
        traces = self._traces
        return _Reply(
            **super()._reply(checked),
            rows=[{"run": number, **row} for number, trace in enumerate(traces, 1) for row in rows_json(trace)],
            steps=sum(trace.steps for trace in traces),
            truncated=any(trace.next_step for trace in traces),
            values_truncated=any(trace.has_cut_values for trace in traces),
            steps_truncated=not all(trace.is_whole for trace in traces),
        )

    def _execute(self, case: Case | None) -> Run:
        options = self._options
        watched = [name for names in options.watch for name in split_watches(names)]
        selection = Selection(watched, options.at, options.calls, options.first_step, options.rows)
        try:
            traced, trace = self._runner.trace(selection, case)
        except KeyboardInterrupt:
            if self._runner.recorder:
                self._show_trace(self._runner.recorder.trace)
            self._finish([])
            raise
        self._show_trace(trace)
        if self._is_text:
            self._say_ending(trace, traced.outcome)
        return traced

    def _show_trace(self, trace: Trace) -> None:
        terminal, options = self._terminal, self._options
        self._traces.append(trace)
        if not self._is_text:
            return
        if not trace.rows:
            terminal.say(f"表示する行はありません（調べた文・条件・呼出しは {trace.steps:,} 個）。")
        elif options.format == "markdown":
            terminal.write(to_markdown(trace) + "\n")
        elif options.format == "table":
            layout = Layout(trace, max(shutil.get_terminal_size().columns, _MIN_WIDTH), self._runner.program.index_base)
            is_tree = options.calls and not options.watch
            for line in layout.tree() if is_tree else layout.table():
                terminal.show(*line)
            if not is_tree and self._is_new("legend"):
                terminal.say(("値は各行の実行後のもので、* は変わった値です。", "gutter"))
            if layout.has_cut:
                terminal.say(("幅に収まらない部分は … にしました（--format markdown なら省きません）。", "gutter"))
        if trace.has_cut_values:
            terminal.say("大きすぎる値は先頭だけを記録し、残りを … にしました。")
        if not trace.is_whole:
            counted = "回数もそこまでのものです。" * options.count
            terminal.say((f"実行が長いので、「順」の {trace.steps:,} までを調べました。{counted}", "warning"))
        if trace.next_step and len(trace.rows) == options.rows:
            total = f"（「順」は {trace.steps:,} まであります）" * trace.is_whole
            terminal.say((f"表は {len(trace.rows):,} 行で打ち切りました{total}。", "warning"))
        if trace.next_step:
            terminal.say(f"続きは --from {trace.next_step}、行数は --rows、絞り込みは --watch や --at で指定します。")

    def _say_ending(self, trace: Trace, outcome: Outcome) -> None:
        if outcome.error and trace.next_step and trace.is_whole:
            self._terminal.say(
                f"エラーの直前は --from {max(trace.steps - _STEPS_BEFORE_ERROR, trace.next_step)} で表示します。"
            )
        for value in outcome.values:
            if value is not NOTHING:
                self._terminal.say(("値: ", "label"), whole(value) if holds_objects(value) else brief(value))

    def _show_counts(self, counts: Sequence[LineCount]) -> None:
        print_line = self._terminal.show if self._options.format == "table" else self._terminal.say
        views.show_counts(print_line, self._runner.program.listing, counts)

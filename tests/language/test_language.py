"""Run the programs in language/, which state their own results.

A file holds chunks, each opened by `--- title`. These notes are removed before a chunk runs:

    // 出力: LINE            the next line of output
    // エラー: CODE WORDS…   this line is reported, in a message that contains each word
    // 警告: CODE WORDS…     the same for a warning; nothing else may be reported
    // 入力: WORDS           a line of standard input
    // set: NAME=VALUE, // division: integer, // index-base: N, // max-steps: N     as on the command line

A report that has no place in the listing is noted on a line of its own.
"""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

import pytest

import ipa_pseudo
from ipa_pseudo.diagnostics import PseudoError, render
from ipa_pseudo.diagnostics.wording import MESSAGES
from ipa_pseudo.engine import Inputs, Interrupted, Probe, Program
from ipa_pseudo.source import Text, read_listing, substitute

PROGRAMS = Path(__file__).parent
NOTE = re.compile(r"// (出力|エラー|警告|入力|set|division|index-base|max-steps):")
MODES = {"optimised": (True, False), "unoptimised": (False, False), "probed": (True, True)}
MAX_STEPS = 1_000_000  # so that a fault which makes a chunk loop fails quickly


class Note(NamedTuple):
    key: str
    text: str
    row: int | None


class Chunk(NamedTuple):
    title: str
    listing: str
    notes: list[Note]

    def noted(self, key):
        return [note.text for note in self.notes if note.key == key]

    def option(self, key, convert, default):
        return next(map(convert, self.noted(key)), default)

    @property
    def reports(self):
        return [note for note in self.notes if note.key in ("エラー", "警告")]


def read_chunk(title, body):
    rows, notes = [], []
    for row, line in enumerate(body.split("\n")):
        code, *parts = NOTE.split(line)
        rows.append(code.rstrip())
        for key, text in zip(parts[::2], parts[1::2], strict=True):
            notes.append(Note(key, text.removeprefix(" ").rstrip(), row if code.strip() else None))
    return Chunk(title, "\n".join(rows), notes)


def read_chunks(path):
    preamble, *parts = re.split(r"^--- (.+)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    assert not preamble, f"{path} must open with a title"
    subject = f"{path.parent.name}/{path.stem}"
    return [read_chunk(f"{subject}: {title}", body) for title, body in zip(parts[::2], parts[1::2], strict=True)]


CHUNKS = [chunk for path in sorted(PROGRAMS.glob("*/*.pseudo")) for chunk in read_chunks(path)]


def load(listing, **options):
    return Program(*substitute(read_listing("test.pseudo", listing)), **options)


def run(chunk, mode):
    """The output, and everything that was reported."""
    optimise, is_probed = MODES[mode]
    settings = dict(setting.split("=", 1) for setting in chunk.noted("set"))
    inputs = Inputs(
        settings={name: Text.typed("--set", value) for name, value in settings.items()},
        stdin="\n".join(chunk.noted("入力")),
    )
    try:
        program = load(
            chunk.listing,
            index_base=chunk.option("index-base", int, None),
            division=chunk.option("division", str, "real"),
            optimise=optimise,
        )
        max_steps = chunk.option("max-steps", int, MAX_STEPS)
        outcome = program.run(inputs, max_steps=max_steps, probe=Probe() if is_probed else None)
    except PseudoError as error:
        return "", list(error.diagnostics)
    return outcome.output, [*outcome.warnings, *filter(None, [outcome.error])]


def summary(diagnostic):
    place = diagnostic.place
    row = place.row if place and place.document.is_listing else None
    return "警告" if diagnostic.kind == "warning" else "エラー", diagnostic.code, row


def check(chunk, mode):
    output, diagnostics = run(chunk, mode)
    shown = "\n".join(map(render, diagnostics))
    expected = {(note.key, note.text.split()[0], note.row): note.text.split()[1:] for note in chunk.reports}
    assert sorted(map(summary, diagnostics), key=str) == sorted(expected, key=str), shown
    for diagnostic in diagnostics:
        for word in expected[summary(diagnostic)]:
            assert word in diagnostic.message
    assert output.splitlines() == chunk.noted("出力")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("chunk", CHUNKS, ids=lambda chunk: chunk.title)
def test_chunk(chunk, mode):
    assert chunk.reports or chunk.noted("出力"), "a chunk must expect something"
    check(chunk, mode)


TOO_LONG_TO_WRITE = {
    "brackets": "print(" + "(" * 101 + "1" + ")" * 102 + " // エラー: limit.nesting 100",
    "blocks": "if (true)\n" * 100 + "if (true) // エラー: limit.nesting 100\nprint(1)\n" + "endif\n" * 101,
    "blocks at the limit": "if (true)\n" * 100 + "print(1) // 出力: 1\n" + "endif\n" * 100,
    "loops": "while (false)\n" * 18 + "while (false) // エラー: limit.loops 18\nprint(1)\n" + "endwhile\n" * 19,
    "loops at the limit": "".join(f"for (i{n} を 1 から 1 まで)\n" for n in range(18))
    + "print(1) // 出力: 1\n"
    + "endfor\n" * 18,
    "expression": "print(" + "1 + " * 2000 + "1) // エラー: limit.expression",
    "real literal": "print(" + "9" * 400 + ".5) // エラー: limit.real",
}
GENERATED = [read_chunk(title, body) for title, body in TOO_LONG_TO_WRITE.items()]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("chunk", GENERATED, ids=lambda chunk: chunk.title)
def test_generated_chunk(chunk, mode):
    check(chunk, mode)


def run_with_failing_output(failure):
    def fail(_text):
        raise failure

    return load("x ← 1\nprint(x)").run(on_output=fail)


def test_an_interrupt_names_the_running_line():
    with pytest.raises(Interrupted) as raised:
        run_with_failing_output(KeyboardInterrupt)
    (diagnostic,) = raised.value.args
    assert summary(diagnostic) == ("エラー", "limit.interrupted", 1)
    assert "2行目" in render(diagnostic)


def test_running_out_of_memory_is_a_diagnostic():
    diagnostic = run_with_failing_output(MemoryError).error
    assert summary(diagnostic) == ("エラー", "limit.memory", 1)
    assert "メモリ" in render(diagnostic)


@pytest.mark.parametrize("value", [{"a": 1}, float("nan"), [1, object()]])
def test_a_python_value_with_no_counterpart_is_refused(value):
    with pytest.raises(PseudoError) as raised:
        load("print(x)").run(Inputs(settings={"x": value}))
    (diagnostic,) = raised.value.diagnostics
    assert diagnostic.code == "name.unusable-value"
    assert "表せません" in render(diagnostic)


def test_output_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr("ipa_pseudo.runtime.console.MAX_OUTPUT_BYTES", 8)
    outcome = load('for (i を 1 から 3 まで)\n  print("abc")\nendfor').run()
    assert outcome.output == "abc\nabc\n"
    assert summary(outcome.error) == ("エラー", "limit.output", 1)
    assert "MB" in render(outcome.error)


TESTED_IN_PYTHON = {"limit.interrupted", "limit.output", "name.unusable-value", "name.unknown-division"}


def codes_of(*subjects):
    return {
        f"{subject}.{name}"
        for subject in subjects
        for name in tomllib.loads((MESSAGES / f"{subject}.toml").read_text(encoding="utf-8"))
    }


def test_every_diagnostic_of_the_language_is_exercised():
    expected = {note.text.split()[0] for chunk in CHUNKS + GENERATED for note in chunk.reports}
    assert codes_of("syntax", "name", "value", "limit") - expected == TESTED_IN_PYTHON


def test_the_source_and_the_messages_have_the_same_codes():
    subjects = [path.stem for path in MESSAGES.glob("*.toml")]
    code = re.compile(
        rf'(?<!startswith\()"((?:{"|".join(subjects)})\.(?!(?:toml|pseudo|py|json|html|txt|csv)")[a-z0-9-]+)"'
    )
    sources = Path(ipa_pseudo.__file__).parent.rglob("*.py")
    assert {found for path in sources for found in code.findall(path.read_text("utf-8"))} == codes_of(*subjects)


def test_an_unknown_way_of_dividing_is_refused():
    with pytest.raises(PseudoError, match="floor"):
        load("print(1)", division="floor")

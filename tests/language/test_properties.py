"""What holds for every text: its spelling does not matter, and it never ends in a Python exception."""

import math
import re

import pytest
from fuzz import targets
from fuzz.mutation import Mutator
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import ipa_pseudo
from ipa_pseudo import PseudoError
from ipa_pseudo.problem import Problem, generated_inputs
from ipa_pseudo.source import Scan, decode

SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
LISTINGS = targets.listing_seeds()
LOOK_ALIKES = ["○〇◯●", "←⟵⇐", "-－−–", "*×✕", "≦≤", "≧≥", ",，、", " \u3000\u00a0\t"]


def behaviour(listing):
    try:
        result = ipa_pseudo.run(listing, stdin="3 4\n", max_steps=targets.MAX_STEPS)
    except PseudoError as error:
        output, reports = None, error.diagnostics
    else:
        output, reports = result.output, filter(None, [*result.warnings, result.error])
    return output, [(each.code, each.place and each.place.line) for each in reports]


def in_other_width(char, random):
    if "!" <= char <= "~":
        return chr(ord(char) + 0xFEE0)
    return chr(ord(char) - 0xFEE0) if "！" <= char <= "～" else char


def as_look_alike(char, random):
    return random.choice(next((family for family in LOOK_ALIKES if char in family), char))


def with_more_space(char, random):
    return {" ": "  ", "←": " ← ", ",": ", ", "\n": " \n"}.get(char, char)


def with_invisible_mark(char, random):
    return random.choice("\u200b\u200e\u2060") + char if char.isascii() else char


@pytest.mark.parametrize("respell", [in_other_width, as_look_alike, with_more_space, with_invisible_mark])
@settings(SEEDED, max_examples=40)
@given(listing=st.sampled_from(LISTINGS), random=st.randoms(use_true_random=True))
def test_respelling_the_code_changes_nothing(respell, listing, random):
    scan = Scan(listing)
    regions = [*scan.strings, *scan.unclosed_strings, *scan.comments]
    regions += [indent.span() for indent in re.finditer(r"(?m)^\s+", listing)]  # which tells nested `do`s apart
    regions += [gap.span() for gap in re.finditer(r"\[ +\]", listing)]  # whose width tells a lost blank from `a[]`
    kept = {at for region in regions for at in range(*region)}
    respelt = (
        char if at in kept or random.random() < 0.3 else respell(char, random) for at, char in enumerate(listing)
    )
    assert behaviour("".join(respelt)) == behaviour(listing)


@settings(SEEDED, max_examples=60)
@given(
    listing=st.sampled_from(LISTINGS),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp932"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r", "\r\r\n"]),
)
def test_how_the_file_was_saved_changes_nothing(listing, encoding, line_end):
    storable = listing.encode(encoding, "ignore").decode(encoding)
    assert behaviour(decode(storable.replace("\n", line_end).encode(encoding), "x")) == behaviour(storable)


def damaged(seeds):
    """Mostly a good file with a few words changed, since noise alone stops at the first line."""
    change = Mutator(seeds)

    def damage(text, random):
        for _ in range(random.randint(1, 3)):
            text = change(text, random)
        return text.encode()

    near_misses = st.builds(damage, st.sampled_from(seeds), st.randoms(use_true_random=True))
    noise = st.binary() | st.text().map(str.encode)
    return st.integers(0, 4).flatmap(lambda choice: near_misses if choice else noise)


@pytest.mark.parametrize("reader", targets.TARGETS)
def test_any_file_gives_a_result_or_a_diagnostic(reader):
    target, seeds = targets.TARGETS[reader]
    settings(SEEDED, max_examples=80)(given(damaged(seeds()))(target))()


def refusals(listing="print(1)", **options):
    with pytest.raises(PseudoError) as raised:
        ipa_pseudo.run(listing, **options)
    return [each.code for each in raised.value.diagnostics]


# Long enough that a pattern which backtracks over the run would take minutes.
@pytest.mark.parametrize("shape", ["○{}!", "for{}!", "【{}x", "[空欄{}x", "x ◄{}x", "図1{}x ←", "プログラム{}x"])
def test_a_long_run_of_spaces_is_read_as_a_short_one(shape):
    assert refusals(shape.format(" " * 200_000)) == refusals(shape.format("  "))


def test_a_long_run_of_carriage_returns_is_as_many_line_ends():
    assert decode(b"\r" * 500_000 + b"x\r\r\n", "x") == "\n" * 500_000 + "x\n"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("a." * 50_000 + "a = 1", "problem.too-complex"),
        ("a = 0x" + "f" * 5000, "problem.too-complex"),
        ('a = "' + '\\"' * 50_000, "problem.unclosed-string"),
    ],
    ids=["dotted key", "hexadecimal", "escaped quotes"],
)
def test_a_huge_problem_file_is_refused(text, code):
    assert refusals(problem_file=text) == [code]


def test_a_comment_that_looks_like_a_division_is_doubted_however_it_is_spaced():
    assert behaviour("n ← 7\nx ← n   // 2\nprint(x)") == ("7\n", [("syntax.double-slash", 2)])


def generated(form, listing="print(n)"):
    problem = Problem.from_texts("x", listing, f"[inputs]\ncount = 6\nn = {form}")
    return [inputs.settings["n"] for inputs in generated_inputs(problem, problem.program({}))]


@pytest.mark.parametrize(
    ("form", "code"),
    [
        ('"0..∞"', "inputs.too-wide"),
        ('"－∞..0"', "inputs.too-wide"),
        ('"0.0..10の400乗"', "inputs.too-wide"),
        ('"0..10の5000乗"', "inputs.too-wide"),
        ('"0.0..1.0×10の308乗"', "inputs.too-wide"),
        ('{ rows = 1000, columns = 1000, of = "1..9" }', "inputs.too-many"),
        ('{ length = 99, of = { rows = 99, columns = 99, of = "1..9" } }', "inputs.too-many"),
        ('{ length = 1000, of = "1..9", distinct = true }', "inputs.none"),
    ],
)
def test_inputs_that_cannot_be_generated_are_refused(form, code):
    with pytest.raises(PseudoError) as raised:
        generated(form)
    assert [each.code for each in raised.value.diagnostics] == [code]


def test_infinity_can_be_listed_as_an_input():
    assert generated("[inf, 1]") == [1, math.inf]


def test_a_huge_constant_in_the_listing_is_no_edge_of_a_real_range():
    values = generated('"0.0..1.0"', f"print(n, {'9' * 400})")
    assert (min(values), max(values)) == (0.0, 1.0)


def test_a_warning_inside_a_failing_operation_leaves_the_error_as_it_is():
    result = ipa_pseudo.run("print(a[5 ÷ 2])\na ← {7, 8}")
    assert (result.error.kind, result.error.place.line) == ("undefined", 1)

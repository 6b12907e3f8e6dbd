"""The limits, and the promise that pseudocode reaches nothing of Python's."""

import tracemalloc

import pytest

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.engine import Inputs, Program
from ipa_pseudo.runtime import brief, literal
from ipa_pseudo.source import Text, read_listing


def run(listing, *code, **options):
    inputs = Inputs(code=[Text.typed("-e", each) for each in code])
    return Program(read_listing("test", listing)).run(inputs, **options)


COUNTED = "for (i を 1 から 50 まで)\n  x ← i\nendfor\nprint(x)"
CONDITIONAL = "i ← 0\nwhile (i ＜ 50)\n  i ← i ＋ 1\nendwhile\nprint(i)"
RECURSIVE = "○f(n)\n  if (n ＞ 1)\n    f(n − 1)\n  endif\nf(50)"


@pytest.mark.parametrize("listing", [COUNTED, CONDITIONAL, RECURSIVE])
def test_a_step_is_a_pass_or_a_call(listing):
    enough = run(listing, max_steps=50)
    assert (enough.error, enough.steps) == (None, 50)
    assert run(listing, max_steps=49).error.kind == "step-limit"


def test_a_long_loop_fails_where_it_fails_and_not_for_its_length():
    assert run("a ← {1, 2}\nfor (i を 1 から 1000000000000 まで)\n  print(a[i])\nendfor").error.kind == "index"


def test_the_step_limit_names_the_loop_that_does_not_end():
    listing = "i ← 0\nwhile (i ≧ 0)\n  j ← 0\n  while (j ＜ 3)\n    j ← j ＋ 1\n  endwhile\n  i ← i ＋ 1\nendwhile"
    error = run(listing, max_steps=10_002).error
    assert (error.code, error.place.line) == ("limit.steps-in-loop", 2)


def test_a_loop_that_comes_back_to_the_same_values_is_stopped_early():
    outcome = run("x ← 1\nwhile (x ≠ 5)\n  x ← 3 − x\nendwhile")
    assert (outcome.error.code, outcome.error.place.line) == ("limit.endless", 2)
    assert outcome.steps < 200_000


@pytest.mark.parametrize(
    "listing",
    [
        "大域: n ← 0\n○more()\n  n ← n ＋ 1\n  return n ＜ 60000\n○f()\n  while (more())\n  endwhile\nf()",
        "for (x に {40000個の0} の要素を順に代入する)\n  j ← 0\n  while (j ＜ 2)\n    j ← j ＋ 1\n  endwhile\nendfor",
        "q ← Queue()\nwhile (q.size() ＜ 110000)\n  q.add(0)\nendwhile",
    ],
)
def test_progress_out_of_sight_is_not_called_endless(listing):
    assert run(listing).error is None


@pytest.mark.parametrize("cycle", [1, 12, 13, 200, 280])
def test_a_cycle_that_fits_the_first_sample_is_called_endless(cycle):
    error = run(f"i ← 0\nwhile (true)\n  i ← (i ＋ 1) mod {cycle}\nendwhile", max_steps=5000).error
    assert error.code == "limit.endless"


def test_recursion_reaches_the_stated_depth_and_not_much_further():
    listing = "○f(n)\n  if (n ＝ 1)\n    return 1\n  endif\n  return 1 ＋ f(n − 1)"
    assert run(listing, "f(100000)").values == [100_000]
    error = run(listing, "f(100100)").error
    assert (error.kind, error.place.line, len(error.calls)) == ("depth-limit", 5, 2)


@pytest.mark.parametrize(
    ("opening", "closing", "most"), [("for (i を 1 から 1 まで)\n", "endfor\n", 18), ("if (true)\n", "endif\n", 100)]
)
def test_nesting(opening, closing, most):
    def nested(depth):
        return opening * depth + "a[1][1] ← 7\nprint(a)\n" + closing * depth

    assert run(nested(most)).output == "{{7}}\n"
    with pytest.raises(PseudoError) as refusal:
        run(nested(most + 1))
    assert refusal.value.diagnostics[0].kind == "size-limit"


def test_a_long_chain_of_elseif():
    branches = "".join(f"elseif (x ＝ {number})\n  print({number})\n" for number in range(1, 100))
    listing = f"○f(x)\n  if (x ＝ 0)\n{branches}else\n  print(-1)\nendif"
    assert run(listing, "f(0)", "f(30)", "f(99)", "f(100)").output == "30\n99\n-1\n"


def test_integers_reach_the_stated_number_of_digits():
    assert run("", "(10 の 99999 乗 × 9) mod 7").values == [9 * 10**99999 % 7]
    assert run("", "10 の 99999 乗 × 10").error.code == "limit.digits"


@pytest.mark.parametrize(
    "code", ["__import__(1)", "open(1)", "fuel", "refuel()", "Stack().__class__", "Stack().items", "Stack().contents()"]
)
def test_python_is_out_of_reach(code):
    with pytest.raises(PseudoError) as refusal:
        run("", code)
    assert refusal.value.diagnostics[0].kind == "name"


def test_pythons_names_are_ordinary_names():
    assert run("fuel ← 3\nrange ← 4\nt1 ← 5\nfor (len を 1 から range まで)\nendfor", "fuel ＋ t1 ＋ len").values == [
        13
    ]


def test_the_search_for_an_endless_loop_keeps_no_large_values():
    listing = 's ← "あ"\nfor (i を 1 から 20 まで)\n  s ← s ＋ s\nendfor\nwhile (true)\n  s ← s ＋ "あ"\nendwhile'
    tracemalloc.start()
    error = run(listing, max_steps=40_000).error
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (error.kind, peak < 30_000_000) == ("step-limit", True)


@pytest.mark.parametrize("value", [list(range(12)), [[1, 2, 3], [4, 5], [], [6]], ["abc", "de", None], "abcdefghij"])
def test_a_value_in_a_message_is_whole_or_visibly_cut(value):
    whole = literal(value)
    for limit in range(5, 50):
        assert brief(value, limit) == (whole if len(whole) <= limit else whole[: limit - 1] + "…")

"""What the page's tables and drawn variables are made from."""

import json
from collections import Counter

import pytest

from ipa_pseudo.cli.options import page_problems
from ipa_pseudo.web.catalogue import sources
from ipa_pseudo.web.interface import Interface

ENDLESS = "limit ← 0\nx ← 0\nwhile (x ≧ limit)\n  x ← x ＋ 1\nendwhile"
LEFT = "○整数型: left(整数型: n)\n  return 2 × n\n■\n"
LONG = "a ← {200個の0}\ni ← 150\n"


@pytest.fixture(scope="module")
def ask():
    interface = Interface(sources(page_problems(["knight", "heap-counters"])))

    def ask(op, **fields):
        reply = json.loads(interface.answer(json.dumps({"op": op, **fields})))
        assert reply["errors"] == []
        return reply

    return ask


def cells(array):
    return dict([*enumerate(array["items"]), *array.get("further", [])])


class TestTables:
    @pytest.mark.parametrize("to", [5, 6, 7, 400])
    @pytest.mark.parametrize("first", [1, 4])
    def test_rows_and_counts_end_at_the_given_step(self, ask, to, first):
        reply = ask("trace", listing=ENDLESS, to=to, **{"from": first})
        tests = (to - 1) // 2
        assert [(each["executed"], each["true"]) for each in reply["counts"][2:]] == [
            (tests, tests),
            (to - 2 - tests, None),
        ]
        assert (reply["counted_to"], reply["error"], reply["rows"][-1]["step"]) == (to, None, min(to, first + 299))

    def test_a_run_that_ends_in_time_is_whole(self, ask):
        steps = ask("steps", problem="heap-counters")
        reply = ask("trace", problem="heap-counters", to=len(steps["outline"]["rows"]))
        assert (reply["counted_to"], reply["next_step"], reply["values"]) == (None, None, steps["values"])
        taken = Counter(steps["outline"]["rows"])
        assert all(each["executed"] == taken[each["row"]] for each in reply["counts"] if each["true"] is not None)

    def test_an_error_just_after_the_last_step_is_told(self, ask):
        assert ask("trace", listing="x ← 0\ny ← 1 ÷ x", to=1)["error"]["row"] == 1

    def test_changing_variables_lead_in_one_order_on_every_page(self, ask):
        pages = [ask("trace", problem="knight", to=2000, **{"from": first})["names"] for first in (1, 301, 1501)]
        assert pages[0] == pages[1] == pages[2]
        assert pages[0][:5] == ["j", "h", "i", "v", "board"]

    def test_a_row_names_the_few_elements_that_changed(self, ask):
        rows = ask("trace", listing=LONG + "a[i] ← 7\ng ← {{1, 2}}\ng[1, 2] ← 5")["rows"]
        assert [row["elements"] for row in rows] == [{}, {}, {"a": "[150] = 7"}, {}, {"g": "[1, 2] = 5"}]

    def test_an_object_keeps_its_number_on_a_later_page(self, ask):
        listing = "p ← ListElement(1)\np ← ListElement(2)\np ← ListElement(3)"
        assert ask("trace", listing=listing, to=3, **{"from": 3})["rows"][0]["cells"][5].startswith("#3(")
        assert dict(ask("steps", listing=listing)["window"][2]["globals"])["p"] == {"object": 3}

    def test_a_phrase_is_shown_as_printed(self, ask):
        reply = ask("trace", problem="knight", to=20)
        assert [row["cells"][3] for row in reply["rows"] if row["cells"][2] == "30"] == ["board[][] を初期化する"]

    def test_an_edited_line_is_shown_as_edited(self, ask):
        assert ask("trace", listing="x ← 1", edits="1行目 = x ← 2")["rows"][0]["cells"][3] == "x ← 2"


class TestLongArrays:
    @pytest.mark.parametrize(("index", "offset"), [("i", 149), ("230 − i", 79), ("i ÷ 2 の商", 74), ("100", 99)])
    def test_the_element_in_use_is_held_before_and_after_it_changes(self, ask, index, offset):
        before, after = (
            dict(step["globals"])["a"] for step in ask("steps", listing=f"{LONG}a[{index}] ← 7")["window"][1:]
        )
        assert (cells(before)[offset], cells(after)[offset]) == ("0", "7")
        assert len(cells(after)) < 64

    def test_a_grid_shows_the_same_columns_in_every_row(self, ask):
        grid = dict(ask("steps", listing="g ← {100行100列の0}\ng[90, 80] ← 7")["window"][-1]["globals"])["g"]
        assert cells(cells(grid)[89])[79] == "7"
        assert len({tuple(cells(row)) for row in cells(grid).values()}) == 1

    def test_a_string_is_followed_too(self, ask):
        text = dict(ask("steps", listing=f's ← "{"a" * 99}z{"a" * 50}"\nc ← sの 100 文字目')["window"][-1]["globals"])[
            "s"
        ]
        assert cells(text)[99] == "z"

    def test_a_borrowed_index_is_not_followed(self, ask):
        reply = ask("steps", listing=LONG + "x ← a[ [ p ] ]", problem_file='format = 1\nkey = "p = i"')
        assert 149 not in cells(dict(reply["window"][-1]["globals"])["a"])


class TestHeaps:
    @pytest.mark.parametrize(
        ("body", "base", "root"),
        [
            ("c ← 2 × p\nx ← a[c] ＋ a[p]\np ← c", 1, 0),
            ("c ← 2 × p\nx ← a[c] ＋ a[p]\np ← c", 0, 1),
            ("c ← 2 × p ＋ 1\nx ← a[c] ＋ a[p]\np ← c", 0, 0),
            ("x ← a[p] ＋ a[p ÷ 2 の商]\np ← p ÷ 2 の商", 1, 0),
            ("x ← a[p] ＋ a[(p − 1) ÷ 2 の商]\np ← (p − 1) ÷ 2 の商", 0, 0),
            ("x ← a[p] ＋ a[left(p)]\np ← left(p)", 1, 0),
            ("if (a[p] ＞ 0)\np ← p × 2\nelse\np ← p × 2 ＋ 1\nendif", 1, 0),
            ("x ← a[p] ＋ a[2 × p]\np ← p ＋ 1", 1, None),
            ("x ← a[p]\np ← p × 2", 1, None),
            ("c ← (p ＋ x) ÷ 2 の商\nx ← a[c] ＋ a[p]\np ← c", 1, None),
        ],
    )
    def test_the_use_of_indexes_tells_a_tree(self, ask, body, base, root):
        listing = f"{LEFT}a ← {{1, 2, 3}}\np ← 1\nx ← 0\nwhile (p ＜ 0)\n{body}\nendwhile"
        reply = ask("steps", listing=listing, problem_file=f"format = 1\nindex_base = {base}")
        assert dict(reply["window"][-1]["globals"])["a"].get("heap_root") == root

    def test_it_is_one_in_the_caller_too(self, ask):
        frames = [step["frames"][0] for step in ask("steps", problem="heap-counters")["window"] if step["frames"]]
        arrays = [(name, value) for frame in frames for name, value in frame["variables"] if isinstance(value, dict)]
        assert {(name, value.get("heap_root")) for name, value in arrays} == {("heap", 0), ("minutes", None)}

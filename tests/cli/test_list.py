"""`ipa-run list`."""

from ipa_pseudo.diagnostics import display_width
from ipa_pseudo.problem import shipped_problems

LEVELS = ["ITパスポート", "基本情報", "応用情報"]


def test_problems_are_ordered_by_level_then_topic(cli):
    rows = cli("list", "--json").json["problems"]
    places = [(LEVELS.index(row["level"]), row["topic"]) for row in rows]
    assert places == sorted(places)
    assert {row["name"] for row in rows} == set(shipped_problems())


def test_the_table_fits_80_columns_and_cuts_nothing(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    table = cli("list").out
    assert max(map(display_width, table.splitlines())) < 80
    assert all(text in table for row in cli("list", "--json").json["problems"] for text in row.values())


def test_filters_match_a_part_in_any_width_or_case(cli):
    assert {row["level"] for row in cli("list", "--level", "ｉｔ", "--json").json["problems"]} == {"ITパスポート"}
    rows = cli("list", "--level", "応用", "--topic", "再", "--json").json["problems"]
    assert {(row["level"], row["topic"]) for row in rows} == {("応用情報", "再帰")}


def test_no_match_names_the_known_values(cli):
    reply = cli("list", "--topic", "料理")
    assert (reply.status, reply.out) == (0, "")
    assert all(text in reply.err for text in ("「料理」", "再帰", "、".join(LEVELS)))
    assert cli("list", "--topic", "料理", "--json").json["problems"] == []

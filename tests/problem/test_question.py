"""The type of a question, and the paper that every screen shows of it."""

import pytest

from ipa_pseudo.problem import LINE_EDITS, Blanks, Choices, Claims, LineEdits, Question
from ipa_pseudo.problem.paper import paper_of
from ipa_pseudo.problem.saving import make_problem

OPTIONS = {"ア": {"b": "1"}, "イ": {"b": "2"}}


@pytest.mark.parametrize(
    ("keys", "kind", "answer", "items"),
    [
        ({}, Question, None, []),
        ({"key": {"a": "1", "b": "2"}}, Blanks, None, ["b", "a"]),
        ({"key": {"削除": "1", "2行目": "x ← 1", "a": "1"}}, LineEdits, None, ["a", LINE_EDITS]),
        ({"choices": OPTIONS, "answer": "ｱ", "key": "a = 0"}, Choices, "ア", ["b", "a"]),
        ({"choices": OPTIONS, "key": "b = 2"}, Choices, "イ", ["b"]),
        ({"choices": {"ア": {"output": "3"}}}, Claims, None, []),
    ],
)
def test_the_type_follows_from_the_file(keys, kind, answer, items):
    problem = make_problem("p", "x ← [ b ]\nprint(x ＋ [ a ])", **keys)
    assert (type(problem.question), problem.question.answer, problem.items) == (kind, answer, items)


def test_a_box_in_a_string_is_a_blank_wherever_a_choice_answers_it():
    problem = make_problem("p", 'print("[ b ][ c ]", [ a ])', given="x ← [ d ]", choices=OPTIONS)
    paper = paper_of(problem)
    shown = [part.text for line in (*paper.given, *paper.listing) for part in line.parts if part.kind == "blank"]
    assert problem.blank_labels == paper.labels == shown == ["d", "b", "a"]
    assert paper.written == ["d", "a"]


def test_given_code_is_shown_only_where_no_statement_says_it():
    assert paper_of(make_problem("p", "print(x)", given="x ← 1")).given
    assert not paper_of(make_problem("p", "print(x)", given="x ← 1", statement="x は 1 である。")).given

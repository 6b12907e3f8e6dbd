import pytest

from ipa_pseudo.authoring.verify import verify
from ipa_pseudo.engine import Inputs
from ipa_pseudo.judge import Judge
from ipa_pseudo.problem import load_problem, load_solver, shipped_problems
from ipa_pseudo.source import Answer


def checked_output(name, inputs):
    problem = load_problem(name)
    program = problem.program(problem.spec.key)
    outcome = program.run(inputs)
    assert (outcome.error, outcome.warnings) == (None, [])
    assert load_solver(problem).compare(program, inputs, outcome) is None
    return outcome.output


@pytest.mark.parametrize("name", shipped_problems())
def test_a_shipped_problem_is_complete_and_sound(name):
    """`ipa-run verify programs` tries every mutant."""
    problem = load_problem(name)
    spec = problem.spec
    assert all((spec.title, spec.source, spec.topic, spec.level, spec.statement, spec.explanation))
    assert all((spec.cases, spec.inputs, spec.reference))
    assert problem.warnings() == []
    report = verify(problem, most_mutants=2)
    assert report.passed, report.to_json()
    assert ("mutants" in report.to_json()["checks"]) == bool(spec.key)


@pytest.mark.parametrize(
    ("name", "label", "text", "mark"),
    [
        ("knight", "ウ", "i が 12", "wrong"),
        ("knight", "ウ", "i が 12 又は m×n が 1", "wrong"),
        ("knight", "オ", "v+dh[j]", "wrong"),
        ("knight", "オ", "v+dv[j+1]", "wrong"),
        ("knight", "キ", "board[h][v] ← 0", "wrong"),
        ("knight-moves", "ア", "-2", "wrong"),
        ("knight-moves", "イ", "2", "wrong"),
        ("knight-moves", "イ", "−2", "correct"),
    ],
)
def test_answers_to_the_knights_tour(name, label, text, mark):
    assert Judge(load_problem(name)).attempt({label: Answer.typed(label, text)}).mark == mark


@pytest.mark.parametrize(
    ("name", "label", "text"),
    [
        ("dp-passes", "b", "day ＋ min(span, 4)"),
        ("next-bus", "a", "times[middle] ÷ now ＜ 1"),
        ("tree-budget", "b", "cur.price mod 100"),
    ],
)
def test_an_answer_that_is_right_on_only_some_legal_inputs_is_wrong(name, label, text):
    assert Judge(load_problem(name)).attempt({label: Answer.typed(label, text)}).mark == "wrong"


@pytest.mark.parametrize("name", ["knight", "knight-padded"])
@pytest.mark.parametrize(("rows", "columns", "tours"), [(1, 1, 1), (4, 3, 2), (3, 7, 8), (4, 5, 32), (3, 8, 82)])
def test_the_number_of_tours(name, rows, columns, tours):
    assert checked_output(name, Inputs({"M": rows, "N": columns})).count("\n") == tours * rows


@pytest.mark.parametrize("size", [3, 4])
def test_a_board_with_no_tour(size):
    assert checked_output("knight", Inputs({"M": size, "N": size})).strip() == "解答がありません"


@pytest.mark.parametrize("name", ["hanoi", "hanoi-moves"])
@pytest.mark.parametrize("disks", [0, 1, 4, 5])
def test_hanoi_after_every_move_and_just_outside(name, disks):
    problem = load_problem(name)
    program, solver = problem.program(problem.spec.key), load_solver(problem)
    for moves in range(-1, 2**disks + 1):
        inputs = Inputs(stdin=f"{disks} {moves}")
        outcome = program.run(inputs)
        assert (outcome.error, solver.compare(program, inputs, outcome)) == (None, None)


@pytest.mark.parametrize("disks", [64, 1000])
def test_hanoi_halfway_through_a_tall_tower(disks):
    output = checked_output("hanoi", Inputs(stdin=f"{disks} {2 ** (disks - 1)}"))
    assert output.splitlines() == ["-", " ".join(map(str, range(disks - 1, 0, -1))), str(disks)]

import pytest

from ipa_pseudo.engine import Inputs
from ipa_pseudo.judge import Judge
from ipa_pseudo.judge.mutants import survivors
from ipa_pseudo.problem import generated_inputs, load_problem, load_solver, run_case, shipped_problems
from ipa_pseudo.source import Answer

WITH_A_KEY = [name for name in shipped_problems() if load_problem(name).spec.key]


def checked_output(name, inputs):
    problem = load_problem(name)
    program = problem.program(problem.spec.key)
    outcome = program.run(inputs)
    assert (outcome.error, outcome.warnings) == (None, [])
    assert load_solver(problem).compare(program, inputs, outcome) is None
    return outcome.output


@pytest.mark.parametrize("name", shipped_problems())
def test_a_shipped_problem_is_complete_and_meets_its_cases(name):
    problem = load_problem(name)
    spec = problem.spec
    assert all((spec.title, spec.source, spec.topic, spec.level, spec.statement, spec.explanation, spec.cases))
    assert problem.warnings() == []
    program = problem.program(spec.key)
    assert [difference for case in spec.cases for difference in run_case(program, case)] == []


@pytest.mark.parametrize("name", shipped_problems())
def test_the_key_agrees_with_the_solver_on_generated_inputs(name):
    problem = load_problem(name)
    program, solver = problem.program(problem.spec.key), load_solver(problem)
    generated = list(generated_inputs(problem, program))
    assert len(generated) >= 10
    for inputs in generated:
        outcome = program.run(inputs)
        assert solver.covers(inputs)
        assert (outcome.error, solver.compare(program, inputs, outcome)) == (None, None), inputs


@pytest.mark.parametrize("name", WITH_A_KEY)
def test_the_surviving_mutants_are_exactly_the_declared_equivalents(name):
    problem = load_problem(name)
    surviving = list(survivors(Judge(problem)))
    assert [mutant for mutant in surviving if not mutant.is_declared_equivalent(problem)] == []
    assert len(surviving) == sum(map(len, problem.spec.equivalent.values()))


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

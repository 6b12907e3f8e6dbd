import pytest

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.judge import Judge
from ipa_pseudo.judge.mutants import mutants
from ipa_pseudo.problem import Problem, Solver, generated_inputs


def generated(table, listing="大域: x"):
    problem = Problem.from_texts("p", listing, f"[inputs]\n{table}")
    return list(generated_inputs(problem, problem.program({})))


def values(form, listing="大域: x"):
    return [inputs.settings["x"] for inputs in generated(f"x = {form}", listing)]


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ('"-2..2"', [0, 1, -1, 2, -2]),
        ('"１～３"', [1, 2, 3]),
        ('"論理型"', [False, True]),
        ('["bb", "a"]', ["a", "bb"]),
        ('{ length = "0..2", letters = "ab" }', ["", "a", "b", "aa", "ab", "ba", "bb"]),
        ('{ length = 2, of = "1..3", order = "descending", distinct = true }', [[2, 1], [3, 1], [3, 2]]),
        ('{ permutation = "1..2" }', [[1], [1, 2], [2, 1]]),
        ('{ rows = 2, columns = "1..2", of = [7] }', [[[7], [7]], [[7, 7], [7, 7]]]),
    ],
)
def test_a_small_set_is_listed_whole_and_smallest_first(form, expected):
    assert values(form) == expected


def test_a_large_range_has_its_ends_and_the_programs_constants():
    found = values('"-5..1000000"', "大域: x\nif (x ≧ 6500)\n  print(1)\nendif")
    assert len(set(found)) == len(found) == 200
    assert {-5, 0, 6499, 6500, 6501, 1000000} <= set(found)


def test_wide_ranges_still_give_values_that_meet():
    table = 'x = { length = 3, of = "0..1000000" }\ny = "0..1000000"\nz = "0..1000000"'
    rows = [inputs.settings for inputs in generated(table, "大域: x, y, z")]
    assert sum(row["y"] + row["z"] == sum(row["x"]) > 0 for row in rows) >= 3
    assert sum(row["y"] > 1000 for row in rows) >= 20


def test_reals_stay_in_range():
    found = values('"0.25..1"')
    assert (min(found), max(found), set(map(type, found))) == (0.25, 1.0, {float})


def test_large_sets_keep_their_promises():
    ordered = values('{ length = "0..8", of = "1..9", order = "ascending", distinct = true }')
    assert all(array == sorted(set(array)) for array in ordered)
    assert {len(array) for array in ordered} == set(range(9))
    permutations = values('{ permutation = "3..8" }')
    assert all(sorted(array) == list(range(1, len(array) + 1)) for array in permutations)
    assert [8, 7, 6, 5, 4, 3, 2, 1] in permutations
    grids = values('{ rows = "1..4", columns = "2..5", of = "0..9" }')
    assert all(len(set(map(len, grid))) == 1 for grid in grids)
    assert len(ordered) == len(permutations) == len(grids) == 200


def test_a_value_often_occurs_in_the_array_before_it():
    found = generated('a = { length = "1..6", of = "1..100000" }\nk = "1..100000"\neval = ["{a, k}"]')
    assert sum(each.arguments["k"] in each.arguments["a"] for each in found) > 20
    assert sum(len(set(each.arguments["a"])) < len(each.arguments["a"]) for each in found) > 20


def test_the_sample_never_changes():
    assert values('"1..1000"\ncount = 8') == [1, 2, 4, 11, 500, 742, 999, 1000]


def test_inputs_depend_on_earlier_ones_and_are_read_in_order():
    found = generated('n = "1..2"\na = { length = "n", of = "n..2のn乗 － 1" }\nstdin = ["n", "a"]')
    assert [each.stdin for each in found] == ["1\n1\n", "2\n2 2\n", "2\n2 3\n", "2\n3 2\n", "2\n3 3\n"]


def test_a_condition_may_call_a_function_that_reads_a_global():
    listing = "大域: 整数型: x\n○論理型: isEven()\n  return x mod 2 ＝ 0"
    assert values('"1..6"\nwhere = "isEven()"', listing) == [2, 4, 6]


def test_a_variable_may_be_called_count():
    assert [each.arguments for each in generated('count = "1..2"\neval = "count"')] == [{"count": 1}, {"count": 2}]


def test_bytes_reach_a_function_and_the_solver():
    listing = "○8ビット型: f(8ビット型: b)\n  return (b << 1) ∨ 00000001"
    problem = Problem.from_texts("p", listing, '[inputs]\nb = "8ビット型"\neval = ["f(b)"]')
    program, solver = problem.program({}), Solver("p.py", "def solve(b): return (2 * b + 1) % 256")
    found = list(generated_inputs(problem, program))
    assert {0, 127, 128, 255} <= {each.arguments["b"] for each in found}
    assert not any(solver.compare(program, each, program.run(each)) for each in found)


@pytest.mark.parametrize(
    ("table", "code", "line"),
    [
        ('x = "5..1"', "problem.wrong-value", 2),
        ('x = "1.."', "problem.wrong-value", 2),
        ("x = []", "problem.wrong-value", 2),
        ("x = { length = 2 }", "inputs.missing-key", 2),
        ("x = { length = 2, of = [1], sorted = true }", "problem.unknown-key", 2),
        ('x = { length = "0..9999999999", of = [1] }', "inputs.too-long", 2),
        ('x = { rows = 1, columns = "9999999999", of = [1] }', "inputs.too-long", 2),
        ('x = { length = "1.5", of = [1] }', "inputs.wrong-type", 2),
        ('x = { length = 3, of = "1..2", distinct = true }', "inputs.none", 1),
        ('x = "1..y"', "name.unknown-variable", 2),
        ('x = "1..3"\ny = "1..3"', "inputs.unused", 3),
        ('x = "1..3"\nwhere = "x ＞ 3"', "inputs.none", 3),
        ('x = "1..99999"\nwhere = "x ＜ 0"', "inputs.none", 3),
        ('x = "1..3"\nwhere = "x"', "inputs.wrong-type", 3),
        ('x = "1..3"\nwhere = ""', "problem.wrong-value", 3),
        ('x = "1..3"\nstdin = ["y"]', "problem.wrong-value", 3),
        ('x = "1..3"\ncount = 0', "problem.wrong-value", 3),
        ("count = 5", "inputs.no-variable", 1),
    ],
)
def test_a_bad_table_is_refused_at_its_place(table, code, line):
    with pytest.raises(PseudoError) as raised:
        generated(table)
    assert [(each.code, each.place.line) for each in raised.value.diagnostics] == [(code, line)]


def problem_with(line, key, inputs=""):
    listing = f"○f(整数型の二次元配列: t, 整数型: i, 整数型: j)\n  {line}\n  return t[i, j]"
    return Problem.from_texts("p", listing, f"key = '''\na = {key}\n'''\n{inputs}")


@pytest.mark.parametrize(
    ("line", "key", "expected"),
    [
        ("print([ a ])", "t[i, j－1]", {"t[j, i－1]", "t[i, j]", "t[i, j＋1]", "t[i＋1, j－1]", "t[j, j－1]"}),
        ("print([ a ])", "i ≦ j and true", {"i ＜ j and true", "i ≧ j and true", "i ≦ j or true", "i ≦ j and false"}),
        ("print([ a ])", "i が j より大きい", {"i が j 以上", "i が j より小さい"}),
        ("print([ a ])", "i ∧ 00001111", {"i ∨ 00001111", "i ∧ 11110000"}),
        ("print([ a ])", "i<=j and i+1>0", {"i<j and i+1>0", "i<=j and i-1>0", "i<=j and i>0", "i<=j or i+1>0"}),
        ("print([ a ])", "i が j を超える", {"i が j 以上", "i が j より小さい"}),
        ("print([ a ])", "t が j より長い", {"t が j 文字以上", "t が j より短い"}),
        ("print(i [ a ] j)", "＜", {"≦", "＞"}),
        ("[ a ]", "i ← 1\n  j ← 2", {"i ← 1", "j ← 2"}),
    ],
)
def test_mutants_make_the_usual_mistakes(line, key, expected):
    assert expected <= {mutant.text for mutant in mutants(problem_with(line, key))}


def test_mutants_leave_strings_alone():
    assert list(mutants(problem_with("print([ a ])", '"i + 1"'))) == []


@pytest.mark.parametrize(("most", "surviving"), [(1, {"i ≧ j"}), (2, set())])
def test_a_survivor_shows_that_the_inputs_are_weak(most, surviving):
    inputs = f'[inputs]\ni = "1..{most}"\nj = "1..{most}"\neval = ["f({{{{1, 2}}, {{3, 4}}}}, i, j)"]'
    problem = problem_with("print([ a ])", "i ＝ j", inputs)
    judge = Judge(problem)
    found = {each.text for each in mutants(problem) if judge.attempt(each.fills(problem)).mark == "correct"}
    assert found & {"i ≧ j", "i ≠ j"} == surviving

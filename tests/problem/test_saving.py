"""A problem made in code or read from files can be written, and reading that gives the same problem."""

import tomllib
from collections.abc import Mapping

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ipa_pseudo.authoring.verify import verify
from ipa_pseudo.diagnostics import Place, PseudoError
from ipa_pseudo.engine import Inputs
from ipa_pseudo.problem import Blanks, Case, Problem, Question, Spec, load_problem, shipped_problems
from ipa_pseudo.problem.saving import make_problem, problem_file, revised, save_problem
from ipa_pseudo.source import Answer, Text

TWICE = "○整数型: twice(整数型: x)\n  return [ a ]\n"


def meaning(value):
    """Every field, without the places in the files. It shares nothing with the writer, so it sees what that omits."""
    if isinstance(value, Text):
        return value.string
    if isinstance(value, Place):
        return None
    if isinstance(value, Spec):
        value = value._replace(text="")
    if isinstance(value, Problem):
        value = value._replace(folder=None, listing=value.listing.document.text, fill_file=value.fill_file or None)
    if isinstance(value, Question):
        return type(value), meaning(vars(value))
    if isinstance(value, Mapping):
        return [(key, meaning(item)) for key, item in value.items()]
    if isinstance(value, list | tuple):
        return [meaning(item) for item in value]
    return repr(value)


def rewritten(problem, folder):
    """Through the writer, which would otherwise keep the file that was read."""
    return load_problem(save_problem(problem._replace(spec=problem.spec._replace(text="")), folder, overwrite=True))


@pytest.mark.parametrize("name", shipped_problems())
def test_a_shipped_problem_is_read_back_the_same(name, tmp_path):
    problem = load_problem(name)
    copy = rewritten(problem, tmp_path)
    assert meaning(copy) == meaning(problem)
    assert (tmp_path / problem.spec.reference).read_bytes() == (problem.folder / problem.spec.reference).read_bytes()


SIGNS = ["'", "'''", '"', '"""', "\\", "\n", "\r\n", "\t", " ", "\u3000", "#", "＃", "“x”", "＝", "[", "]", "{", "}"]
TRAPS = ["\nb = 2", "\n// c", "title", "か\u3099", "\u2f8f", "\u00a0", "\ufeff", "\u2028", "\0", "\x1a", "\x7f", "😀"]
awkward = st.lists(st.sampled_from(SIGNS + TRAPS) | st.characters(codec="utf-8"), max_size=6).map("".join)
texts = st.lists(awkward, max_size=2)
values = st.recursive(st.booleans() | st.integers() | st.floats(allow_nan=False) | awkward, st.lists, max_leaves=4)
fills = st.dictionaries(st.sampled_from(["a", "b", "ア", "空欄", "1", "3行目", "削除"]), awkward, max_size=3)
counts = st.dictionaries(st.sampled_from("αβ"), st.integers(0, 9))
case_inputs = {"set": st.dictionaries(st.sampled_from(["n", "点 数", "a.b"]), values), "stdin": awkward}
case_results = {"value": awkward, "error": st.just("index"), "executed": counts, "times_true": counts}
cases = st.fixed_dictionaries({"eval": texts}, optional={"output": awkward, **case_inputs, **case_results})
claims = st.fixed_dictionaries({"output": awkward}, optional={"text": awkward, **case_inputs, **case_results})
questions = st.one_of(
    st.fixed_dictionaries({"key": fills}),
    st.fixed_dictionaries({"choices": st.fixed_dictionaries({"ア": fills, "イ": fills})}, optional={"key": fills}),
    st.fixed_dictionaries({"choices": st.fixed_dictionaries({"ア": fills}), "answer": st.just("ア")}),
    st.fixed_dictionaries(
        {"question": st.just({"eval": ["f()"]}), "choices": st.dictionaries(st.sampled_from("ab"), claims, min_size=1)},
        optional={"key": fills},
    ),
)
PROSE = ("title", "source", "topic", "level", "statement", "explanation")
others = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys((*PROSE, "given"), awkward),
        "index_base": st.sampled_from([0, 1]),
        "division": st.sampled_from(["real", "integer"]),
        "watch": texts,
        "phrases": st.dictionaries(awkward, awkward, max_size=2),
        "equivalent": st.dictionaries(st.sampled_from("aア"), texts),
        "inputs": st.fixed_dictionaries({"n": st.lists(values, min_size=1, max_size=2), "eval": texts}),
        "drawing": st.fixed_dictionaries({"kind": st.just("boards")}, optional={"rows": awkward, "variables": texts}),
        "cases": st.lists(cases, max_size=2),
    },
)


@settings(max_examples=80, derandomize=True, database=None, deadline=None)
@given(question=questions, keys=others)
def test_awkward_text_is_read_back_the_same(tmp_path_factory, question, keys):
    problem = make_problem("問", TWICE, **question, **keys)
    spec = problem.spec
    assert [getattr(spec, key) for key in PROSE] == [keys.get(key, "") for key in PROSE]
    assert "".join(text.string for text in spec.given) == keys.get("given", "")
    assert {phrase.words: phrase.code.string for phrase in spec.phrases} == keys.get("phrases", {})
    assert meaning(rewritten(problem, tmp_path_factory.mktemp("saved"))) == meaning(problem)


def test_a_problem_made_in_code_is_sound_and_its_file_is_plain(tmp_path):
    problem = make_problem(
        "twice",
        TWICE,
        cases=[{"eval": ["twice(3)"], "value": "6"}],
        inputs={"x": "-9..9", "eval": ["twice(x)"]},
        key={"a": "x × 2"},
        title="二倍",
    )
    assert verify(load_problem(save_problem(problem, tmp_path))).passed
    assert (tmp_path / "twice.toml").read_text(encoding="utf-8") == (
        'format = 1\ntitle = "二倍"\nkey = "a = x × 2"\n\n[inputs]\nx = "-9..9"\neval = ["twice(x)"]\n\n'
        '[[cases]]\neval = ["twice(3)"]\nvalue = "6"\n'
    )


def test_a_spec_may_be_put_together_field_by_field(tmp_path):
    spec = Spec(title="二倍", question=Blanks({"a": Answer.typed("a", "x × 2")}), cases=[Case(1, output="")])
    problem = Problem.from_texts("twice", TWICE)._replace(spec=spec)
    assert meaning(load_problem(save_problem(problem, tmp_path)).spec) == meaning(spec)
    with pytest.raises(TypeError):
        problem_file(Spec(cases=[Case(inputs=Inputs(arguments={"x": 1}))]))


def test_a_key_that_no_fill_in_file_can_hold_is_a_table():
    key = {"a": "x ← 1\nb = 2"}
    assert tomllib.loads(problem_file(make_problem("p", TWICE, key=key).spec))["key"] == key


def test_comments_stay_until_the_problem_is_revised():
    text = '# 出典を確かめる\ntitle = "旧"\nsource = "自作"\n'
    problem = Problem.from_texts("p", TWICE, text)
    assert problem_file(problem.spec) == text
    assert problem_file(revised(problem, title="新", source=None).spec) == 'format = 1\ntitle = "新"\n'
    assert problem_file(problem.spec._replace(source="")) == 'format = 1\ntitle = "旧"\n'


def test_a_mistake_in_code_gets_the_message_of_a_mistake_in_a_file():
    with pytest.raises(PseudoError) as caught:
        make_problem("p", TWICE, titel="題", division="floor")
    assert [each.code for each in caught.value.diagnostics] == ["problem.unknown-key", "problem.wrong-value"]


@pytest.mark.parametrize("other", ["p.pseudo", "p.toml", "p.toml.txt", "p.fill"])
def test_nothing_is_saved_over_or_beside_the_files_of_another_problem(tmp_path, other):
    (tmp_path / other).write_text("# 大切", encoding="utf-8")
    with pytest.raises(PseudoError) as caught:
        save_problem(Problem.from_texts("p", TWICE), tmp_path)
    assert caught.value.diagnostics[0].code == "authoring.exists"
    assert [(path.name, path.read_text(encoding="utf-8")) for path in tmp_path.iterdir()] == [(other, "# 大切")]


def test_problems_that_share_a_solver_can_be_saved_side_by_side(tmp_path):
    for name in ("knight", "knight-padded"):
        save_problem(load_problem(name), tmp_path)
    assert [path.name for path in tmp_path.glob("*.py")] == ["knight.py"]


@pytest.mark.parametrize(("name", "listing"), [("a/b", TWICE), ("", TWICE), ("p", "// \ud800"), ("p", "// \0")])
def test_what_could_not_be_read_back_is_not_saved(tmp_path, name, listing):
    with pytest.raises(PseudoError):
        save_problem(Problem.from_texts(name, listing), tmp_path)
    assert list(tmp_path.iterdir()) == []

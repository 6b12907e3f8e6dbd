"""A figure beside a problem goes wherever the problem goes, or somebody is told why not."""

import io
import json
import re
from base64 import b64decode, b64encode
from unicodedata import normalize
from xml.etree import ElementTree

import pytest

from ipa_pseudo.authoring.export.files import export_files
from ipa_pseudo.authoring.markup import markdown_html
from ipa_pseudo.authoring.quiz import Quiz, make_quiz
from ipa_pseudo.authoring.verify import verify
from ipa_pseudo.cli import main
from ipa_pseudo.problem import Problem, load_problem
from ipa_pseudo.problem.figures import MAX_FIGURE_BYTES, figure_names
from ipa_pseudo.problem.saving import embedded, problem_file, save_problem
from ipa_pseudo.web.catalogue import catalogue, sources
from ipa_pseudo.web.interface import Interface

PNG = b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==")
GIF = b"GIF89a" + bytes(20)
CHOICES = "answer = 'ア'\n[choices]\n'ア' = {a = 'n × 2'}\n'イ' = {a = 'n'}\n[[cases]]\neval = ['f(3)']\nvalue = '6'\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "mondai/img").mkdir(parents=True)
    return tmp_path / "mondai"


def problem_with(folder, statement, explanation="", files=()):
    for name, content in dict(files).items():
        (folder / name).write_bytes(content)
    (folder / "p.pseudo").write_text("○整数型: f(整数型: n)\n  return [ a ]\n", encoding="utf-8")
    prose = f"statement = '''{statement}'''\nexplanation = '''{explanation}'''\n"
    (folder / "p.toml").write_text(prose + CHOICES, encoding="utf-8")
    return load_problem(folder / "p.pseudo")


def pictures(html):
    return [b64decode(text) for text in re.findall(r'<img src="data:image/\w+;base64,([^"]*)"', html)]


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("![図](zu.png)", "zu.png"),
        ("![図](zu.png)", "ZU.PNG"),
        ("![図](./img/zu.png)", "img/zu.png"),
        (r"![図](img\zu.png)", "img/zu.png"),
        ("![図](図 1.png)", "図 1.png"),
        ("![図](<図 1.png>)", "図 1.png"),
        ("![図](%E5%9B%B3%201.png)", "図 1.png"),
        ("![図](図 (1).png)", "図 (1).png"),
        ("![図]（図（１）.png）", "図（１）.png"),
        ("![図](グラフ.png)", normalize("NFD", "グラフ.png")),
        ('![a[1] の図](zu.png "題")', "zu.png"),
        ("![図](zu.jpg)", "zu.jpg"),
        ("![図][z]\n\n[z]: zu.png", "zu.png"),
        ("| `x` |\n|---|\n| ![](zu.png) |", "zu.png"),
    ],
)
def test_a_figure_is_found_as_people_name_it(folder, written, stored):
    problem = problem_with(folder, written, files={stored: PNG})
    assert (pictures(catalogue([problem])[0]["statement"]), problem.figure_faults) == ([PNG], [])


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("none.png", "missing"),
        ("", "missing"),
        ("img", "missing"),
        ("Twin.gif", "ambiguous"),
        ("../outside.png", "outside"),
        ("img/%2e%2e/%2e%2e/outside.png", "outside"),
        ("{folder}/twin.gif", "outside"),
        (r"C:\zu.png", "outside"),
        ("https://example.invalid/zu.png", "outside"),
        ("link.png", "outside"),
        ("up/outside.png", "outside"),
        ("p.toml", "not-a-picture"),
        ("large.png", "too-large"),
    ],
)
def test_an_unusable_figure_fails_verify_and_is_named_by_export(folder, name, code):
    (folder.parent / "outside.png").write_bytes(PNG)
    (folder / "link.png").symlink_to(folder.parent / "outside.png")
    (folder / "up").symlink_to(folder.parent)
    files = {"twin.gif": GIF, "ｔwin.gif": GIF, "large.png": PNG + bytes(MAX_FIGURE_BYTES * (code == "too-large"))}
    problem = problem_with(folder, f"![木]({name.format(folder=folder)})", files=files)
    (failed,) = (check for check in verify(problem).checks if not check.passed)
    assert [finding.code for finding in failed.findings] == [f"figure.{code}", "figure.unshown"]
    exported = export_files(make_quiz([problem]), "q.html")
    assert [warning.code for warning in exported.warnings] == [f"figure.{code}"]
    assert "（図: 木）" in exported.files["q.html"].decode()


def test_code_and_escapes_name_no_figure():
    assert figure_names("`![a](b.png)` \\![a](c.png) ![a] x\n```\n![a](d.png)\n```\n![a](e.png)") == ["e.png"]


def test_figures_survive_versions_and_the_record_and_give_no_answer_away(folder):
    problem = problem_with(folder, "選べ。![図](zu.png)", "![図](ア.gif)", {"zu.png": PNG, "ア.gif": GIF})
    assert verify(problem).passed
    quiz = Quiz.from_bytes(make_quiz([problem], versions=2).to_bytes())
    assert [version.problems[0].figure_files for version in quiz.versions] == [{"zu.png": PNG, "ア.gif": GIF}] * 2
    files = export_files(quiz, "q.html").files
    assert set(pictures(files["q.html"].decode())) == {PNG}
    assert set(pictures(files["q-key.html"].decode())) == {GIF}
    moodle = ElementTree.fromstring(export_files(quiz, "q.xml").files["q.xml"])
    assert [b64decode(file.text) for file in moodle.iterfind("question/questiontext/file")] == [PNG, PNG]
    assert pictures(sources([problem])["p"]["explanation"]) == [GIF]
    assert b64encode(GIF).decode() not in str(catalogue([problem]))


def test_a_problem_in_no_folder_takes_its_figures_from_memory_and_into_its_texts():
    problem = Problem.from_texts("p", "print(1)", "statement = '![図](図 1.png) ![図](b.png)'")
    problem = problem.with_figures({"図 1.PNG": PNG})
    assert [fault.code for fault in problem.figure_faults] == ["figure.missing"]
    shared = Problem.from_texts("p", "print(1)", problem_file(embedded(problem).spec))
    assert pictures(markdown_html(shared.spec.statement)) == [PNG]


def test_a_problem_is_saved_with_its_figures(folder, tmp_path):
    problem = problem_with(folder, r"![図](img\zu.png)", files={"img/zu.png": PNG})
    assert load_problem(save_problem(problem, tmp_path / "copy")).figure_files == {"img/zu.png": PNG}


def test_the_teachers_view_takes_a_figure_from_files_to_every_handout(folder):
    def ask(op, **fields):
        reply = json.loads(Interface({}).answer(json.dumps({"op": f"teach-{op}", **fields})))
        assert reply["errors"] == []
        return reply

    problem_with(folder, "![図](グラフ 1.png)", files={normalize("NFD", "グラフ 1.PNG"): PNG})
    files = {path.name: b64encode(path.read_bytes()).decode() for path in folder.glob("*.*")}
    saved = ask("files", quiz=ask("open", files=files)["quiz"])["file"]
    quiz = ask("open", files={saved["name"]: saved["content"]})["quiz"]
    (draft,) = quiz["problems"]
    assert pictures(ask("preview", draft=draft)["problem"]["statement"]) == [PNG]
    assert b64encode(PNG).decode() in ask("link", draft=draft)["texts"]["problem_file"]
    assert pictures(b64decode(ask("export", quiz=quiz, suffix=".html")["files"][0]["content"]).decode()) == [PNG]
    without = ask("verify", draft=draft | {"figures": {}})
    assert not without["is_sound"]
    assert any("グラフ 1.png" in finding["text"] for finding in without["findings"])


def test_the_terminal_says_that_there_is_a_figure(folder, capsys, monkeypatch):
    problem_with(folder, "![木の形](zu.png)", files={"zu.png": PNG})
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    main(["practice", str(folder / "p.pseudo")])
    assert re.search("（図: 木の形 zu.png）.*図は端末に表示できません", capsys.readouterr().out, re.DOTALL)

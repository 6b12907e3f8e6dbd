"""What `site` works out, names and refuses. tests/browser/test_publishing.py follows it in a browser."""

import json
import posixpath
import re
from importlib.metadata import PackageNotFoundError
from types import SimpleNamespace

import pytest

from ipa_pseudo.cli.options import page_problems
from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.problem.saving import make_problem
from ipa_pseudo.web import archives, site
from ipa_pseudo.web.catalogue import catalogue, sources
from ipa_pseudo.web.interface import Interface
from ipa_pseudo.web.page import assets, index_html, listed

LISTING = "○整数型: f(整数型: x)\n  return [ a ]\n"
CASES = [{"eval": ["f(1)"]}, {"eval": ["f(0)"]}]
CHOICES = {"ア": {"a": "x ＋ 1"}, "イ": {"a": "x ＋ 2"}}
FIXED_NAMES = {".nojekyll", "index.html", "ipa-run-site.json", "latest.json", "problems.json", "sw.js"}


def chosen(listing=LISTING, **keys):
    return make_problem("f", listing, **{"choices": CHOICES, "answer": "ア", "cases": CASES, **keys})


def built(folder, *problems):
    site.write_site(problems, folder)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def index_of(html):
    return json.loads(re.search(rb'id="index">(.*?)</script>', html)[1])


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return built(tmp_path_factory.mktemp("site"), chosen(title="</script><b>"))


def test_verdicts_and_the_key_are_the_engines_own(files):
    (entry,) = index_of(files["index.html"])["problems"]
    replies = json.loads(files[entry["prejudged"]])
    assert (entry["title"], replies["reveal"]["answer"]) == ("</script><b>", "ア")
    assert [reply["verdict"] for reply in replies["choices"].values()] == ["correct", "wrong"]
    assert replies["choices"]["イ"]["counterexample"]["input"] == "f(1)"
    request = json.dumps({"op": "check", "problem": "f", "choice": "イ"})
    assert replies["choices"]["イ"] == json.loads(Interface(sources([chosen()])).answer(request))


def test_a_name_never_has_two_contents(files, tmp_path):
    again = built(tmp_path, chosen(answer="イ"))
    assert {name for name in files.keys() & again if files[name] != again[name]} == FIXED_NAMES - {".nojekyll"}


def test_the_service_worker_keeps_all_that_the_page_reads(files):
    release = json.loads(re.match(rb"self.RELEASE = (.*);", files["sw.js"])[1])
    own = {name for name in release["page"] + release["engine"] if not name.startswith(site.PYODIDE_CDN)}
    assert own == files.keys() - FIXED_NAMES - {name for name in files if name.startswith("teaching-")}
    assert files[release["snapshot"]] == files["index.html"]


@pytest.mark.parametrize(
    ("change", "is_new"),
    [
        ({"answer": "イ"}, True),
        ({"cases": CASES[:1]}, True),
        ({"listing": LISTING.replace("]", "] × 2")}, True),
        ({"title": "題", "statement": "文", "explanation": "解説"}, False),
    ],
)
def test_a_keys_version_follows_what_decides_the_verdict(change, is_new):
    before, after = catalogue([chosen(), chosen(**change)])
    assert (before["key_version"] != after["key_version"]) == is_new


@pytest.mark.parametrize("key", ["x ＋", "y", "1 ÷ x"])  # the last fails only on the second case
@pytest.mark.parametrize("has_choices", [False, True])
def test_a_key_that_does_not_run_is_refused(tmp_path, key, has_choices):
    typed = make_problem("f", LISTING, key={"a": key}, cases=CASES)
    with pytest.raises(PseudoError, match="問題「f」は"):
        built(tmp_path / "out", chosen(choices=CHOICES | {"ア": {"a": key}}) if has_choices else typed)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("package", ["lark", "pypdf", "openpyxl"])
@pytest.mark.parametrize("is_installed", [False, True])
def test_a_build_that_lacks_a_package_is_refused(tmp_path, monkeypatch, package, is_installed):
    def distribution(name, real=archives.distribution):
        if name == package and not is_installed:
            raise PackageNotFoundError(name)
        return SimpleNamespace(files=None) if name == package else real(name)

    monkeypatch.setattr(archives, "distribution", distribution)
    with pytest.raises(PseudoError, match=f"パッケージ {package} "):
        built(tmp_path, chosen())


def test_a_choice_is_judged_within_400_kb_among_the_shipped_problems():
    files, modules = assets(), ["js/main.js", "js/solve.js"]
    for name in modules:  # which grows
        for relative in re.findall(r'^(?:import|export|}) [^;"]*"(\.[^"]+)";', files[name].decode(), re.MULTILINE):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            modules += [imported] * (imported not in modules)
    entries, data = listed(page_problems([]), {})
    page = index_html({"problems": entries})
    linked = {name for name in files if f'"{name}"'.encode() in page}
    largest_problem = max(len(data[entry["details"]]) for entry in entries)
    replies_and_latest = 30_000
    assert "js/verdict.js" in modules
    total = len(page) + sum(len(files[name]) for name in {*linked, *modules}) + largest_problem + replies_and_latest
    assert total <= 400_000

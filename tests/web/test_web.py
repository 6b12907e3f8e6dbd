"""The JSON interface, `serve` and `site`, without a browser. The page itself is tested in tests/browser."""

import json
import multiprocessing
import re
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import closing
from http.client import HTTPConnection

import pytest

from ipa_pseudo.cli.options import page_problems
from ipa_pseudo.web import workers
from ipa_pseudo.web.catalogue import sources
from ipa_pseudo.web.interface import Interface
from ipa_pseudo.web.server import MAX_REQUEST_BYTES, Server
from ipa_pseudo.web.site import PYODIDE_CDN, PYODIDE_VERSION

SECRET = "7919"  # written in the key and the explanation, and nowhere else
TWICE = "○整数型: twice(整数型: x)\n  整数型: y ← [ a ]\n  return [ b ]\n"
TWICE_FILE = f"""
format = 1
title = "<b>二倍</b>"
statement = "<script>alert(1)</script> **x** を二倍します。"
explanation = "{SECRET} は関係ありません。"
reference = "twice.py"
key = '''
a = x × (2 ＋ {SECRET} × 0)
b = y ＋ {SECRET} × 0
'''
[[cases]]
eval = ["twice(2)"]
value = "4"
[[cases]]
eval = ["twice(5)"]
value = "10"
"""
SOLVER = "import pathlib\npathlib.Path(__file__).with_name('solver-ran').touch()\n"
COUNT = "a ← {0, 0}\nfor (i を 1 から 200 まで 1 ずつ増やす)\n  a[1] ← i\nendfor\nprint(a[1])"
# Traced, so that its steps would outlast any test.
RUNAWAY = {"op": "trace", "listing": "x ← 0\nwhile (true)\n  x ← x ＋ 1\nendwhile", "max_steps": 10**8}
HELLO = {"op": "run", "listing": "print(1 ＋ 1)"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("problems")
    for suffix, text in {"pseudo": TWICE, "toml": TWICE_FILE, "py": SOLVER, "fill": "a = 31337\nb = y"}.items():
        (folder / f"twice.{suffix}").write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def interface(folder):
    return Interface(sources([*page_problems([str(folder)]), *page_problems([])]))


@pytest.fixture
def ask(interface):
    return lambda op, **fields: json.loads(interface.answer(json.dumps({"op": op, **fields})))


class TestInterface:
    def test_read_finds_blanks_and_then_functions(self, ask):
        unfilled = ask("read", listing=TWICE)
        assert unfilled["blanks"] == ["a", "b"]
        assert [(error["blank"], error["row"]) for error in unfilled["errors"]] == [("a", 1), ("b", 2)]
        filled = ask("read", listing=TWICE, fills={"a": "x", "b": "y"})
        assert ([each["name"] for each in filled["functions"]], filled["has_entry"]) == (["twice"], False)

    def test_check_accepts_an_answer_in_other_words(self, ask):
        assert ask("check", problem="twice", fills={"a": "x ＋ x", "b": "y"})["verdict"] == "correct"

    def test_a_counterexample_replays(self, ask):
        answer = {"problem": "twice", "fills": {"a": "x × x", "b": "y"}}
        verdict = ask("check", **answer)
        assert {label: blank["verdict"] for label, blank in verdict["blanks"].items()} == {"a": "wrong", "b": "correct"}
        assert ask("run", **answer, input=verdict["counterexample"]["replay"])["values"] == ["25"]

    def test_an_unreadable_answer_is_placed_at_its_blank(self, ask):
        (mistake,) = ask("check", problem="twice", fills={"a": "x ×", "b": "y"})["mistakes"]
        assert (mistake["blank"], TWICE.splitlines()[mistake["row"]][mistake["start"] : mistake["end"]]) == (
            "a",
            "[ a ]",
        )

    @pytest.mark.parametrize("problem", ["bottles", "streak"], ids=["claims", "fills"])
    def test_only_the_revealed_choice_is_correct(self, ask, problem):
        accepted = [
            label for label in "アイウエオ" if ask("check", problem=problem, choice=label)["verdict"] == "correct"
        ]
        assert accepted == [ask("reveal", problem=problem)["answer"]]

    def test_line_edits_are_applied(self, ask):
        assert (
            ask("run", listing="print(1)\nprint(2)\nprint(3)", edits="1行目 = print(9)\n削除 = 2")["output"] == "9\n3\n"
        )

    def test_reveal_gives_the_key_and_explanation(self, ask):
        reply = ask("reveal", problem="twice")
        assert reply["key"]["b"] == f"y ＋ {SECRET} × 0"
        assert SECRET in reply["explanation"]

    @pytest.mark.parametrize("op", ["read", "check", "run", "steps", "trace"])
    @pytest.mark.parametrize("fills", [{}, {"a": "x"}, {"b": "y ÷ 0"}, {"a": '"文字"'}, {"a": "(", "b": "z"}], ids=str)
    def test_no_other_reply_holds_the_key(self, ask, op, fills):
        for given in ({"case": 2}, {"code": 'twice("x")'}, {"code": "twice(未定義の値)"}):
            reply = json.dumps(ask(op, problem="twice", fills=fills, input=given))
            assert SECRET not in reply
            assert '"internal"' not in reply

    @pytest.mark.parametrize(
        ("given", "value"), [(None, "4"), ({"case": 2}, "10"), ({"code": "n ← 21\ntwice(n)"}, "42")], ids=str
    )
    def test_run_takes_its_input(self, ask, given, value):
        assert ask("run", problem="twice", input=given)["values"][-1] == value

    def test_run_keeps_the_output_before_an_error(self, ask):
        reply = ask("run", listing="a ← {1}\nprint(5)\nprint(a[2])")
        assert (reply["output"], reply["error"]["row"], reply["errors"]) == ("5\n", 2, [])

    def test_run_is_bounded(self, ask):
        reply = ask("run", listing='while (true)\n  print("0123456789")\nendwhile', max_steps=50_000)
        assert (reply["error"]["kind"], reply["is_output_cut"], len(reply["output"])) == ("step-limit", True, 100_000)

    def test_run_draws_the_picture(self, ask):
        assert ask("run", problem="knight")["picture"]["boards"][0][0] == ["1", "8", "3"]

    def test_steps_outline_the_whole_run_and_show_one_window(self, ask):
        first = ask("steps", listing=COUNT)
        assert first["outline"]["rows"] == [0, *[1, 2] * 200, 1, 4]
        assert [step["step"] for step in first["window"]] == list(range(1, 101))
        later = ask("steps", listing=COUNT, outline=False, **{"from": 51})["window"]
        assert later[:50] == first["window"][50:]
        assert dict(later[0]["globals"])["a"] == {"items": ["25", "0"], "length": 2}

    def test_steps_show_calls_and_linked_objects(self, ask):
        listing = "class Node\n  Node: next\nendclass\n○link(Node: p)\n  p.next ← p\n■\nhead ← Node()\nlink(head)"
        step = next(step for step in ask("steps", listing=listing)["window"] if step["row"] == 4)
        assert (step["frames"][0]["function"], step["frames"][0]["variables"]) == ("link", [["p", {"object": 1}]])
        assert step["objects"] == {"1": {"class": "Node", "fields": [["next", {"object": 1}]]}}

    def test_steps_of_an_endless_program_are_cut(self, ask):
        reply = ask("steps", listing="while (true)\n  x ← 1\nendwhile")
        assert (reply["is_cut"], len(reply["outline"]["rows"])) == (True, 100_000)

    def test_trace_comes_in_pages_with_counts_for_the_whole_run(self, ask):
        first = ask("trace", listing=COUNT)
        rest = ask("trace", listing=COUNT, **{"from": first["next_step"]})
        assert [row["step"] for row in first["rows"] + rest["rows"]] == list(range(1, 404))
        assert (rest["next_step"], {count["line"]: count["executed"] for count in first["counts"]}[3]) == (None, 200)

    @pytest.mark.parametrize(
        "text",
        [
            *("", "{", "[]", "null", "{}", pytest.param("[" * 100_000, id="deep")),
            *map(json.dumps, [{"op": "verify"}, {"op": ["run"]}, {"op": "run", "problem": "../knight"}]),
            *(
                json.dumps({"op": "steps", "problem": "twice", **fields})
                for fields in (
                    *({"fills": fills} for fills in ([], {"a": 1})),
                    *({"input": given} for given in ("x", {"case": 0}, {"case": 3}, {"trial": 10**30}, {"code": 1})),
                    *({"max_steps": steps} for steps in ("9", 1.5, True)),
                    {"from": "1"},
                    {"edits": {}},
                )
            ),
        ],
    )
    def test_a_malformed_request_is_refused(self, interface, text):
        assert [error["title"] for error in json.loads(interface.answer(text))["errors"]] == ["要求を読み取れません"]

    @pytest.mark.parametrize(
        "fields",
        [
            {"op": "check", "listing": "print(1)"},
            {"op": "check", "problem": "twice", "choice": "ア"},
            {"op": "check", "problem": "streak", "choice": "ン"},
            {"op": "run", "problem": "streak", "choice": "ン"},
            {"op": "run", "listing": "print(1)", "problem_file": "= ="},
            {"op": "run", "listing": "print(1)", "edits": "9行目 = x"},
            {"op": "steps", "listing": "\ud800\0"},
        ],
        ids=ascii,
    )
    def test_a_senseless_request_is_explained(self, ask, fields):
        reply = ask(**fields)
        assert (reply["errors"] or reply["mistakes"])[0]["kind"] != "internal"


@pytest.fixture(scope="module")
def server(folder):
    with Server(page_problems([str(folder)]), 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def send(server, path="/api", body=None, **headers):
    connection = HTTPConnection(*server.server_address, timeout=60)
    headers = {"Content-Type": "application/json"} | {name.replace("_", "-"): text for name, text in headers.items()}
    connection.request("GET" if body is None else "POST", path, body and json.dumps(body), headers)
    return connection


def fetch(*arguments, **headers):
    with closing(send(*arguments, **headers)) as connection:
        response = connection.getresponse()
        return response.status, response.read().decode()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class TestServe:
    def test_it_listens_on_loopback_alone(self, server):
        assert server.socket.getsockname()[0] == "127.0.0.1"

    @pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
    def test_its_own_page_is_answered(self, server, name):
        host = f"{name}:{server.server_address[1]}"
        assert fetch(server, "/?x=1", Host=host)[1].lower().startswith("<!doctype html>")
        assert json.loads(fetch(server, "/api", HELLO, Host=host, Origin=f"http://{host}")[1])["output"] == "2\n"

    def test_the_catalogue_has_no_key_and_no_raw_html(self, server):
        text = fetch(server, "/problems.json")[1]
        (problem,) = json.loads(text)["problems"]
        assert SECRET not in text
        assert "&lt;script&gt;alert(1)&lt;/script&gt; <strong>x</strong>" in problem["statement"]

    @pytest.mark.parametrize(
        "headers",
        [
            *({"Host": host} for host in ("other.invalid:{}", "127.0.0.1.invalid:{}", "127.0.0.1", "")),
            *({"Origin": origin} for origin in ("http://other.invalid:{}", "http://127.0.0.1", "null", "")),
            {"Host": "other.invalid:{}", "Origin": "http://other.invalid:{}"},
        ],
        ids=str,
    )
    def test_a_foreign_host_or_origin_is_refused(self, server, headers):
        headers = {name: text.format(server.server_address[1]) for name, text in headers.items()}
        assert fetch(server, "/problems.json", **headers)[0] == fetch(server, "/api", HELLO, **headers)[0] == 403

    @pytest.mark.parametrize(
        ("headers", "status"),
        [
            ({"Content_Length": str(MAX_REQUEST_BYTES + 1)}, 413),
            ({"Content_Length": "9" * 5000}, 413),
            ({"Content_Length": "-1"}, 411),
            ({"Content_Type": "text/plain"}, 415),  # which another site's form could send without asking
        ],
        ids=["over", "huge", "negative", "form"],
    )
    def test_a_body_is_refused_unread(self, server, headers, status):
        assert fetch(server, "/api", "", **headers)[0] == status

    def test_it_serves_no_file_but_its_own(self, server, folder):
        own = ("/../server.py", "/js/../../server.py", "/%2e%2e/server.py", "/js/", "/sources.json", "/twice.toml")
        assert {fetch(server, path)[0] for path in (*own, f"/{folder.as_posix()}/twice.toml")} == {404}

    def test_it_runs_no_reference_solver(self, server, folder):
        answer = {"problem": "twice", "fills": {"a": "2 × x", "b": "y"}}
        pasted = {"listing": TWICE, "problem_file": TWICE_FILE.replace("twice.py", (folder / "twice.py").as_posix())}
        assert json.loads(fetch(server, "/api", {"op": "check", **answer})[1])["verdict"] == "correct"
        for op in ("check", "run", "steps", "trace"):
            assert {fetch(server, "/api", {"op": op, **fields})[0] for fields in (answer, pasted)} == {200}
        assert not (folder / "solver-ran").exists()

    def test_a_runaway_blocks_nothing_and_ends_when_its_client_leaves(self, server):
        fetch(server, "/api", HELLO)
        idle = server.workers["/api"]._idle
        count = len(idle)
        with closing(send(server, "/api", RUNAWAY)):
            wait_until(lambda: len(idle) < count)
            assert json.loads(fetch(server, "/api", HELLO)[1])["output"] == "2\n"
            (runaway,) = set(multiprocessing.active_children()) - {worker._process for worker in idle}
        wait_until(lambda: runaway.exitcode is not None)

    def test_a_run_that_outlasts_its_time_is_ended(self, server, monkeypatch):
        with monkeypatch.context() as patch:
            patch.setattr(workers, "MAX_SECONDS", 0)
            assert fetch(server, "/api", RUNAWAY)[0] == 503
        assert fetch(server, "/api", HELLO)[0] == 200

    def test_a_port_in_use_is_reported(self, server, cli, folder):
        reply = cli("serve", str(folder), "--no-browser", "--port", str(server.server_address[1]))
        assert reply.status != 0
        assert "ポートを使えません" in reply.err


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def npm_package(folder, version):
    folder.mkdir()
    (folder / "package.json").write_text(json.dumps({"version": version}))
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip"):
        (folder / name).write_text(name)
    return folder


class TestSite:
    @pytest.fixture
    def site(self, cli, folder):
        return lambda *options: cli("site", str(folder), "-o", "out", *options)

    @pytest.fixture
    def out(self, tmp_path):
        return tmp_path / "out"

    def test_it_says_that_the_keys_are_included(self, site):
        reply = site()
        assert reply.status == 0
        assert "正解と解説が入っていて" in reply.out + reply.err

    def test_every_address_is_relative_and_leads_to_a_file(self, site, out):
        site()
        engine = json.loads((out / "problems.json").read_bytes())["engine"]
        assert (engine["pyodide"], (out / engine["archive"]).is_file()) == (PYODIDE_CDN, True)
        address = re.compile(
            r"""(?:<(?:script|link)[^>]* (?:src|href)=|\bfrom |\bimport\(|@import )"(?!data:)(.+?)\""""
        )
        links = [
            (path, link)
            for path in out.rglob("*")
            if path.suffix in (".html", ".js", ".css")
            for link in address.findall(path.read_text(encoding="utf-8"))
        ]
        assert links
        assert [(path.name, link) for path, link in links if not (path.parent / link).is_file()] == []

    def test_the_archive_runs_with_the_standard_library_alone(self, site, out, tmp_path):
        site()
        (archive,) = out.glob("engine-*.zip")
        with zipfile.ZipFile(archive) as files:
            files.extractall(tmp_path / "engine")
        script = (
            "import json, sys; from ipa_pseudo.web.interface import Interface\n"
            "print(Interface(json.load(open('sources.json'))).answer(sys.argv[1]))"
        )
        request = json.dumps({"op": "check", "problem": "twice", "fills": {"a": "x ＋ x", "b": "y"}})
        reply = subprocess.check_output([sys.executable, "-S", "-E", "-c", script, request], cwd=tmp_path / "engine")
        assert json.loads(reply)["verdict"] == "correct"
        published = b"".join([*contents(tmp_path / "engine").values(), (out / "problems.json").read_bytes()])
        assert b"solver-ran" not in published
        assert b"a = 31337" not in published

    def test_the_pdf_reader_is_an_archive_of_its_own(self, site, out, tmp_path):
        site()
        engine = json.loads((out / "problems.json").read_bytes())["engine"]
        assert not any(name.startswith("pypdf") for name in zipfile.ZipFile(out / engine["archive"]).namelist())
        for name in ("archive", "pdfReader"):
            zipfile.ZipFile(out / engine[name]).extractall(tmp_path / "engine")
        script = "import ipa_pseudo.reading.pdf.document"
        subprocess.run([sys.executable, "-S", "-E", "-c", script], cwd=tmp_path / "engine", check=True)

    def test_what_teachers_use_is_an_archive_of_its_own_and_needs_nothing_else(self, site, out, tmp_path):
        site()
        engine = json.loads((out / "problems.json").read_bytes())["engine"]
        candidates, teachers = (zipfile.ZipFile(out / engine[name]) for name in ("archive", "teaching"))
        assert not any(re.search("teaching|grading|export/|jinja2|xl", name) for name in candidates.namelist())
        assert not any(".." in name for name in teachers.namelist())
        for archive in (candidates, teachers):
            archive.extractall(tmp_path / "engine")
        ours = (name.removesuffix(".py") for name in teachers.namelist() if re.fullmatch(r"ipa_pseudo/.*\.py", name))
        script = "; ".join(f"import {name.replace('/', '.')}" for name in (*ours, "charset_normalizer", "openpyxl"))
        subprocess.run([sys.executable, "-S", "-E", "-c", script], cwd=tmp_path / "engine", check=True)

    def test_writing_again_gives_the_same_files_and_keeps_the_users(self, site, out):
        site()
        (out / "CNAME").write_text("mine")
        before = contents(out)
        assert (site().status, contents(out)) == (0, before)

    def test_writing_again_removes_what_is_no_longer_part_of_it(self, site, cli, out, tmp_path):
        site("--pyodide", str(npm_package(tmp_path / "npm", PYODIDE_VERSION)))
        home = json.loads((out / "problems.json").read_bytes())["engine"]["pyodide"]
        assert (out / f"{home}pyodide.asm.wasm").read_text() == "pyodide.asm.wasm"
        for name in ("out", "fresh"):
            cli("site", "hanoi", "-o", name)
        assert not (out / home).exists()
        assert contents(out) == contents(tmp_path / "fresh")

    @pytest.mark.parametrize("name", ["index.html", "sw.js", "ipa-run-site.json"])
    @pytest.mark.parametrize("text", ["mine", '{"mine": 1}'])
    @pytest.mark.parametrize("was_written", [False, True])
    def test_it_overwrites_nothing_of_the_users(self, site, out, name, text, was_written):
        if was_written:
            site()
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_text(text)
        before = contents(out)
        assert "上書きしてしまいます" in site().err
        assert contents(out) == before

    def test_an_output_that_is_a_file_is_refused(self, site, out):
        out.write_text("mine")
        assert "書き込めません" in site().err
        assert out.read_text() == "mine"

    @pytest.mark.parametrize(
        ("version", "missing"),
        [("0.26.0", "none"), (PYODIDE_VERSION, "package.json"), (PYODIDE_VERSION, "pyodide.mjs")],
    )
    def test_a_wrong_pyodide_folder_is_refused(self, site, out, tmp_path, version, missing):
        (npm_package(tmp_path / "npm", version) / missing).unlink(missing_ok=True)
        assert f"pyodide@{PYODIDE_VERSION}" in site("--pyodide", "npm").err
        assert not out.exists()

"""More requests than there are workers."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from ipa_pseudo.web import workers

HELLO = json.dumps({"op": "run", "listing": "print(1 + 1)"}).encode()
RUNAWAY = json.dumps({"op": "run", "listing": "x ← 1\nwhile (true)\n" + "  x ← x ＋ x mod 7 ＋ 1\n" * 200 + "endwhile"})


def leaving_when(has_left, is_waiting):
    def is_abandoned():
        is_waiting.set()
        return has_left.is_set()

    return is_abandoned


@pytest.fixture
def one_worker(monkeypatch):
    monkeypatch.setattr(workers, "MAX_WORKERS", 1)
    with closing(workers.Workers({})) as pool:
        yield pool


def test_a_request_waits_its_turn_unless_its_client_leaves(one_worker):
    is_running, is_queued, has_left = Event(), Event(), Event()
    with ThreadPoolExecutor() as clients:
        try:
            clients.submit(one_worker.answer, RUNAWAY.encode(), leaving_when(has_left, is_running))
            assert is_running.wait(30)
            patient = clients.submit(one_worker.answer, HELLO, leaving_when(Event(), is_queued))
            assert is_queued.wait(30)
            assert one_worker.answer(HELLO, lambda: True) is None
            assert not patient.done()
        finally:
            has_left.set()
        assert json.loads(patient.result())["output"] == "2\n"

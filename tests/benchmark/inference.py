"""How good verdicts are when nobody wrote `[inputs]`: the shipped problems, with their tables taken out."""

import atexit
import json
import shutil
import statistics
import tempfile
from pathlib import Path

from ipa_pseudo.judge import Judge
from ipa_pseudo.judge.mutants import Mutant, mutants
from ipa_pseudo.problem import load_problem, shipped_problems
from ipa_pseudo.problem.saving import revised, save_problem

from .measure import best_of, ipa_run
from .report import Row, Table, require


def pairs():
    """Each problem that has blanks, with its table and without."""
    for name in shipped_problems():
        problem = load_problem(name)
        if problem.spec.key:
            yield problem, revised(problem, inputs=None)


def without_tables(rounds):
    caught, accepted, unmarked, ratios = [], [], 0, []
    for problem, bare in pairs():
        with_table, without = Judge(problem), Judge(bare)
        for mutant in mutants(problem):
            if with_table.attempt(mutant.fills(problem)).mark == "wrong":
                caught.append(without.attempt(mutant.fills(bare)).mark == "wrong")
        for label, texts in problem.spec.equivalent.items():
            for attempt in (without.attempt(Mutant(label, text, "").fills(bare)) for text in texts):
                accepted.append(attempt.mark == "correct")
                unmarked += not (accepted[-1] or (attempt.counterexample and attempt.counterexample.inferred))
        ratios.append(_slowdown(problem, bare, rounds))
    rows = [
        _share("Mutants still caught", caught),
        _share("Listed equivalents still accepted", accepted),
        Row(("Equivalents refused on an input not marked as made up", str(unmarked)), "0", not unmarked),
        Row(("Time of a right verdict, against one with the table: median", f"{statistics.median(ratios):.2f}×")),
        Row(("The same, for the slowest problem", f"{max(ratios):.2f}×"), "≤ 3×", max(ratios) <= 3),
    ]
    return Table(("Without `[inputs]`", "Figure"), rows)


def _share(title, results):
    share = sum(results) / len(results)
    return Row((title, f"{sum(results)} of {len(results)}, {share:.1%}"), "≥ 98%", share >= 0.98)


def _slowdown(problem, bare, rounds):
    """A right answer is the slowest, since it meets every input. The comment makes it other words than the key's."""
    label, answer = next((label, each) for label, each in reversed(problem.spec.key.items()) if label != "削除")
    checks = []
    for each in (problem, bare):
        folder = Path(tempfile.mkdtemp())
        atexit.register(shutil.rmtree, folder)
        save_problem(each, folder)
        key = {other: text.text.string for other, text in each.spec.key.items()} | {
            label: f"{answer.text.string} /* */"
        }
        fills = "\n".join(f"{other} = {text}".replace("\n", "\n  ") for other, text in key.items())
        (folder / f"{each.name}.fill").write_text(fills, encoding="utf-8")
        checks.append(ipa_run("check", str(folder / f"{each.name}.pseudo"), "--json"))
    with_table, without = best_of(rounds, *checks)
    require(json.loads(without.stdout)["verdict"] == "correct", f"{problem.name}: the key is not judged correct")
    return without.seconds / with_table.seconds

"""Go from a problem's verdict to the mark of each of its items, and back once the teacher has changed some."""

from collections.abc import Mapping

from ...judge import Mark
from ...problem import item_of
from .answers import Response
from .cells import Cell
from .judging import Judgement
from .marking import WORST_FIRST, Marked
from .questions import WHOLE


def with_unread(judgement: Judgement, response: Response) -> Judgement:
    if not response.unread:
        return judgement
    blanks: dict[str, Mark] = {
        label: "invalid" if item_of(label) in response.unread or WHOLE in response.unread else mark
        for label, mark in judgement.blanks.items()
    }
    return judgement._replace(verdict="invalid", blanks=blanks)


def mark_item(item: str, cells: Mapping[str, Cell], response: Response, judgement: Judgement) -> Marked:
    typed = {label: cell.text for label, cell in cells.items() if item_of(label) == item and cell.text}
    typed = typed or {label: text for label, text in response.fills.items() if item_of(label) == item}
    answer = "\n".join(text if label == item else f"{label} = {text}" for label, text in typed.items())
    if item in response.unread:
        return Marked(answer or cells.get(WHOLE, Cell()).text, "invalid", response.unread[item])
    if item == WHOLE and judgement.verdict in ("undecided", "invalid") and WHOLE in judgement.reasons:
        return Marked(response.choice or "", judgement.verdict, judgement.reasons[WHOLE])
    if item == WHOLE and judgement.verdict == "undecided":
        return Marked(response.choice or "", "undecided", next(iter(judgement.reasons.values())))
    if item == WHOLE:
        chosen: Mark = "correct" if judgement.verdict == "correct" else "wrong"
        return Marked(response.choice or "", chosen if response.choice else "unanswered")
    marks = {label: mark for label, mark in judgement.blanks.items() if item_of(label) == item}
    worst = min(marks, key=lambda label: WORST_FIRST.index(marks[label]))
    return Marked(answer, marks[worst], judgement.reasons.get(worst, ""), *judgement.repairs.get(worst, ("", None)))


def overruled(judgement: Judgement, before: Mapping[str, Marked], after: Mapping[str, Marked]) -> Judgement:
    """`before` and `after` are all of one problem's items. A failing input goes with the mark that it stood for."""
    changed = {item: each.mark for item, each in after.items() if each.mark != before[item].mark}
    if not changed:
        return judgement
    blanks = {label: changed.get(item_of(label), changed.get(WHOLE, mark)) for label, mark in judgement.blanks.items()}
    worst = min([*blanks.values(), *(each.mark for each in after.values())], key=WORST_FIRST.index)
    is_shown = all(before[item].mark != "wrong" for item in changed)
    return judgement._replace(
        verdict="incomplete" if worst == "unanswered" else worst, blanks=blanks, feedback=judgement.feedback * is_shown
    )

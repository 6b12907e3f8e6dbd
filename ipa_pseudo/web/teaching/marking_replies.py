"""A class's marks as the JSON that static/js/teach/mark/types.js describes."""

import re
from collections.abc import Iterable, Sequence

from ...authoring.grading import Marks, Paper
from ...authoring.grading.decisions import CORRECTIONS, POLICIES
from ...authoring.grading.marking import FOR_REVIEW, Marked
from ...authoring.grading.points import as_number
from ...authoring.grading.questions import WHOLE, Question, item_title
from ...authoring.grading.results import standing
from ...authoring.grading.statistics import Group, Tally, distinct_answers, tallies
from ...diagnostics import Diagnostic
from ..replies import Object, diagnostic

# In place of a hint that speaks of the command line, by a word of it.
_PAGE_HINTS = {
    ".quiz.json": "版を分けて配ったのなら、「学生が解いたもの」で、そのときのものを選んでください。",
    "--sheet": "「読み取った列を確かめる・直す」で、シートを選んでください。",
    "--column": "「読み取った列を確かめる・直す」で、それぞれの問の列を選んでください。",
    "--id": "「読み取った列を確かめる・直す」で、学生を見分ける列を選んでください。",
    "--version-column": "「版」という見出しの列を足すか、「読み取った列を確かめる・直す」で、版の列を選んでください。",
    "verify": "「作る」でその問題を確かめて直すか、「出題の訂正」で全員正解などにしてください。",
}
_LISTED_AS_UNUSED = "ruling.no-answer"


def messages(found: Iterable[Diagnostic], questions: Sequence[Question]) -> list[Object]:
    """In the page's words, where a problem goes by its number."""
    return [
        diagnostic(each)
        | {
            "cause": _numbered(each.cause, questions),
            "hint": next((hint for word, hint in _PAGE_HINTS.items() if word in each.hint), each.hint),
        }
        for each in found
    ]


def _numbered(text: str, questions: Sequence[Question]) -> str:
    for at, question in enumerate(questions):
        name = re.escape(question.name)
        text = re.sub(f"^{name}(?=: )|(?<=問題「){name}(?=」)", item_title(questions, (at, WHOLE)), text)
    return text


def marks_json(marks: Marks) -> Object:
    counted, groups = marks.counted, distinct_answers(marks)
    return {
        "count": len(counted),
        "average": sum(paper.score for paper in counted) / len(counted),
        "full_score": marks.full_score,
        "versions": marks.versions,
        "items": [
            _item(marks, each, [group for group in groups if group.item == each.item]) for each in tallies(marks)
        ],
        "papers": list(map(_paper, marks.papers)),
        "absent": marks.roll and [student.described for student in marks.roll.absent],
        "blank": [_who(paper) for paper in counted if not any(each.answer for each in paper.items.values())],
        "changes": [
            {
                "cause": cause,
                "moves": [{"student": _who(paper), "before": was, "after": now} for paper, was, now in moves],
            }
            for cause, moves in marks.changes
        ],
        "unused": [each._asdict() for each in marks.unused],
        "warnings": messages((each for each in marks.notices if each.code != _LISTED_AS_UNUSED), marks.questions),
        "cautions": [_numbered(each.message, marks.questions) for each in marks.cautions],
        "policies": POLICIES,
        "corrections": CORRECTIONS,
    }


def _item(marks: Marks, tally: Tally, groups: Sequence[Group]) -> Object:
    item = tally.item
    question = marks.questions[item[0]]
    varies = any(group.ruling.version for group in groups)
    key = question.problem.question.key.get(item[1])
    return {
        "key": marks.key(item),
        "title": marks.title(item),
        "problem": question.problem.title,
        "points": as_number(marks.points[item]),
        "rate": tally.rate,
        "right": tally.counts["correct"],
        "choices": {
            version: [[label, marks.worded(item, version, label)] for label in each.choices]
            for version, each in marks.variants[item[0]].items()
            if item[1] == WHOLE and each.choices
        },
        "versions": marks.versions if varies else [],
        "right_answer": key.text.string if key and not varies else "",
        "commonest_wrong": [
            {"text": _worded(marks, group), "version": group.ruling.version, "count": len(group.papers)}
            for group in tally.commonest_wrong
        ],
        "answers": [_answer(marks, group) for group in groups if group.answer or group.marked.judged in FOR_REVIEW],
    }


def _worded(marks: Marks, group: Group) -> str:
    return marks.worded(group.item, group.ruling.version, group.answer)


def _answer(marks: Marks, group: Group) -> Object:
    marked = group.marked
    given = str(as_number(marked.earned)) if marked.sign == "△" else marked.sign  # however it was typed
    return {
        "text": _worded(marks, group),
        "sign": marked.sign,
        "is_held": marked.judged in FOR_REVIEW,
        "reason": group.reason,
        "note": marked.note,
        "repair": marked.repair,
        "repair_sign": Marked(marked.repair, marked.repair_mark).sign if marked.repair_mark else "",
        "students": list(map(_who, group.papers)),
        "ruling": group.ruling._replace(given=group.ruling.given and given, place="")._asdict(),
    }


def _paper(paper: Paper) -> Object:
    return {
        "row": paper.row,
        "student": _who(paper),
        "version": "不明" if paper.version is None else paper.version,
        "score": None if paper.superseded_by else paper.score,
        "standing": standing(paper),
        "items": [{"answer": each.answer, "sign": each.sign} for each in paper.items.values()],
    }


def _who(paper: Paper) -> str:
    return paper.who + f"（{paper.distinction}）" * bool(paper.distinction) or f"{paper.row}行目"

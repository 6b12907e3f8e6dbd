"""Say how a question was read, so that the user can hold it against the paper."""

import re
from collections.abc import Iterator

from ..analysis import index_base
from ..diagnostics import PseudoError
from ..problem import Case, Claims, Problem, Written, describe_inputs
from ..problem.moments import line_in_words
from ..source import Scan, fold


def how_read(problem: Problem) -> list[tuple[str, str]]:
    """Headings with their texts, which may have several lines. Nothing in them depends on the answer."""
    spec, question = problem.spec, problem.question
    rows = {
        "呼出し": _call(question) if isinstance(question, Claims | Written) else "",
        "データ": "\n".join(text.string.strip() for text in spec.given),
        "例": "\n".join(map(_example, spec.cases)),
        "問われていること": _asked(problem),
        "要素番号": _unstated_base(problem) if spec.index_base is None else f"{spec.index_base} から",
        "割り算": "整数どうしの ÷ は小数点以下を切り捨てる" if spec.division == "integer" else "",
        "空欄": "、".join(problem.blank_labels),
        "選択肢": "、".join(question.choices),
    }
    return [(heading, text) for heading, text in rows.items() if text]


def _unstated_base(problem: Problem) -> str:
    listing = problem.listing
    scan = Scan(listing.string)
    if not re.search(r"\w\[", scan.code):
        return ""
    comments = [listing.span(start, end) for start, end in scan.comments]
    try:
        return "0 から（プログラムの注釈による）" if index_base(comments, None) == 0 else "1 から"
    except PseudoError:
        return "注釈からは決められません"


def _call(question: Claims | Written) -> str:
    if isinstance(question, Claims) and any(claim.is_input for claim in question.choices.values()):
        return "選択肢ごとに異なる"
    case = question.cases[0]
    is_looking = _looked_at(question) if isinstance(question, Written) else _ends_by_looking(case)
    inputs = case.inputs._replace(code=case.inputs.code[:-1]) if is_looking else case.inputs
    return describe_inputs(inputs) if inputs.settings or inputs.code or inputs.stdin else "プログラム全体を実行"


def _ends_by_looking(case: Case) -> bool:
    """Whether the last of its code calls nothing, and only names what to look at."""
    return bool(case.value and case.inputs.code) and "(" not in fold(case.inputs.code[-1].string)


def _looked_at(question: Written) -> str:
    run, ask, _ = question.asking
    return run.inputs.code[-1].string if ask == "value" and "(" not in fold(run.inputs.code[-1].string) else ""


def _example(case: Case) -> str:
    results = "、".join(f"{subject}は {result}" for subject, result in _expectations(case))
    return " → ".join(filter(None, (describe_inputs(case.inputs), results)))


def _asked(problem: Problem) -> str:
    question = problem.question
    if isinstance(question, Written):
        return f"実行後の {name} の値" if (name := _looked_at(question)) else question.asking.subject
    if not isinstance(question, Claims):
        return "空欄に入る字句" if problem.blank_labels else ""
    if question.stated.expects_anything:
        return "、".join(f"{subject}が {result}" for subject, result in _expectations(question.stated)) + " になる入力"
    return "と".join(dict.fromkeys(subject for case in question.cases for subject, _ in _expectations(case)))


def _expectations(case: Case) -> Iterator[tuple[str, str]]:
    if case.value:
        yield f"実行後の {case.inputs.code[-1].string} の値" if _ends_by_looking(case) else "値", case.value.string
    if case.output is not None:
        yield "出力", " ".join(case.output.split()) or "なし"
    for line, count in case.executed.items():
        yield f"{line_in_words(line)}を実行する回数", str(count)
    for line, count in case.times_true.items():
        yield f"{line_in_words(line)}の条件が真になる回数", str(count)
    if case.at and case.state:
        yield f"{case.at.description}の {'、'.join(each.string for each in case.at.show)}", case.state.string
    if case.at and case.printed is not None:
        yield f"{case.at.description}の出力", case.printed

"""A quiz as Moodle XML. Moodle marks choices and numbers; any other answer is an essay, which `grade` marks."""

import math
import re
from collections.abc import Sequence
from decimal import Decimal
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...diagnostics import Diagnostic
from ...judge.plain_inputs import plain_input
from ...problem import texts_of
from ...problem.asking import OUTPUTS
from ...problem.paper import PrintedLine
from ..quiz import Quiz
from ..tags import field_name
from .online import Posed, boxed, choice_lines, line_text, pose, with_numbers

_IMAGE = re.compile(r'<img src="data:image/(\w+)[^,"]*;base64,([^"]*)"')
_BLANK = re.compile(r'<span class="blank">(\w+)</span>')
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,11})")
_LARGEST = 10**12  # Moodle compares floats, with some slack of its own
_SHOWN_RESULT = 300


def moodle_xml(quiz: Quiz) -> tuple[str, list[Diagnostic]]:
    versions, warnings = pose(quiz)
    root = Element("quiz")
    top = f"$course$/{_name(quiz.title or 'ipa-run')}"
    for alike in zip(*versions, strict=True):
        if quiz.labels or not len(root):
            path = f"{top}/{_name(alike[0].heading)}" if quiz.labels else top
            _text(SubElement(root, "question", type="category"), "category", path)
        root.extend(map(_question, alike))
    indent(root)
    xml = _NOT_IN_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n', warnings


def _question(posed: Posed) -> Element:
    number = _number_asked(posed)
    kind = "multichoice" if posed.verdicts else "essay" if number is None else "numerical"
    question = Element("question", type=kind)
    _text(question, "name", _name(posed.heading + f"（{posed.tag.version}版）" * bool(posed.tag.version)))
    _html(question, "questiontext", _statement(posed, kind))
    _html(question, "generalfeedback", posed.html_of(posed.judge.problem.spec.explanation))
    _settings(question, defaultgrade=f"{sum(posed.points.values(), Decimal()):f}")
    if posed.verdicts:
        _add_choices(question, posed)
    elif number is None:
        _add_box(question, posed)
    else:
        answer = _text(question, "answer", repr(number), fraction="100")
        _settings(answer, tolerance="0" if number == int(number) else f"{abs(number) * 1e-9:.1e}")
        _html(answer, "feedback", "")
    return question


def _number_asked(posed: Posed) -> float | None:
    """None unless comparing numbers is all there is to marking: it is not for `007`, true or an 8-bit value."""
    if not posed.judge.values:
        return None
    ask, value, _ = posed.judge.values.result
    if ask in OUTPUTS and _PLAIN_NUMBER.fullmatch(str(value).strip()):
        value = int(str(value))
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return value if abs(value) < _LARGEST else None
    return None


def _statement(posed: Posed, kind: str) -> str:
    paper = posed.paper
    parts = [f"<p>{escape(paper.title)} <small>{posed.tag}</small></p>", posed.html_of(paper.statement)]
    for caption, lines in posed.listings():
        parts += [_paragraph(caption), _listing(lines)]
    details = "".join(map(posed.how_to_answer, posed.points))
    how = {
        "numerical": f"半角の数値だけを入力してください。{details}",
        "essay": f"解答欄に初めからある文字は消さずに、「:」の後に書いてください。{details}",
    }
    parts += [_paragraph(how.get(kind, "")), _paragraph(paper.source and f"出典: {paper.source}")]
    # A numerical question would put its input box in place of five underscores.
    return "".join(parts).replace("_____", "____&#95;")


def _listing(lines: Sequence[PrintedLine]) -> str:
    rows = [
        f"{number and number + '  '}{' ' * line.indent}{line_text(line.parts)}".rstrip()
        for number, line in with_numbers(lines, " ")
    ]
    return "<pre>{}</pre>".format(_code("\n".join(rows)))


def _add_choices(question: Element, posed: Posed) -> None:
    """The labels are part of the text, since a response sheet holds nothing else of a choice."""
    _settings(question, single="true", shuffleanswers="false", answernumbering="none")
    for label, choice in posed.paper.choices.items():
        code = _code("\n".join(choice_lines(choice))).replace("\n", "<br>")
        text = f'{escape(label)}　<span style="white-space: pre-wrap">{code}</span> <small>{posed.tag}</small>'
        answer = _text(question, "answer", text, fraction="100" if label in posed.right else "0", format="html")
        _html(answer, "feedback", "" if label in posed.right else _why_wrong(posed, label))


def _why_wrong(posed: Posed, label: str) -> str:
    verdict = posed.verdicts[label]
    example, lines = verdict.counterexample, [f"{mistake.title}。" for mistake in verdict.mistakes[:1]]
    if example and example.symptom == "claim":  # its input is in the question, and its result is the answer
        lines = [example.note]
    elif example:
        lines = [f"入力「{plain_input(example, posed.judge.trials.key)}」で、{example.note}"]
        lines += ["この入力は、自動で作ったものです。"] * bool(example.inferred)
        results = {"正しい結果": example.expected, "この選択肢の結果": example.actual}
        if all(0 < len(text) <= _SHOWN_RESULT for text in results.values()) and example.expected != example.actual:
            lines += [f"{whose}: {text}" for whose, text in results.items()]
    return "".join(map(_paragraph, [*lines, posed.paper.choices[label].slip]))


def _add_box(question: Element, posed: Posed) -> None:
    rows = [str(posed.tag), *(f"{field_name(item)}: " for item in posed.points)]
    _settings(question, responseformat="monospaced", responserequired="1", responsefieldlines="10", attachments="0")
    values = posed.judge.values
    key = [f"{label}: {text}" for label, text in texts_of(posed.judge.problem.spec.key).items()]
    _html(question, "graderinfo", _paragraph("\n".join(["正解の例", *([values.result.text] if values else key)])))
    _text(question, "responsetemplate", "\n".join(rows), format="plain_text")


def _code(text: str) -> str:
    """`nolink` keeps Moodle's filters off it, which would make an emoticon of the `(n)` in `f(n)`."""
    return f'<span class="nolink">{escape(text, quote=False)}</span>'


def _paragraph(text: str) -> str:
    return text and "<p>{}</p>".format(_code(text).replace("\n", "<br>"))


def _name(text: str) -> str:
    """Moodle strips tags from a name, and starts a subcategory at a slash."""
    return " ".join(text.translate(str.maketrans("/<>", "／＜＞")).split())


def _settings(parent: Element, **values: str) -> None:
    for name, value in values.items():
        SubElement(parent, name).text = value


def _text(parent: Element, name: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, name, attributes)
    SubElement(element, "text").text = text
    return element


def _html(parent: Element, name: str, html: str) -> None:
    """Figures go beside the text as files, and blanks need no style sheet."""
    files: list[Element] = []

    def as_file(found: re.Match[str]) -> str:
        files.append(Element("file", name=f"figure{len(files) + 1}.{found[1]}", path="/", encoding="base64"))
        files[-1].text = found[2]
        return f'<img style="max-width: 100%" src="@@PLUGINFILE@@/{files[-1].attrib["name"]}"'

    html = _BLANK.sub(lambda found: boxed(found[1]), _IMAGE.sub(as_file, html))
    _text(parent, name, html.replace("<table>", '<table class="table table-bordered">'), format="html").extend(files)

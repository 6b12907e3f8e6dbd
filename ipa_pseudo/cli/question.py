"""A problem as the candidate meets it: the statement, the listing with its blanks, and the choices."""

from ..problem import Problem, shown_lines
from ..source import Answer, Text, find_blanks, hide, is_line_edit, substitute
from .terminal import Terminal


def show_question(terminal: Terminal, problem: Problem) -> None:
    spec = problem.spec
    terminal.show((spec.title or problem.name, "label"))
    if spec.source:
        terminal.show((spec.source, "gutter"))
    if spec.statement:
        terminal.show()
        terminal.show_markdown(spec.statement)
    show_listing(terminal, problem)


def show_listing(terminal: Terminal, problem: Problem) -> None:
    """With the choices, and with what is given before the listing if that holds a blank."""
    spec = problem.spec
    # Stand-ins, since even the number of lines in the key's answer would be a hint.
    boxes = hide({label: Answer.typed(label, "0") for label in spec.key if not is_line_edit(label)})
    listing, given = substitute(problem.listing, spec.given, boxes, ())
    for printed, boxed in zip(spec.given, given, strict=True):
        if find_blanks(printed, boxes):
            _show_code(terminal, boxed, is_numbered=False)
    _show_code(terminal, listing, is_numbered=True)
    if labels := [*spec.choices, *spec.claims]:
        terminal.show()
        terminal.show(("解答群", "label"))
        for label in labels:
            terminal.show((f"  {label}  ", "label"), spec.choice_text(label))


def _show_code(terminal: Terminal, code: Text, *, is_numbered: bool) -> None:
    row = None
    for line in shown_lines(code):
        if row is None or line.row > row + 1:
            terminal.show()
        row = line.row
        parts = ((text, "answer" if label and text.strip() else "text") for text, label in line.parts)
        terminal.show((f"{line.number if is_numbered else '':>3} | ", "gutter"), *parts)

"""The terms on which a class was marked, in words for the terminal and the workbook."""

from collections.abc import Iterator

from .marking import Marks


def everything_tried(name: str) -> str:
    return f"{name} で決められた入力は、全て試しました。"


def columns_read(marks: Marks) -> Iterator[tuple[str, str]]:
    layout = marks.layout
    if layout.identity.id is not None:
        yield "ID", layout.header.describe(*layout.identity.groups, layout.identity.id)
    for at, columns in enumerate(layout.answers):
        yield from ((marks.title((at, label)), layout.header.describe(column)) for label, column in columns.items())


def resubmission_rule(marks: Marks) -> str:
    sent = marks.layout.identity.sent
    last = "いちばん下の行" if sent is None else f"{marks.layout.header.describe(sent)}が最も遅い行"
    return f"最後の提出（{last}）を採用します。"

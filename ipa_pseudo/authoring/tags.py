"""What an exported question carries through Moodle or Forms, so that marking knows what each answer belongs to.

Forms in use hold these words, so they are a stored format.
"""

import re
from typing import NamedTuple
from unicodedata import normalize

from ..problem import LINE_EDITS
from ..source.blanks import UNLABELLED
from .allotting import WHOLE

TAG = re.compile(r"〔#([\w.-]+)(?:\s+([A-Z])版)?〕")


class Tag(NamedTuple):
    name: str
    version: str

    def __str__(self) -> str:
        return f"〔#{self.name} {self.version}版〕" if self.version else f"〔#{self.name}〕"


def tag_name(problem_name: str) -> str:
    return re.sub(r"[^\w.-]", "_", normalize("NFKC", problem_name))


def tags_in(text: str) -> list[Tag]:
    return [Tag(*found) for found in TAG.findall(text)]


def field_name(item: str) -> str:
    """What stands over the place where the item is answered."""
    return item if item in (WHOLE, LINE_EDITS, UNLABELLED) else f"空欄{item}"

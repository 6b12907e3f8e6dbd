"""Write a quiz and hand it out."""

from collections.abc import Callable

from ..replies import Reply
from ..requests import Request

OPERATIONS: dict[str, Callable[[Request], Reply]] = {}

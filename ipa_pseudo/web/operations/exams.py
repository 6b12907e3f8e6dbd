"""A mock exam."""

from collections.abc import Callable

from ...study.judging import Examiner
from ..replies import Reply
from ..requests import Request

OPERATIONS: dict[str, Callable[[Request, Examiner], Reply]] = {}

"""What an answer reads as if the teacher is lenient. The judge still decides whether that is right."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ...problem import Problem
from ...source import Scan, Text
from .decisions import Policy
from .headings import plain

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_KEYWORDS = "and or not mod true false if elseif else endif while endwhile do for endfor return"
_ASSIGNMENT = re.compile(r"^(?! *(?:if|elseif|while|for|return)\b)[^=←<>!\n]+?(:?=)(?![=<>])", re.MULTILINE)
_DONT_KNOW = re.compile(
    r"(?:すみません|ごめんなさい)?(?:よく|全然|全く|まったく)?"
    r"(?:(?:わ|分|解|判)か?(?:りません|らない|らなかった|らん|んない|らず)|知りません|知らない|忘れました|忘れた|不明|パス"
    r"|(?:でき|出来|解け)(?:ません|ない|なかった)|[未無][解回]答|未記入|時間切れ|(?:i)?don'?tknow|idk)"
    r"(?:でした|です)?(?:すみません|ごめんなさい)?|"
)


def says_dont_know(text: str) -> bool:
    """Such words, or nothing but question marks."""
    words = re.sub(r"[\s、。,.!?…()~]", "", plain(text)).casefold()
    return bool(_DONT_KNOW.fullmatch(words)) and bool(words or "?" in plain(text))


def lenient_readings(problem: Problem, text: str, *, is_readable: bool) -> Iterator[tuple[str, frozenset[Policy]]]:
    """Each with the policies that it takes. The case is always mended, or `S ← s + 1` would set a new variable."""
    recased = _recased(problem, text)
    needs = frozenset[Policy](["ignore-case"] if recased != text else [])
    if needs:
        yield recased, needs
    if not is_readable and (with_arrows := _with_arrows(recased)) != recased:
        yield with_arrows, needs | {"accept-equals"}


def _recased(problem: Problem, text: str) -> str:
    """Where a program has both `n` and `N`, each stays what it is."""
    known = _known_names((*problem.spec.given, problem.listing))
    for found in reversed(list(_NAME.finditer(Scan(text).code))):
        meant = [name for name in known if name.casefold() == found[0].casefold()]
        if len(meant) == 1 and found[0] not in known:
            text = text[: found.start()] + meant[0] + text[found.end() :]
    return text


@lru_cache(maxsize=32)
def _known_names(texts: tuple[Text, ...]) -> frozenset[str]:
    visible = "\n".join(Scan(each.string).code for each in texts)
    return frozenset([*_NAME.findall(visible), *_KEYWORDS.split()])


def _with_arrows(text: str) -> str:
    for found in reversed(list(_ASSIGNMENT.finditer(Scan(text).code))):
        text = text[: found.start(1)] + "←" + text[found.end(1) :]
    return text

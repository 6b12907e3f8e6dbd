"""Tell whether two answers are the same words, typed differently."""

import re

from ..source import Scan

# A space matters between two words, between two signs, and before `[`, which it turns from an index into a blank.
_NEEDLESS_SPACE = re.compile(
    r"(?<=\w) (?=[^\w\[])|(?<=\W) (?=[\w(])|(?<=[)\]]) (?!\[)"
    r"|(?<=[ぁ-ゖ]) (?=[ -Z_a-z])|(?<=[!-~]) (?=[ぁ-ゖ])"
)


def spelling(answer: str) -> str:
    """One spelling for all the ways of typing the same words. Whatever is not code is left as it is."""
    scan = Scan(answer)
    if scan.strings or scan.comments or scan.unclosed_strings:
        return answer.strip()
    return _NEEDLESS_SPACE.sub("", re.sub(" +", " ", scan.code).strip())

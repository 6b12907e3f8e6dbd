"""Collect the names that a text declares or assigns, before it is parsed.

Japanese has no spaces, so only this list can say that `残りを1` starts with `残り` and `xを1` with `x`.
"""

import re
import unicodedata

_NAME = r"[^\W\d]\w*"
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹]")  # `\w` takes these, and leaving them out of each pattern is slow to compile
_INTRODUCED = re.compile(
    rf"""
      (?:^|;)\ *(?:○\ *)?(?:function|class|クラス|手続き?|関数)\ +({_NAME})
    | (?:^|;)\ *○\ *({_NAME})\ *(?:\(|$)
    | :\ *({_NAME})
    | (?:^|;)\ *(?:スタック|キュー)\ *([A-Za-z_][A-Za-z0-9_]*)\ *を
    """,
    re.MULTILINE | re.VERBOSE,
)
_ASSIGNED = re.compile(rf"(?:^|[;,(.>])\ *({_NAME})\ *(?:\[[^←\n;]{{0,200}}\]\ *)?(?:←|<-)", re.MULTILINE)
_COUNTER = re.compile(rf"\bfor\ *+\(?\ *+({_NAME}?)\ *(?:の値\ *)?[をにが]")
_DECLARATION = re.compile(r":((?:[^\n:]|(?<=,)\n)*)")
_PARAMETERS = re.compile(rf"^\ *(?:function|手続き?|関数|○)\ *+(?:[^\n(:]*:\ *)?{_NAME}\ *\(([^()]*)\)", re.MULTILINE)
_LIST_PART = re.compile(rf"[(\[{{]|[)\]}}]|(?:^|,)\s*({_NAME})(?=\ *(?:$|[,;)\[←<=\n]))")
_PARTICLE = re.compile("[のがをにとはで]|から|まで|より")


def collect_names(code: str) -> frozenset[str]:
    """`code` is a `Scan.code`."""
    code = _SUPERSCRIPT.sub("^", unicodedata.normalize("NFC", code))
    declared = {found[found.lastindex or 0] for found in _INTRODUCED.finditer(code)}
    for pattern in (_DECLARATION, _PARAMETERS):
        for found in pattern.finditer(code):
            declared.update(_listed(found[1]))
    assigned = {*_ASSIGNED.findall(code), *_COUNTER.findall(code)}
    assigned -= set(re.findall(rf"[.>]\ *({_NAME}の値)", code))  # of a member, it is never a name
    names = declared | assigned
    # `aの要素数 ← 3` must be refused, not taken for a new variable.
    return frozenset(declared | {name for name in assigned if not _is_phrase(name, names)})


def _listed(text: str) -> list[str]:
    """The names that open the items of a comma-separated list."""
    names, depth = [], 0
    for found in _LIST_PART.finditer(text):
        if not found[1]:
            depth += 1 if found[0] in "([{" else -1
        elif depth == 0:
            names.append(found[1])
    return names


def _is_phrase(name: str, names: set[str]) -> bool:
    if name.endswith("の値") and not any(map(name[:-2].__contains__, "をの")):
        return False
    return "を" in name or any(name[: found.start()] in names for found in _PARTICLE.finditer(name[:100], 1))

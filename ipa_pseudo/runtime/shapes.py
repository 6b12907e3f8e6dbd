"""Tell from a class's members whether it is the node of a list or of a binary tree."""

import re
from collections.abc import Mapping
from typing import NamedTuple

_ROLES = {
    "next": "next|nxt|succ|次|後",
    "previous": "prev|pred|前",
    "left": "left|^l$|^lchild|左",
    "right": "right|^r$|^rchild|右",
    "parent": "parent|親",
}
# A member without a declared type is a link only if its whole name says so: 名前 and nextId are data.
_UNTYPED_LINK = re.compile("next|prev|previous|left|right|parent|[次前左右親]|[左右]の?子|[次前]の要素", re.IGNORECASE)

Members = Mapping[str, tuple[str, int] | None]


class Shape(NamedTuple):
    data: tuple[str, ...]
    onward: tuple[str, ...]
    """The link to the next node, or those to the left and the right child."""
    back: str | None = None

    @property
    def is_tree(self) -> bool:
        return len(self.onward) == 2


def links_of(name: str, members: Members) -> list[str]:
    """The members that refer to the class itself."""
    return [each for each, kind in members.items() if (kind[0] == name if kind else _UNTYPED_LINK.fullmatch(each))]


def node_shape(name: str, members: Members) -> Shape | None:
    """None unless the members leave no doubt."""
    links = links_of(name, members)
    data = tuple(each for each in members if each not in links)
    if not data or any(kind and kind[1] for kind in members.values()):
        return None
    if len(links) == 1:
        return Shape(data, (links[0],))
    roles = {_role(link): link for link in links}
    if len(roles) == len(links) and roles.keys() == {"next", "previous"}:
        return Shape(data, (roles["next"],), roles["previous"])
    if len(roles) == len(links) and roles.keys() - {"parent"} == {"left", "right"}:
        return Shape(data, (roles["left"], roles["right"]), roles.get("parent"))
    return None


def _role(link: str) -> str:
    return "/".join(role for role, words in _ROLES.items() if re.search(words, link, re.IGNORECASE))

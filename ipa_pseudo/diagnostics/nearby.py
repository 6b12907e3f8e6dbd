"""Find the names that a misspelt one may have meant."""

from collections.abc import Iterable


def nearby(name: str, known: Iterable[str]) -> list[str]:
    """At most three of `known`, the likeliest first."""
    from difflib import get_close_matches  # only a mistake needs it

    others = sorted(set(known) - {name})
    same_letters = [other for other in others if sorted(other.casefold()) == sorted(name.casefold())]
    return list(dict.fromkeys(same_letters + get_close_matches(name[:100], others, cutoff=0.6)))[:3]


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearby names; empty when there are none."""
    names = "".join(f"「{other}」" for other in nearby(name, known))
    return names and f"{names}の間違いではありませんか。"

"""A problem's prose as safe HTML, for every page that shows it."""

import re
from collections.abc import Collection, Sequence
from functools import cache
from html import escape
from types import MappingProxyType
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ..problem.figures import Figure, Figures, is_embedded, replace_figures
from ..source import fold

_SAFE_ADDRESS = re.compile(r"https?://|mailto:|data:image/(?:png|jpeg|gif|webp);|[^:]*$", re.IGNORECASE)
_BOX_IN_PROSE = re.compile(r"(?<![A-Za-z0-9_\]])[\[［【〔]\s*(?:空欄\s*)?(\w+)\s*[\]］】〕]")


def markdown_html(text: str, labels: Collection[str] = (), figures: Figures = MappingProxyType({})) -> str:
    """HTML that runs and fetches nothing. `［ア］` becomes `<span class="blank">` if ア is among `labels`."""
    pictures: dict[str, str] = {}

    def stand_in(description: str, name: str) -> str:
        """Keeps long addresses, and names that are no address, from the parser."""
        figure, key = figures.get(name), f"figure-{len(pictures)}"
        source = figure.data_address() if isinstance(figure, Figure) else name if is_embedded(name) else None
        words = escape(description)
        absent = f'<span class="figure">（図: {words or escape(name[:200])}）</span>'
        pictures[key] = f'<img src="{escape(source)}" alt="{words}">' if source else absent
        return f"![]({key})"

    return str(_markdown().render(replace_figures(text, stand_in), {"labels": labels, "pictures": pictures}))


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_SAFE_ADDRESS.match(url.strip()))


@cache
def _markdown() -> MarkdownIt:
    markdown = _Markdown("commonmark", {"html": False}).enable(["table", "strikethrough"])
    for name, rule in (("text", _text), ("softbreak", _softbreak), ("image", _image)):
        markdown.add_render_rule(name, rule)
    return markdown


def _text(_renderer: object, tokens: Sequence[Token], at: int, _options: object, env: dict[str, Any]) -> str:
    def boxed(found: re.Match[str]) -> str:
        label = fold(found[1])
        return f'<span class="blank">{label}</span>' if label in env["labels"] else found[0]

    return _BOX_IN_PROSE.sub(boxed, escape(tokens[at].content))


def _softbreak(_renderer: object, tokens: Sequence[Token], at: int, *_: object) -> str:
    """A wrapped line of Japanese goes on without a space."""
    return "\n" if at == 0 or tokens[at - 1].content[-1:].isascii() else ""


def _image(_renderer: object, tokens: Sequence[Token], at: int, _options: object, env: dict[str, Any]) -> str:
    return str(env["pictures"].get(tokens[at].attrs["src"], f"（図: {escape(tokens[at].content)}）"))

"""Even out a statement's spelling, and cut it into sentences.

A blank becomes `⟦a⟧` or `⟦⟧`. What is in quotes is veiled, so that nothing takes it for the statement's own words.
"""

import re
from collections.abc import Collection, Iterator

from ...diagnostics import display_width
from ...source import fold

HOLE = re.compile("⟦([^⟧]*)⟧")

_VEIL = 0xF0000  # a private plane, with room for every character of the basic one
_QUOTED = re.compile(r"""[“”"＂]([^“”"＂。]{0,200})[”“"＂]|「([^「」]{0,200})」|[‘']([^‘’'\n]{0,40})[’']""")
_LABEL = "[a-hA-Hア-ク]"
_BOX = re.compile(
    rf"(?:空欄 *)?(?:[【〔] *(?:空欄)? *({_LABEL}|[1-9①-⑨])? *[】〕]"
    rf"|(?<![A-Za-z0-9_\]])[\[(] *(?:空欄)? *(?:({_LABEL})|\?| ) *[\])]|[□■▢☐]+|_{{2,}})|空欄 *({_LABEL})"
)
_MARKED = re.compile(r"/\*+ *(\S{1,4}?) *\*+/|// *([α-ω])")
_ROOM = re.compile(r"(?<![A-Za-z0-9_.\"⟧}]) +| +(?![-A-Za-z0-9_\"⟦{])|(?<= ) +")
_END = re.compile(r"。|(?<=\?)|(?<=[ぁ-ん])\.|\n")
_GOES_ON = re.compile(r"[,(\[{=←ぁ-ん]$")
_LONGEST = 4000
_FULL_LINE = 56  # in columns. A shorter line was not wrapped


def sentences_of(statement: str, code_words: Collection[str]) -> list[str]:
    """Quotes round one of `code_words`, or round a call of one, only set code apart from prose."""
    text = "\n".join(_paragraphs(evened(statement, code_words)))
    return [each for sentence in _END.split(text) if (each := closed_up(sentence[:_LONGEST]).strip(", "))]


def as_value(text: str) -> str:
    """A choice has no blanks, whatever it looks like."""
    return closed_up(fold(_QUOTED.sub(lambda found: _veiled(found[found.lastindex or 0]), text.replace("`", ""))))


def _veiled(words: str) -> str:
    return '"' + "".join(chr(_VEIL + ord(each)) if ord(each) <= 0xFFFF else each for each in words) + '"'


def evened(text: str, code_words: Collection[str] = ()) -> str:
    def veiled(found: re.Match[str]) -> str:
        words = found[found.lastindex or 0].replace("\n", "")
        plain = fold(words).strip()
        name, bracket, _ = plain.partition("(")
        is_code = name.strip() in code_words and (bracket or found[2])
        if is_code or _BOX.fullmatch(plain) or (found[2] and plain.startswith("{")):
            return evened(words)
        if words.isspace() and (words[1:] or re.match(" *と(?:出力|表示|な)", text[found.end() :])):
            return "⟦⟧"
        return _veiled(words)

    text = re.sub(" {3,}", "  ", fold(_QUOTED.sub(veiled, text.replace("`", ""))))
    text = _MARKED.sub(lambda found: f" {found[1] or found[2]} ", text).replace("**", "")
    return _BOX.sub(lambda found: f"⟦{found[found.lastindex] if found.lastindex else ''}⟧", text)


def closed_up(text: str) -> str:
    """A space is kept only where it parts two values."""
    return re.sub(r"(?<![A-Za-z0-9_.\"⟧}]) ", "", _ROOM.sub("", re.sub(r"\s+", " ", text)))


def unveiled(text: str) -> str:
    return "".join(chr(ord(each) - _VEIL) if ord(each) >= _VEIL else each for each in text)


def shown(text: str) -> str:
    """As a message quotes a sentence."""
    return HOLE.sub(r"[ \1 ]", unveiled(text))


def _paragraphs(text: str) -> Iterator[str]:
    """Titles, captions and a figure's rows stay apart from the sentence below them."""
    paragraph = ""
    for line in map(str.strip, text.split("\n")):
        is_word_cut = re.search(r"\w$", paragraph, re.ASCII) and re.match(r"\w", line, re.ASCII)
        paragraph += " " * bool(is_word_cut) + line
        is_open = paragraph.count("{") > paragraph.count("}")
        is_wrapped = display_width(re.sub(" +", " ", line)) >= _FULL_LINE or ("。" in line and line[-1] != "。")
        if not (line and (is_open or is_wrapped or _GOES_ON.search(line))):
            yield paragraph
            paragraph = ""
    yield paragraph

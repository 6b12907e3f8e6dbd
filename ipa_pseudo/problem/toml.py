"""Parse TOML as people type it, and find where each key and value stands, which `tomllib` does not say."""

import re
import tomllib
from typing import Any, NamedTuple

from ..diagnostics import Document, Place, PseudoError
from ..source import Text, fold

KeyPath = tuple[str | int, ...]

_STRING = r"""
    \"\"\"(?:[^\\]|\\.)*?\"{3,5} | '''.*?'{3,5} | "(?:[^"\\\n]|\\.)*" | '[^'\n]*'
"""
_TYPED = re.compile(
    rf"""{_STRING} | (?P<curly>[“”＂][^“”＂"\\\n]*[“”＂]) | (?P<comment>[\#＃][^\n]*) | (?P<wide>[^\x00-\x7f])
    | \\\"  # in a string left open, an escaped quote must not start another search for the end
    """,
    re.VERBOSE | re.DOTALL,
)
_TOKEN = re.compile(rf"""{_STRING} | \#[^\n]* | [\[\]{{}},=.] | [^\s\[\]{{}},=.\#]+""", re.VERBOSE | re.DOTALL)
_ESCAPE = re.compile(r"\\(?:[ \t]*\n\s*|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8}|.)")
_POSITION = re.compile(r"\(at line (\d+), column (\d+)\)$")
_ENDLESS_NUMBER = re.compile(r"0[xob]\w{1000}")  # `tomllib` refuses only decimals that are too long to print
_MAX_NESTING = 100


class Entry(NamedTuple):
    key: Place
    value: Place


class TomlFile:
    """`data` is what `tomllib` gives. `entries` has the places, by path: `("cases", 0, "eval", 1)`."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._plain = _TYPED.sub(_plain, document.text)
        tokens = [token for token in _TOKEN.finditer(self._plain) if token[0][0] != "#"]
        if _has_endless_key(tokens) or any(_ENDLESS_NUMBER.match(token[0]) for token in tokens):
            raise PseudoError.of("problem.too-complex", name=document.name)
        try:
            self.data: dict[str, Any] = tomllib.loads(self._plain)
        except tomllib.TOMLDecodeError as error:
            raise _explained(str(error), document, self._plain) from None
        except (RecursionError, ValueError):
            raise PseudoError.of("problem.too-complex", name=document.name) from None
        self.entries = _Locator(document, tokens).entries

    def text_at(self, path: KeyPath) -> Text:
        """The string at `path`, as text that points into the file."""
        _, start, end, *_ = self.entries[path].value
        raw = self._plain[start:end]
        quotes = 3 if raw[:3] in ('"""', "'''") else 1
        skipped = quotes + (raw[quotes] == "\n")
        text = Text.at(self.document.place(start + skipped, end - quotes))
        escapes = _ESCAPE.finditer(text.string) if raw[0] == '"' else ()
        return text.replace((*found.span(), tomllib.loads(f'x = """{found[0]}"""')["x"]) for found in escapes)


def _plain(found: re.Match[str]) -> str:
    """What was meant by a full-width sign outside a string. The length never changes."""
    if found["curly"]:
        return f'"{found[0][1:-1]}"'
    if found["comment"]:
        return "#" + found[0][1:]
    return fold(found[0]) if found["wide"] else found[0]


def _has_endless_key(tokens: list[re.Match[str]]) -> bool:
    """`tomllib` takes quadratic time and memory over `a.a.a…`."""
    shape = "".join(token[0] if token[0] in "[]{},=." else "k" for token in tokens)
    return "k." * _MAX_NESTING in shape


def _explained(complaint: str, document: Document, plain: str) -> PseudoError:
    position = _POSITION.search(complaint)
    at = document.row_starts[int(position[1]) - 1] + int(position[2]) - 1 if position else len(plain.rstrip())
    line_start = plain.rfind("\n", 0, at) + 1
    if "Unterminated string" in complaint or "Expected \"'" in complaint or "Illegal character '\\n'" in complaint:
        code = "problem.unclosed-string"
        at = _unclosed_quote(plain, at)
    elif "twice" in complaint or "overwrite" in complaint or "Duplicate" in complaint:
        code, at = "problem.repeated-key", line_start
    elif "Unescaped" in complaint or "hex value" in complaint:
        code = "problem.backslash"
    elif "Invalid value" in complaint:
        code = "problem.unquoted-value"
    elif not plain[at : at + 1].isascii() and "Expected newline" not in complaint:
        code = "problem.unquoted-key"
    else:
        code = "problem.not-toml"
    return PseudoError.of(code, document.place(at, min(at + 1, len(plain))))


def _unclosed_quote(plain: str, default: int) -> int:
    for token in _TOKEN.finditer(plain):
        is_empty_then_quote = token[0] in ('""', "''") and plain.startswith(token[0][0], token.end())
        if is_empty_then_quote or (token[0][0] in "\"'" and not re.fullmatch(_STRING, token[0], re.X | re.S)):
            return token.start()
    return default


class _Locator:
    """Walks text that is known to be valid TOML."""

    def __init__(self, document: Document, tokens: list[re.Match[str]]) -> None:
        self.entries: dict[KeyPath, Entry] = {}
        self._document = document
        self._tokens = tokens[::-1]
        self._last_index: dict[KeyPath, int] = {}  # of each array of tables
        table: KeyPath = ()
        while self._tokens:
            if self._accept("["):
                table = self._header()
            else:
                self._pair(table)

    def _accept(self, sign: str) -> bool:
        is_next = bool(self._tokens) and self._tokens[-1][0] == sign
        if is_next:
            self._tokens.pop()
        return is_next

    def _header(self) -> KeyPath:
        is_array = self._accept("[")
        path, place = self._key(())
        self._accept("]")
        if is_array:
            self._accept("]")
            self._last_index[path] = self._last_index.get(path, -1) + 1
            path = (*path, self._last_index[path])
            self.entries[path] = Entry(place, place)
        return path

    def _key(self, path: KeyPath) -> tuple[KeyPath, Place]:
        while True:
            if path in self._last_index:
                path = (*path, self._last_index[path])
            token = self._tokens.pop()
            path = (*path, *tomllib.loads(f"{token[0]} = 0"))
            place = self._document.place(*token.span())
            self.entries.setdefault(path, Entry(place, place))
            if not self._accept("."):
                return path, place

    def _pair(self, table: KeyPath) -> None:
        path, place = self._key(table)
        self._accept("=")
        self.entries[path] = Entry(place, self._value(path))

    def _value(self, path: KeyPath) -> Place:
        first = self._tokens.pop()
        if len(path) > _MAX_NESTING:
            raise PseudoError.of("problem.too-complex", name=self._document.name)
        if first[0] == "{":
            while not self._accept("}"):
                self._pair(path)
                self._accept(",")
        elif first[0] == "[":
            index = 0
            while not self._accept("]"):
                place = self._value((*path, index))
                self.entries[*path, index] = Entry(place, place)
                self._accept(",")
                index += 1
        else:  # the rest of 1.5, or of a date with a time
            while self._tokens and re.match(r"\.|\d\d:", self._tokens[-1][0]):
                if self._tokens.pop()[0] == ".":
                    self._tokens.pop()
        return self._document.place(*first.span())

"""What a statement says of an input in stock words. A clause about the result, or about a case, says nothing of it."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from ...source import fold

_NUMBER = "(-?[0-9]{1,15})"
_ABOUT_THE_RESULT = re.compile("返す|返し|出力|数え|なら|とき|場合|れば|戻り値|求め|個数を|例えば")
_ABOUT_A_LENGTH = "(?:要素数|要素の個数|文字数|長さ)[はが]?"
_LETTER = "[\"'「](.)[\"'」]"
_COUNTED = "(?:個|文字|人|足|件|本|枚|つ)"
_BOUNDS = (("以上", 0, None), ("より大き", 1, None), ("以下", None, 0), ("未満|より小さ", None, -1))
_SORTED = "(?:に(?:整列|ソート)(?:され|済|し[たて])|に(?:並[んべ][だでたてら]|格納|入って|なって)|の配列|であ)"
_DISTINCT = "異なる|重複(?:は|し|の)?(?:な[いく]|ありません)|同じ.{1,8}?は(?:な[いく]|ありません|存在しない)"
_RELATIONS = (("≦|<=", False, 0), ("<", False, -1), ("≧|>=", True, 0), (">", True, -1))
_WORDS = (("以下", False, 0), ("未満|より小さ", False, -1), ("以上", True, 0), ("より大き", True, -1))


class Said(NamedTuple):
    """The examples have the last word: whatever they contradict was said of something else."""

    lows: list[int]
    highs: list[int]
    shortest: list[int]
    longest: list[int]
    traits: set[str]
    letters: list[str]
    """The only characters that occur, if it says so."""


class Statement:
    def __init__(self, text: str, names: Collection[str]) -> None:
        self._names = names
        self._clauses: list[tuple[set[str], str]] = []
        for sentence in re.split("[。|]|\n\n", fold(text).replace("`", "")):
            subjects: set[str] = set()
            for clause in sentence.split(","):
                subjects = {name for name in names if re.search(_name(name), clause)} or subjects
                if not _ABOUT_THE_RESULT.search(clause):
                    self._clauses.append((subjects, "".join(clause.split())))
            self._clauses += _descriptions("".join(sentence.split()), names)

    def of(self, name: str) -> Said:
        """A clause that names no input is taken to speak of them all."""
        said = Said([], [], [], [], set(), [])
        for subjects, clause in self._clauses:
            if name in subjects or not subjects:
                _read(self._part_about(name, clause), said)
        return said

    def gives_range_of(self, name: str) -> bool:
        said = Said([], [], [], [], set(), [])
        for clause in (clause for subjects, clause in self._clauses if subjects == {name}):
            _read(clause, said)
        return bool(said.lows or said.highs)

    def _part_about(self, name: str, clause: str) -> str:
        """In `正の整数 a と 0 以上の整数 b`, each has its own words."""
        parts = re.split("(?<=[A-Za-z0-9_])(?:と|及び)(?=[^A-Za-z])", clause)
        own = [part for part in parts if re.search(_name(name), part)]
        return (
            own[0]
            if own and all(any(re.search(_name(each), part) for each in self._names) for part in parts)
            else clause
        )

    def orderings(self) -> Iterator[tuple[str, str, int]]:
        """Each says that the first is at most the second plus the number."""
        text = "。".join(clause for _, clause in self._clauses)
        for first in self._names:
            for second in self._names:
                signs = ((f"{_name(first)}(?:{sign}){_name(second)}", turned, by) for sign, turned, by in _RELATIONS)
                words = ((f"{_name(first)}[はが]{_name(second)}(?:{word})", turned, by) for word, turned, by in _WORDS)
                for pattern, is_reversed, offset in (*signs, *words):
                    if re.search(pattern, text):
                        yield (second, first, offset) if is_reversed else (first, second, offset)


def table_in(text: str) -> list[list[int]] | None:
    """The first that is written out. A table has rules that none made up from its type would keep."""
    for found in re.finditer(r"\{\s*\{[-0-9,\s{}]*?\}\s*\}", fold(text)):
        with suppress(ValueError):
            rows: list[list[int]] = json.loads(found[0].replace("{", "[").replace("}", "]"))
            if all(isinstance(row, list) and row and all(type(cell) is int for cell in row) for row in rows):
                return rows
    return None


def _descriptions(sentence: str, names: Collection[str]) -> Iterator[tuple[set[str], str]]:
    """The words round a name, as in `昇順に整列された配列 p，q`, describe it whatever the sentence goes on to say."""
    one = f"(?:{'|'.join(map(_name, names))})"
    for found in (
        re.finditer(rf"([^はをがて,]*(?:整数|配列|文字列|実数|値|リスト))({one}(?:[,と]{one})*)(\([^)]*\))?", sentence)
        if names
        else ()
    ):
        yield {name for name in names if re.search(_name(name), found[2])}, found[1] + (found[3] or "")


def _name(name: str) -> str:
    return f"(?<![A-Za-z_]){re.escape(name)}(?![A-Za-z0-9_])"


def _read(clause: str, said: Said) -> None:
    for words, above, below in _BOUNDS:
        for found in re.finditer(f"({_ABOUT_A_LENGTH}(?:[0-9]+以上)?)?{_NUMBER}({_COUNTED})?(?:{words})", clause):
            lows, highs = (said.shortest, said.longest) if found[1] or found[3] else (said.lows, said.highs)
            (highs if above is None else lows).append(int(found[2]) + (above or below or 0))
    for found in re.finditer(f"{_NUMBER}(?:[~〜]|から){_NUMBER}(?:まで)?の(?:整数|範囲|値|数)", clause):
        said.lows.append(int(found[1]))
        said.highs.append(int(found[2]))
    said.lows.extend([1] * bool(re.search("正の(?:整数|数|値)|自然数", clause)) + [0] * ("非負" in clause))
    if only := re.search(f"(?:{_LETTER}(?:と|か|又は|または)?)+(?:だけ|のみ|の(?:いずれ|どちら)か|から[な成])", clause):
        said.letters.extend(re.findall(_LETTER, only[0]))
    said.shortest.extend([1] * bool(re.search("空で(?:は)?な", clause)))
    for trait, pattern in (
        ("ascending", f"(?:昇順|小さい順){_SORTED}"),
        ("descending", f"(?:降順|大きい順){_SORTED}"),
        ("distinct", _DISTINCT),
        ("binary", "0(?:と|か|又は|または)1(?:だけ|のみ|の(?:いずれ|どちら)か|から[な成])"),
        ("negative", "(?<!非)負の(?:整数|数|値)"),
        ("square", r"正方|隣接行列|対称|対角|(\w)(?:×|行)\1"),
        ("対称", "対称|無向"),
        ("対角成分が0", "対角(?:成分|要素)は(?:全て|すべて)?0"),
        ("偶数", "偶数(?:であ|とす|で$|の)"),
        ("奇数", "奇数(?:であ|とす|で$|の)"),
        ("2のべき乗", "2の(?:べき|累)乗"),
    ):
        if re.search(pattern, clause):
            said.traits.add(trait)

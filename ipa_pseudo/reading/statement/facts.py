"""Read each sentence from left to right: how the program is run, and what is then so."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ...problem.moments import LAST, Moment
from ...syntax import nodes as n
from .outline import Outline
from .prose import HOLE, sentences_of
from .tables import table_data
from .tokens import Skeleton, passed_names, skeleton_of
from .wordings import WORDINGS, Says

# Left unread beside a fact, any of these could change what it means.
_WEIGHTY = re.compile(
    "[VCNLGx]|繰り?返|ループ|途中|最[初後小大]|先頭|末尾|以[上外]|未満|ない|なかっ|誤|合計|平均|[和差積商]|逆|約|[図表](?![示すし])|再帰|内部|直前|前の"
    "|再[び度]|もう|戻り値|初めて|[内外]側|た(?:直?後|あと|とき|時|際)|る(?:まで|たび|ごと)|(?<![あいす])る(?:とき|時|際)|[一-龥](?:直後|時点)|終了[後時]"
)
_NOUN = "[一-龥ァ-ヺー]"
# Between the setup and a result, any other noun may name some other moment or thing.
_PLAIN = re.compile(
    "(?:[呼出次与渡時際順値中対用使例続正負数入得行後間含除返成立個]|実行|処理|終了|完了|以下|[上下]記|[擬疑]似言語|関数|手続|引数|場合|番"
    "|指定|入力|設定|代入|格納|初期化|変数|配列|結果|画面|全[部体]|整列|整数|文字列?|状態|操作|内容|自[身体]|表示|力"
    "|プログラム|コード|アルゴリズム|ソート|セット|トレース)+"
)
_OF_THE_SETUP = (Says.CALL, Says.FUNCTION, Says.BINDING, Says.ARGUMENTS, Says.FIGURE, Says.NOTHING)
_OF_EXAMPLE = re.compile("例えば|たとえば|例として|一例|^例|実行例")
_GOES_ON = re.compile("(?:この|その)(?:とき|時|場合|呼び?出し|結果|際|実行)|すると")
_ORDER = re.compile("順[にで番]|続けて|続いて|次に|その後|[たの](?:後|あと)|てから|さらに|更に")
_CONDITION = re.compile("[ぁ-ん]{0,5}?(?:とき|時|まで|場合|なら|直?[後前])")
_LONGEST = 400  # letters of a skeleton. More is a table or a dump, on which patterns would take too long
_SUPPOSED = re.compile("の(?:とき|時|場合)|なら|[すえる]ると|すと")


class Setup(NamedTuple):
    """How the program is run. Values and calls are as the statement words them, and may have blanks."""

    function: str | None = None
    calls: tuple[str, ...] = ()
    bindings: tuple[tuple[str, str], ...] = ()
    arguments: tuple[str, ...] = ()
    is_invoked: bool = False

    @property
    def texts(self) -> tuple[str, ...]:
        return (*self.calls, *self.arguments, *(value for _, value in self.bindings))

    @property
    def is_stated(self) -> bool:
        return bool(self.calls or self.bindings or self.arguments or self.is_invoked)


class Fact(NamedTuple):
    says: Says
    setup: Setup
    values: Sequence[str]
    subjects: Sequence[str] = ()
    """The variables, the line or the function."""
    moment: Moment | None = None
    is_vague: bool = False
    """The words do not say whether the moment is before its line or after it."""
    is_condition: bool = False
    """As in `x が 3 になったとき`, which says when and not what."""
    is_clear: bool = True
    """Nothing that matters was left unread between the setup and here."""


class Sentence(NamedTuple):
    text: str
    facts: Sequence[Fact]
    setup: Setup
    """As it stands at the end."""
    unread: Sequence[str]
    """Words that were not understood, and that matter."""
    inputs: Sequence[str] | None
    """If the sentence asks which input gives its facts: the variables that it names."""
    is_example: bool
    is_supposed: bool

    @property
    def asks(self) -> bool:
        texts = (text for fact in self.facts for text in (*fact.values, *fact.setup.texts))
        return bool(self.facts) and (self.inputs is not None or any(map(HOLE.search, texts)))


class Statement(NamedTuple):
    sentences: Sequence[Sentence]
    data: Mapping[str, str]
    """The values that hold throughout, by variable."""


def read_statement(text: str, outline: Outline, labels: Collection[str] = ()) -> Statement:
    sentences: list[Sentence] = []
    topic = None
    texts = sentences_of(text, {*outline.functions, *outline.variables, *outline.markers})
    passed = passed_names(texts, outline)
    for each in texts:
        earlier = sentences[-1] if sentences and _GOES_ON.match(each) else None
        reader = _Reader(
            each, skeleton_of(each, outline, labels, passed), outline, earlier.setup if earlier else Setup(topic)
        )
        sentences.append(reader.read(earlier))
        topic = reader.topic or topic
    values: dict[str, set[str]] = {}
    for sentence in sentences:
        if not (sentence.facts or sentence.is_example or sentence.is_supposed):
            for name, value in sentence.setup.bindings:
                is_decreed = not sentence.unread and sentence.text.endswith(("とする", "とします"))
                if name in outline.lacking or name not in outline.globals or is_decreed:
                    values.setdefault(name, set()).add(value)
    data = {name: each.pop() for name, each in values.items() if len(each) == 1}
    return Statement(sentences, table_data(text, outline) | data)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)


class _Reader:
    def __init__(self, text: str, skeleton: Skeleton, outline: Outline, setup: Setup) -> None:
        self._text, self._outline, self._setup = text, outline, setup
        self._letters, self._texts = skeleton
        self._facts: list[Fact] = []
        self._unread: list[str] = []
        self._inputs: list[str] | None = None
        self._moment: Moment | None = None
        self._is_clear, self._has_run, self._is_vague, self._is_used = True, False, False, False
        self.topic: str | None = None

    def read(self, earlier: Sentence | None) -> Sentence:
        if earlier:
            self._is_used = bool(earlier.facts)
            self._has_run = self._setup.is_invoked or bool(self._setup.calls)
            self._unread = [] if earlier.facts else list(earlier.unread)
            self._is_clear = not self._unread
        letters = self._letters if len(self._letters) <= _LONGEST else ""
        rows = [row for row in WORDINGS if row.could_fit(letters)]
        at = start = 0
        while at < len(letters):
            for row in rows:
                if (found := _compiled(row.pattern).match(letters, at)) and self._fits(row.says, found):
                    self._pass_over(start, at, row.says)
                    self._take(row.says, found)
                    at = start = found.end()
                    break
            else:
                at += 1
        self._pass_over(start, at, None)
        is_example = bool(_OF_EXAMPLE.search(self._text) or (earlier and earlier.is_example))
        is_supposed = bool(_SUPPOSED.search(letters))
        return Sentence(self._text, self._facts, self._setup, self._unread, self._inputs, is_example, is_supposed)

    def _pass_over(self, start: int, end: int, following: Says | None) -> None:
        """Before the sentence comes to a run it may tell anything, and a name may have a title."""
        words = self._letters[start:end]
        if self._letters.startswith("N", end):
            words = re.sub(f"{_NOUN}+$", "", words)
        found = [*_WEIGHTY.finditer(words)]
        if following and following not in _OF_THE_SETUP:
            found += [each for each in re.finditer(f"{_NOUN}+", words) if not _PLAIN.fullmatch(each[0])]
        for each in found:
            is_preamble = not self._setup.is_stated and re.search("[すりし],|であり,|で,", words[each.end() :])
            if each[0].isascii() or not is_preamble:
                self._leave(self._texts[start + each.start()] or each[0])

    def _leave(self, words: str) -> None:
        self._unread.append(words)
        self._is_clear = False

    def _all(self, letter: str, found: re.Match[str], group: str | int = 0) -> list[str]:
        start, end = found.span(group) if group == 0 or group in found.re.groupindex else (0, 0)
        return [self._texts[at] for at in range(start, end) if self._letters[at] == letter]

    def _fits(self, says: Says, found: re.Match[str]) -> bool:
        values, names = self._all("V", found, "values"), self._all("N", found, "names")
        if says is Says.WHICH_INPUT:
            is_told = self._facts and not any(HOLE.search(each) for fact in self._facts for each in fact.values)
            return bool(is_told and HOLE.fullmatch(values[0]))
        if says is Says.VARIABLES:
            is_change = re.match("[とに]な", self._letters[found.end() :])
            is_asked = HOLE.search(values[-1]) and not re.search("のとき|場合|なら", self._letters[found.end() :])
            return bool(self._has_run or self._moment or is_asked or (is_change and self._setup.is_stated))
        if says is Says.BINDING:
            names = names or self._sole_name()
            return all(map(str.isidentifier, names)) and len(names) in (1, len(values))
        if says is Says.COUNTER_PASS:
            return bool(self._counted_pass(found))
        if says is Says.COMPARED:
            return bool(self._outline.comparing_line(self._all("N", found)))
        if says is Says.ASSIGNED:
            return bool(self._outline.assigning_line(names[0])) and not self._moment
        if says in (Says.PASS, Says.PASSES):
            return bool(self._loop(found))
        if says is Says.LOOP_END:  # after a jump out of it, its last test is not its end
            jumps = (each for loop in self._outline.loops for each in n.walk(*loop.body))
            return bool(self._loop(found)) and not any(isinstance(each, n.Break | n.Return) for each in jumps)
        if says is Says.ARGUMENTS and (place := self._all("V", found, "place")):
            return place == [str(1 if self._is_used else len(self._setup.arguments) + 1)]
        if says is Says.LAST_CALL:
            return tuple(self._all("C", found)) == self._setup.calls[-1:]
        if says is Says.FIGURE:
            return self._all("N", found)[0] in self._outline.inputs
        if says is Says.TRUE:
            return self._all("V", found, "truth") in ([], ["真"], ["true"])
        return all(each.isdecimal() and int(each[:9]) for each in self._all("V", found, "time"))

    def _counted_pass(self, found: re.Match[str]) -> tuple[str, int] | None:
        (name,), (value,) = self._all("N", found, "names"), self._all("V", found, "values")
        return self._outline.counted_pass(name, int(value)) if re.fullmatch("-?[0-9]{1,9}", value) else None

    def _says_when(self, found: re.Match[str]) -> bool:
        """As `i が 3 のとき` does, if i is what a loop changes."""
        is_when = re.match("の(?:とき|時|場合|状態)|で", self._letters[found.end() :]) and "初期" not in found[0]
        return bool(is_when) and any(map(self._outline.is_stepped, self._all("N", found, "names")))

    def _sole_name(self) -> list[str]:
        names = {text for at, text in self._texts.items() if self._letters[at] == "N"}
        return list(names) if len(names) == 1 else []

    def _loop(self, found: re.Match[str]) -> list[str]:
        loops = self._outline.loops
        if found["outer"] if "outer" in found.re.groupindex else None:
            loops = [each for each in loops if not any(each in n.walk(*other.body) for other in loops)]
        lines = self._all("L", found) or [self._outline.line_of(each) for each in loops]
        return lines if len(lines) == 1 and self._outline.code_at(lines[0]).startswith(("for", "while")) else []

    def _take(self, says: Says, found: re.Match[str]) -> None:
        values = self._all("V", found, "values") + self._all("V", found, "again")
        match says:
            case Says.CALL:
                self._call(self._all("C", found)[0])
            case Says.FUNCTION:
                name, rest = self._texts[found.start()], self._letters[found.end() :]
                self.topic = name if rest.startswith("は") else self.topic
                is_invoked = re.match("を[^F]*?(?:呼|実行)|の(?:処理|実行|呼び?出し)|が終了", rest)
                if not self._setup.calls:
                    self._setup = self._setup._replace(function=name, is_invoked=bool(is_invoked))
                elif is_invoked and not self._setup.calls[-1].startswith(f"{name}("):
                    self._call(f"{name}()")
                elif name != self._setup.function:
                    self._leave(name)
            case Says.BINDING if self._says_when(found):
                self._leave(self._all("N", found, "names")[0])
            case Says.BINDING:
                self._bind(self._all("N", found, "names"), values)
            case Says.ARGUMENTS:
                earlier = () if self._is_used else self._setup.arguments
                self._restate(arguments=(*earlier, *values))
            case Says.MOMENT | Says.PASS | Says.COUNTER_PASS | Says.LOOP_END:
                self._note_moment(says, found)
            case Says.END:
                self._has_run = True
            case Says.WHICH_INPUT:
                self._inputs = self._all("N", found, "names")
                self._setup = self._setup._replace(function=next(iter(self._all("F", found)), self._setup.function))
            case Says.NOTHING | Says.FIGURE | Says.LAST_CALL:
                pass
            case _:
                self._state(says, found, values)

    def _call(self, call: str) -> None:
        earlier = self._setup.calls if not self._is_used or _ORDER.search(self._text) else ()
        is_in_order = _ORDER.search(self._text) and not re.search("Cを,?C", self._letters)
        if earlier and not is_in_order and call not in earlier:
            self._unread.append(call)
        if not (self._outline.has_state or self._outline.lacking or earlier):
            self._is_clear = True
        is_repeated = call in earlier and not _ORDER.search(self._text)
        self._restate(calls=earlier if is_repeated else (*earlier, call), function=call.partition("(")[0])

    def _bind(self, names: list[str], values: list[str]) -> None:
        if not names:
            names = self._sole_name()
            self._unread = [each for each in self._unread if each not in names]
            self._is_clear = not self._unread
        values = values if len(values) == len(names) else [",".join(values)]
        self._restate(bindings=tuple((dict(self._setup.bindings) | dict(zip(names, values, strict=False))).items()))

    def _restate(self, **parts: object) -> None:
        self._setup = self._setup._replace(**parts)  # type: ignore[arg-type]
        if self._is_used:
            self._moment, self._has_run = None, False
        self._is_used = False

    def _time(self, found: re.Match[str]) -> int | None:
        words = found.groupdict().get("time")
        number = self._all("V", found, "time")
        return int(number[0][:9]) if number else None if not words else LAST if words == "最後" else 1

    def _note_moment(self, says: Says, found: re.Match[str]) -> None:
        time, when = self._time(found), found.groupdict().get("when") or ""
        if says is Says.PASS:  # a pass is over when the loop is about to be tested again
            self._moment, self._is_vague = Moment(self._loop(found)[0], (time or 0) + 1, True), False
        elif says is Says.COUNTER_PASS and (counted := self._counted_pass(found)):
            self._moment, self._is_vague = Moment(counted[0], counted[1] + 1, True), False
        elif says is Says.LOOP_END:
            self._moment, self._is_vague = Moment(self._loop(found)[0], LAST), False
        else:
            is_before = bool(re.search("前|達し|来", when))
            self._is_vague = not (is_before or re.search("後|あと|[しれえ]た", when))
            self._moment = Moment(self._all("L", found)[0], time, is_before)

    def _state(self, says: Says, found: re.Match[str], values: list[str]) -> None:
        subjects = self._all("N", found, "names") or self._all("L", found) or self._all("F", found)
        moment = Moment(None, self._time(found)) if says is Says.ONE_OUTPUT else self._moment
        subjects = self._loop(found) if says is Says.PASSES else subjects
        if says is Says.COMPARED:
            says, subjects = Says.EXECUTED, [self._outline.comparing_line(self._all("N", found)) or ""]
        if says is Says.PRINTS:
            subjects = self._all("V", found, "word")
        if says is Says.ASSIGNED:
            says, moment = Says.VARIABLES, Moment(self._outline.assigning_line(subjects[0]))
        if part := found.groupdict().get("part"):
            indexes = self._all("V", found, "part")
            is_index = "番号" in part or "列" in part
            subjects = [f"[{', '.join(indexes)}]" if is_index else "の" + part.replace("V", "".join(indexes))]
        if found.groupdict().get("array"):
            subjects = self._outline.arrays if len(self._outline.arrays) == 1 else []
        if found.groupdict().get("formula"):
            subjects = ["".join(self._texts[at] or self._letters[at] for at in range(*found.span("formula")))]
        is_condition = bool(_CONDITION.match(self._letters, found.end()))
        self._facts.append(
            Fact(says, self._setup, values, subjects, moment, self._is_vague, is_condition, self._is_clear)
        )
        self._is_used = True

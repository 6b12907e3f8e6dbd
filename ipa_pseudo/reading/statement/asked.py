"""Find the sentences that ask about a run, and the run that they mean."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ...diagnostics import PseudoError
from .cases import Keys
from .facts import Fact, Sentence, Setup, Statement
from .outline import Outline
from .prose import HOLE, shown
from .runs import run_of

_ALTERED = re.compile(
    "(?:行目?|プログラム|条件式?|[α-ω])(?:中?の.{1,30})?を.{0,60}"
    "(?:変更|変え|[置書]き?換え|削除|入れ替え|取り除)[^,]{0,2}(?:た|ると|て実行|する$)"
    "|に変更(?:した|する)|初期値を.{1,20}に(?:した|する)$|誤って|間違え|書き忘れ"
)
_DESCRIBES = re.compile(r"(?:(?:次|以下|この)の?)?(?:関数|手続き?)?[^,をがにの]+?(?:\([^)]*\))?は")
_DESCRIBES_CODE = re.compile("(?:次の)?(?:関数|手続)|.*(?:場合|とき|なら|れば)")
_BEGUN = re.compile("(?:既に|すでに|現在|あらかじめ).*(?:ある|いる|ます)")  # a state that the listing does not set up
_CHANGES = re.compile("[書置]き?換え|変更|変え|追加|挿入|削除|取り除|入れ替|交換|更新|代入|増や|減ら|上書き|加え")
_RUNS = re.compile("呼[びぶん出]|実行|与え|渡|入力")
_DONE = re.compile("済|既に|すでに|あらかじめ|[っしれ]た$|て[あい]る")
_FOLLOWS = re.compile("その後|続|次に|さらに|最後に")


class Asked(NamedTuple):
    facts: Sequence[Fact]
    inputs: Sequence[str] | None
    """If the choices are inputs: the variables that they are for, where the question names them."""
    text: str


def asked_in(statement: Statement, outline: Outline) -> Asked:
    """Raises unless every word that matters was understood."""
    asking = [each for each in statement.sentences if each.asks]
    if not asking:
        raise PseudoError.of("statement.no-question", call=outline.some_call)
    for sentence in statement.sentences:
        if _ALTERED.search(sentence.text) and not _DESCRIBES.match(sentence.text):
            raise PseudoError.of("statement.altered", sentence=shown(sentence.text))
        if outline.has_state and (begun := _BEGUN.search(sentence.text)) and not _DESCRIBES_CODE.match(sentence.text):
            _refuse_unread([sentence._replace(unread=[begun[0]])], outline)
        if radix := re.search("(?:答え|選択肢|[解回]答群).{0,12}(2|8|16)進|(2|8|16)進数?で答", sentence.text):
            _refuse_unread([sentence._replace(unread=[] if outline.resolution.uses_bits else [radix[0]])], outline)
    _refuse_unread(asking, outline)
    _refuse_passing(statement, outline)
    _refuse_other_data(statement, outline)
    told = [each for each in statement.sentences if _tells_the_run(each, outline)]
    facts: list[Fact] = []
    for sentence in asking:
        for fact in _open_facts(sentence, outline):
            setup = fact.setup if sentence.inputs is None else sentence.setup
            if facts and not setup.is_stated:
                setup = facts[-1].setup
            elif told and not setup.is_stated:
                setup = _one_run(told, outline)
            elif outline.has_state:
                setup = _after_earlier_calls(setup, sentence, _with_calls(statement, sentence, told, outline), outline)
            facts.append(fact._replace(setup=setup))
    return Asked(facts, asking[-1].inputs, "。".join(each.text for each in asking))


def asked_runs(statement: Statement, outline: Outline) -> list[Keys]:
    """For a question that has no choices: its run, as a case that expects nothing."""
    with suppress(PseudoError):
        run = run_of(asked_in(statement, outline).facts[0].setup, statement.data, outline)
        if run.keys(run.steps) and (outline.bare_call or not (outline.statements and run.steps)):
            return [run.keys(run.steps)]
    return []


def _open_facts(sentence: Sentence, outline: Outline) -> Sequence[Fact]:
    """Beside a result that is asked for, one that is told is an example, or else says when."""
    asking = [fact for fact in sentence.facts if any(map(HOLE.search, fact.values))]
    for fact in sentence.facts if asking else ():
        if fact not in asking and (fact.is_condition or any(each.setup == fact.setup for each in asking)):
            _refuse_unread([sentence._replace(unread=fact.values)], outline)
    return asking or sentence.facts


def _refuse_passing(statement: Statement, outline: Outline) -> None:
    """The engine passes an array as it is, and copies any other value."""
    text = "".join(each.text for each in statement.sentences)
    kinds = {
        bool(each.type and each.type.dimensions)
        for function in outline.functions.values()
        for each in function.parameters
    }
    said = {"参照" in each for each in re.findall("(?:値|参照)(?:渡し|呼び?出し)", text)}
    if said and not (kinds <= said and (len(said) == 1 or "配列" in text)):
        raise PseudoError.of("statement.passing")


def _refuse_other_data(statement: Statement, outline: Outline) -> None:
    """Data that a sentence sets or changes, and that the run would go without."""
    has_data = False
    for each in statement.sentences:
        if each.asks or each.is_example or _DESCRIBES_CODE.match(each.text):
            continue
        if _sets_in_vain(each, statement, outline) or _changes_data(each, outline, follows_data=has_data):
            raise PseudoError.of("statement.other-data", sentence=shown(each.text))
        has_data = has_data or bool(each.setup.bindings)


def _sets_in_vain(sentence: Sentence, statement: Statement, outline: Outline) -> bool:
    """It gives a global a value that the listing overrides, or an array that could not be read."""
    overridden = (
        name in outline.globals and name not in statement.data and not outline.starts_as(name, value)
        for name, value in sentence.setup.bindings
    )
    if not (sentence.facts or sentence.is_supposed) and any(overridden):
        return True
    unfilled = set(outline.lacking).intersection(sentence.unread) - statement.data.keys()
    return bool(unfilled) and any(words.startswith("{") for words in sentence.unread)


def _changes_data(sentence: Sentence, outline: Outline, *, follows_data: bool) -> bool:
    names_global = not outline.globals.keys().isdisjoint(re.findall("[A-Za-z_][A-Za-z0-9_]*", sentence.text))
    is_change = _CHANGES.search(sentence.text) and re.search('[0-9"]|先頭|末尾', sentence.text)
    return bool(is_change) and (follows_data or names_global) and not _is_about_code(sentence, outline)


def _is_about_code(sentence: Sentence, outline: Outline) -> bool:
    return (
        bool(sentence.setup.calls)
        or "プログラム" in sentence.text
        or any(f in sentence.text for f in outline.functions)
    )


def _refuse_unread(sentences: Sequence[Sentence], outline: Outline) -> None:
    for each in sentences:
        if each.unread:
            words, text = shown(each.unread[0]), shown(each.text)
            raise PseudoError.of("statement.unread-words", words=words, sentence=text, call=outline.some_call)


def _tells_the_run(sentence: Sentence, outline: Outline) -> bool:
    """As `f(3) を呼び出す` does, and not an example or what a function does."""
    setup = sentence.setup
    is_run = setup.arguments or setup.is_invoked or set(setup.calls) - outline.headers
    is_other = sentence.facts or sentence.is_example or _DESCRIBES.match(sentence.text)
    return bool(is_run and _RUNS.search(sentence.text) and not is_other)


def _with_calls(statement: Statement, asking: Sentence, told: Sequence[Sentence], outline: Outline) -> list[Sentence]:
    """Where calls leave something behind, one that is only mentioned, or told with its result, may have run too."""
    before = statement.sentences[: statement.sentences.index(asking)]

    def may_have_run(each: Sentence) -> bool:
        calls = set(each.setup.calls) - outline.headers
        is_description = _DESCRIBES.match(each.text) and not (each.facts or _DONE.search(each.text))
        return bool(calls) and not (
            each.asks or is_description or (each.is_example and not _FOLLOWS.search(asking.text))
        )

    return [
        each
        for each in statement.sentences
        if each in told or (may_have_run(each) and (each in before or not each.facts))
    ]


def _one_run(told: Sequence[Sentence], outline: Outline) -> Setup:
    _refuse_unread(told, outline)
    if len({each.setup for each in told}) == 1:
        return told[0].setup
    return _after_earlier_calls(told[-1].setup, told[-1], told[:-1], outline, must_follow=True)


def _after_earlier_calls(
    setup: Setup, sentence: Sentence, told: Sequence[Sentence], outline: Outline, *, must_follow: bool = False
) -> Setup:
    others = [each for each in told if each.setup.calls != setup.calls[: len(each.setup.calls)] or not each.setup.calls]
    others = [each for each in others if each.setup.calls or each.setup.function != setup.function]
    if not (others or must_follow):
        return setup
    _refuse_unread(others, outline)
    if not (_FOLLOWS.search(sentence.text) and setup.calls and all(each.setup.calls for each in others)):
        raise PseudoError.of("statement.several-runs")
    return setup._replace(calls=(*(call for each in others for call in each.setup.calls), *setup.calls))

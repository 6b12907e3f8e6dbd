"""Word a question about a run as the exam would, with all that is needed to answer it."""

import re
from collections.abc import Iterator, Sequence

from ..engine import Inputs, Program
from ..engine.assembly import is_declaration
from ..problem.moments import line_in_words
from ..runtime import Op, Value, literal
from ..syntax import nodes as n
from .topics import Topic

_STACK = "は空のスタックを作る。`push(x)` は x を積み、`pop()` は最後に積んだ値を取り出して返す。"
_QUEUE = "は空のキューを作る。`enqueue(x)` は x を末尾に加え、`dequeue()` は先頭の値を取り出して返す。"
_CLASSES = {
    "ListElement": "`ListElement(x)` は、メンバ変数 `val` が x で、次の要素への参照 `next` が未定義である要素を作る。",
    "PrioQueue": "`PrioQueue()` は空の優先度付きキューを作る。`enqueue(x, p)` は x を優先度 p で加え、"
    "`dequeue()` は p が最も小さいもののうち最初に加えた値を取り出して返す。",
    **{name: f"`{name}()` {_STACK}" for name in ("Stack", "スタック")},
    **{name: f"`{name}()` {_QUEUE}" for name in ("Queue", "キュー")},
}
_LIST = "リストは、先頭から {links} をたどった順に値を並べて表す。"
_TREE = (
    "2分木は、根から段ごとに左から値を並べるか、{{値, 左の子, 右の子}} の入れ子（葉は値だけ）で表す。"
    "左と右の子は {links} で参照する。"
)
_LINKINGS = {
    n.Linking.BY_INSERTION: "`探索木(…)` は、値を先頭から順に挿入してできる 2分探索木である。",
    n.Linking.NODE_HOLDING: "`節(p, x)` は、p からたどれる、値が x の要素である。",
}
_METHODS = {
    "size": "`size()` は要素の個数を返す。",
    "isEmpty": "`isEmpty()` は空かどうかを返す。",
    "peek": "`peek()` は次に取り出す値を、取り出さずに返す。",
    "add": "`add` は `enqueue` と同じである。",
    "poll": "`poll` は `dequeue` と同じである。",
}


def statement(program: Program, given: str, inputs: Inputs, topic: Topic, answers: Sequence[Value]) -> str:
    """Markdown. A sole answer is to be written, and several are choices."""
    code = [text.string for text in inputs.code]
    called = _called(program, inputs, -1) if code else None
    asked, block = _asked(topic), ""
    if topic.aspect == "value" and (calls := _calls_in_array(program, inputs)):
        when, asked, block = "次の呼出し", "の戻り値をこの順に並べた配列", _fenced("\n".join(calls))
    elif len(code) == 1 and called and called not in program.module.functions:
        when = f"{quoted(code[0])} を実行したとき"
    elif len(code) == 1 and called:
        noun = "関数" if _returns(called) else "手続"
        when = f"{noun} {quoted(called.name)} を {quoted(code[0])} として呼び出したとき"
    elif len(code) == 1 and topic.aspect == "value":
        when, asked = "次のプログラムを実行した後", f"の {quoted(code[0])} の値"
    elif topic.aspect == "value":
        when, block = "次の処理を上から順に実行した後", _fenced("\n".join(code[:-1]))
        asked = f"の {quoted(code[-1])} の{'戻り値' if called else '値'}"
    elif code:
        when, block = "次の処理を上から順に実行したとき", _fenced("\n".join(code))
    else:
        when = f"{'手続 `main` を呼び出した' if _starts_at_main(program) else '次のプログラムを実行した'}とき"
    notes = "".join(_notes(program, inputs, topic, answers))
    task = "として正しいものを、解答群の中から選べ" if len(answers) > 1 else "を答えよ"
    parts = [
        f"{_data(inputs)}{when}{asked}{task}。{'ここで、' * bool(notes)}{notes}",
        block,
        given and f"プログラムの前には、次の定義があるものとする。\n\n{_fenced(given)}",
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def quoted(code: str) -> str:
    fence = _longer_fence(code, 1)
    return f"{fence} {code} {fence}" if "`" in code else f"`{code}`"


def _fenced(code: str) -> str:
    fence = _longer_fence(code, 3)
    return f"{fence}\n{code}\n{fence}"


def _longer_fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _called(program: Program, inputs: Inputs, position: int) -> n.Function | None:
    match program.read(inputs.code[position]).body:
        case (n.Evaluation(value=n.Call(name=name)),):
            return next((each for each in program.unit.functions if each.name == name), None)
    return None


def _calls_in_array(program: Program, inputs: Inputs) -> list[str]:
    match [statement for text in inputs.code for statement in program.read(text).body]:
        case [n.Evaluation(value=n.ArrayLiteral(items=items))] if all(isinstance(each, n.Call) for each in items):
            return [each.span.text.string[each.span.start : each.span.end] for each in items]
    return []


def _returns(function: n.Function) -> bool:
    return any(isinstance(node, n.Return) and node.value for node in n.walk(function))


def _starts_at_main(program: Program) -> bool:
    has_main = any(function.name == "main" for function in program.unit.functions)
    return has_main and all(map(is_declaration, program.unit.body))


def _data(inputs: Inputs) -> str:
    settings = "、".join(f"{quoted(name)} の値は {quoted(literal(each))}" for name, each in inputs.settings.items())
    words = "、".join(map(quoted, str(inputs.stdin).split()))
    return (settings and f"初め、大域変数 {settings} である。") + (words and f"入力として {words} をこの順に与える。")


def _asked(topic: Topic) -> str:
    if not (topic.at and topic.at.line and topic.point):
        return "の戻り値" if topic.aspect == "value" else "の出力"
    line = line_in_words(topic.at.line).replace("行目", " 行目")
    if topic.aspect == "times_true":
        return f"、{line}の条件が真になる回数"
    if topic.aspect == "executed":
        return f"、{line}{'の条件を調べる' if topic.point.kind == 'condition' else 'が実行される'}回数"
    time = "最初に" if topic.at.time == 1 else f" {topic.at.time} 回目に"
    return f"、{line}を{time}実行した直後の {quoted(topic.at.show[0].string)} の値"


def _structure_notes(program: Program, nodes: Sequence[n.Node]) -> Iterator[str]:
    for node in (each for each in nodes if isinstance(each, n.Linked)):
        if shape := program.nodes.shape(n.DeclaredType(node.owner)):
            links = " と ".join(map(quoted, shape.onward))
            yield _TREE.format(links=links) if shape.is_tree else _LIST.format(links=links)
        yield _LINKINGS.get(node.action, "")


def _notes(program: Program, inputs: Inputs, topic: Topic, answers: Sequence[Value]) -> Iterator[str]:
    unit = program.resolution_with(inputs).unit
    nodes = list(n.walk(*unit.classes, *unit.functions, *unit.body, *(each for code in unit.entry for each in code)))
    operations = {getattr(node, "op", None) for node in nodes}
    if any(isinstance(node, n.Index) for node in nodes):
        yield f"配列の要素番号は {program.index_base} から始まる。"
    if unit.drops_fractions and any("DIVIDE" in op.name for op in operations if isinstance(op, Op)):
        yield "整数どうしの除算では、小数点以下を切り捨てる。"
    elif Op.DIVIDE in operations:
        yield "除算の結果は、整数型の値、要素番号又は繰返しの範囲として使うときに限り、小数点以下を切り捨てる。"
    if len(answers) > 1 and any(re.search(r"\.[0-9]{7}", literal(each)) for each in answers):
        yield "解答群の実数は、有効数字 12 桁までに丸めてある。"
    if len(answers) > 1 and topic.is_text and any("\n" in each for each in answers):
        yield "解答群の「/」は改行を表す。"
    yield from dict.fromkeys(_structure_notes(program, nodes))
    own = {each.name for each in unit.classes} | {each.name for each in unit.functions}
    built_in = dict.fromkeys(node.name for node in nodes if isinstance(node, n.Call) and node.name not in own)
    yield from (_CLASSES[name] for name in built_in if name in _CLASSES)
    own = {method.name for owner in unit.classes for method in owner.methods}
    built_in = dict.fromkeys(node.name for node in nodes if isinstance(node, n.MethodCall) and node.name not in own)
    yield from (_METHODS[name] for name in built_in if name in _METHODS)

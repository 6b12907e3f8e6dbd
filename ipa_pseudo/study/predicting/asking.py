"""Decide which steps are worth a question, and word it and its reason."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from ...analysis import lowered as n
from ...analysis.flow import changed_by
from ...problem import printed_words
from ...problem.generation.dice import Dice
from ...runtime import Instance, Op, literal
from ...source import Span
from ...trace.formats import TRUTHS
from .branches import Fork, Target
from .offers import offers_for
from .peeking import UNKNOWN
from .prediction import Offer, Prediction
from .witness import Scene, is_borne_out

_TIMES_PER_LINE = 3


def predictions_of(scenes: Sequence[Scene], forks: Mapping[Span, Fork], dice: Dice) -> list[Prediction]:
    """Values that are merely copied are asked for only if nothing else can be."""
    lines = [each for scene in _real_branches(scenes, dice) if (each := _line(scene, forks[scene.point.span]))]
    stores = [scene for scene in scenes if scene.point.kind == "statement"]
    found = [*lines, *_values([scene for scene in stores if not _is_plain(scene)], dice)]
    return sorted(found or _values(stores, dice), key=lambda prediction: prediction.step)


# ---- The next line


def _real_branches(scenes: Sequence[Scene], dice: Dice) -> Iterator[Scene]:
    """A counted loop is in doubt only at its end. Asking always at the exit would tell that it is one."""
    for scene in scenes:
        if isinstance(scene.node, n.For | n.ForEach):
            if not scene.truth:
                yield dice.pick(_tests_so_far(scene)[:2])
        elif scene.point.kind == "condition" and not isinstance(scene.formula, n.Constant):
            yield scene


def _tests_so_far(scene: Scene) -> list[Scene]:
    """Since its loop was entered, the latest first."""
    inside = set(n.walk(scene.node))
    passes = takewhile(lambda each: each.point.node in inside, _back_from(scene))
    return [each for each in passes if each.point is scene.point]


def _back_from(scene: Scene | None) -> Iterator[Scene]:
    while scene:
        yield scene
        scene = scene.previous


def _line(scene: Scene, fork: Fork) -> Prediction | None:
    if fork.if_true == fork.if_false:
        return None
    node, taken = scene.node, fork.if_true if scene.truth else fork.if_false
    targets = sorted(set(fork), key=lambda target: (target is None, target and target.start))
    variables, prompt = scene.variables, "次に実行する行は？"
    if isinstance(node, n.For | n.ForEach):
        tests, counter = _tests_so_far(scene), node.counter.name
        cause = _count(scene, node, tests[-1])
        if len(tests) > 1:
            prompt = f"{counter} を進めたあと、{prompt}"
        else:  # it still has the value of some earlier loop
            variables = {name: text for name, text in variables.items() if name != counter}
    else:
        worked = f"は {scene.worked} で、" if scene.worked and is_borne_out(scene) else "は"
        cause = f"{_reads(scene)}条件{worked}{TRUTHS[scene.truth]}です。"
    offers = [Offer(_place(target, scene)) for target in targets]
    reason = cause + _move(taken, scene)
    return _asked(scene, prompt, offers, targets.index(taken), reason)._replace(kind="line", variables=variables)


def _count(scene: Scene, loop: n.For | n.ForEach, entry: Scene) -> str:
    if isinstance(loop, n.ForEach):
        return "まだ取り出していない要素があります。" if scene.truth else "取り出す要素は残っていません。"
    counter = f"{loop.counter.name} は {scene.outcome.text} になり、" if scene.outcome else ""
    end = "" if entry.foreseen is UNKNOWN else f" {literal(entry.foreseen)} "  # it is worked out once, on entry
    beyond = "下回" if loop.is_descending else "上回"
    return f"{counter}終わりの値{end}を{beyond}{'っていません' if scene.truth else 'りました'}。"


def _place(target: Target, scene: Scene) -> str:
    if target is None:
        return "呼出し元へ戻る" if scene.point.function else "プログラムの終わり"
    return f"{target.line}行目 {printed_words(target)}"


def _move(target: Target, scene: Scene) -> str:
    if target is None:
        return f"実行する行が残っていないので、{'呼出し元へ戻ります' if scene.point.function else 'ここで終わります'}。"
    return f"{target.line}行目へ{'進みます' if target.start > scene.point.span.start else '戻ります'}。"


# ---- The value


def _values(scenes: Sequence[Scene], dice: Dice) -> list[Prediction]:
    found, times = [], Counter[Span]()
    for scene in scenes:
        span, right = scene.point.span, scene.outcome
        if right is None or times[span] >= (1 if _only_counts(scene) else _TIMES_PER_LINE):
            continue
        offers = offers_for(right, scene.slips, scene.nearby, dice)
        if len(offers) > 1:
            times[span] += 1
            subject = _subject(scene)
            link = "で、" if isinstance(right.value, bool) else "＝ "
            worked = f"{scene.worked} {link}" if scene.worked and is_borne_out(scene) else ""
            reason = f"{_reads(scene)}{subject}は {worked}{right.text} です。"
            position = [offer.text for offer in offers].index(right.text)
            found.append(_asked(scene, f"{subject}は？", offers, position, reason))
    return found


def _is_plain(scene: Scene) -> bool:
    """Whether the value stands in the line or in the table already. Following a link is never that easy."""
    if isinstance(scene.formula, n.Name):
        return not (scene.outcome and isinstance(scene.outcome.value, Instance)) or _is_return(scene)
    is_result = isinstance(scene.formula, n.Call) or (isinstance(scene.formula, n.MethodCall) and scene.has_called)
    return is_result or not any(isinstance(node, n.Name | n.Call) for node in n.walk(*filter(None, [scene.formula])))


def _is_return(scene: Scene) -> bool:
    return isinstance(scene.node, n.Return)


def _only_counts(scene: Scene) -> bool:
    match scene.formula:
        case n.Operation(op=Op.ADD | Op.SUBTRACT, operands=(n.Name(), n.Constant())):
            return True
    return False


def _subject(scene: Scene) -> str:
    node = scene.node
    if _is_return(scene):
        return "戻り値"
    target = changed_by(node)[0]
    name = target.name if isinstance(target, n.Name) else target.span.shown
    return f"{name} に{'追加する' if isinstance(node, n.Append) else '入る'}値"


def _reads(scene: Scene) -> str:
    reads = "、".join(f"{name} = {text}" for name, text in scene.reads.items())
    return f"{reads} なので、" if reads else ""


def _asked(scene: Scene, prompt: str, offers: Sequence[Offer], right: int, reason: str) -> Prediction:
    span = scene.point.span
    clause = f"{span.line}行目 {printed_words(span)}"
    return Prediction(scene.step, "value", span.home.row, clause, scene.variables, prompt, offers, right, reason)

"""Find the line whose runs count what a question counts in the output."""

from ...syntax import nodes as n
from .outline import Outline
from .prose import unveiled

_OPERANDS = (n.Name, n.Constant, n.Call, n.MethodCall, n.ArrayLiteral, n.FilledArray)


def lines_printing(word: str, outline: Outline) -> list[str]:
    """Those that print just this. Empty if another line might print it too."""
    word, lines = unveiled(word).strip('"'), []
    for each in _prints(outline):
        match each.items:
            case [n.Constant(value=str(text))] if text == word:
                lines.append(outline.line_of(each))
            case [n.Constant(value=str(text))] if word not in text:
                pass
            case _:
                return []
    return lines


def lines_printing_one_value(outline: Outline) -> list[str]:
    """All that print, unless one of them may print several values at a time."""
    prints = _prints(outline)
    is_single = all(len(each.items) == 1 and _is_one_value(each.items[0], outline) for each in prints)
    return [outline.line_of(each) for each in prints] if is_single else []


def _prints(outline: Outline) -> list[n.Print]:
    return [each for each in outline.nodes if isinstance(each, n.Print)]


def _is_one_value(item: n.Expression, outline: Outline) -> bool:
    match item:
        case n.Index(array=n.Name(name=name)):
            kind = outline.type_of(name, None)
            return kind in (n.DeclaredType("整数型", 1), n.DeclaredType("実数型", 1))
        case n.Name(name=name):
            return outline.type_of(name, None) in (n.DeclaredType("整数型"), n.DeclaredType("実数型"))
        case n.Constant(value=value):
            return not isinstance(value, str)
        case n.Call() | n.MethodCall() | n.ArrayLiteral() | n.FilledArray():
            return False
    parts = [each for each in n.walk(item) if isinstance(each, _OPERANDS)]
    return bool(parts) and all(_is_one_value(each, outline) for each in parts)

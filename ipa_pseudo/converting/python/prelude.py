"""What a translation may need beside the listing's own code. `helpers.py` copies in only the definitions that it uses.

Candidates read these, so their docstrings are Japanese. Nothing here may import the rest of the package.
"""

import math
import operator
import re
import sys
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, fields
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Any, Self


def blank(label: str) -> Any:
    """まだ埋めていない空欄。ここまで来ると止まる。"""
    sys.exit(f"空欄 {label} が埋まっていません。")


def denoised(x: Any) -> Any:
    """実数を有効数字 12 桁にして、2進数による誤差を除く（100 * 1.1 は 110）。"""
    return float(f"{x:.12g}") if isinstance(x, float) and abs(x) < 1e11 else x


def integer_part(x: Any) -> Any:
    """小数部分を捨てる。∞ や未定義の値はそのまま。"""
    is_number = isinstance(x, int | float | Fraction) and not isinstance(x, bool)
    return int(denoised(x)) if is_number and abs(x) != math.inf else x


def as_whole(x: Any) -> int:
    """4.0 のような実数を整数にする。小数部分があればエラー。"""
    if denoised(x) != round(x):
        raise ValueError(f"{x} は整数ではありません")
    return int(denoised(x))


def round_up(x: Any) -> Any:
    """絶対値を切り上げる（-2.5 は -3）。"""
    return math.ceil(denoised(x)) if x > 0 else math.floor(denoised(x))


def round_half_up(x: Any) -> int:
    """四捨五入する。Python の round(2.5) は 2 になる。"""
    magnitude = math.floor(abs(Fraction(denoised(x))) + Fraction(1, 2))
    return -magnitude if x < 0 else magnitude


def round_to(x: Any, places: int) -> Any:
    """四捨五入して、小数第 places 位まで求める。"""
    return divide(round_half_up(x * 10**places), 10**places)


def divide(a: Any, b: Any) -> Any:
    """割り切れる整数どうしなら、結果も整数。Python の / は実数にするので、大きな数では桁が落ちる。"""
    return a // b if isinstance(a, int) and isinstance(b, int) and a % b == 0 else a / b


def quotient(a: int, b: int) -> int:
    """0 に向けて切り捨てた商。Python の -7 // 2 は -4 になる。"""
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def remainder(a: int, b: int) -> int:
    """a と同じ符号の余り。Python の -7 % 2 は 1 になる。"""
    return a % b if (a < 0) == (b < 0) else -(-a % b)


def real_quotient(a: Any, b: Any) -> Any:
    """実数にも使える商。"""
    return quotient(a, b) if isinstance(a, int) and isinstance(b, int) else int(denoised(a / b))


def real_remainder(a: Any, b: Any) -> Any:
    """実数にも使える余り。"""
    taken = b * real_quotient(a, b)
    return a - a if denoised(taken) == denoised(a) else a - taken


def divide_by_kind(a: Any, b: Any) -> Any:
    """整数どうしなら商、そうでなければ実数の割り算。"""
    return quotient(a, b) if isinstance(a, int) and isinstance(b, int) else a / b


def square_root(x: Any) -> Any:
    """平方数なら、結果も整数。"""
    return math.isqrt(x) if isinstance(x, int) and math.isqrt(x) ** 2 == x else math.sqrt(x)


def as_real(x: Any) -> Any:
    """整数を実数にする。ほかの値はそのまま。"""
    return float(x) if isinstance(x, int) and not isinstance(x, bool) else x


def as_plain_number(x: Any) -> Any:
    """8ビット型をただの整数にする。ほかの値はそのまま。"""
    return int(x) if isinstance(x, int) and not isinstance(x, bool) else x


def snapped(counter: Any, step: Any) -> Any:
    """0.3 から 0.1 を 3 回引いたときのような、誤差だけが残った値を 0 にする。"""
    return 0.0 if isinstance(counter, float) and abs(counter) < step * 1e-9 else counter


def as_text(x: Any) -> str:
    """文字列にする。実数は有効数字 12 桁までで、4.0 は "4"。"""
    if isinstance(x, bool):
        return str(x).lower()
    if not isinstance(x, float):
        return str(x)
    if math.isinf(x):
        return "∞" if x > 0 else "-∞"
    digits = format(Decimal(repr(x) if 1e11 <= abs(x) < 1e16 else f"{x + 0:.12g}").normalize(), "f")
    return digits if len(digits) <= 24 else f"{x:.12g}"


def add_or_join(a: Any, b: Any) -> Any:
    """どちらかが文字列ならつなぎ、そうでなければ足す。"""
    return as_text(a) + as_text(b) if isinstance(a, str) or isinstance(b, str) else a + b


def as_number(word: Any) -> Any:
    """数字の並びなら数値にする。ほかの値はそのまま。"""
    digits = unicodedata.normalize("NFKC", str(word)).replace("−", "-").strip()
    if re.fullmatch(r"[-+]?[0-9]+(\.[0-9]+)?", digits) and re.fullmatch(r"[\d\s+＋.．−－-]+", str(word)):
        return word if not isinstance(word, str) else float(digits) if "." in digits else int(digits)
    return word


def _in_eight_bits(apply: Callable[[int, int], Any]) -> tuple[Any, Any]:
    def calculate(a: Any, b: Any) -> Any:
        if not (isinstance(a, int) and isinstance(b, int)):
            return NotImplemented
        result = apply(int(a), int(b))
        is_bitwise = apply in (operator.and_, operator.or_, operator.xor)
        fits = type(a) is type(b) or (result < 256 and (result >= 0 or is_bitwise))
        return Byte(result) if fits and isinstance(result, int) else result

    return calculate, lambda b, a: calculate(a, b)


class Byte(int):
    """8ビット型。あふれたビットは捨て、2進数 8 桁で表示する。"""

    def __new__(cls, value: int) -> Self:
        return super().__new__(cls, value & 0xFF)

    def __repr__(self) -> str:
        return f"{int(self):08b}"

    def __lshift__(self, places: int) -> "Byte":
        return Byte(int(self) << int(places))

    def __rshift__(self, places: int) -> "Byte":
        return Byte(int(self) >> int(places))

    def __invert__(self) -> "Byte":
        return Byte(~int(self))

    __and__, __rand__ = _in_eight_bits(operator.and_)
    __or__, __ror__ = _in_eight_bits(operator.or_)
    __xor__, __rxor__ = _in_eight_bits(operator.xor)
    __add__, __radd__ = _in_eight_bits(operator.add)
    __sub__, __rsub__ = _in_eight_bits(operator.sub)
    __mul__, __rmul__ = _in_eight_bits(operator.mul)
    __floordiv__, __rfloordiv__ = _in_eight_bits(operator.floordiv)
    __mod__, __rmod__ = _in_eight_bits(operator.mod)


def as_byte(x: Any) -> Any:
    """数値を 8ビット型にする。ほかの値はそのまま。"""
    return Byte(int(denoised(x))) if isinstance(x, int | float) and not isinstance(x, bool) else x


def each_as(convert: Callable[[Any], Any], value: Any) -> Any:
    """配列の全ての要素を、宣言された型に合わせる。"""
    return [each_as(convert, item) for item in value] if type(value) is list else convert(value)


def copied(value: Any) -> Any:
    """配列は、代入すると行ごと複製される。Python の = は同じリストを共有する。"""
    return [copied(item) for item in value] if type(value) is list else value


def not_negative(index: int) -> int:
    """Python は負の添字を末尾から数えるので、先頭より前ならエラーにする。"""
    if index < 0:
        raise IndexError("要素番号が範囲外です")
    return index


def store(array: list[Any], index: int, value: Any) -> None:
    """大きさを決めていない配列は、代入に合わせて伸びる。"""
    array += [None] * (index + 1 - len(array))
    array[not_negative(index)] = value


def row_of(table: list[Any], index: int) -> Any:
    """大きさを決めていない二次元配列の行。まだなければ作る。"""
    if index >= len(table) or table[index] is None:
        store(table, index, [])
    return table[index]


def with_character(text: str, index: int, character: str) -> str:
    """1 文字を置き換えた文字列。Python の文字列は書き換えられない。"""
    characters = list(text)
    characters[index] = character
    return "".join(characters)


def fill(array: list[Any], value: Any) -> None:
    """全ての要素に代入する。"""
    value = copied(value)
    for index, item in enumerate(array):
        if type(item) is list and type(value) is not list:
            fill(item, value)
        else:
            array[index] = copied(value)


def column_count(table: list[Any]) -> int:
    return len(table[0]) if table else 0


def total_of(array: list[Any]) -> Any:
    """全ての行の、全ての要素の和。"""
    return sum(total_of(item) if type(item) is list else item for item in array)


unread_words: list[str] = []


def read_value() -> Any:
    """空白か改行で区切られた、次の入力。"""
    while not unread_words:
        unread_words.extend(input().replace("\ufeff", "").split())
    return as_number(unread_words.pop(0))


current_line: list[object] = []


def write(*values: object) -> None:
    """改行せずに出力する。文字列どうしの間を除いて、空白で区切る。"""
    for value in values:
        if current_line and not (isinstance(current_line[-1], str) and isinstance(value, str)):
            print(end=" ")
        print(value, end="")
        current_line.append(value)


def write_joined(separator: str, *values: object) -> None:
    """改行せずに、separator で区切って出力する。"""
    print(end=" " if current_line else "")
    print(*values, sep=separator, end="")
    current_line.append(values)


def new_line() -> None:
    print()
    current_line.clear()


def finish_line() -> None:
    """書きかけの行があれば、改行する。"""
    if current_line:
        new_line()


@dataclass(eq=False)
class ListElement:
    """単方向リストの要素。"""

    val: Any = None
    next: Any = None


class Stack(list[Any]):
    """後に入れたものから取り出す。"""

    def push(self, value: Any) -> None:
        self.append(value)

    def peek(self) -> Any:
        return self[-1]

    def size(self) -> int:
        return len(self)

    def isEmpty(self) -> bool:
        return not self


class Queue(list[Any]):
    """先に入れたものから取り出す。"""

    def enqueue(self, value: Any) -> None:
        self.append(value)

    def dequeue(self) -> Any:
        return self.pop(0)

    def peek(self) -> Any:
        return self[0]

    def size(self) -> int:
        return len(self)

    def isEmpty(self) -> bool:
        return not self

    add, poll = enqueue, dequeue


class PrioQueue(list[Any]):
    """優先度の値が小さいものから取り出す。同じなら、先に入れたものから。"""

    def enqueue(self, value: Any, priority: float) -> None:
        self.append((priority, value))
        self.sort(key=lambda entry: entry[0])

    def dequeue(self) -> Any:
        return self.pop(0)[1]

    def peek(self) -> Any:
        return self[0][1]

    def size(self) -> int:
        return len(self)

    def isEmpty(self) -> bool:
        return not self


def take_from(container: Any) -> Any:
    """スタックかキューから取り出す。"""
    return container.dequeue() if hasattr(container, "dequeue") else container.pop()


def new_node(kind: type, data: list[str], value: Any) -> Any:
    """コンストラクタを呼ばずに、値だけが入った節を作る。"""
    node: Any = object.__new__(kind)
    given = dict(zip(data, value if len(data) > 1 else [value], strict=True))
    for member in fields(kind):
        setattr(node, member.name, given.get(member.name))
    return node


def linked_list(values: list[Any], kind: type, data: list[str], links: list[str], back: str = "") -> Any:
    """値を順につないだ連結リストの先頭。"""
    nodes = [new_node(kind, data, value) for value in values]
    for node, following in pairwise(nodes):
        setattr(node, links[0], following)
        if back:
            setattr(following, back, node)
    return nodes[0] if nodes else None


def linked_tree(tree: Any, kind: type, data: list[str], links: list[str], back: str = "") -> Any:
    """[値, 左, 右] の入れ子から作った二分木の根。"""
    if tree is None:
        return None
    node = new_node(kind, data, tree[0])
    for link, branch in zip(links, tree[1:], strict=True):
        setattr(node, link, child := linked_tree(branch, kind, data, links, back))
        if child and back:
            setattr(child, back, node)
    return node


def search_tree(values: list[Any]) -> Any:
    """値を順に挿入してできる二分探索木。[値, 左, 右] の入れ子で表す。"""
    if not values:
        return None
    smaller, larger = [x for x in values if x < values[0]], [x for x in values if x > values[0]]
    return [values[0], search_tree(smaller), search_tree(larger)]


def nodes_from(start: Any, links: list[str]) -> list[Any]:
    """start からたどれる節を、近い順に並べる。"""
    nodes = [start] if start else []
    for node in nodes:
        nodes += [child for link in links if (child := getattr(node, link)) and child not in nodes]
    return nodes


def last_node(head: Any, links: list[str]) -> Any:
    return nodes_from(head, links)[-1] if head else None


def node_holding(start: Any, links: list[str], member: str, value: Any) -> Any:
    return next(node for node in nodes_from(start, links) if getattr(node, member) == value)


def data_of(node: Any, data: list[str]) -> Any:
    values = [getattr(node, name) for name in data]
    return values if len(values) > 1 else values[0]


def list_values(head: Any, data: list[str], links: list[str]) -> list[Any]:
    """連結リストの値を、先頭から並べる。"""
    return [data_of(node, data) for node in nodes_from(head, links)]


def tree_values(root: Any, data: list[str], links: list[str]) -> list[Any]:
    """二分木の値を、浅い方から並べる。途中に欠けがあれば [値, 左, 右] の入れ子にする。"""

    def nested(node: Any) -> Any:
        children = [getattr(node, link) for link in links]
        branches = [child and nested(child) for child in children]
        return [data_of(node, data), *branches] if any(children) else data_of(node, data)

    nodes = nodes_from(root, links)
    places = [getattr(node, link) for node in nodes for link in links]
    return list_values(root, data, links) if all(places[: len(nodes) - 1]) else nested(root)

"""Long random programs. Each is written to make sense, and then slips now and again, so that most run some way.

A name says what it usually holds.
"""

import re

from .comparison import Case

TYPES = {
    "I": "整数型", "R": "実数型", "S": "文字列型", "B": "論理型", "Y": "8ビット型",
    "A": "整数型の配列", "T": "整数型の二次元配列", "O": "Node", "Q": "",
}  # fmt: skip
GLOBALS = {"I": ["g", "h"], "R": ["r"], "S": ["s"], "B": ["ok"], "Y": ["y"], "A": ["a", "b"], "T": ["t"], "O": ["o"]}
GLOBALS["Q"] = ["st", "qu"]

# In a template, <I> is an expression of that kind, <i> a variable, <N> an index, and <K> a small positive number.
LEAVES = {
    "I": "0|1|1|2|3|4|5|7|(−1)|(−3)|10",
    "R": "0.5|2.0|1.5|(−2.5)|0.1|3",
    "S": '"abc"|"xyzw"|"1234"',
    "B": "true|false",
    "Y": "00001111|10100101|200|3",
    "A": "{3, 1, 2, 0}|{1, 2, 3, 4, 5}|{4個の1}|{2, −1, 0, 3}",
    "T": "{4行, 4列の0}|{{1, 2, 3}, {0, 1, 2}, {3, −2, 1}}",
    "O": "Node(1)|Node(2)",
    "Q": "空のスタック|空のキュー",
}
FORMS = {
    "I": "(<I> ＋ <I>)|(<I> − <I>)|(<i> ＋ 1)|(<i> − 1)|(<I> × <I>)|(<I> mod <K>)|(<I> ÷ <K> の商)|(−<i>)|abs(<I>)"
    "|<a>[<N>]|<a>[<N>]|<t>[<N>, <N>]|(<a>の要素数)|(<s>の文字数)|max(<I>, <I>)|min(<A>)|(<a>の要素の和)|<o>.val"
    "|((<R> × 2)の整数部分)|(<I> ∧ <I>)|(<I> xor <I>)|(<I> << <K>)"
    "|(<I> >> <K>)|pow(<I>, 2)|(<a>の末尾の要素)|<o>.bump(<I>)"
    "|<o>.count(<I>)"
    "|(<I> mod (<I> × 2 ＋ 1))|(<I> div (<I> × 2 − 1))"
    "|((<R> × 2)の小数点以下を切り上げた値)|<o>.items[<N>]|(<t>の列数)|(<t>の要素の和)"
    "|(<a> からポップした値)|(<a> からデキューした値)|(<a>の一番上の要素)|(<q> から取り出した値)|(<q>の要素数)",
    "R": "(<I> ÷ <K>)|(<R> ＋ <I>)|(<R> × <R>)|(<R> − <R>)|(<R> ÷ <K>)|sqrt(abs(<I>))|<I>|min(<R>, <I>)|(<R> mod <K>)"
    "|pow(2, <I> mod 3)|(−<r>)|(<R> div <K>)",
    "S": '(<S> ＋ <S>)|(<S> ＋ <I>)|(<s> ＋ <s>[<N>])|((<s>の 1 文字目) ＋ "bcd")|("no." ＋ <R>)'
    "|(<s>の 1 文字目から 3 文字目まで)|(<s> と <S> を連結した文字列)|(<i> と <s> を連結した文字列)",
    "B": "(<I> ＜ <I>)|(<i> ≧ <I>)|(<i> ＞ 0)|(<i> ≦ <K>)|(<i> ＝ <I>)"
    "|(<I> ≠ <I>)|(<R> ≦ <R>)|(<B> and <B>)|(<B> or <B>)"
    "|(not <B>)|(<S> ＜ <S>)|(<S> ＝ <S>)|(<A> ＝ <A>)|(<I> が 偶数)|(<I> が <K> で割り切れる)|(<i> が 未定義)"
    "|(<I> が <a> に含まれる)|(1 ≦ <I> ≦ 3)|(<o>.next が 未定義でない)|(<Y> ＝ <Y>)|(<a>[<N>] ＝ 0)"
    "|(<i> ≧ 1 and <i> ＜ 3 and <a>[<i>] ＞ 0)|(w が 未定義)"
    "|(<a>の全ての要素が <I> 以上)|(<a>のいずれかの要素が 偶数)|(<I> が <a>の全ての要素より大きい)|(<q> が 空)"
    "|(<i> が 0 以上 かつ <b> である)|(<i> が 0 以上 かつ u である)|(<a> が <I> より長い)|(<s> が <a> より短い)",
    "Y": "(<y> ∧ <Y>)|(<y> ∨ <Y>)|(<y> << <K>)|(<y> >> <K>)|(<y> ＋ <I>)|(<y> × <Y>)|(−<y>)|(<y> xor <I>)",
    "A": "{<I>, <I>, <I>, <I>}|{4個の<i>}|<t>[<N>]|<o>.items|(<a>の複製)|{<R>, 1, 2}|{4個の<I>}"
    "|(<a> と <A> を連結した配列)",
    "T": "{<A>, <A>, <A>}|{3個の<a>}|{3行, 3列の<i>}|{3行, 3列の<I>}|{3個の<A>}",
    "O": "Node(<I>)",
}
ODDITIES = (
    '未定義の値|未定義の値|0|0|(−1)|(−2)|2.5|2.0|"x"|"7"|""|true|{}'
    "|∞|4611686018427387904|(−9223372036854775809)|1e308|9"
    "|<I>|<R>|<S>|<B>|<A>|<Y>|<y>|<T>|<O>|w|u|u|u|w[<N>]|<o>.next|(<I> ÷ <I>)|(<I> mod <I>)"
)
STATEMENTS = (
    "<i> ← <I>|<i> ← <I>|<i> ← <I>|<i> を <K> 増やす|<i> を 1 減らす|<r> ← <R>|<s> ← <S>|<b> ← <B>|<y> ← <Y>|<a> ← <A>"
    "|<t> ← <T>|<o> ← <O>|<a>[<N>] ← <I>|<a>[<N>] ← <I>|<a>[<N>] ← <R>|<t>[<N>, <N>] ← <I>|<t>[<N>] ← <A>|<i> ← <R>"
    '|<s>[<N>] ← "q"|<a>の末尾に <I> を追加する|<a>の先頭に <I> を追加する'
    "|<s>の末尾に <S> を追加する|<t>の末尾に <A> を追加する"
    "|<t>[<N>]の末尾に <I> を追加する|<a>の末尾の要素を削除する|<i> と <i> の値を入れ替える|<a> と <a> の値を入れ替える"
    "|<a>[<N>] と <a>[<N>] の値を入れ替える|<i> と <a>[<N>] の値を入れ替える|<t>[<N>] と <a> の値を入れ替える"
    "|<a>の全ての要素に <I> を代入する|<t>の全ての要素に <I> を代入する|<o>.val ← <I>"
    "|<o>.next ← <O>|<o>.items[<N>] ← <I>"
    "|<o>.items ← <A>|w[<N>] ← <I>|wの末尾に <I> を追加する|ww[<N>, <N>] ← <R>|u ← <I>|u ← <R>|<r> ← <Y>|<i> ← <Y>"
    "|print(<I>)|print(<I>, <R>)|print(<S>, <B>)|print(<A>, <Y>)|print(<i>, <i>)|print(<i>, <a>)"
    "|<a>[] ← <I>|<a>[] ← <A>|<a> を <I> で初期化する|<i> を <I> で初期化する|<t>[<N>] を <R> で初期化する"
    "|<t> を <I> で埋める|<t> を <A> で埋める|u を <I> で初期化する|<o>.items を <I> で初期化する"
    "|<a> に <A> を連結する|<a> に <R> を連結する|<s> に <S> を連結する|<t> に <T> を連結する|w に <A> を連結する"
    "|<a>の先頭に <A> を連結する|<t>[<N>] に <A> を連結する|wの全ての要素を削除する|<a>の全ての要素を削除する"
    "|<q> に <I> を積む|<q> に <I> を積む|<q> から取り出して <i> に代入する|<q>の全ての要素を削除する"
    "|<a> からポップする"
)
LOOPS = (
    "for (@ を <L> から <H> まで 1 ずつ増やす)|for (@ を <L> から <H> まで 1 ずつ増やす)"
    "|for (@ を <H> から <L> まで 1 ずつ減らす)"
    "|for (@ を <L> から <H> まで <K> ずつ増やす)|for (@ を <H> から <L> まで <K> ずつ減らす)"
    "|for (@ に <A> の要素を順に代入する)"
    "|for (@ を <I> mod 3 から <I> mod 5 まで 1 ずつ増やす)|for (@ を <L> から <H> ÷ 2 まで 0.5 ずつ増やす)"
    "|for (@ を 0.3 から 0 まで 0.1 ずつ減らす)"
)
NODE = """class Node
  整数型: val
  Node: next
  整数型の配列: items ← {1, 2, 3, 4}
  ○Node(整数型: first)
    val ← first
  ○整数型: bump(整数型: by)
    val ← val ＋ by
    return val
  ○整数型: count(整数型: last)
    for (val を 1 から last mod 4 まで 1 ずつ増やす)
      items[1] ← val
    endfor
    return val
endclass"""


class Writer:
    def __init__(self, random):
        self.random = random
        self.base = random.choice((0, 1))
        self.slip_rate = random.choice((0, 0.004, 0.01, 0.03))
        self.declaring_rate = random.choice((0, 0.5, 1))
        # Leaving features out keeps the inferred types narrow, and it is then that the compiler drops checks.
        self.left_out = [marks for marks in ("Rr", "Ss", "Yy", "Oo", "Tt", "Qq") if self.chance(0.6)]
        self.names, self.callable, self.counters, self.lines = {}, [], [], []
        self.result, self.loops, self.exits = None, 0, []

    def chance(self, probability):
        return self.random.random() < probability

    def has(self, kind):
        return not any(kind in marks for marks in self.left_out)

    def pick(self, templates, depth=2):
        usable = [each for each in templates.split("|") if all(map(self.has, re.findall(r"<(\w)>", each)))]
        return re.sub(r"<(\w)>", lambda hole: self.hole(hole[1], depth), self.random.choice(usable))

    def hole(self, kind, depth):
        if kind.islower():
            return self.random.choice(self.names[kind.upper()] + (self.counters if kind == "i" else []))
        if self.chance(self.slip_rate):
            return self.pick(ODDITIES, 0)
        base = self.base
        if kind == "N":
            if self.counters and self.chance(0.6):
                return self.random.choice(self.counters) + self.pick("|" * 9 + " − 1| ＋ 1")
            return self.pick(f"{base}|{base + 1}|{base + 2}|" * 3 + f"abs(<I>) mod 3 ＋ {base}|<i> mod 2 ＋ 1|3 ÷ 2", 0)
        if kind in "KLH":
            return self.pick({"K": "1|2|2|3", "L": f"{base}|{base}|1", "H": f"2|{base + 2}|<a>の要素数 − 1"}[kind])
        calls = [call for result, call in self.callable if result == kind]
        if calls and depth > 0 and self.chance(0.15):
            return self.pick("|".join(calls), depth - 1)
        if depth > 0 and self.chance(0.55):
            return self.pick(FORMS[kind], depth - 1)
        return self.hole(kind.lower(), 0) if self.chance(0.6) else self.pick(LEAVES[kind])

    def write(self, indent, line):
        self.lines.append("  " * indent + line)

    def typed(self, kind, name):
        return f"{TYPES[kind]}: {name}" if TYPES[kind] and self.chance(self.declaring_rate) else name

    def block(self, indent, most=3):
        for _ in range(self.random.randint(1 + most // 3, most)):
            roll = self.random.random() if indent < 4 else 1
            if roll < 0.14:
                self.choice(indent)
            elif roll < 0.28 and self.loops < 2:
                self.loop(indent)
            elif roll < 0.42 and self.callable:
                self.write(indent, self.pick(self.random.choice(self.callable)[1], 1))
            else:
                self.write(indent, self.pick(STATEMENTS))

    def choice(self, indent):
        for opening in ["if (<B>)", *(each for each in ("elseif (<B>)", "else") if self.chance(0.3))]:
            self.write(indent, self.pick(opening))
            self.block(indent + 1, 2)
            if self.loops and self.chance(0.4):
                self.write(
                    indent + 1, self.random.choice(["break", "αの行から始まる繰返し処理を終了する", *self.exits])
                )
            elif self.result is not None and self.chance(0.25):
                self.write(indent + 1, self.pick(f"return <{self.result}>" if self.result else "return"))
        self.write(indent, "endif")

    def loop(self, indent):
        counter = "ij"[self.loops]
        if self.chance(0.2):
            counter = "gh"[self.loops]  # a counter that the functions can see and change
        opening, closing = self.pick(LOOPS, 1).replace("@", counter), "endfor"
        if self.chance(0.4):
            self.write(indent, f"{counter} ← {self.pick('<L>')}")
            test = f"while ({counter} " + self.pick("＜ <H>)|≦ <H>)|≦ <H>)|＜ <H> and <B>)|＜ <I> mod 4)")
            opening, closing = (test, "endwhile") if self.chance(0.6) else ("do", test)
        self.write(indent, opening if self.loops else f"{opening} // α")
        advance, advances_first = f"{counter} ← {counter} ＋ 1", self.chance(0.4)
        if closing != "endfor" and advances_first:
            self.write(indent + 1, advance)
        self.loops, self.counters = self.loops + 1, [*self.counters, counter]
        outer = self.exits
        self.exits = [*outer, "外側のループを抜ける"] if outer else []
        self.exits.append({"endfor": "for", "endwhile": "while"}.get(closing, "do") + "文を抜ける")
        self.block(indent + 1)
        self.loops, self.counters, self.exits = self.loops - 1, self.counters[:-1], outer
        if closing != "endfor" and not advances_first:
            self.write(indent + 1, advance)
        self.write(indent, closing)
        if self.chance(0.4):
            self.write(indent, self.pick(f"print({counter})|<i> ← {counter}"))

    def function(self, name):
        kinds = [kind for kind in "IIIAARSTO" if self.has(kind)]
        self.result = self.random.choice(["", "", "", *kinds[:7]])
        parameters = [(self.random.choice(kinds), f"p{at}") for at in range(self.random.randint(0, 2))]
        parameters.insert(0, ("I", "n"))
        heading = f"{name}({', '.join(self.typed(*parameter) for parameter in parameters)})"
        self.write(0, "○" + (self.typed(self.result, heading) if self.result else heading))
        self.names = {kind: [*names] for kind, names in GLOBALS.items()}
        for kind, parameter in parameters:
            self.names[kind] += [parameter] * 2
        rest = "".join(f", <{kind}>" for kind, _ in parameters[1:])
        is_recursive = self.chance(0.35)
        guard = self.pick("n ＞ 0 and n ＜ 5|n ＞ 0 and n ＜ 5 and <B>" if is_recursive else "<B>|<B>|n ≧ 1")
        wraps = not self.result and self.chance(0.5)
        if wraps:
            self.write(1, f"if ({guard})")
        elif is_recursive or self.chance(0.5):
            self.write(1, f"if (not ({guard}))")
            self.write(2, self.pick(f"return <{self.result}>" if self.result else "return"))
            self.write(1, "endif")
        indent = 1 + wraps
        for kind, local in (("I", "x"), ("A", "c")):
            self.write(indent, f"{self.typed(kind, local)} ← {self.hole(kind, 1)}")
            self.names[kind] += [local] * 2
        if self.chance(0.3):
            self.write(indent, self.pick("整数型: i, j|整数型: i, j|実数型: i|8ビット型: j"))
        work = self.chance(0.3) and self.random.choice(("work", f"{name}work"))
        if work:
            self.write(indent, self.pick(f"for (k を {self.base} から <H> まで 1 ずつ増やす)"))
            self.write(indent + 1, self.pick(f"{work}[k] ← <I>|{work}[k] ← n|{work}の末尾に n を追加する"))
            self.write(indent, "endfor")
        if is_recursive:
            self.callable.append((self.result, f"{name}(n − 1{rest})"))
        self.block(indent, 4)
        if is_recursive:
            self.write(indent, self.pick(self.callable.pop()[1], 1))
        if work:
            self.write(indent, self.pick(f"print({work})|print({work}[{self.base}])"))
        self.write(indent, self.pick("print(n, x, c)" if not self.result else f"return <{self.result}>"))
        if wraps:
            self.write(1, "endif")
        self.callable.append((self.result, f"{name}(<I>{rest})"))
        self.result = None

    def case(self):
        settings, shown = [], ["u", "w", "ww"]
        self.lines += NODE.splitlines() if self.has("O") else []
        self.lines += [self.pick("大域: 整数型: u|大域: 整数型: u ← 1|大域: u|大域: u ← 2"), "大域: 整数型の配列: w"]
        self.lines += [self.pick("大域: 実数型の二次元配列: ww|大域: ww")]
        for kind, name in ((kind, name) for kind, names in GLOBALS.items() if self.has(kind) for name in names):
            shown.append(name)
            if kind in "IA" and self.chance(0.2):
                numbers = [self.random.choice((0, 1, 2, 3, -2, 6) * 4 + (2**64, 1.5, None)) for _ in range(4)]
                settings.append((name, numbers if kind == "A" else numbers[0]))
                self.write(0, f"大域: {self.typed(kind, name)}")
            else:
                declared = f"{TYPES[kind]}: {name}" if kind == "Y" else self.typed(kind, name)
                self.write(0, f"大域: {declared} ← {self.pick(LEAVES[kind])}")
        self.lines += [f"{name} に {item} を積む" for name in GLOBALS["Q"] if self.has("Q") for item in (4, 2, 3)]
        for number in range(self.random.randint(0, 3)):
            self.function(f"f{number}")
        self.names = GLOBALS
        has_main = self.chance(0.4)
        self.result = "" if has_main else None
        self.write(0, "○main()" if has_main else "print(0)")
        self.block(int(has_main), 7)
        self.write(int(has_main), f"print({', '.join(shown)})")
        entry = () if has_main else ("g", "a")
        division = self.random.choice(("real", "integer"))
        return Case("\n".join(self.lines), self.base, division, tuple(settings), entry)

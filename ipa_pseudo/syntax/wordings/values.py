"""The wordings of values: operators, constants, and the phrases that follow an operand."""

import math
from collections.abc import Mapping, Sequence

from ...runtime.operations import Op
from .row import ASCENDING, DESCENDING, Form, Reach, Wording

_RESULT = "(値|もの|数|結果)"
_PART = "(の(部分)?文字列)?"
_SHIFTED = "(論理)?シフトした(値|もの)?"
_ALL = "(全ての|すべての|全|各)"
_TAKEN = "((要素|値|データ)を)?([1一]つ)?"
_JOINED = "を(連結し|結合し|つなげ|つない)[ただ](文字列|配列|もの|値)"
_SORTED = "(整列し|ソートし|並べ[替か]え)た(配列|もの)"
_DIVIDED = "で(割った|わった|除した|除算した|割り?算した)(ときの|時の)?"
_OF_THE_TWO = "の(うち,?[ので]?)?(どちらか|いずれか)?"
_DECIMAL = "小数(点以下)?第(?P<detail>[1-9])位"
_LINE_SUM = f"目の{_ALL}?要素の(値の)?(和|合計|総和)"
_IS_PRINTED = r"(?=(の値)?を[^\n]{0,12}(順|全て|すべて)[^\n]{0,20}(出力|表示|印字))"
_CHARACTER = Wording("文字目(の文字)?|番目の文字", Op.CHARACTER, '"abc" の 2 文字目 ＝ "b"')
_ORDINAL = Wording("番目(の(要素|値)|(?!に))", Form.ORDINAL, "{4, 5} の 2 番目の要素 ＝ 5")


def _rounding(stem: str, past: str, op: Op, example: str) -> Wording[Op]:
    fraction = "(小数(点以下|部分?)|端数)"
    after = f"([のを]{fraction}[をでの]?|[のを]){stem}({past}(値|もの|整数|数)|の?値)?"
    return Wording(rf"{after}|\({fraction}[はを]?{stem}(る|する)?\)", op, example, Reach.ROUNDING)


FAMILIES: Mapping[str, Sequence[Wording[object]]] = {
    "OPERATOR": (
        Wording(r"\+|プラス(?!す)", Op.ADD, "1 ＋ 2 ＝ 3"),
        Wording("-|マイナス(?!す)", Op.SUBTRACT, "3 − 2 ＝ 1"),
        Wording(r"\*", Op.MULTIPLY, "2 × 3 ＝ 6"),
        Wording("/", Op.DIVIDE, "3 ÷ 2 ＝ 1.5"),
        # In `8% ＋ x` and `8% − x` it is a percentage, which is refused.
        Wording(r"mod|%(?! ?\+| ?- )(?!(?<=[0-9]%) ?-)", Op.REMAINDER, "7 mod 4 ＝ 3"),
        Wording("div", Op.QUOTIENT, "7 div 2 ＝ 3"),
        Wording(r"\*\*", Op.POWER, "2 ** 3 ＝ 8"),
        Wording(r"\^", Form.CARET, "−2^3^2 ＝ −512"),
        Wording("∧", Op.BIT_AND, "6 ∧ 3 ＝ 2"),
        Wording("∨", Op.BIT_OR, "6 ∨ 3 ＝ 7"),
        Wording("▽|xor", Op.BIT_XOR, "6 ▽ 3 ＝ 5"),
        Wording("<<", Op.SHIFT_LEFT, "3 << 1 ＝ 6"),
        Wording(">>", Op.SHIFT_RIGHT, "6 >> 1 ＝ 3"),
    ),
    "PREFIX": (
        Wording("-", Op.NEGATE, "−(1) ＋ 1 ＝ 0"),
        Wording(r"\+", Op.PLUS, "＋1 ＝ 1"),
        Wording("not|!(?!=)", Op.NOT, "not false"),
        Wording("√", Op.SQRT, "√9 ＝ 3"),
    ),
    "OPENING": (
        Wording("⌊", Op.FLOOR, "⌊−2.5⌋ ＝ −3"),
        Wording("⌈", Op.CEILING, "⌈2.5⌉ ＝ 3"),
        Wording(r"\|", Op.ABS, "|1 − 3| ＝ 2"),
    ),
    "CLOSING": (
        Wording("⌋", Op.FLOOR, "⌊2.5⌋ ＝ 2"),
        Wording("⌉", Op.CEILING, "⌈−2.5⌉ ＝ −2"),
        Wording(r"\|", Op.ABS, "|1 − |−3| | ＝ 2"),
    ),
    "CONSTANT": (
        Wording("true|真", True, "真"),
        Wording("false|偽", False, "not 偽"),
        Wording("未定義(の?値)?|null|nil", None, "null", gives="未定義の値"),
        Wording("ゼロ|零", 0, "ゼロ ＝ 0"),
        Wording("∞|無限大", math.inf, "∞ ＞ 1e300"),
        Wording("空の?文字列", "", '空文字列 ＝ ""'),
        Wording("空の?配列", Form.EMPTY_ARRAY, "空の配列 ＝ {}"),
        Wording("空の(?P<detail>スタック|キュー)", Form.EMPTY_CONTAINER, "空のキュー が 空"),
        Wording("改行", Form.NEW_LINE, "print(1, 改行, 2)", gives="1\n2"),
    ),
    # a …
    "PHRASE": (
        Wording("の(要素数|要素の(個数|数)|文字数|文字列長|長さ|サイズ|個数)", Op.LENGTH, "{4, 5} の要素数 ＝ 2"),
        Wording("の行数", Op.ROW_COUNT, "{{1, 2}} の行数 ＝ 1"),
        Wording("の列数", Op.COLUMN_COUNT, "{{1, 2}} の列数 ＝ 2"),
        Wording("の(複製|コピー)|を(複製|コピー)した(配列|もの)", Op.COPY, "{1} の複製 ＝ {1}"),
        Wording("の(要素の)?最大値", Op.MAX, "{1, 3, 2} の最大値 ＝ 3"),
        Wording("の(要素の)?最小値", Op.MIN, "{2, 1, 3} の最小値 ＝ 1"),
        Wording(f"の{_ALL}?要素の(値の)?(和|合計|総和)|の(合計|総和)", Op.SUM, "{1, 2} の要素の和 ＝ 3"),
        Wording("の(先頭|最初)(の(1?文字|要素|値)|文字|要素)", Op.FIRST, "{4, 5} の先頭の要素 ＝ 4"),
        Wording("の(末尾|最後)(の(1?文字|要素|値)|文字|要素)", Op.LAST, "{4, 5} の末尾の要素 ＝ 5"),
        Wording(
            "に格納されている1文字|の1文字だけから成る文字列", Op.ONE_CHARACTER, '"a" に格納されている1文字 ＝ "a"'
        ),
        Wording("の商", Op.QUOTIENT, "7 ÷ 2 の商 ＝ 3", Reach.DIVISION),
        Wording("の?(余り|あまり|剰余)", Op.REMAINDER, "7 ÷ 2 の余り ＝ 1", Reach.DIVISION),
        Wording("の整数部分?", Op.INTEGER_PART, "7 ÷ 2 の整数部分 ＝ 3", Reach.ROUNDING),
        _rounding("切り?捨て", "た", Op.ROUND_DOWN, "2.7 の小数点以下切捨て値 ＝ 2"),
        _rounding("切り?上げ", "た", Op.ROUND_UP, "2.1 の小数点以下を切り上げた値 ＝ 3"),
        _rounding("四捨五入", "した", Op.ROUND, "2.5 を四捨五入した値 ＝ 3"),
        Wording(
            f"[のを]{_DECIMAL}[をで]四捨五入した(値|もの|数)",
            Op.ROUND_AT,
            "2.345 の小数第2位を四捨五入した値 ＝ 2.3",
            Reach.ROUNDING,
        ),
        Wording(
            f"を四捨五入して,?{_DECIMAL}まで(求めた|にした)(値|もの|数)",
            Op.ROUND_TO,
            "1.005 を四捨五入して小数第2位まで求めた値 ＝ 1.01",
            Reach.ROUNDING,
        ),
        Wording(
            f"(の{_ALL}?ビットを|をビット)反転(した|させた)(値|もの)",
            Op.BIT_NOT,
            "8ビット型: b ← 00001111; b の各ビットを反転した値 ＝ 11110000",
            Reach.UNCLEAR,
        ),
        Wording(ASCENDING + _SORTED, Op.SORTED, "{2, 1} を昇順に整列した配列 ＝ {1, 2}", implied=1),
        Wording(DESCENDING + _SORTED, Op.SORTED, "{1, 2} を降順に整列した配列 ＝ {2, 1}", implied=-1),
        Wording(
            "(の要素)?を逆順に(し|並べ([替か]え)?)た(配列|文字列|もの)",
            Op.REVERSED,
            '"abc" を逆順にした文字列 ＝ "cba"',
            Reach.UNCLEAR,
        ),
        Wording("の絶対値", Op.ABS, "(−2) の絶対値 ＝ 2", Reach.UNCLEAR),
        Wording("の(正の)?平方根", Op.SQRT, "9 の正の平方根 ＝ 3", Reach.UNCLEAR),
        Wording("の符号を反転(した|させた)(値|もの)", Op.NEGATE, "2 の符号を反転した値 ＝ −2", Reach.UNCLEAR),
        Wording("の(二乗|平方)", Op.POWER, "3 の二乗 ＝ 9", implied=2),
        Wording("の三乗", Op.POWER, "2 の三乗 ＝ 8", implied=3),
        Wording("(?P<detail>[⁰¹²³⁴-⁹]{1,100})", Op.POWER, "2¹⁰ ＝ 1024"),
        Wording("を整数型?に変換した(値|もの)?", Op.TO_INTEGER, '"12" を整数型に変換した値 ＝ 12', Reach.CONVERSION),
        Wording("を実数型?に変換した(値|もの)?", Op.TO_REAL, '"1.5" を実数に変換した値 ＝ 1.5'),
        Wording("を文字列型?に変換した(値|もの)?", Op.TO_STRING, '12 を文字列に変換した値 ＝ "12"', Reach.CONVERSION),
        Wording("の(一番上|最上段|頂上|トップ)(の(要素|値))?", Op.TOP, "{4, 5} の一番上の要素 ＝ 5"),
        Wording(f"(から{_TAKEN}|を)(ポップ|pop)した(値|要素|もの|文字)", Op.POP, "{4, 5} からポップした値 ＝ 5"),
        Wording(
            f"(から{_TAKEN}|を)(デキュー|dequeue)した(値|要素|もの|文字)", Op.DEQUEUE, "{4, 5} からデキューした値 ＝ 4"
        ),
        Wording("の(末尾|最後)から取り?出した(値|要素|もの|文字)", Op.POP, "{4, 5} の末尾から取り出した値 ＝ 5"),
        Wording("の先頭から取り?出した(値|要素|もの|文字)", Op.DEQUEUE, "{4, 5} の先頭から取り出した値 ＝ 4"),
        Wording(
            f"から{_TAKEN}取り?出した(値|要素|もの|文字)",
            Op.TAKE,
            "q ← Queue(); q.add(4); q.add(5); q から取り出した値 ＝ 4",
        ),
        Wording(
            f"の({_ALL}|(どの|いずれの)(?=要素も))要素|の要素{_IS_PRINTED}", Form.EVERY, "{1, 2} の全ての要素が 正"
        ),
        Wording("の要素(?=(の値)?[がは](全て|すべて))|の要素の(全て|すべて)", Form.EVERY, "{1, 2} の要素が全て 正"),
        Wording(
            "の(いずれか|どれか|少なくとも[一1]つ)の要素|の要素の(うち,?)?(いずれか|どれか|少なくとも[一1]つ)(?!に)",
            Form.ANY,
            "{1, 2} のいずれかの要素が 偶数",
        ),
    ),
    # a の n …
    "COUNTED": (
        Wording("乗", Op.POWER, "2 の 3 乗 ＝ 8"),
        Wording("倍", Op.MULTIPLY, "2 の 3 倍 ＝ 6", Reach.UNCLEAR),
        Wording(f"文字目(以降|から(末尾|最後)まで){_PART}", Form.CHARACTERS_ONWARD, '"abc" の 2 文字目以降 ＝ "bc"'),
        _CHARACTER,
        _ORDINAL,
        Wording(f"行{_LINE_SUM}", Op.ROW_SUM, "{{1, 2}, {3, 4}} の 2 行目の要素の合計 ＝ 7", is_ordinal=True),
        Wording(f"列{_LINE_SUM}", Op.COLUMN_SUM, "{{1, 2}, {3, 4}} の 2 列目の要素の合計 ＝ 6", is_ordinal=True),
        Wording(
            r"番目(の位置)?(?=に[^\n]{1,80}を挿入)",
            Form.PLACE,
            "a ← {4, 6}; a の 2 番目に 5 を挿入する; a ＝ {4, 5, 6}",
            is_ordinal=True,
        ),
    ),
    # a の先頭から n …
    "FROM_START": (
        Wording(f"文字分?{_PART}", Form.FIRST_CHARACTERS, '"abc" の先頭から 2 文字 ＝ "ab"'),
        _CHARACTER,
        _ORDINAL,
    ),
    # a の末尾から n …
    "FROM_END": (
        Wording(f"{_CHARACTER.pattern}|{_ORDINAL.pattern}", Op.FROM_END, "{4, 5, 6} の末尾から 3 番目 ＝ 4"),
        Wording(f"文字分?{_PART}", Op.LAST_CHARACTERS, '"abc" の末尾の 2 文字 ＝ "bc"'),
    ),
    # s の i 文字目から j …
    "STRETCH": (
        Wording(f"文字目まで{_PART}", Op.SUBSTRING, '"abcd" の 2 文字目から 3 文字目まで ＝ "bc"'),
        Wording(f"文字分?{_PART}", Form.CHARACTERS_FROM, '"abcd" の 2 文字目から 3 文字 ＝ "bcd"'),
    ),
    # a … n の要素の和
    "LINE": (
        Wording("の行番号", Op.ROW_SUM, "{{1, 2}, {3, 4}} の行番号 1 の要素の和 ＝ 3"),
        Wording("の列番号", Op.COLUMN_SUM, "{{1, 2}, {3, 4}} の列番号 1 の要素の和 ＝ 4"),
    ),
    # a … n ビットシフトした値
    "TOWARD": (
        Wording("を左[にへ]", Op.SHIFT_LEFT, "3 を左に 1 ビットシフトした値 ＝ 6", Reach.UNCLEAR),
        Wording("を右[にへ]", Op.SHIFT_RIGHT, "6 を右に 1 ビットシフトした値 ＝ 3", Reach.UNCLEAR),
    ),
    # a を n …
    "SHIFTED": (
        Wording(
            f"ビット(だけ)?(論理)?左[にへ]?{_SHIFTED}", Op.SHIFT_LEFT, "3 を 1 ビット左シフトした値 ＝ 6", Reach.UNCLEAR
        ),
        Wording(
            f"ビット(だけ)?(論理)?右[にへ]?{_SHIFTED}",
            Op.SHIFT_RIGHT,
            "6 を 1 ビット右シフトした値 ＝ 3",
            Reach.UNCLEAR,
        ),
    ),
    "DIVIDED": (
        Wording(f"{_DIVIDED}商", Op.QUOTIENT, "7 を 2 で割った商 ＝ 3", Reach.UNCLEAR),
        Wording(f"{_DIVIDED}(余り|あまり|剰余)", Op.REMAINDER, "7 を 2 で割った余り ＝ 1", Reach.UNCLEAR),
        Wording(_DIVIDED + _RESULT, Op.DIVIDE, "7 を 2 で割った値 ＝ 3.5", Reach.UNCLEAR),
    ),
    # a と b …
    "COMBINED": tuple(
        Wording(f"と?{pattern}", meaning, example, Reach.UNCLEAR, priority=1)
        for pattern, meaning, example in (
            (f"(の(和|合計値?)|を(足し|加え|合計し|合わせ|加算し)た{_RESULT})", Op.ADD, "2 と 3 の合計 ＝ 5"),
            (f"(の積|を(掛け|かけ)た{_RESULT})", Op.MULTIPLY, "2 と 3 の積 ＝ 6"),
            ("の差の絶対値", Form.DISTANCE, "2 と 3 の差の絶対値 ＝ 1"),
            ("の(ビット(ごと|単位)の)?論理積", Op.BIT_AND, "6 と 3 の論理積 ＝ 2"),
            ("の(ビット(ごと|単位)の)?論理和", Op.BIT_OR, "6 と 3 の論理和 ＝ 7"),
            ("の(ビット(ごと|単位)の)?排他的論理和", Op.BIT_XOR, "6 と 3 の排他的論理和 ＝ 5"),
            (
                f"{_OF_THE_TWO}((大き|多|高|重)い((方|ほう)(の数)?|値)|最大(値|の値|のもの))",
                Op.MAX,
                "2 と 3 の大きい方 ＝ 3",
            ),
            (
                f"{_OF_THE_TWO}((小さ|少な|低|安|軽)い((方|ほう)(の数)?|値)|最小(値|の値|のもの))",
                Op.MIN,
                "2 と 3 の最小値 ＝ 2",
            ),
            (_JOINED, Op.CONCATENATE, "{1} と {2} を連結した配列 ＝ {1, 2}"),
        )
    ),
    # a に b …
    "ADDED": (
        Wording(f"を?(加え|足し|加算し)た{_RESULT}", Op.ADD, "2 に 3 を加えた値 ＝ 5", Reach.UNCLEAR),
        Wording(f"を?(掛け|かけ|乗じ)た{_RESULT}", Op.MULTIPLY, "2 に 3 を掛けた値 ＝ 6", Reach.UNCLEAR),
    ),
    # a の後ろに b …
    "APPENDED": (Wording(_JOINED, Op.CONCATENATE, "{1} の後ろに {2} を連結した配列 ＝ {1, 2}", Reach.UNCLEAR),),
    # a から b …
    "TAKEN": (Wording(f"を?(引い|減じ|減算し)た{_RESULT}", Op.SUBTRACT, "5 から 3 を引いた値 ＝ 2", Reach.UNCLEAR),),
}

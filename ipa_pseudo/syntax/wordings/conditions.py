"""The wordings of conditions."""

from collections.abc import Mapping, Sequence

from ...runtime.operations import Op
from .row import Form, Wording

_ADJECTIVE = "(?P<negated>くは?な)?(い|く|ければ|かった)"
_RU_VERB = "(てい)?(る|た|れば|ます|てしま(う|った)|て?(?=,?かつ)|(?P<negated>な(い|く|ければ|かった)))"
_SURU_VERB = "(する|すれば|し(てい)?(る|た|(?P<negated>な(い|く|ければ|かった))))"
_RU_STEM = "(る|ります|り|れば|った|ってい[るた]|(?P<negated>(ら|ってい)な(い|く|ければ|かった)))"
_UNIT = "(文字|個)"
_PLACED = "(に(ある|あった|来る|来た|くる|(?P<negated>ない|なかった)))?"


def _likeness(start: str, example: str) -> list[Wording[Op]]:
    """`example` says something of the two strings "ab" and "cd"."""
    return [
        Wording(f"{start}等し{_ADJECTIVE}", Op.EQUAL, example.format("等しくない")),
        Wording(
            f"{start}((同じ|同一の)(インスタンス|オブジェクト)|同[一値]|等価|イコール|同じ(値|文字列?|内容)?)",
            Op.EQUAL,
            example.format("同じ値でない"),
        ),
        Wording(f"{start}一致{_SURU_VERB}?", Op.EQUAL, example.format("一致しない")),
        Wording(
            f"{start}(異な{_RU_STEM}|違(う|います|い|えば|った|ってい[るた])|不一致)",
            Op.NOT_EQUAL,
            example.format("違う"),
        ),
        Wording(f"{start}同じ(長さ|文字数|要素数)", Op.EQUAL, example.format("同じ長さ"), by_length=True),
    ]


def _comparatives(start: str, example: str) -> list[Wording[Op]]:
    """`example` compares a subject with an object."""

    def row(pattern: str, op: Op, subject: str, words: str, *, by_length: bool = False) -> Wording[Op]:
        return Wording(
            start + pattern, op, example.format(subject=subject, object="2", words=words), by_length=by_length
        )

    return [
        row(f"((大き|おおき|多|高|重|遅|深|遠|広|太|厚|暑|熱|暖か|温か){_ADJECTIVE}|大)", Op.GREATER, "3", "高い"),
        row(f"((小さ|ちいさ|少な|低|安|軽|早|浅|近|狭|細|薄|寒|冷た|涼し){_ADJECTIVE}|小)", Op.LESS, "3", "小さくない"),
        row("(高[額価温値]|高得点|未来)", Op.GREATER, "3", "高額だった"),
        row("(低[額温]|安[価値]|少額|過去)", Op.LESS, "1", "安価"),
        row(f"(後ろ?|あと){_PLACED}", Op.GREATER, "3", "後にある"),
        row(f"手?前{_PLACED}", Op.LESS, "1", "前"),
        row(f"長{_ADJECTIVE}", Op.GREATER, '"abc"', "長い", by_length=True),
        row(f"短{_ADJECTIVE}", Op.LESS, "{9}", "短い", by_length=True),
        row("(大きい|多い|高い)か,?(又は|または)?(等しい|同じ)", Op.AT_LEAST, "2", "大きいか等しい"),
        row("(小さい|少ない|低い|安い)か,?(又は|または)?(等しい|同じ)", Op.AT_MOST, "2", "小さいか同じ"),
    ]


FAMILIES: Mapping[str, Sequence[Wording[object]]] = {
    "CONNECTIVE": (
        Wording(",? ?(and|かつ|且つ|&&) ?,?", "and", "not (true かつ false)"),
        Wording(r",? ?(or|又は|または|もしくは|若しくは|あるいは|\|\|) ?,?", "or", "false 又は true"),
    ),
    "SIGN": (
        Wording("==?", Op.EQUAL, "2 ＝ 2"),
        Wording("≠|!=|<>", Op.NOT_EQUAL, "2 ≠ 3"),
        Wording("≦|<=", Op.AT_MOST, "2 ≦ 2 and 1 ≦ 2"),
        Wording("≧|>=", Op.AT_LEAST, "2 ≧ 2 and 3 ≧ 2"),
        Wording("<", Op.LESS, "1 ＜ 2"),
        Wording(">", Op.GREATER, "3 ＞ 2"),
    ),
    # a が b …
    "RELATION": (
        *_likeness("([とに]|とは|(?=等し))", '"ab" が "cd" と{}'),
        *_comparatives(f"{_UNIT}?(よりも?|[とに](比べ|くらべ)て),?", "{subject} が {object} より{words}"),
        Wording("以上,(?=[^,が()\n]{1,80}(以下|未満))|以[上降後]", Op.AT_LEAST, "2 が 2 以上 かつ 1 以上"),
        Wording(f"よりも?辞書順で((前|先){_PLACED}|小さい)", Op.LESS, '"ab" が "b" より辞書順で前である'),
        Wording(f"よりも?辞書順で((後ろ?|あと){_PLACED}|大きい)", Op.GREATER, '"b" が "ab" より辞書順で後にある'),
        Wording(f"に到?達{_SURU_VERB}", Op.AT_LEAST, "3 が 2 に達している"),
        Wording("以[下内前]", Op.AT_MOST, "2 が 2 以下 かつ 3 以下"),
        Wording("未満|に満たな(い|かった)", Op.LESS, "1 が 2 未満"),
        Wording("以外", Op.NOT_EQUAL, "1 が 2 以外"),
        Wording(f"{_UNIT}以上", Op.AT_LEAST, '"abc" が 2 文字以上', by_length=True),
        Wording(f"{_UNIT}以[下内]", Op.AT_MOST, '"abc" が 4 文字以下', by_length=True),
        Wording(f"{_UNIT}未満", Op.LESS, '"abc" が 4 文字未満', by_length=True),
        Wording(f"を([超越こ]え|過ぎ){_RU_VERB}", Op.GREATER, "3 が 2 を超えた"),
        Wording(f"を(超過|オーバー){_SURU_VERB}?|超(?![えす過])", Op.GREATER, "3 が 2 を超過している"),
        Wording(f"を上回{_RU_STEM}", Op.GREATER, "2 が 2 を上回らない"),
        Wording(f"を下回{_RU_STEM}", Op.LESS, "1 が 2 を下回る"),
        Wording("[とに](等しい|同じ)か,?(又は|または)?(それより)?大きい", Op.AT_LEAST, "3 が 2 と等しいか大きい"),
        Wording("[とに](等しい|同じ)か,?(又は|または)?(それより)?小さい", Op.AT_MOST, "1 が 2 と等しいか小さい"),
        Wording(f"(の(要素|中))?に含まれ{_RU_VERB}", Op.IS_IN, "1 が {1, 2} に含まれる"),
        Wording(f"(の(要素|中))?に存在{_SURU_VERB}", Op.IS_IN, "3 が {1, 2} に存在しない"),
        Wording("のいずれの要素とも等しく(?P<negated>ない)", Op.IS_IN, "3 が {1, 2} のいずれの要素とも等しくない"),
        Wording("の約数|を割り切る", Form.DIVIDES, "3 が 6 の約数である"),
        Wording("を含(む|んでいる|(?P<negated>まない|んでいない))", Form.CONTAINS, '"abc" が "b" を含む'),
    ),
    # a と b が…
    "LIKENESS": _likeness("と?[がは]", '"ab" と "cd" が{}'),
    # a と b と c …
    "ALL_ALIKE": (Wording("[がは],?(全て|すべて)(等しい|同じ値?)", Form.ALIKE, "2 と 2 と 2 が全て等しい"),),
    # a が b より k …
    "MARGIN": (
        Wording(f"以上(大き|多|高){_ADJECTIVE}", Form.ABOVE_BY, "5 が 2 より 3 以上大きい"),
        Wording(f"以上(小さ|少な|低|安){_ADJECTIVE}", Form.BELOW_BY, "2 が 5 より 3 以上小さい"),
    ),
    # b より a が…
    "COMPARATIVE": _comparatives("(の(方|ほう))?が,?", "{object} より {subject} が{words}"),
    "COPULA": (
        Wording(
            "値?(であ(る|り|れば|った)|です|でした|だ(った|(?![ぁ-ん]))|(?P<negated>(では?|じゃ)な(い|く|ければ|かった)))"
            "|で(?=,?(かつ|且つ|and))|(?<=[いうる])値",
            None,
            "1 が 2 でない",
        ),
        Wording(f"([にと]|(?<=く))な{_RU_STEM}", None, "2 が 2 になった かつ 3 が 2 より大きくなる"),
    ),
    "DIVISIBLE": (
        Wording(f"(の両方)?で割(り?切)?れ{_RU_VERB}", Op.IS_DIVISIBLE, "7 が 2 で割り切れない"),
        Wording("の(両方|どちら|いずれ)でも割り?切れる|の公?倍数", Op.IS_DIVISIBLE, "6 が 2 と 3 の倍数"),
    ),
    "PROPERTY": (
        Wording("定義(済み|されてい(る|(?P<negated>ない)))", Op.IS_DEFINED, "未定義の値 が 定義されていない"),
        Wording("偶数", Op.IS_EVEN, "2 が 偶数"),
        Wording("奇数", Op.IS_ODD, "3 が 奇数"),
        Wording("空", Op.IS_EMPTY, "{} が 空"),
        Wording("正(の(値|整?数))?", Op.GREATER, "1 が 正", implied=0),
        Wording("負(の(値|整?数))?", Op.LESS, "−1 が 負の値", implied=0),
    ),
    # a が b と c …
    "ONE_OF": (
        Wording("の(どちら|いずれ|どれ)か([とに]等しい)?", Form.ONE_OF, "2 が 1 と 2 のいずれか"),
        Wording(
            "の(どちら|いずれ|どれ)(とも等しく|でも)(?P<negated>ない)", Form.ONE_OF, "3 が 1 と 2 のいずれでもない"
        ),
        Wording(
            "の(どちら|いずれ|どれ)(か(で割り?切れる|の倍数)|(でも割り?切れ|の倍数でも)(?P<negated>ない))",
            Form.MULTIPLE_OF_ONE,
            "9 が 2 と 3 のどちらかで割り切れる",
        ),
    ),
    # a が b でも c …
    "NONE_OF": (
        Wording("でも(?P<negated>ない)", Form.ONE_OF, "3 が 1 でも 2 でもない"),
        Wording("でも割り?切れ(?P<negated>ない)", Form.MULTIPLE_OF_ONE, "7 が 2 でも 3 でも割り切れない"),
        Wording("でも割り?切れる", Op.IS_DIVISIBLE, "6 が 2 でも 3 でも割り切れる"),
    ),
    "NO_MULTIPLE": (
        Wording("の倍数でも(?P<negated>ない)", Form.MULTIPLE_OF_ONE, "7 が 2 の倍数でも 3 の倍数でもない"),
    ),
    "RANGE": (
        Wording("(まで)?の範囲内?(に(ある|(?P<negated>ない)))?", Form.WITHIN, "2 が 1 から 3 の範囲内"),
        Wording("(まで)?の範囲外(に(ある|(?P<negated>ない)))?", Form.OUTSIDE, "4 が 1 ～ 3 の範囲外"),
    ),
    # a に x …
    "STORED": (
        Wording(f"が(格納さ|含ま)れ{_RU_VERB}", Form.CONTAINS, "{1} に 2 が格納されていない"),
        Wording(f"が存在{_SURU_VERB}", Form.CONTAINS, "{1} に 1 が存在する"),
        Wording("が(ある|あれば|(?P<negated>ない|なければ))", Form.CONTAINS, "{1} に 2 がない"),
    ),
    # a と b …
    "QUANTIFIER": (
        Wording(
            "(の(両方|全て|すべて)が|の両方ともが?|が(ともに|共に|両方とも|全て|すべて)?),?",
            Form.EVERY,
            "not (1 と 2 がともに 1)",
        ),
        Wording("[のが](どちら|いずれ)もが?,?", Form.EACH, "1 と 2 のどちらも 0 でない"),
        Wording(
            "の(うち,?)?(少なくとも)?((どちら|いずれ|どれ)か(一方|[一1]つ)?|(?<=とも)(一方|片方|[一1]つ))[がは],?",
            Form.ANY,
            "1 と 2 のうち少なくとも一方が 1",
        ),
    ),
}

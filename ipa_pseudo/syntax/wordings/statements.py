"""The wordings of statements and of the lines that open and close blocks."""

from collections.abc import Mapping, Sequence

from ...runtime.operations import Op
from ..nodes import Adding, End, Filling, Leaving
from .row import ASCENDING, DESCENDING, SURU, Wording

_MANNER = (
    "(((この|その|(先頭|最初)から|(要素番号|添字)の(小さい|昇)?)?順番?に|先頭から|全て|すべて|画面に|[1一]つずつ),?)*"
)
_BACKWARD = "(?P<detail>(末尾|最後|後ろ)から順番?に,?|逆順[にで],?)?"
_SORT = f"(整列|ソート){SURU}?|並べ[替か]える"
_PRINT = f"(出力|表示|印字){SURU}?"
_PUSH = f"((プッシュ|push){SURU}?|積む)"
_ENQUEUE = f"(エンキュー|enqueue){SURU}?"
_ITEM = "((の|から)(要素|値|1?文字))?"
_TAKEN = "((要素|値|データ)を)?([1一]つ)?"
_ONCE = "c ← 0; for (i を 1 から 3 まで); while (c ＜ 9); c ← c ＋ 1; {}; endwhile; endfor; c ＝ {}"
_LOOP = "(繰り?返し|ループ)"
_LEFT = "の?(処理)?(を(終了|中断)(する)?|(を|から)(抜け(る|出す)|脱出(する)?))"


def _separated(name: str, separator: str, example: str) -> Wording[str]:
    pattern = f"を,?{_BACKWARD}{_MANNER}{name}(区切りで|で区切って),?{_MANNER}{_PRINT}"
    return Wording(pattern, separator, f"{{1, 2}} を{example}区切りで出力する", gives=f"1{separator}2")


def _leaving(loop: str, meaning: Leaving, words: str, passes: int) -> Wording[Leaving]:
    start = r"(\(?(?P<detail>\w{1,3})\)?の行から始まる|この)?"
    return Wording(start + loop + _LEFT, meaning, _ONCE.format(words, passes))


FAMILIES: Mapping[str, Sequence[Wording[object]]] = {
    "END": (
        Wording("end ?if", "endif", "if (true); x ← true; end if; x"),
        Wording("end ?while", "endwhile", "while (false); 何もしない; endwhile; true"),
        Wording("end ?for", "endfor", "for (i を 1 から 2 まで); x ← i; endfor; x ＝ 2"),
        Wording("end ?(function|procedure|関数|手続き?)", "endfunction", "function f(); return true; end関数; f()"),
        Wording("end ?(class|クラス)", "endclass", "クラス C; 論理型: v ← true; endクラス; C().v"),
        Wording("■(?= ?(\n|$))", "■", "○f()\nprint(true)\n■\nf()"),
    ),
    "TO": (
        Wording("to", Op.ADD, "for i ← 1 to 2; x ← i; endfor; x ＝ 2"),
        Wording("down ?to", Op.SUBTRACT, "for i ← 2 downto 1; x ← i; endfor; x ＝ 1"),
    ),
    # x を k …, and the end of a `for`
    "DIRECTION": (
        Wording(
            "(一つずつ)?(増す|増や(す|します|して|しながら)|加える|足す|大きくする|(プラス|インクリメント)する|増加(する|させる|させて|させながら)?|加算(する|します)?)",
            Op.ADD,
            "x ← 6; x を 2 増やす; x ＝ 8",
        ),
        Wording(
            "(一つずつ)?(減ら(す|します|して|しながら)|減じる|引く|小さくする|(マイナス|デクリメント)する|減少(する|させる|させて|させながら)?|減算(する|します)?)",
            Op.SUBTRACT,
            "x ← 6; x を 2 減らす; x ＝ 4",
        ),
    ),
    # x を k …
    "SCALING": (
        Wording(f"倍に?{SURU}?", Op.MULTIPLY, "x ← 6; x を 2 倍にする; x ＝ 12"),
        Wording("で割る", Op.DIVIDE, "x ← 6; x を 2 で割る; x ＝ 3"),
    ),
    # x に k …
    "GIVING": (
        Wording(f"を?(加え(る|ます)|足(す|します)|加算{SURU}?)", Op.ADD, "x ← 6; x に 2 を足す; x ＝ 8"),
        Wording("を?((掛|か)ける|乗じる)", Op.MULTIPLY, "x ← 6; x に 2 を掛ける; x ＝ 12"),
    ),
    # x から k …
    "TAKING": (Wording(f"を?(引(く|きます)|減じる|減らす|減算{SURU}?)", Op.SUBTRACT, "x ← 6; x から 2 引く; x ＝ 4"),),
    "BY_ONE": (
        Wording(f"をインクリメント{SURU}?", Op.ADD, "x ← 6; x をインクリメントする; x ＝ 7"),
        Wording(f"をデクリメント{SURU}?", Op.SUBTRACT, "x ← 6; x をデクリメントする; x ＝ 5"),
    ),
    # x を e …
    "BECOMING": (
        Wording(
            f"([にで]更新|に設定|に変更|で上書き){SURU}?|[にで]置き?換える|[にと]{SURU}|に戻す",
            None,
            "a ← {1}; a を 0 にする; a ＝ 0",
        ),
        Wording(f"[にで](初期化|クリア|リセット){SURU}?", Filling.INITIAL, "a ← {1}; a を 0 で初期化する; a ＝ {0}"),
        Wording("で埋める", Filling.EVERY_ELEMENT, "a ← {1, 2}; a を 0 で埋める; a ＝ {0, 0}"),
    ),
    # a に e …
    "ADDING": (
        Wording(f"を?追加{SURU}?|を{_ENQUEUE}", Adding.ELEMENT, "a ← {1}; a に {2} を追加する; a ＝ {1, {2}}"),
        Wording(f"を{_PUSH}", Adding.PUSHED, "a ← {1}; a に 2 をプッシュする; a ＝ {1, 2}"),
        Wording(f"を((連結|結合){SURU}?|つなげる|つなぐ)", Adding.JOINED, "a ← {1}; a に {2} を連結する; a ＝ {1, 2}"),
        Wording(
            f"(?<=要素)を,?(先頭から)?順番?に,?追加{SURU}?",
            Adding.JOINED,
            "a ← {1}; a の末尾に {2, 3} の全ての要素を順に追加する; a ＝ {1, 2, 3}",
        ),
    ),
    # e を a …
    "ADDING_TO": (
        Wording(
            f"(の(末尾|最後))?[にへ](追加{SURU}?|{_ENQUEUE})|の(末尾|最後)に(加える|入れる)",
            Adding.ELEMENT,
            "a ← {1}; 2 を a に追加する; a ＝ {1, 2}",
        ),
        Wording(f"[にへ]{_PUSH}", Adding.PUSHED, "a ← {1}; 2 を a に積む; a ＝ {1, 2}"),
        Wording(f"(の(末尾|最後))?に(連結|結合){SURU}?", Adding.JOINED, "a ← {1}; {2} を a に連結する; a ＝ {1, 2}"),
    ),
    "AT_END": (
        Wording("の(末尾|最後|後ろ)に,?", End.LAST, "a ← {1}; a の末尾に 2 を追加する; a ＝ {1, 2}"),
        Wording("の先頭に,?", End.FIRST, "a ← {1}; a の先頭に 2 を挿入する; a ＝ {2, 1}"),
    ),
    "REMOVAL": tuple(
        Wording(f"(の|から){place}{_ITEM}を([1一]つ)?(削除{SURU}?|取り除く)", end, f"a ← {{1, 2}}; {example}")
        for place, end, example in (
            ("(末尾|最後)", End.LAST, "a の末尾の要素を削除する; a ＝ {1}"),
            ("(先頭|最初)", End.FIRST, "a の先頭の要素を削除する; a ＝ {2}"),
            ("(全て|すべて)", None, "a の全ての要素を削除する; a ＝ {}"),
        )
    ),
    # a の k …, a から k …
    "REMOVAL_AT": (
        Wording(
            f"番目の(要素|値)を(削除{SURU}?|取り除く)",
            Op.REMOVE_AT,
            "a ← {4, 5, 6}; a から 2 番目の要素を削除する; a ＝ {4, 6}",
            is_ordinal=True,
        ),
    ),
    "SORTING": (
        Wording(f"{ASCENDING}({_SORT})", Op.SORT, "a ← {2, 3, 1}; a を昇順に整列する; a ＝ {1, 2, 3}", implied=1),
        Wording(
            f"{DESCENDING}({_SORT})", Op.SORT, "a ← {2, 3, 1}; a を大きい順に並べ替える; a ＝ {3, 2, 1}", implied=-1
        ),
    ),
    "CONTAINER": (
        Wording(
            r"(?P<detail>スタック|キュー)(?=[^\Wぁ-ん]+を(空に|初期化))",
            Filling.EMPTY,
            "スタック s を空にする; s に 1 を積む; s の要素数 ＝ 1",
            priority=1,
        ),
    ),
    # s …, and then perhaps `して x に代入する`
    "TAKING_OUT": (
        Wording(f"(から{_TAKEN}|を)(ポップ|pop)({SURU}|して?,?)?", Op.POP, "s ← {1, 2}; s からポップする; s ＝ {1}"),
        Wording(
            f"(から{_TAKEN}|を)(デキュー|dequeue)({SURU}|して?,?)?|の先頭({_ITEM}を|から)取り?出(す|して?,?)",
            Op.DEQUEUE,
            "q ← {1, 2}; q の先頭の要素を取り出して x に代入する; x ＝ 1",
        ),
        Wording(f"から{_TAKEN}取り?出(す|して?,?)", Op.TAKE, "s ← Stack(); s.push(1); s から取り出す; s が 空"),
    ),
    "PRINT": (
        Wording(f"(を,?{_BACKWARD}{_MANNER}|と){_PRINT}", None, "1 と 2 を出力する", gives="1 2"),
        _separated("(コンマ|カンマ)", ",", "コンマ"),
        _separated("(半角)?(空白|スペース)", " ", "空白"),
        _separated("改行", "\n", "改行"),
    ),
    "BREAK": (
        Wording("break", Leaving.INNERMOST, _ONCE.format("break", 3)),
        _leaving(f"(内側の)?{_LOOP}", Leaving.INNERMOST, "繰返し処理を終了する", 3),
        _leaving(f"for(文の?{_LOOP}?|の?{_LOOP})?", Leaving.FOR, "for文を抜ける", 1),
        _leaving(f"while(文の?{_LOOP}?|の?{_LOOP})?", Leaving.WHILE, "while文を抜ける", 3),
        _leaving(f"do(-? ?while)?(文の?{_LOOP}?|の?{_LOOP})", Leaving.DO, "do; do文を抜ける; while (true)", 9),
        _leaving(f"外側の({_LOOP}|(for|while)(文|ループ))", Leaving.OUTER, "外側のループを抜ける", 1),
    ),
    # i …
    "NAMED_BREAK": (Wording(f"の{_LOOP}{_LEFT}", Leaving.NAMED, _ONCE.format("i のループを抜ける", 1)),),
    "ENDING": (
        Wording(f"プログラムを終了{SURU}?", Op.EXIT, "print(true); プログラムを終了する; false"),
        Wording(
            f"(エラー(で|として)?|異常)終了{SURU}?|エラーと{SURU}", Op.FAIL, "エラー終了", gives="value.error-exit"
        ),
    ),
}

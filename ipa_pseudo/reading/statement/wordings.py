"""What a sentence may say, as patterns over its skeleton. At each place, the first row that fits is taken.

The examples are about the listing in tests/reading/test_statement_wordings.py, which reads every one.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from .values import UNIT


class Says(Enum):
    CALL = auto()
    LAST_CALL = auto()
    FUNCTION = auto()
    BINDING = auto()
    ARGUMENTS = auto()
    MOMENT = auto()
    PASS = auto()
    COUNTER_PASS = auto()
    """The pass in which a loop's counter has a value."""
    LOOP_END = auto()
    END = auto()
    FIGURE = auto()
    """A variable's value is in a figure."""
    NOTHING = auto()
    WHICH_INPUT = auto()
    VALUE = auto()
    PART = auto()
    """Of the value."""
    RESULT = auto()
    """The value or the output, whichever the program has."""
    OUTPUT = auto()
    ONE_OUTPUT = auto()
    VARIABLES = auto()
    EXECUTED = auto()
    TRUE = auto()
    PASSES = auto()
    CALLS = auto()
    COMPARED = auto()
    PRINTS = auto()
    PRINTED_VALUES = auto()
    """How many there are."""
    ASSIGNED = auto()
    """The values that a variable is given, in order."""


class Wording(NamedTuple):
    says: Says
    pattern: str
    example: str

    def could_fit(self, letters: str) -> bool:
        """Spares compiling most rows for most statements, which would take longer than judging the question."""
        return all(re.search(cue, letters) for cue in _CUES.get(self.says, ()))


_CUES = {
    Says.BINDING: ("N", "V"),
    Says.ARGUMENTS: ("V", "引数|入力|与え|渡|指定"),
    Says.MOMENT: ("L",),
    Says.PASS: ("V[回周]", "繰|ループ"),
    Says.LOOP_END: ("L|繰|ループ", "終|抜け"),
    Says.FIGURE: ("N", "図|表|次|以下"),
    Says.PART: ("[戻返]り値の",),
    Says.WHICH_INPUT: ("V.*[はが],?V",),
    Says.VALUE: ("V", "[返戻得]"),
    Says.RESULT: ("結果.*V|[Cとらき](?:の値)?[はが=→,],?V|その値はV",),
    Says.OUTPUT: ("V", "出力|表示|印字"),
    Says.ONE_OUTPUT: ("V", "[初て後目]に(?:出力|表示|印字)"),
    Says.VARIABLES: ("N|変数|配列", "V"),
    Says.EXECUTED: ("L", "V"),
    Says.TRUE: ("L", "回|度", "[とに]な|成|満"),
    Says.PASSES: ("V", "回|度", "繰|ループ|Lの?[中内本]"),
    Says.CALLS: ("F", "V[回度]|回数"),
    Says.COMPARED: ("N", "比較", "回|度"),
    Says.PRINTS: ("回数|V[回度]", "出力|表示|印字"),
    Says.PRINTED_VALUES: ("個|Vつ|の数", "出力|表示|印字"),
    Says.ASSIGNED: ("Nに(?:代入|格納|設定)され",),
    Says.COUNTER_PASS: ("N.*V", "繰|ループ"),
}


_AND = "(?:,?(?:と|及び|および),?|[, →])"
_VS = f"(?P<values>V(?:{_AND}V)*)"
_NS = f"(?P<names>N(?:(?:の値)?{_AND}N)*)"
_IS = "(?:[はが=:]|として),?(?:それぞれ|順に|先頭から順に|最終的に|全部で|合計で?)?,?"
_SO = f"{UNIT}??(?=であ[るりっ]|です|だ|か$|でしょう|[とに]な[るりっ]|の順|で,|[,)]|$)"
_IF = (
    f"{UNIT}??(?=の(?:とき|時|場合|状態)|と[しすN]|で(?![はな])|なら|に(?:し|設定|初期化|対し)|及び|かつ|[,)]|$"
    "|を(?:与え|渡|指定|代入|設定|格納|入力|入れ|セット|[,FN]|引数)|が(?:格納|入っ|与え|渡さ|代入|設定|入力))"
)
_IN_ORDER = "を,?(?:[^,VN]{0,6}順に)?(?:左から)?,?(?:並べたもの|並べると|示したもの)|の(?:変化|推移|並び)"
_HOLDS = (
    "(?:の(?:最終的な)?(?:値|内容|中身|状態|最終値|各?要素(?:の値|の並び)?)"
    "|に(?:(?:格納され|入っ)ている|格納される|入る)(?:値(?:の並び)?|内容|もの))?"
)
_PAIR = "(?:の組み?(?:合わ?せ)?)?"
_PRINT = "(?:出力|表示|印字)"
_THING = "(?:値|もの|の|内容|結果|文字列?|数値?|数字|整数|配列|順[番序]?|数の並び|値の並び)"
_NUMBERS = "(?:値|数値?|整数)"
_COMPARAND = "(?:N(?:の値|の要素)?|配列の要素)"
_TIMES = "(?:全部で|合計で?|計|延べ|ちょうど)?,?(?P<values>V)[回度]"
_COUNT_IS = f"回数{_IS}(?P<values>V){_SO}"
_NTH = "(?P<time>最初|初めて|はじめて|最後|V[回度番]目)"
_RUN = "(?:実行|通過|処理|評価)"
_WHEN = (
    f"(?P<when>{_RUN}(?:し|され)(?:終え|終わっ)?た(?:直後|後|あと|とき|時点?|際)"
    f"|{_RUN}(?:する|される)(?:直前|前|とき|時点?|際|たび|ごと)"
    "|(?:到達し|達し|来|通っ)た(?:とき|時点?)|の?実行(?:直?[前後]|時))"
)
_CONDITION = "L(?:の(?:条件式?|(?:条件)?判定|比較))?[はが],?"
_OF_LINE = "(?:の(?:条件式?|(?:条件)?判定|比較|(?:交換|入替え|代入)(?:処理)?))?"
_HELD = "(?:(?P<truth>V)[とに]な[るりっ]|成り立[つち]|成立(?:する|し)|満たされ[るま])"
_LOOP = "(?:L(?:から始まる|の)?)?(?P<outer>外側の)?(?:繰り?返し(?:処理)?|ループ)"
_RAN = (
    "(?:呼び出し|実行し|実行され|呼び出され|(?:終了|完了|入力|指定|設定|代入)し"
    "|(?:操作|処理)を行っ|終え|終わっ|与え|渡し|[とに]し)た"
)
_OVER = "(?:終わっ|終え|終了し|実行し)た(?:直?後|あと|とき|時点?)"
_BODY = "(?:の?(?:中|内|内部|本体)(?:の処理)?)"

WORDINGS = (
    # ---- When
    Wording(
        Says.MOMENT, f"L[をがにの]?,?{_NTH}[にの]?{_WHEN}", "f(3) で、α の行を 2 回目に実行した直後の s は 3 である"
    ),
    Wording(Says.MOMENT, f"{_NTH}[にの]?,?L[をがに]?{_WHEN}", "f(3) で、最初に α の行を実行する直前の s は 0 である"),
    Wording(Says.MOMENT, f"L[をが](?P<time>V[回度]){_WHEN}", "f(3) で、α の行を 2 回実行した後の s は 3 である"),
    Wording(
        Says.MOMENT,
        f"(?:{_NTH}の)?L(?:[をがに]?{_WHEN}|の時点|の位置|における|において|で(?=の|,?N|{_PRINT}))",
        "f(2) で、α の行を実行した直後の s は 1、3 である",
    ),
    Wording(
        Says.PASS,
        f"(?:Lの)?(?P<time>V[回周]目)の{_LOOP}[がをの]?{_OVER}",
        "f(3) で、2 回目の繰返しが終わったときの s は 3 である",
    ),
    Wording(
        Says.PASS,
        f"{_LOOP}[がをの](?P<time>V[回周]目?)[がを]?{_OVER}",
        "f(3) で、ループを 2 回終えたときの s は 3 である",
    ),
    Wording(
        Says.COUNTER_PASS,
        f"(?P<names>N)(?:の値)?[が=](?P<values>V)(?:のとき|の回|の場合)?の(?:繰り?返し(?:処理)?|ループ)[がをの]?{_OVER}",
        "f(3) で、i が 2 のときの繰返しを終えた時点の s は 3 である",
    ),
    Wording(
        Says.LOOP_END,
        f"(?:{_LOOP}|L)(?:の?終了(?:直?後|時点?)|[がを](?:全て|すべて)?(?:終了し|終わっ|終え|抜け)た(?:直?後|あと|とき|時点?))",
        "f(3) で、繰返しが終了した後の s は 6 である",
    ),
    # ---- How often
    Wording(Says.TRUE, f"{_CONDITION}{_HELD}(?:{_COUNT_IS})", "f(3) で、β の条件が真になる回数は 2 回である"),
    Wording(Says.TRUE, f"{_CONDITION}{_HELD}のは{_TIMES}", "f(3) で、β の条件式が成り立つのは 2 回である"),
    Wording(Says.TRUE, f"{_CONDITION}{_TIMES}{_HELD}", "f(3) で、β の条件は 2 回真になる"),
    Wording(
        Says.PASSES,
        f"(?:{_LOOP}{_BODY}?|L{_BODY})[はがを],?{_TIMES}(?:実行|繰り返|回|行わ)",
        "f(3) で、繰返し処理は 3 回実行される",
    ),
    Wording(Says.PASSES, f"L[はが],?{_TIMES}繰り返", "f(3) で、for 文は 3 回繰り返される"),
    Wording(
        Says.PASSES,
        f"(?:(?:{_LOOP}{_BODY}?|L{_BODY})(?:の実行|の|[がを](?:実行|繰り返)(?:される|する|す))?|L(?:の繰り?返し|が繰り返される)){_COUNT_IS}",
        "f(3) の繰返しの回数は 3 回である",
    ),
    Wording(
        Says.EXECUTED,
        f"L{_OF_LINE}[はがを],?{_TIMES}(?:{_RUN}|通|行わ|判定)",
        "f(3) で、α の行は 3 回実行される",
    ),
    Wording(
        Says.EXECUTED,
        f"L{_OF_LINE}(?:の?{_RUN}|[がを](?:{_RUN}(?:され|す|し)[るた]|通る|行われる))(?:{_COUNT_IS}|のは(?P<again>V)回)",
        "f(3) で、5 行目の実行回数は 3 回である",
    ),
    Wording(
        Says.EXECUTED, "Lは,?(?P<values>V)(?:$|回(?=,Lは,?V回実行))", "f(3) で、α の行は 3 回、β の行は 3 回実行される"
    ),
    Wording(
        Says.COMPARED,
        f"{_COMPARAND}と{_COMPARAND}と?の比較(?:[はが],?{_TIMES}(?:行わ|実行)|(?:の|が行われる)?回数{_IS}(?P<again>V){_SO})",
        "twice(2) で、last と t の比較は 2 回行われる",
    ),
    Wording(
        Says.CALLS,
        f"F[はが],?(?:[^,VCN]*(?:,|含めて|除いて))?{_TIMES}(?:呼び出|呼ば|実行)",
        "f(3) で、関数 g は 2 回呼び出される",
    ),
    Wording(
        Says.CALLS,
        f"F(?:の呼び?出し|[がを](?:呼び出(?:される|す)|呼ばれる|実行される))(?:の?総?{_COUNT_IS}|のは(?P<again>V)回)",
        "f(3) で、関数 g が呼び出される回数は 2 回である",
    ),
    Wording(
        Says.PRINTS,
        f"(?:(?P<word>V)[がとを])?{_PRINT}(?:される|する|の|が行われる)?{_COUNT_IS}",
        "p(2) で、出力される回数は 1 回である",
    ),
    Wording(
        Says.PRINTS,
        f"(?:(?P<word>V)[はがと],?|(?<=[とき],)){_TIMES}{_PRINT}され",
        "p(2) を呼び出すと、1 回出力される",
    ),
    Wording(
        Says.PRINTED_VALUES,
        f"{_PRINT}(?:される|する){_NUMBERS}(?:の(?:個数|数){_IS}|{_IS}(?=V[個つ]))(?P<values>V){_SO}",
        "p(2) で、出力される値は 1 個である",
    ),
    Wording(
        Says.PRINTED_VALUES,
        f"{_NUMBERS}[はが],?(?:全部で|合計で?)?(?P<values>V)[個つ]{_PRINT}され",
        "p(2) で、値は 1 個出力される",
    ),
    # ---- What comes out
    Wording(
        Says.ASSIGNED,
        f"(?P<names>N)に(?:代入|格納|設定)される値(?:(?:{_IN_ORDER}){_IS}|は,?順に,?){_VS}{_SO}",
        "twice(2) で、t に代入される値は順に 2、4 である",
    ),
    Wording(
        Says.WHICH_INPUT,
        f"(?<=[るす])(?:ような|とき[の,]|ための?|[のに]は,?)?(?:Fの)?(?:の|もの|呼び?出し方?|(?:引数|入力)(?:の?値)?|{_NS}(?:の値|の内容)?)"
        f"{_PAIR}[はが],?(?P<values>V)(?:のとき|の場合)?(?:である|です)?か?$",
        "関数 f の戻り値が 6 になる n はどれか",
    ),
    Wording(
        Says.PART,
        "[戻返]り値の(?:配列の)?(?P<part>要素数|文字数|(?:先頭|末尾)の要素|要素番号V(?:の要素)?|V番目の要素|V行V列(?:の要素)?)"
        f"(?:の値)?{_IS}{_VS}{_SO}",
        "pair(3) の戻り値の要素番号 2 の値は 4 である",
    ),
    Wording(
        Says.VALUE,
        f"(?:戻り値|返り値|返却値|戻値|(?:返す|返される|返る|返ってくる|返却される|得られる)(?:{_THING}|N))(?:の値|の内容|の配列)?{_PAIR}{_IS}{_VS}{_SO}",
        "f(3) の戻り値は 6 である",
    ),
    Wording(
        Says.VALUE,
        f"(?:戻り値(?:として)?,?)?{_VS}{UNIT}??[がを](?:戻り値として)?(?:返(?:[すしるりっ却]|され)|戻[るり]|得られ)",
        "f(3) は 6 を返す",
    ),
    Wording(
        Says.VALUE,
        f"(?:(?<=なら)|(?<=ならば)|(?<=とき)|(?<=ときは)|(?<=場合は)),?(?P<values>V){UNIT}??(?=を?,[^V]*V.*V[がを]返)",
        "f は、引数が 3 なら 6、引数が 2 なら 3 を返す",
    ),
    Wording(
        Says.ONE_OUTPUT,
        f"{_NTH}に{_PRINT}(?:される|する){_THING}{_IS}{_VS}{_SO}",
        "p(2) で、最後に出力される値は 2 である",
    ),
    Wording(
        Says.OUTPUT,
        f"{_PRINT}(?:結果|内容|値|順序?|(?:され[るた]|する)(?:{_THING}|N(?:{_AND}N)*(?:の値|の内容)?))?"
        f"(?:の順[番序]?|{_IN_ORDER})?{_PAIR}{_IS}(?!V[個回行]){_VS}{_SO}",
        "p(2) の出力は “2” となる",
    ),
    Wording(
        Says.OUTPUT,
        f"{_VS}(?:の順[番序]?[にで]|[がとを](?:この順[にで]|順に)?),?{_PRINT}(?!しな|されな)",
        "p(2) を呼び出すと、2 の順に出力される",
    ),
    Wording(Says.RESULT, f"(?:実行|処理|計算)?結果(?:の値)?{_IS}{_VS}{_SO}", "f(3) の実行結果は 6 である"),
    Wording(
        Says.RESULT,
        f"(?:(?<=C)(?:の値)?(?:を(?:求め|計算し)た(?:とき|場合),?その値)?(?:[はが]|=|→)|(?<=[とら]),|(?<=とき)[,は]),?{_VS}(?:{UNIT}??(?=であ[るり]|です|[とに]な[るり])|(?=,C|$))",
        "f(3) は 6 になる",
    ),
    Wording(
        Says.VARIABLES,
        f"(?:(?P<formula>N(?:[-+*/][NV])+)|\\(?{_NS}\\)?){_HOLDS}(?:{_IN_ORDER})?{_PAIR}{_IS}{_VS}{_SO}",
        "p(2) を呼び出した後の total の値は 2 である",
    ),
    Wording(
        Says.VARIABLES, f"{_NS}には,?{_VS}が(?:格納|入っ|入る|代入)", "p(2) を呼び出すと、total には 2 が格納される"
    ),
    Wording(
        Says.VARIABLES,
        f"(?:各?変数の値|(?<!返す)(?P<array>配列)(?:の内容|の状態|の中身)?){_PAIR}{_IS}(?P<values>V)(?:である|となる)?$",
        "p(2) を呼び出した後の変数の値はどれか",
    ),
    # ---- How it is run
    Wording(Says.NOTHING, "^[^CFLN]*(?:すなわち|つまり),?(?=C)", "3 まで足す場合、すなわち f(3) の戻り値は 6 である"),
    Wording(Says.LAST_CALL, "最後のC", "p(1)、f(3) の順に呼び出すと、最後の f(3) は 6 を返す"),
    Wording(Says.CALL, "(?:Fを,?)?C", "関数 f を f(3) として呼び出すと 6 が返る"),
    Wording(
        Says.BINDING,
        f"{_NS}(?:の(?:内容|値|初期値|初期状態|中身|要素))?(?:には|[はがにを=←]|として)?,?(?:それぞれ|順に|先頭から順に)?,?{_VS}{_IF}",
        "引数 n に 3 を与えて f を呼び出すと 6 が返る",
    ),
    Wording(
        Says.BINDING,
        f"その(?:内容|値|中身|初期値|要素)は,?{_VS}{_IF}",
        "f の引数は n で、その値は 3 とすると、6 が返る",
    ),
    Wording(
        Says.BINDING,
        f"(?P<names>N)には,?(?:V(?:人|名|個|件|日|つ)[分間]?の)?[一-龥ァ-ヺー]{{0,6}},?{_VS}(?=が(?:この順に|順に)?(?:格納され|入っ)て)",
        "n には個数 3 が格納されているとき、f は 6 を返す",
    ),
    Wording(Says.BINDING, f"{_VS}(?:を|が格納された|が入った|である){_NS}(?=[にを])", "3 を n に渡すと、f は 6 を返す"),
    Wording(
        Says.ARGUMENTS,
        f"(?:第(?P<place>V))?(?:引数|入力値?)(?:の値)?(?:として|[にがをは])?,?\\(?{_VS}(?:\\)(?=[をの]))?{_IF}",
        "f は、引数が 3 なら 6 を返す",
    ),
    Wording(Says.ARGUMENTS, f"{_VS}を(?=引数|F?に?(?:与え|渡|入力|指定)|順に入力)", "f に 3 を渡すと 6 が返る"),
    Wording(Says.FUNCTION, "[FG]", "n が 3 のとき、関数 f は 6 を返す"),
    Wording(
        Says.END,
        f"(?:呼び出すと|呼ぶと|すると|{_RAN}(?:直?後|あと|とき|時点?|ところ|(?=結果))|最終的|最後の(?=N)"
        "|(?:(?<![一-龥])|(?<=処理)|(?<=実行)|(?<=関数)|(?<=手続))(?:終了|完了|実行|呼び?出し)(?:直?後|時点?))",
        "p(2) の終了後、total は 2 である",
    ),
    Wording(
        Says.FIGURE,
        "N(?:の内容|の値)?[はがを],?(?:[図表]V?|次|以下)の?[図表]?(?:の?(?:とおり|通り|よう|状態)|に示す)|[図表]V?(?:の|に示す)N",
        "n が次のとおりであるとき、f(3) は 6 を返す",
    ),
    Wording(
        Says.NOTHING,
        "N(?=を(?:引数|与え|渡|用い|使っ)|に対し|について|[をに]F)",
        "n を 3 とし、n を渡して f を呼び出すと 6 が返る",
    ),
    Wording(Says.NOTHING, "(?<=[はと,]),(?:(?!ので)[^CF])+ので,", "f(3) は、1 と 2 と 3 を足すので、6 を返す"),
    Wording(
        Says.NOTHING,
        "^(?:設?問|x)V|^最初に,?(?=Cを)|(?:V(?:つ|個)|(?:要素数|長さ)が?V)の(?=[VN])|再帰的?な?(?=F|関数|手続)|プログラムV(?![はがをに])|(?:(?:戻り)?値を(?:得|返)[るす]|終了する|終わる|戻る)まで|(?:最初|V回目)のC?の?(?:呼び?出し)?(?:自体|自身)?[もをは](?:含|除|数え)",
        "問1 f(3) は 6 を返す",
    ),
)

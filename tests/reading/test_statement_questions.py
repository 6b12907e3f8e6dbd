"""Questions about a run, worded in many ways. In each, the second choice is the right one."""

import pytest

from ipa_pseudo.judge import Judge
from ipa_pseudo.problem import load_problem
from ipa_pseudo.problem.saving import save_problem, spec_data
from ipa_pseudo.reading.summary import how_read

from .listings import (
    BEST,
    BUBBLE,
    COUNTDOWN,
    DIAGONAL,
    DIGITS,
    FIB,
    GCD,
    HALVES,
    LEAP,
    LETTERS,
    REVERSE,
    RUNNING,
    SCRIPT,
    STACK,
    SWAP,
    TYPED,
    reading_of,
)

READ = [
    # A value
    (DIGITS, "関数 digitSum を digitSum(407) として呼び出すと，戻り値は [   ] である。", "7|11|47"),
    (DIGITS, "関数 digitSum を digitSum(407) として呼び出すと，戻り値は      となる。", "7|11|47"),
    (DIGITS, "digitSum(407) の戻り値はどれか。", "７|１１|４７"),
    (DIGITS, "`digitSum(407)` の**戻り値**として正しいものを、次の中から1つ選びなさい。", "7|11|47"),
    (DIGITS, "次の関数 digitSum に引数として 407 を与えたとき，返される値はいくつか。", "7|11|47"),
    (DIGITS, "引数 n に 407 を与えて関数 digitSum を呼び出したときの戻り値を求めよ。", "7|11|47"),
    (DIGITS, "n が 407 のとき、この関数は何を返しますか？", "7|11|47"),
    (DIGITS, "n = 407 のときの実行結果として、最も適切なものはどれか。", "7|11|47"),
    (DIGITS, "digitSum(407) の値は？", "7|11|47"),
    (DIGITS, "digitSum(407) を呼び出す。このとき，戻り値は □ になる。", "7|11|47"),
    (DIGITS, "例えば digitSum(12) は 3 を返す。digitSum(407) は【　】を返す。", "3|11|47"),
    (DIGITS, "各桁の和を返す関数 digitSum がある。「digitSum(407)」を実行した結果はどれか。", "7|11|47"),
    (DIGITS, "次のプログラムで、引数に 407 を渡した場合の戻り値を答えなさい．", "7|11|47"),
    (DIGITS, "digitSum(digitSum(407)) の戻り値はどれか。", "11|2|7"),
    (DIGITS + "digitSum(407)", "このプログラムの実行結果はどれか。", "7|11|47"),
    (GCD, "a に 18，b に 12 を与えて gcd を呼び出すと，戻り値は [ ] になる。", "3|6|12"),
    (GCD, "引数 a，b にそれぞれ 18，12 を指定して実行したとき，戻り値はどれか。", "3|6|12"),
    (GCD, "gcd(1500, 1000) が返す値はどれか。", "1,000 円|500 円|250 円"),
    (REVERSE, "flip(“stop”) の戻り値はどれか。", "“stop”|“pots”|“tops”"),
    (REVERSE, "関数 flip に文字列「0012」を渡すと，何が返されるか。", "12|2100|0012"),
    (LEAP, "isLeap(1900) の戻り値はどれか。", "真|偽"),
    (HALVES, "half(7) の戻り値はどれか。", "3|3.5|4"),
    (HALVES, "half(7) の戻り値はどれか。ここで，÷ は整数の除算で，小数点以下を切り捨てる。", "3.5|3|4"),
    (RUNNING, "running({3, 1,\n4}) の戻り値はどれか。", "{3, 1, 4}|{3, 4, 8}|{8}"),
    (RUNNING, "配列 in が [3, 1, 4] のとき，戻り値の配列はどれか。", "3 1 4|3 4 8|8 5 4"),
    (RUNNING, "running({3, 1, 4}) として呼び出したとき，戻り値の配列の要素番号 2 の値は [  ] となる。", "1|4|8"),
    (RUNNING, "running({3, 1, 4}) は {3, [ a ], [ b ]} を返す。", "a: 1, b: 4|a: 4, b: 8|a: 8, b: 4"),
    (STACK, "push(5)，push(8)，pop()，push(2)，pop() の順に呼び出したとき，top の値はどれか。", "0|1|2"),
    (STACK, "まず push(5) を呼び出す。次に push(8) を呼び出すと，stack の内容はどうなるか。", "{8,0,0,0}|{5,8,0,0}"),
    # Data
    (BEST, "大域の配列 score の内容は {4, 9, 2} である。関数 best の戻り値はどれか。", "1|2|9"),
    (BEST, "best() の戻り値はどれか。ここで，score = {4, 9, 2} とする。", "1|2|9"),
    (BEST, "例えば score が {7, 1} のとき 1 を返す。score が {4, 9, 2} のときの戻り値はどれか。", "1|2|9"),
    (BEST, "best() の戻り値はどれか。\n要素番号\t1\t2\t3\nscore\t4\t9\t2", "1|2|9"),
    (
        BEST,
        "best() の戻り値はどれか。\n| 添字 | 1 | 2 | 3 |\n|---|---|---|---|\n| 値 | 4 | 9 | 2 |\n図 配列 score",
        "1|2|9",
    ),
    (BEST, "best() の戻り値はどれか。\n番号\tscore\n1\t4\n2\t9\n3\t2", "1|2|9"),
    (BEST, "配列 score が図のとおりであるとき，best() の戻り値はどれか。\n4  9  2\n図 配列 score の内容", "1|2|9"),
    (DIAGONAL, "配列 grid の内容を次に示す。\n5 2\n3 7\ntrace(grid) の戻り値はどれか。", "5|12|17"),
    (SCRIPT, "n が 3 のとき，表示される値はどれか。", "6|14|9"),
    (SCRIPT, "n の値を 3 として実行した後の変数 合計 の値はどれか。", "6|14|9"),
    (TYPED, "3 と 8 を順に入力したとき，出力される値はどれか。", "83|38|11"),
    (TYPED, "y に 8，x に 3 を入力すると，何が出力されるか。", "83|38|11"),
    # Output
    (SWAP, "次の記述中の [ ] に入れる正しい答えを選べ。\nプログラムを実行すると，“    ”と出力される。", "7,9|9,7|9,4"),
    (SWAP, "このプログラムの出力として正しいものはどれか。", "7, 9|9, 7|9, 4"),
    (SWAP, "次のプログラムを実行したとき，出力される y と z の値の組合せはどれか。", "7, 9|9, 7|9, 4"),
    (SWAP, "次のプログラムの実行結果を選べ。", "7 9|9 7|9 4"),
    (COUNTDOWN, "down(3) を呼び出すと，どのような順で出力されるか。", "3 → 1|3 → 1 → 1 → 3|1 → 3"),
    (COUNTDOWN, "down(3) を実行したときに出力される数字を順に並べたものはどれか。", "31|3113|1331"),
    (COUNTDOWN, "down(0) を呼び出したときの出力はどれか。", "0|何も出力されない|エラーになる|無限ループになる"),
    (COUNTDOWN + "down(3)", "手続 down を down(3) として呼び出したときの出力はどれか。", "3,1,1,3,3,1,1,3|3,1,1,3"),
    (DIGITS + "digitSum(407) を出力する", "digitSum(407) を実行したとき，何が出力されるか。", "7|11|47"),
    (LETTERS, "手続 spell を呼び出したときの出力はどれか。", "ABC|CBA|CAB"),
    (LETTERS, "手続 spell を実行したとき，2 番目に出力される文字はどれか。", "A|B|C"),
    # Variables afterwards
    (SWAP, "実行後の x，y，z の値の組合せはどれか。", "x=7, y=9, z=4|z=7, x=7, y=9|x=4, y=7, z=9"),
    (SWAP, "プログラムの終了時，x は [ a ]，z は [ b ] である。", "7\t4|7\t7|4\t9"),
    (SWAP, "実行後の各変数の値として正しいものはどれか。", "x は 7，y は 7|x は 7，y は 9"),
    (BUBBLE, "bubble({3, 1, 2}) を呼び出した後の配列 data の内容はどれか。", "{3, 2, 1}|{1, 2, 3}"),
    (BUBBLE, "配列 data を {3, 1, 2} として手続 bubble を実行した後，data[1] の値はいくつか。", "3|1|2"),
    (BUBBLE, "bubble({3, 1, 2}) の処理が終了したとき，変数 swaps の値は幾つか。", "1|2|3"),
    (SWAP, "実行後の x ＋ y の値はどれか。", "11|16|9"),
    # Counts
    (DIGITS, "digitSum(407) を呼び出すと，/*** α ***/ の行は何回実行されるか。", "2 回|3 回|4 回"),
    (DIGITS, "digitSum(0) を呼び出すと，α の行は [  ]。", "1 回実行される|実行されない"),
    (DIGITS, "digitSum(407) のとき，while 文の繰返し回数はどれか。", "4|3|2"),
    (DIGITS, "digitSum(407) を実行すると，ループは何回繰り返されますか。", "4回|3回|2回"),
    (DIGITS, "digitSum(407) を実行すると，β の条件式は何回評価されるか。", "3|4|2"),
    (GCD, "gcd(18, 4) を呼び出したとき，4 行目が実行される回数はどれか。", "3|4|5"),
    (GCD, "gcd(18, 4) を呼び出したとき，「b ← b － a」は何回実行されるか。", "4|1|0"),
    (GCD, "gcd(18, 4) を呼び出すと，4 行目は a 回，6 行目は b 回実行される。", "a: 1, b: 4|a: 4, b: 1"),
    (BUBBLE, "bubble({3, 1, 2}) を呼び出すと，① の条件が真になるのは何回か。", "3|2|1"),
    (BUBBLE, "bubble({3, 1, 2}) のとき，①の比較は [ a ] 回行われ，②の行は [ b ] 回実行される。", "2，3|3，2"),
    (BEST, "score が {4, 9, 2} のとき，★ の行の実行回数はどれか。", "2|1|0"),
    (FIB, "fib(5) を呼び出すと，関数 fib は何回呼び出されるか。ただし，最初の呼出しも含める。", "8|9|5"),
    (FIB, "fib(5) を実行したとき，fib は最初の呼出しを含めて何回呼び出されるか。", "8|9|5"),
    (FIB, "fib(5) を実行したとき，fib は最初の呼出しを除いて何回呼び出されるか。", "9|8|5"),
    (FIB, "fib(5) を実行したとき，fib が呼び出される回数はどれか。最初の呼出しは含めない。", "9|8|5"),
    (FIB, "fib(5) を実行すると，最初の呼出しを含めて fib は何回呼ばれるか。", "8|9|5"),
    # The state on the way
    (DIGITS, "digitSum(407) で，while 文の 1 回目の繰返しが終わった直後の sum の値はどれか。", "0|7|11"),
    (DIGITS, "digitSum(407) を最後まで実行したあと，sum と n はそれぞれいくつになっていますか？", "7, 0|11, 0"),
    (DIGITS, "digitSum(407) で，α の行を 2 回目に実行した直後の sum と n の値はどれか。", "7, 4|7, 40|11, 4"),
    (DIGITS, "digitSum(407) で，α の行を最後に実行する直前の sum の値はどれか。", "11|7|0"),
    (DIGITS, "digitSum(407) で，α の行を実行した直後の sum の値を順に並べたものはどれか。", "0, 7, 7|7, 7, 11"),
    (DIGITS, "digitSum(407) で，2 回目の繰返しが終わった時点の n の値はどれか。", "40|4|0"),
    (BUBBLE, "bubble({4, 3, 2, 1}) で，外側のループの 1 回目が終了した直後の data はどれか。", "{3,4,2,1}|{3,2,1,4}"),
    (BUBBLE, "bubble({4, 3, 2, 1}) で，② を 2 回目に実行した後の data[2] はどれか。", "4|2|3"),
    # An input
    (DIGITS, "戻り値が 11 になる呼出しはどれか。", "digitSum(11)|digitSum(407)|digitSum(110)"),
    (DIGITS, "関数 digitSum が 11 を返すような引数 n の値はどれか。", "11|407|110"),
    (DIGITS, "digitSum([  ]) として呼び出すと，戻り値は 11 である。", "11|407|110"),
    (LEAP, "関数 isLeap が true を返すのは，year がどの値のときか。", "1900|2000|2100"),
    (GCD, "戻り値が 6 となる a と b の組合せはどれか。", "a = 12, b = 8|a = 18, b = 12"),
    (COUNTDOWN, "“2 2” と出力される引数はどれか。", "1|2|3"),
    # Several blanks
    (FIB, "fib(4) は ( a )，fib(6) は ( b ) を返す。", "3\t5|3\t8|5\t8"),
    (DIGITS, "digitSum(407) の戻り値は [ a ] であり，α の行は [ b ] 回実行される。", "11 4|11 3|7 3"),
    # As sites word them
    (
        DIGITS,
        "問3\n以下の擬似言語プログラムにおいて、digitSum(407)を呼び出したときに返される値を選んでください。",
        "7|11",
    ),
    (DIGITS, "次の関数digitSumは、整数nの各桁の和を求める。n=407を入力した場合、戻り値は何になるか。", "7|11"),
    (DIGITS, "digitSum(407) を実行したときの戻り値として，適切なものを解答群の中から一つ選べ。", "7|11"),
    (DIGITS, "正の整数 407 を引数として関数 digitSum を呼び出したとき，戻り値は幾つか。", "7|11"),
    (DIGITS, "関数 digitSum(n) について，n = 407 のとき，関数が返す値はどれですか。", "7|11"),
    (DIGITS, "digitSum(407) はいくつになるか。", "7|11"),
    (DIGITS, "digitSum(407) の結果を答えよ。", "7|11"),
    (DIGITS, "次のプログラムをトレースし、digitSum(407) の戻り値を求めなさい。", "7|11"),
    (DIGITS, "digitSum(407) を実行したとき、while ループの中の処理は何回実行されるでしょうか？", "4 回|3 回"),
    (DIGITS, "digitSum(407) を実行したとき、ループ終了後の sum の値はいくつになりますか。", "7|11"),
    (DIGITS, "digitSum(407) の実行中に，α の行は全部で何回実行されるか。", "4 回|3 回"),
    (DIGITS, "digitSum(407) を呼び出したとき，3 回目に α の行を実行した直後の変数 sum の値は [ ] である。", "7|11"),
    (GCD, "関数 gcd(a, b) を a = 18、b = 12 で呼び出した。戻り値はどれか。", "3|6"),
    (GCD, "gcd(18, 12) を呼び出してから処理が終了するまでに，3 行目の条件判定は何回行われるか。", "3|2"),
    (GCD, "2 つの整数 18 と 12 を引数に与えたときの戻り値はどれか。", "3|6"),
    (SWAP, "次のプログラムを実行したとき、最終的に変数 x に格納されている値はどれか。", "4|7"),
    (SWAP, "このプログラムを実行すると何が表示されますか。", "7,9|9,7"),
    (SWAP, "プログラム実行後の (x, y) の値はどれか。", "(4, 7)|(7, 9)"),
    (SWAP, "次の処理が終わったとき、z はいくつになっているか。", "4|7"),
    (SWAP, "実行したときの出力結果として正しいものを選択してください。", "7,9|9,7"),
    (SWAP, "正しい出力を選べ。", "7,9|9,7"),
    (
        RUNNING,
        "要素数 3 の配列 {3, 1, 4} を引数として running を呼び出したとき，返される配列はどれか。",
        "{3,1,4}|{3,4,8}",
    ),
    (RUNNING, "配列 in = {3, 1, 4} に対して関数 running を実行した結果，得られる配列はどれか。", "{3,1,4}|{3,4,8}"),
    (BUBBLE, "配列 data の初期状態が {3, 1, 2} のとき，手続 bubble の実行後の配列の内容はどれか。", "{3,2,1}|{1,2,3}"),
    (
        BUBBLE,
        "配列 data に，先頭から順に 3，1，2 が格納されている。bubble(data) を実行すると data はどうなるか。",
        "3,2,1|1,2,3",
    ),
    (BUBBLE, "bubble({3, 1, 2}) を実行したとき，② の行が実行される回数は合計で何回か。", "3|2"),
    (STACK, "push(5) → push(8) → pop() の順に実行したとき，最後の pop() の戻り値はどれか。", "5|8"),
    (COUNTDOWN, "down(3) を呼び出したとき，出力される値の順序として正しいものはどれか。", "3, 1|3, 1, 1, 3"),
    (FIB, "再帰関数 fib について，fib(6) の値を求めよ。", "5|8"),
    (LEAP, "戻り値が true になるものはどれか。", "isLeap(1900)|isLeap(2000)"),
    (DIGITS, "次のプログラムで n に 407 を指定して実行したとき，戻り値はどの値になるか。", "7|11"),
    (DIGITS, "関数 digitSum に 407 を与えた場合の出力はどれか。", "7|11"),
    (DIGITS, "digitSum(407) を呼び出した場合，最終的な戻り値はどれか。", "7|11"),
    (DIGITS, "digitSum(407) が呼び出されたとき，return される値は何か。", "7|11"),
    (DIGITS, "digitSum(407) を呼び出すとき，α の行の処理が実行される回数は [   ] 回である。", "4|3"),
    (DIGITS, "digitSum(407) を呼び出すと，β の行の条件式が真となる回数は [   ] 回である。", "4|3"),
    (
        DIGITS,
        "digitSum(407) を呼び出すと，α の行を 1 回目に実行した後，n は [ a ]，sum は [ b ] となる。",
        "40\t7|407\t7",
    ),
    (
        DIGITS,
        "次の記述中の [ ] に入れる正しい答えを，解答群の中から選べ。\n\n"
        "関数 digitSum は，引数で与えられた 0 以上の整数 n の各桁の和を返す。関数\n"
        "digitSum を digitSum(407) として呼び出したときの戻り値は，[ ] である。",
        "7|11",
    ),
    (GCD, "引数に (18, 12) を与えたとき，関数 gcd の戻り値はどれか。", "3|6"),
    (GCD, "第 1 引数に 18，第 2 引数に 12 を与えると，戻り値はいくつか。", "3|6"),
    (GCD, "a ← 18，b ← 12 として実行した場合の結果はどれか。", "3|6"),
    (
        SWAP,
        "以下のプログラムの実行が終了した時点で，変数 y と変数 z に格納されている値の組合せとして正しいものはどれか。",
        "y：7　z：9|y：9　z：7",
    ),
    (SWAP, "次のプログラムを実行したときに表示される内容として，適切なものはどれか。", "7,9|9,7"),
    (SWAP, "プログラムを実行した結果，[ ] が出力される。", "7,9|9,7"),
    (RUNNING, "running({3, 1, 4}) の戻り値の要素数はどれか。", "2|3"),
    (RUNNING, "配列 {3, 1, 4} を関数 running に渡したときの戻り値を選べ。", "[3, 1, 4]|[3, 4, 8]"),
    (BUBBLE, "bubble({3, 1, 2}) を実行したとき，整列後の配列 data はどれか。", "{3,2,1}|{1,2,3}"),
    (BUBBLE, "手続 bubble を，data = {3, 1, 2} で呼び出す。呼出し後の data の先頭の要素はどれか。", "3|1"),
    (COUNTDOWN, "down(3) を呼び出したとき，画面に表示される順番はどれか。", "3, 1|3, 1, 1, 3"),
    (COUNTDOWN, "down(3) を実行すると，手続 down は合計で何回呼び出されるか。", "2|3"),
    (FIB, "n = 6 のとき，fib(n) の値はどれか。", "5|8"),
    (FIB, "fib(n) の値が 8 となる n はどれか。", "5|6"),
    (BEST, "配列 score に {4, 9, 2} が格納されているとき，関数 best が返す値はどれか。", "1|2"),
    (SCRIPT, "変数 n に 3 が入っているとき，このプログラムが出力する値を選びなさい。", "6|14"),
]

REFUSED = [
    (DIGITS, "digitSum(407) の戻り値はどれか。ただし，2 進数で答えよ。", "1011|11", "unread-words"),
    (DIGITS, "sum の初期値を 1 にした。digitSum(407) の戻り値はどれか。", "12|11", "altered"),
    (DIGITS, "α の行を誤って書き忘れた。digitSum(407) の戻り値はどれか。", "0|11", "altered"),
    (DIGITS, "digitSum(407) の戻り値を再び digitSum に渡したときの戻り値はどれか。", "2|11", "unread-words"),
    (DIGITS, "digitSum(407) の本来の戻り値はどれか。", "2|11", "unread-words"),
    (DIGITS + FIB, "digitSum(407) を呼び出したとき，関数 fib の戻り値はどれか。", "11|3", "unread-words"),
    (STACK, "push(5) を二度呼び出した後の top はどれか。", "2|1", "unread-words"),
    (STACK, "push(5) を呼び出した後，もう一度呼び出すと top はどれか。", "2|1", "unread-words"),
    (STACK, "push(8) を，push(5) の後に呼び出すと，stack はどれか。", "{5,8,0,0}|{8,5,0,0}", "unread-words"),
    (BUBBLE, "bubble({4, 3, 2, 1}) で，第一パス後の data はどれか。", "{1,2,3,4}|{3,2,1,4}", "unread-words"),
    (STACK, "次の順に操作を行った後の top の値はどれか。\npush(5)\npush(8)\npop()", "2|1", "no-call"),
    (FIB, "fib(4) ＋ fib(6) の値はどれか。", "8|11", "unread-words"),
    (FIB, "次の記述のうち，正しいものはどれか。", "fib(4) の戻り値は 5 である|fib(6) は 8 を返す", "no-question"),
    (STACK, "スタックには既に 2 個の値がある。push(5) を呼び出した後の top はどれか。", "1|3", "unread-words"),
    (BUBBLE, "bubble({3, 1, 2}) で，交換が起きた直後の data はどれか。", "{1,3,2}|{1,2,3}", "unread-words"),
    (BUBBLE, "引数は値渡しとする。bubble({2, 1}) を呼び出した後の data はどれか。", "{2,1}|{1,2}", "passing"),
    (STACK, "stack が図の状態のとき，push(5) を呼び出した後の top はどれか。", "1|3", "unread-words"),
    (STACK, "スタックには既に 2 個の値がある。このとき push(5) を呼び出した後の top はどれか。", "1|3", "unread-words"),
    (DIGITS, "この関数の説明として正しいものはどれか。", "桁数を返す|各桁の和を返す", "no-question"),
    (DIGITS, "戻り値はどれか。", "7|11", "no-arguments"),
    (DIGITS, "例えば digitSum(12) は 3 を返す。戻り値はどれか。", "3|11", "no-arguments"),
    (DIGITS, "digitSum(407) の戻り値を 2 倍した値はどれか。", "11|22", "no-question"),
    (DIGITS, "digitSum(407) と digitSum(12) の戻り値はどれか。", "3|11", "unread-words"),
    (DIGITS, "戻り値が 11 になる最小の n はどれか。", "29|38", "unread-words"),
    (DIGITS, "戻り値が 11 にならない引数はどれか。", "29|30", "no-question"),
    (DIGITS, "digitSum(407) で，n が 4 になったときの sum の値はどれか。", "7|11", "unread-words"),
    (DIGITS, "digitSum(407) の途中で，sum の値はどれか。", "7|11", "unread-words"),
    (DIGITS, "digitSum(407) で，α の行を実行した直後の sum の値はどれか。", "7|11", "which-time"),
    (DIGITS, "digitSum(407) で，α の行を 3 回目に実行するときの sum の値はどれか。", "7|11", "two-readings"),
    (DIGITS, "digitSum(407) で，β の行は何回実行されるか。", "3|4", "two-readings"),
    (DIGITS, "digitSum(407) の戻り値はどれか。", "10 以上|10 未満", "unclear-value"),
    (GCD, "2 行目の条件を a ＞ b に変更した。gcd(18, 4) の戻り値はどれか。", "2|4", "altered"),
    (GCD, "gcd(18, 4) で，20 行目は何回実行されるか。", "0|4", "no-such-line"),
    (FIB, "fib(5) を呼び出すと，関数 fib は何回呼び出されるか。", "8|9", "two-readings"),
    (STACK, "push(5) を呼び出す。push(8) を呼び出すと，top の値はどれか。", "1|2", "several-runs"),
    (STACK, "top の値はどれか。", "1|2", "no-call"),
    (COUNTDOWN + "down(1)\ndown(2)", "down(3) を呼び出したときの出力はどれか。", "3 1|3 1 1 3", "runs-twice"),
    (COUNTDOWN, "down(3) の出力はどれか。", "3 1|3，1", "alike-choices"),
]


@pytest.mark.parametrize(("listing", "statement", "choices"), READ, ids=range(len(READ)))
def test_the_run_picks_the_right_choice(listing, statement, choices, tmp_path):
    reading = reading_of(listing, statement, choices)
    assert reading.unread is None, reading.unread.message
    problem = load_problem(save_problem(reading.problem, tmp_path))
    assert spec_data(problem.spec) == spec_data(reading.problem.spec)
    judge = Judge(problem)
    verdicts = {label: judge.judge_choice(label).verdict for label in problem.question.choices}
    assert verdicts == {label: "correct" if label == "イ" else "wrong" for label in verdicts}
    assert "問われていること" in dict(how_read(problem))


@pytest.mark.parametrize(("listing", "statement", "choices", "code"), REFUSED, ids=range(len(REFUSED)))
def test_what_is_not_understood_is_named_and_not_guessed(listing, statement, choices, code):
    reading = reading_of(listing, statement, choices, "ア")
    assert not reading.problem.question.choices
    assert reading.unread.code == f"statement.{code}"
    assert reading.unread.hint

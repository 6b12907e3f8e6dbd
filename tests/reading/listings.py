"""Small programs for statements to speak of."""

from ipa_pseudo.reading import Parts, read_question

SUMS = """\
大域: 整数型: total ← 0
○整数型: f(整数型: n)
  整数型: i, s ← 0
  for (i を 1 から n まで 1 ずつ増やす)
    s ← s ＋ i  // α
    if (i ≧ 2)  // β
      g(i)
    endif
  endfor
  return s
○g(整数型: k)
  total ← total ＋ k
○p(整数型: m)
  m を出力する
  total ← total ＋ m
○整数型の配列: pair(整数型: q)
  return {q, q ＋ 1}
○twice(整数型: last)
  整数型: t
  if (last ＞ 0)
    twice(last － 1)
    t ← last × 2
    if (t ＜ last)
      return
    endif
  endif
"""

DIGITS = """\
○整数型: digitSum(整数型: n)
  整数型: sum ← 0
  while (n ＞ 0)  /*** β ***/
    sum ← sum ＋ (n mod 10)  /*** α ***/
    n ← n ÷ 10 の商
  endwhile
  return sum
"""

GCD = """\
1: ○整数型: gcd(整数型: a, 整数型: b)
2:   while (a ≠ b)
3:     if (a ＞ b)
4:       a ← a － b
5:     else
6:       b ← b － a
7:     endif
8:   endwhile
9:   return a
"""

FIB = """\
○整数型: fib(整数型: n)
  if (n ≦ 2)
    return 1
  endif
  return fib(n － 1) ＋ fib(n － 2)
"""

BUBBLE = """\
○bubble(整数型の配列: data)
  整数型: i, j, swaps ← 0
  for (i を 1 から dataの要素数 － 1 まで 1 ずつ増やす)
    for (j を 1 から dataの要素数 － i まで 1 ずつ増やす)
      if (data[j] ＞ data[j ＋ 1])  // ①
        data[j] と data[j ＋ 1] の値を入れ替える  // ②
        swaps ← swaps ＋ 1
      endif
    endfor
  endfor
"""

STACK = """\
大域: 整数型の配列: stack ← {0, 0, 0, 0}
大域: 整数型: top ← 0
○push(整数型: v)
  top ← top ＋ 1
  stack[top] ← v
○整数型: pop()
  top ← top － 1
  return stack[top ＋ 1]
"""

SWAP = """\
整数型: x ← 4
整数型: y ← 7
整数型: z ← 9
x ← y
y ← z
z ← x
yの値 と zの値 をこの順にコンマ区切りで出力する
"""

COUNTDOWN = """\
○down(整数型: n)
  if (n ＞ 0)
    n を出力する
    down(n － 2)
    n を出力する
  endif
"""

REVERSE = """\
○文字列型: flip(文字列型: word)
  文字列型: out ← ""
  整数型: i
  for (i を wordの文字数 から 1 まで 1 ずつ減らす)
    out ← out ＋ wordの i 文字目
  endfor
  return out
"""

BEST = """\
○整数型: best()
  整数型: i, at ← 1
  for (i を 2 から scoreの要素数 まで 1 ずつ増やす)
    if (score[i] ＞ score[at])
      at ← i  // ★
    endif
  endfor
  return at
"""

DIAGONAL = """\
○整数型: trace(整数型の二次元配列: grid)
  整数型: i, t ← 0
  for (i を 1 から gridの行数 まで 1 ずつ増やす)
    t ← t ＋ grid[i, i]
  endfor
  return t
"""

RUNNING = """\
○整数型の配列: running(整数型の配列: in)
  整数型の配列: out ← {}
  整数型: i, s ← 0
  for (i を 1 から inの要素数 まで 1 ずつ増やす)
    s ← s ＋ in[i]
    outの末尾 に s を追加する
  endfor
  return out
"""

LEAP = """\
○論理型: isLeap(整数型: year)
  return (year mod 4 ＝ 0) and ((year mod 100 ≠ 0) or (year mod 400 ＝ 0))
"""

HALVES = """\
○実数型: half(整数型: n)
  return n ÷ 2
"""

SCRIPT = """\
整数型: i, 合計 ← 0
for (i を 1 から n まで 1 ずつ増やす)
  合計 ← 合計 ＋ i × i
endfor
合計 を表示する
"""

TYPED = """\
整数型: x, y
x を入力する
y を入力する
x × 10 ＋ y を出力する
"""

LETTERS = """\
○spell()
  文字型の配列: s ← {"A", "B", "C"}
  整数型: i
  for (i を 3 から 1 まで 1 ずつ減らす)
    s[i] を出力する
  endfor
"""

STEPS = """\
整数型: k, last
整数型: total ← 0, left ← 9
for (k を 9 から 1 まで 2 ずつ減らす)
  total ← total ＋ k
  left ← left － 1
  last ← k × 2
  last を出力する
endfor
"""

KNOCK = """\
○knock(整数型: n)
  if (n ＞ 0)
    "トン" を出力する
    knock(n － 1)
  else
    "終" を出力する
  endif
"""

GRID = """\
整数型の二次元配列: g ← {{1, 2}, {3, 4}}
g[2, 1] ← g[1, 2] ＋ g[2, 2]
"""


def reading_of(listing, statement, choices="", answer=""):
    """`choices` are parted by |."""
    lines = [f"{label} {text}" for label, text in zip("アイウエオカ", choices.split("|"), strict=False) if text]
    return read_question("q", Parts("", statement, listing, "\n".join(lines), answer))

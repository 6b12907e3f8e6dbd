// What a new problem starts from.

/** @import { Form } from "./types.js" */

/** @type {(filled?: Partial<Form>) => Form} */
export const newForm = (filled) => ({
  title: "",
  statement: "",
  adds_task: true,
  explanation: "",
  program: "",
  ask: "blanks",
  index_base: "",
  division: "",
  given: "",
  call: "",
  line: "α",
  time: "1",
  show: "",
  examples: "",
  ranges: [],
  where: "",
  code: "",
  choices: [],
  alternatives: {},
  rest: "",
  ...filled,
});

export const exampleForms = () => [
  newForm({
    title: "合格者の人数",
    statement:
      "関数 `countPassed` は、点数の配列 `scores` のうち、`border` 点以上のものの個数を返す。ここで、配列の要素番号は 1 から始まる。",
    explanation: "ちょうど `border` 点の人も合格なので、条件には等しい場合を含めます。",
    program: `○整数型: countPassed(整数型の配列: scores, 整数型: border)
  整数型: count ← 0
  整数型: i
  for (i を 1 から scoresの要素数 まで 1 ずつ増やす)
    if (《scores[i] ≧ border》)
      count ← 《count ＋ 1》
    endif
  endfor
  return count
`,
    examples: "countPassed({72, 60, 59, 85}, 60) → 3",
  }),
  newForm({
    title: "半分にする回数",
    explanation: "n は 20、10、5、2、1 と変わります。",
    program: `○整数型: halve(整数型: n)
  while (n ＞ 1)
    n ← n ÷ 2 の商  /* α */
  endwhile
  return n
`,
    ask: "executed",
    call: "halve(20)",
  }),
];

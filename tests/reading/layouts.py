"""Lay a problem out as the pages that candidates copy from do."""

import re
from random import Random

from ipa_pseudo.problem import texts_of

BOXES = {
    "boxed": "[ {} ]".format,
    "bare": "{}".format,
    "roomy": "  {}  ".format,
    "round": "( {} )".format,
    "wide": "（{}）".format,
    "thick": "【 {} 】".format,
    "tortoise": "〔{}〕".format,
}
LABELS = {"kana": "アイウエオカキク", "capitals": "ABCDEFGH", "digits": "12345678", "circled": "①②③④⑤⑥⑦⑧"}


def _table(rows, blanks):
    return ["\t" + "\t".join(blanks), *("\t".join([label, *cells]) for label, cells in rows)]


def _aligned(rows, blanks):
    return [
        "      " + "          ".join(blanks),
        *("    ".join([label, *(cell.ljust(24) for cell in cells)]) for label, cells in rows),
    ]


def _markdown(rows, blanks):
    lines = [["", *blanks], ["---"] * (len(blanks) + 1), *([label, *cells] for label, cells in rows)]
    return ["| " + " | ".join(line) + " |" for line in lines]


def _named(blanks, cells, joint):
    return joint.join(f"{blank}: {cell}" for blank, cell in zip(blanks, cells, strict=True))


CHOICES = {
    "table": _table,
    "aligned": _aligned,
    "markdown": _markdown,
    "cell per line": lambda rows, blanks: [*blanks, *(line for label, cells in rows for line in (label, *cells))],
    "named": lambda rows, blanks: [f"{label}. {_named(blanks, cells, '，')}" for label, cells in rows],
    "named below": lambda rows, blanks: [f"{label}\n{_named(blanks, cells, chr(10))}\n" for label, cells in rows],
    "slashes": lambda rows, blanks: [f"({label}) {' ／ '.join(cells)}" for label, cells in rows],
    "run together": lambda rows, blanks: [
        "　　".join(f"{label}) {_named(blanks, cells, ' / ')}" for label, cells in rows)
    ],
}
LISTINGS = {
    "as printed": lambda lines: lines,
    "flat": lambda lines: [line.strip() for line in lines],
    "numbered": lambda lines: [f"{number:02}: {line}" for number, line in enumerate(lines, 1)],
    "no circle": lambda lines: [line.removeprefix("○") for line in lines],
    "double spaced": lambda lines: [each for line in lines for each in (line, "")],
    "wide indent": lambda lines: [re.sub("^(  )+", lambda found: "　" * (len(found[0]) // 2), line) for line in lines],
    "fenced": lambda lines: ["```", *lines, "```"],
}
_ABOVE = (["ホーム > 科目B > 練習", "ログイン", "問 7"], ["残り 12:30", "第3問"], [])
_BELOW = (["前へ 次へ", "© 練習帳"], ["この問題を共有"], [])


def laid_out(problem, *, box="boxed", labels="kana", choices="table", listing="as printed", seed=0):
    """The text, and the label that each of the problem's choices has in it."""
    dice, question = Random(seed), problem.question
    names = dict(zip(question.choices, LABELS[labels], strict=False))
    rows = [(names[label], list(texts_of(option.fills).values())) for label, option in question.choices.items()]
    code = re.sub(r"\[ (\w) \]", lambda found: BOXES[box](found[1]), problem.listing.document.text).strip("\n")
    solution = [f"正解：{names[question.answer]}", "解説", problem.spec.explanation.replace("`", "")]
    lines = [
        *dice.choice(_ABOVE),
        problem.spec.statement.replace("`", ""),
        *dice.choice([["〔プログラム〕"], []]),
        *LISTINGS[listing](code.split("\n")),
        *dice.choice([["", "解答群"], [""], []]),
        *CHOICES[choices](rows, problem.blank_labels),
        "",
        *solution,
        *dice.choice(_BELOW),
    ]
    return "\n".join(lines), names


def any_layout(problem, seed):
    dice = Random(f"{problem.name} {seed}")
    tables = {"box": BOXES, "labels": LABELS, "choices": CHOICES, "listing": LISTINGS}
    return {name: dice.choice(list(table)) for name, table in tables.items()} | {"seed": seed}

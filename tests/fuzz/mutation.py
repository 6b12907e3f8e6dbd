"""Change a text by whole words and lines, since a changed byte mostly just breaks its UTF-8."""

import re

_WORD = re.compile(r"(?s)[A-Za-z_]+|[0-9]+|[ぁ-ん]+|[一-鿿]+|[ァ-ー]+|.")
_EXTREMES = [
    *("0", "-1", "1.5", "1e999", "nan", "inf", "9" * 20, "9" * 5000, "true", "[]", "{}", '""', "1979-05-27"),
    *("²", "①", "〇", "\\", "\\u0000", "\t", "\r", "\x1b", "𠮷", '"""', "'''", "/*", "*/", "未定義の値"),
]


class Mutator:
    def __init__(self, seeds):
        self._lines = sorted({line for seed in seeds for line in seed.splitlines(keepends=True)})
        self._dictionary = sorted({word for seed in seeds for word in _WORD.findall(seed)})

    def __call__(self, text, random):
        if random.random() < 0.3:
            pieces, new = text.splitlines(keepends=True), random.choice(self._lines)
        else:
            pieces = _WORD.findall(text)
            new = random.choice(random.choice([self._dictionary, _EXTREMES, pieces or [""], [""]]))
        at = random.randint(0, len(pieces))
        pieces[at : at + random.choice([0, 1, 1, 2])] = [new]
        return "".join(pieces)

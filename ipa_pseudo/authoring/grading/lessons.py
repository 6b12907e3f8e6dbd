"""What a slip tells a student of a wrong answer. Unlike the feedback, it gives the right result."""

from ...judge import Counterexample, Judge, Verdict
from ...judge.plain_inputs import plain_input

_LONGEST = 300


def lesson(judge: Judge, example: Counterexample, condition: str = "") -> str:
    key = judge.program({})

    def shown(text: str) -> str:
        names_helper = any(each.name in text for module in key.modules[:-1] for each in module.functions)
        plain = plain_input(example._replace(input=text), key) if names_helper else text
        return plain[:_LONGEST] + "…" * (len(plain) > _LONGEST)

    actual = shown(example.actual)
    if example.symptom == "endless":
        actual = example.note
    elif example.symptom == "error" and example.error:
        actual = f"エラーで止まります（{example.error.title}）"
    lines = [f"入力: {shown(example.input)}"] if example.input else []
    return "\n".join([*lines, f"正しい結果: {shown(example.expected)}", f"この解答の結果{condition}: {actual}"])


def whole_lesson(judge: Judge, verdict: Verdict, slip: str = "") -> str:
    """For a choice or a value."""
    example = verdict.counterexample
    return "\n".join(filter(None, (example and lesson(judge, example), slip)))

"""A comment about the first index is understood or refused, and any other comment is left alone."""

import pytest

import ipa_pseudo
from ipa_pseudo.engine import Program
from ipa_pseudo.source import Text


def base(comment, **options):
    return Program(Text.typed("p", f"// {comment}"), **options).index_base


@pytest.mark.parametrize(
    "comment",
    [
        "要素番号は 0 から始まる",
        "配列の最初の要素の添字は０とする",
        "配列は0始まり",
        "添字はゼロオリジン",
        "配列の先頭は a[0] とする",
        "要素番号は0～2",
        "要素は0番目から数える",
        "インデックスは1ではなく0から！",
        "0 から始まる添字を使う",
        "0-indexed",
        "zero-based",
        "行と列は0から数える",
        "最初の要素の番号は0",
        "配列はC言語と同じく0から",
        "a[0]～a[n-1]にデータが入っている",
    ],
)
def test_from_zero(comment):
    assert base(comment) == 0


@pytest.mark.parametrize(
    "comment",
    [
        "要素番号は 0 からではなく 1 から始まる",
        "添字が 0 のときは何もしない",
        "先頭の要素を 0 にする",
        "添字 i は 0 から始める（先に 1 を足す）",
        "要素番号 10 から始める",
        "点数は 0 から 100 まで",
    ],
)
def test_from_one(comment):
    assert base(comment) == 1


@pytest.mark.parametrize(
    "comment",
    [
        "他の言語では添字は 0 から始まるが，ここでは 1 から",
        "添字は 0 から始まらない",
        "この配列だけ要素番号は0から始まる",
        "Pythonでは添字は0から始まるので注意",
        "添字の値は 0 で始める",
    ],
)
def test_unclear_unless_stated(comment):
    with pytest.raises(ipa_pseudo.PseudoError) as refusal:
        base(comment)
    assert refusal.value.diagnostics[0].code == "syntax.unclear-base"
    assert base(comment, index_base=1) == 1

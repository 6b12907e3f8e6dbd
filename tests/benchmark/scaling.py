"""Ten times the size should cost about ten times the time and memory, beyond what the smallest program costs."""

import tempfile
from pathlib import Path

from .measure import best_of, ipa_run
from .report import Row, Table, duration, require

MOST_GROWTH = 13  # "about ten", with room for noise
_MEGABYTE = 1 << 20


def _functions(count):
    functions = (
        f"○整数型: f{k}(整数型: x)\n  if (x ＞ 0)\n    x ← x ＋ 1\n  endif\n  return x\n" for k in range(count)
    )
    calls = (f"total ← f{k}(total)\n" for k in range(count))
    return f"{''.join(functions)}total ← 1\n{''.join(calls)}print(total − 1)\n"


def _statements(count):
    return "total ← 0\n" + "total ← total ＋ 1\n" * count + "print(total)\n"


def _do_loops(count):
    return "total ← 0\n" + "do\n  total ← total ＋ 1\nwhile (total ＜ 0)\n" * count + "print(total)\n"


def _array(count):
    filling = f"for (i を 1 から {count} まで 1 ずつ増やす)\n  a の末尾に i を追加する\nendfor\n"
    return f"a ← {{}}\n{filling}b ← a\nprint(b の要素数)\n"


def _output(count):
    return f"for (i を 1 から {count} まで 1 ずつ増やす)\n  print(i)\nendfor\n"


# Each listing ends by printing its size.
SUBJECTS = [
    ("Listing: functions", _functions, 300),
    ("Listing: statements", _statements, 2000),
    ("Listing: do … while loops", _do_loops, 300),
    ("Array: elements", _array, 900_000),
    ("Output: lines", _output, 200_000),
]


def ten_times(rounds):
    rows = []
    for title, listing_of, size in SUBJECTS:
        base, small, large = _run_each(listing_of, (1, size, 10 * size), rounds)
        time_growth = _growth(base.seconds, small.seconds, large.seconds)
        memory_growth = _growth(base.peak_bytes, small.peak_bytes, large.peak_bytes, least=_MEGABYTE)
        cells = (
            title,
            f"{size:,} → {10 * size:,}",
            f"{duration(small.seconds)} → {duration(large.seconds)}",
            f"{time_growth:.1f}×",
            f"{small.peak_bytes // _MEGABYTE} → {large.peak_bytes // _MEGABYTE} MiB",
            f"{memory_growth:.1f}×",
        )
        rows.append(Row(cells, f"≤ {MOST_GROWTH}×", max(time_growth, memory_growth) <= MOST_GROWTH))
    return Table(("What grows", "Size", "Time", "Growth", "Peak memory", "Growth"), rows)


def _run_each(listing_of, sizes, rounds):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{size}.pseudo") for size in sizes]
        for path, size in zip(paths, sizes, strict=True):
            path.write_text(listing_of(size), encoding="utf-8")
        runs = best_of(rounds, *map(ipa_run, paths))
    for run, size in zip(runs, sizes, strict=True):
        require(run.stdout.endswith(f"{size}\n"), f"scaling: {listing_of.__name__}({size}) did not finish")
    return runs


def _growth(base, small, large, least=0.001):
    return (large - base) / max(small - base, least)

"""`ipa-run drill --trace`."""

LISTING = "x ← 7\nif (x が 7 より大きい)\n  y ← 0\nelse\n  x ← x × 3\nendif\nprint(x)\n"


def test_a_slip_is_explained_and_the_table_goes_on(cli, tmp_path):
    (tmp_path / "toi.pseudo").write_text(LISTING, encoding="utf-8")
    status, out, _ = cli("drill", "--trace", "toi.pseudo", stdin="z\nＡ\n２１\n")
    before, _, slip, end = out.split("予想> ")
    assert "偽" not in before and "21" not in before
    assert "× 違います。\nx = 7 なので、条件は 7 ＞ 7 で、偽です。5行目へ進みます。" in slip
    assert "○ 正解" in end and "*21" in end and "2 問中 1 問正解です。" in end
    assert status == 0


def test_blanks_are_shown_only_to_a_candidate_who_agrees(cli):
    refused = cli("drill", "--trace", "streak", stdin="n\n")
    assert refused.status == 1 and "  1 | " not in refused.out
    assert "  1 | " in cli("drill", "--trace", "streak", stdin="y\n:q\n").out
    assert "正解を見て" not in cli("drill", "--trace", "streak", stdin=":q\n").out

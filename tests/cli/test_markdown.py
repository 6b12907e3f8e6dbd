"""Japanese prose in a terminal."""

from rich.console import Console

from ipa_pseudo.cli.markdown import Markdown


def shown(markup, width=80):
    console = Console(width=width, color_system=None)
    with console.capture() as capture:
        console.print(Markdown(markup))
    return capture.get()


def test_a_line_end_is_a_space_only_beside_a_latin_word():
    assert shown("配列の\n要素と\nx を足す。\n`y` は残す。").strip() == "配列の要素と x を足す。y は残す。"


def test_a_long_cell_is_folded_and_not_cut():
    cell = "あいうえおかきくけこ" * 6
    assert cell in "".join(shown(f"| 名 | 説明 |\n| - | - |\n| f | {cell} |").split())

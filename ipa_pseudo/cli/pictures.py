"""Draw boards and towers on a terminal, in ASCII, whose width is the same in every font."""

from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from ..problem import Boards, Picture, Towers

_SQUARES = ("black on grey85", "black on dark_sea_green")
_DISKS = ("red", "yellow", "green", "cyan", "blue", "magenta")
_MAX_BOARDS = 1000
_GAP = 2


def draw(picture: Picture, console: Console) -> bool:
    """False, with nothing drawn, if the picture would not fit."""
    return _draw_boards(picture, console) if isinstance(picture, Boards) else _draw_towers(picture, console)


def _draw_boards(picture: Boards, console: Console) -> bool:
    boards = picture.boards
    width = max(len(cell) for board in boards for row in board for cell in row)
    is_printable = all(cell.isprintable() for board in boards for row in board for cell in row)
    if len(boards) > _MAX_BOARDS or (width + 2) * len(boards[0][0]) > console.width or not is_printable:
        return False
    blocks = []
    for number, board in enumerate(boards, 1):
        block = Text.assemble((f"({number})", "dim"), "\n")
        for v, row in enumerate(board):
            for h, cell in enumerate(row):
                block.append(f" {cell:>{width}} ", _SQUARES[(v + h) % 2])
            block.append("\n")
        blocks.append(block)
    console.print(Columns(blocks, padding=(0, _GAP)))
    return True


def _draw_towers(picture: Towers, console: Console) -> bool:
    towers = picture.towers
    width = 2 * max((disk for tower in towers for disk in tower), default=1) + 1
    if (width + _GAP) * len(towers) - _GAP > console.width:
        return False
    gap = Text(" " * _GAP)
    for level in reversed(range(sum(map(len, towers)) + 1)):
        console.print(gap.join(_disk(tower[level] if level < len(tower) else None, width) for tower in towers))
    console.print(gap.join(Text("-" * width, "dim") for _ in towers))
    return True


def _disk(size: int | None, width: int) -> Text:
    if size is None:
        return Text("|".center(width), "dim")
    margin = " " * (width // 2 - size)
    return Text.assemble(margin, (str(size).center(2 * size + 1, "="), f"reverse {_DISKS[size % len(_DISKS)]}"), margin)

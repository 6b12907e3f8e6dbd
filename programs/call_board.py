"""The calls of a waiting room, from a list whose entries move up: no ring and no index."""


def solve(SIZE: int, events: list[int]) -> str:
    waiting: list[int] = []
    lines = []
    for ticket in events:
        if ticket == 0:
            lines.append(str(waiting.pop(0)) if waiting else "待ちなし")
        elif len(waiting) < SIZE:
            waiting.append(ticket)
        else:
            lines.append("満席")
    return "".join(f"{line}\n" for line in lines)

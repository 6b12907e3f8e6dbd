"""The water's path, from a map of where every cell drains to. Cells are complex numbers, so no edge is tested."""


def solve(land: list[list[int]], r: int, c: int) -> list[int]:
    height = {complex(y, x): value for y, row in enumerate(land, 1) for x, value in enumerate(row, 1)}
    drains_to = {
        cell: min((cell + way for way in (0, -1, 1j, 1, -1j) if cell + way in height), key=height.__getitem__)
        for cell in height
    }
    path = [complex(r, c)]
    while drains_to[path[-1]] != path[-1]:
        path.append(drains_to[path[-1]])
    return [height[cell] for cell in path]

"""Each member takes the free locker that is the fewest steps round from their own: nothing is probed."""


def solve(members: list[int], size: int) -> list[int]:
    owners: dict[int, int] = {}
    for member in members:
        _, nearest = min(((free - member) % size, free) for free in range(size) if free not in owners)
        owners[nearest] = member
    return [owners.get(locker, 0) for locker in range(size)]

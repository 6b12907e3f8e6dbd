"""The opened file, and then the others in their order: nothing is linked."""


def solve(head: list[int], opened: int) -> list[int]:
    return [opened, *(file for file in head if file != opened)]

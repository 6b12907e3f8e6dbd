"""The position for a Gray code, looked up in the table of all codes, which is built by reflection."""


def solve(signal: int) -> str:
    codes = [0]
    for bit in range(8):
        codes += [code + 2**bit for code in reversed(codes)]
    return f"{codes.index(signal):08b}\n"

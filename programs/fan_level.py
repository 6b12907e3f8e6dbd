"""The next setting, by cutting its binary numeral into the three fields: no masks and no shifts."""


def solve(setting: int) -> int:
    digits = f"{setting:08b}"
    mode, fan, direction = digits[:3], int(digits[3:6], 2), digits[6:]
    return int(f"{mode}{min(fan + 1, 7):03b}{direction}", 2)

def power(base, exponent, modulus):
    result = 1
    while exponent > 0:
        if exponent % 2 == 1:
            result = result * base % modulus
        base = base * base % modulus
        exponent = exponent // 2
    return result


def gcd(a, b):
    while b != 0:
        rest = a % b
        a = b
        b = rest
    return a


def compute(n):
    total = 0
    for i in range(2, n + 1):
        total += gcd(power(3, i - 1, i), i)
    return total

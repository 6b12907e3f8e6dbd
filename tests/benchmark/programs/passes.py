def cheapest(fare, price, span):
    n = len(fare)
    cost = [0] * (n + 1)
    for day in range(n - 1, -1, -1):
        cost[day] = fare[day] + cost[day + 1]
        expired = day + span
        if expired > n:
            expired = n
        with_pass = price + cost[expired]
        if with_pass < cost[day]:
            cost[day] = with_pass
    return cost[0]


def compute(size):
    fares = []
    for k in range(1, size + 1):
        fares.append(k * 37 % 500)
    return cheapest(fares, 1500, 7)

def solve(data, least):
    return sum(each for each in data if each >= least) // 2

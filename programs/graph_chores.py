"""The order of the jobs, by comparing each one's set of prerequisites with what is done: nothing is counted."""


def solve(rule: list[list[int]]) -> list[int]:
    needs = {job: {other for other, row in enumerate(rule, 1) if row[job - 1]} for job in range(1, len(rule) + 1)}
    done: list[int] = []
    while ready := [job for job in needs if job not in done and needs[job].issubset(done)]:
        done.append(min(ready))
    return done

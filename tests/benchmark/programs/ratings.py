def sort_ratings(stars, low, high):
    left, i, right = low, low, high
    if low >= high:
        return
    pivot = stars[low]
    while i <= right:
        if stars[i] > pivot:
            stars[i], stars[left] = stars[left], stars[i]
            left += 1
            i += 1
        elif stars[i] < pivot:
            stars[i], stars[right] = stars[right], stars[i]
            right -= 1
        else:
            i += 1
    sort_ratings(stars, low, left - 1)
    sort_ratings(stars, right + 1, high)


def compute(size):
    ratings = []
    seed = 1
    for _ in range(size):
        seed = (seed * 75 + 74) % 65537
        ratings.append(seed)
    sort_ratings(ratings, 0, len(ratings) - 1)
    return ratings[size // 2 - 1]

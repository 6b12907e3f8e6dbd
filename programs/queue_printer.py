"""When each document ends, by sorting every page on its round and its document: no queue."""


def solve(pages: list[int], limit: int) -> list[int]:
    printed = sorted((page // limit, document) for document, amount in enumerate(pages) for page in range(amount))
    last = {document: second for second, (_, document) in enumerate(printed, 1)}
    return [last[document] for document in range(len(pages))]

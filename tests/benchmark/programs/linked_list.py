class ListElement:
    def __init__(self, val):
        self.val = val
        self.next = None


list_head = None


def insert_in_order(value):
    global list_head
    added = ListElement(value)
    prev = None
    curr = list_head
    while curr is not None and curr.val < value:
        prev = curr
        curr = curr.next
    added.next = curr
    if prev is None:
        list_head = added
    else:
        prev.next = added


def compute(n):
    global list_head
    seed = 1
    checksum = 0
    list_head = None
    for _ in range(n):
        seed = (seed * 75 + 74) % 65537
        insert_in_order(seed)
    curr = list_head
    while curr is not None:
        checksum = (checksum * 31 + curr.val) % 1000003
        curr = curr.next
    return checksum

"""The mix of random programs. A seed stands for one program, and for how it is run."""

from random import Random

from .long_programs import Writer
from .short_programs import ShortWriter

LONG_SHARE = 0.03
PROBED_SHARE = 0.1
LIMITED_SHARE = 0.4


def case_from(seed):
    random = Random(seed)
    case = (Writer if random.random() < LONG_SHARE else ShortWriter)(random).case()
    cut = random.choice((1, 0.99, random.random())) if random.random() < LIMITED_SHARE else None
    return case._replace(is_probed=random.random() < PROBED_SHARE, cut=cut)

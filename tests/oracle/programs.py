"""The mix of random programs. A seed stands for one program, and for how it is run."""

from random import Random

from .comparison import MODES
from .long_programs import Writer
from .short_programs import ShortWriter

LONG_SHARE = 0.02
MODE_WEIGHTS = {MODES[:1]: 65, MODES[:2]: 28, MODES: 7}
LIMITED_SHARE = 0.4


def case_from(seed):
    random = Random(seed)
    case = (Writer if random.random() < LONG_SHARE else ShortWriter)(random).case()
    cut = random.choice((1, 0.99, random.random())) if random.random() < LIMITED_SHARE else None
    (modes,) = random.choices(list(MODE_WEIGHTS), MODE_WEIGHTS.values())
    return case._replace(modes=modes, cut=cut)

"""Work out legal inputs for a problem that has no `[inputs]`, and search among them.

`templates` finds what can vary in the cases, `learning` and `statement` find the `rules` and `ties` that it must keep,
`space` varies a row of values within them, and `search` steers that by what the programs do.
"""

from .search import Find, Search
from .space import Space, spaces_of

__all__ = ["Find", "Search", "Space", "spaces_of"]

"""Which words of two texts may translate each other, wherever they stand."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nordwand.alignment.lexicon import odds_of
from nordwand.alignment.units import Entry, Role

_COGNATE, _COPY = 0.15, 0.7
_SHORTEST_COGNATE = 4


class Match(NamedTuple):
    """Places in the two lists of entries, p(French | German) and p(German | French)."""

    german: int
    french: int
    forward: float
    backward: float
    of_compound: bool = False  # it translates the compound that this head ends: Bahnhof, gare


def matches(german: Sequence[Entry], french: Sequence[Entry]) -> Iterator[Match]:
    """By the lexicon and by spelling, so that a pair can come more than once."""
    by_key, by_outline = defaultdict(list), defaultdict(list)
    for j, entry in enumerate(french):
        by_key[entry.key].append(j)
        if entry.outline:
            by_outline[entry.outline].append(j)
    for i, entry in enumerate(german):
        for place, german_key in enumerate((entry.key, *entry.compounds)):
            known = odds_of(german_key)
            for key in filter(by_key.__contains__, known):
                for j in by_key[key]:
                    yield Match(i, j, *known[key], of_compound=place > 0)
        for j in by_outline.get(entry.outline, ()):
            if entry.role >= Role.LITERAL or entry.key == french[j].key:
                yield Match(i, j, _COPY, _COPY)
            elif len(entry.outline) >= _SHORTEST_COGNATE:
                yield Match(i, j, _COGNATE, _COGNATE)

"""Pairing sentences with no lexicon: by length, and by numbers, names and cognates."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import inf, log, log1p

import numpy as np

from nordwand.alignment.band import Band, find_band
from nordwand.alignment.sentences import Bead

# Source sentences, target sentences, and the log probability of that shape.
_SHAPES = {(1, 1): -0.1, (2, 1): -3.0, (1, 2): -3.0, (2, 2): -6.5, (3, 1): -6.0, (1, 3): -6.0}
_SKIPS = {(1, 0): -4.5, (0, 1): -4.5}
_EXPANSION = 1.2  # German or French characters for each English one
_VARIANCE = 5.0
_SHARED = 0.5  # the weight of what both sides have
_MISSED = 0.25  # and of what one side has, and the other only elsewhere
_TELLING = re.compile(r"[0-9]+|[a-z]{4,}")
_SOUNDS = str.maketrans("kzy", "cci")


def outlines(text: str) -> set[str]:
    """Simard et al. 1992: cognates and names begin with the same four letters."""
    plain = unicodedata.normalize("NFKD", text.casefold()).encode("ascii", "ignore").decode()
    return {word[:4].translate(_SOUNDS) for word in _TELLING.findall(plain)}


def align_sentences(source: Sequence[str], target: Sequence[str]) -> list[Bead]:
    """Every sentence of both texts is in exactly one bead, in order."""
    left, right = ([outlines(text) for text in side] for side in (source, target))
    shared = set().union(*left) & set().union(*right)
    left, right = ([own & shared for own in side] for side in (left, right))
    counts = Counter(outline for own in (*left, *right) for outline in own)
    rarity = {one: log((len(left) + len(right) + 20) / counts[one]) for one in shared}
    starts, others = (list(accumulate(map(len, side), initial=0)) for side in (source, target))

    def score(i: int, j: int, height: int, width: int) -> float:
        if not height or not width:
            return _SKIPS[height, width]
        own, other = set().union(*left[i - height : i]), set().union(*right[j - width : j])
        length = starts[i] - starts[i - height]
        expected = (others[j] - others[j - width]) / _EXPANSION
        deviation = (expected - length) ** 2 / (_VARIANCE * (expected + length + 20) / 2)
        words = _SHARED * sum(rarity[one] for one in own & other) - _MISSED * len(own ^ other)
        return _SHAPES[height, width] - 3 * log1p(deviation / 5) + words

    best = {(0, 0): (0.0, (0, 0))}
    for i, (low, high) in enumerate(zip(*_band(left, right, sorted(shared)), strict=True)):
        for j in range(low + (i == 0), high):
            ways = (
                (before[0] + score(i, j, height, width), (height, width))
                for height, width in (*_SHAPES, *_SKIPS)
                if (before := best.get((i - height, j - width)))
            )
            best[i, j] = max(ways, default=(-inf, (1, 0)))
    beads = []
    i, j = len(source), len(target)
    while i or j:
        height, width = best[i, j][1]
        beads.append(Bead(range(i - height, i), range(j - width, j)))
        i, j = i - height, j - width
    return beads[::-1]


def _band(left: Sequence[set[str]], right: Sequence[set[str]], shared: Sequence[str]) -> Band:
    numbers = {outline: number for number, outline in enumerate(shared)}
    source, target = (
        [np.array([numbers[one] for one in own], np.int64) for own in side]
        for side in (left, right)
    )
    return find_band(source, target, ((number, number) for number in numbers.values()))

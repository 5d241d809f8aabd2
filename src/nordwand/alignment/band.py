"""The part of the table of sentence pairs that is searched: a band along a chain of anchors."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.int64]

_RARE = 3  # sentences that hold a word
_MARGIN = 8  # sentences on either side of an anchor
_MOST_DRIFT = 100  # and how many more, far from any


class Band(NamedTuple):
    """With `i` source sentences done, `low[i]` up to `high[i] - 1` target sentences can be."""

    low: Places
    high: Places

    def transposed(self) -> "Band":
        columns = np.arange(self.high[-1])
        return Band(*(np.searchsorted(edge, columns, "right") for edge in (self.high, self.low)))


def find_band(
    source: Sequence[Places], target: Sequence[Places], pairs: Iterable[tuple[int, int]]
) -> Band:
    """The sentences are arrays of word numbers, and `pairs` are words that translate each other."""
    of_source, of_target = _sentences_by_word(source), _sentences_by_word(target)
    anchors: set[tuple[int, int]] = set()
    for word, translation in pairs:
        rows, columns = of_source[word], of_target[translation]
        if max(len(rows), len(columns)) <= _RARE:
            anchors.update(product(rows, columns))
        elif len(rows) == len(columns):
            anchors.update(zip(rows, columns, strict=True))
    chain = [(-1, -1), *_longest_chain(anchors), (len(source), len(target))]
    anchored, partners = np.array(chain).T
    done = np.arange(len(source) + 1)
    following = np.searchsorted(anchored, done)
    distance = np.minimum(anchored[following] - done, done - anchored[following - 1])
    slack = _MARGIN + np.minimum(distance, _MOST_DRIFT)
    low = np.interp(done - _MARGIN, anchored, partners) - slack
    high = np.interp(done + _MARGIN, anchored, partners) + slack
    return Band(
        np.minimum.accumulate(low[::-1])[::-1].clip(0, len(target)).astype(np.int64),
        np.maximum.accumulate(high).clip(0, len(target)).astype(np.int64) + 1,
    )


def _sentences_by_word(sentences: Sequence[Places]) -> dict[int, list[int]]:
    found = defaultdict(list)
    for index, words in enumerate(sentences):
        for word in set(words.tolist()):
            found[word].append(index)
    return found


def _longest_chain(anchors: set[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most anchors that rise on both sides, by patience sorting."""
    ends: list[tuple[int, int]] = []  # of the best chain of each length
    before: dict[tuple[int, int], tuple[int, int]] = {}
    for anchor in sorted(anchors, key=lambda anchor: (anchor[0], -anchor[1])):
        length = bisect_left(ends, anchor[1], key=lambda end: end[1])
        ends[length : length + 1] = [anchor]
        if length:
            before[anchor] = ends[length - 1]
    chain = ends[-1:]
    while chain and chain[-1] in before:
        chain.append(before[chain[-1]])
    return chain[::-1]

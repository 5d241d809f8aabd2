"""Word sequences in a sorted array: the index of the language model and the phrase table.

Nodes are numbered level by level, and siblings stand together in the order of their words:

    node         0     1    2    3      4      5
    sequence     root  a    b    a b    a c    (sentinel)
    word         -     a    b    b      c      -
    first_child  1     3    5    5      5      5

The children of node `n` run from its `first_child` to that of node `n + 1`. Any structured array
with these two fields is a trie; its other fields are the payload.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from nordwand.engines.phrase.arrays import Array, Ragged, offsets
from nordwand.engines.phrase.compiled import inline, prefetch

ROOT = 0
MISSING = -1
FIELDS = [("word", "<i4"), ("first_child", "<i4")]


@inline
def child(nodes: Array, node: int, word: int) -> int:
    first: int = nodes[node].first_child
    count = nodes[node + 1].first_child - first
    if count == 0:
        return MISSING
    while count > 1:
        half = count >> 1
        prefetch(nodes, first + (half >> 1))
        prefetch(nodes, first + half + (half >> 1))
        first += half * (nodes[first + half].word <= word)
        count -= half
    return first if nodes[first].word == word else MISSING


class Level(NamedTuple):
    """The distinct sequences of one length, sorted. Parents count from 0 in the level above."""

    parents: Array
    words: Array


def next_level(parents: Array, words: Array) -> tuple[Level, Array]:
    """The distinct (parent, word) pairs, and the number of each given pair among them."""
    keys, numbers = np.unique(parents.astype(np.int64) << 32 | words, return_inverse=True)
    return Level((keys >> 32).astype(np.int32), keys.astype(np.int32)), numbers.astype(np.int32)


def from_levels(levels: list[Level], dtype: np.dtype[Any]) -> Array:
    sizes = [1, *(len(level.words) for level in levels)]
    nodes = np.zeros(sum(sizes) + 1, dtype)
    firsts = offsets(sizes)
    children = np.zeros(sum(sizes), np.int32)
    for depth, level in enumerate(levels):
        nodes["word"][firsts[depth + 1] : firsts[depth + 2]] = level.words
        children[firsts[depth] : firsts[depth + 1]] = np.bincount(
            level.parents, minlength=sizes[depth]
        )
    nodes["first_child"] = offsets(children) + 1
    return nodes


def from_sequences(sequences: Ragged, dtype: np.dtype[Any]) -> tuple[Array, Array]:
    """The trie of the sequences and their prefixes, and the node of each sequence."""
    lengths = sequences.lengths
    node_of = np.zeros(sequences.rows, np.int32)
    levels: list[Level] = []
    above, below = ROOT, ROOT + 1
    for depth in range(lengths.max(initial=0)):
        rows = np.flatnonzero(lengths > depth)
        words = sequences.values[sequences.starts[rows] + depth]
        level, numbers = next_level(node_of[rows] - above, words)
        node_of[rows] = below + numbers
        levels.append(level)
        above, below = below, below + len(level.words)
    return from_levels(levels, dtype), node_of


def sequences_by_level(nodes: Array) -> Iterator[tuple[slice, Array]]:
    """For each length, its nodes and their words as a matrix [node, position]."""
    above = slice(ROOT, ROOT + 1)
    words = np.zeros((1, 0), np.int32)
    while True:
        firsts = nodes["first_child"][above.start : above.stop + 1]
        level = slice(int(firsts[0]), int(firsts[-1]))
        if level.start == level.stop:
            return
        words = np.column_stack([np.repeat(words, np.diff(firsts), axis=0), nodes["word"][level]])
        yield level, words
        above = level

"""Interpolated modified Kneser-Ney estimation (Chen and Goodman 1998), as KenLM's lmplz does it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nordwand.engines.phrase import trie
from nordwand.engines.phrase.arrays import Array, Ragged
from nordwand.engines.phrase.language_model import NGRAM, link_shorter, quantize
from nordwand.engines.phrase.training.progress import progress
from nordwand.engines.phrase.vocabulary import BEGIN, END

# For a text so small that its counts of counts give no discounts.
_FALLBACK_DISCOUNTS = np.array([0.0, 0.5, 1.0, 1.5])


class _Order(NamedTuple):
    """The n-grams of one length. `suffixes` number, one order down, all words but the first."""

    level: trie.Level
    counts: Array
    suffixes: Array


def estimate(text: Ragged, vocabulary_size: int, min_counts: Sequence[int]) -> Array:
    """A model of order `len(min_counts)`, without the n-grams seen less often than that.

    `min_counts` must not fall. Every word of the vocabulary is kept.
    """
    orders = _count(text, vocabulary_size, len(min_counts))
    levels, probabilities, backoffs = [], [], []
    lower = np.array([1 / (vocabulary_size - 1)])  # every word but <s>
    lower_kept = np.array([True])
    for size, (order, counts) in enumerate(zip(orders, _adjusted_counts(orders), strict=True)):
        contexts = order.level.parents
        kept = (order.counts >= min_counts[size]) | (size == 0)
        totals = np.maximum(np.bincount(contexts, counts, len(lower)), 1)
        shares = (counts - _discounts(counts)[np.minimum(counts, 3)]) * kept / totals[contexts]
        left_over = 1 - np.bincount(contexts, shares, len(lower))
        backoffs.append(left_over[lower_kept])
        lower = shares + left_over[contexts] * lower[order.suffixes]
        probabilities.append(lower[kept])
        renumbered = np.cumsum(lower_kept) - 1
        levels.append(trie.Level(renumbered[contexts[kept]], order.level.words[kept]))
        lower_kept = kept
    ngrams = trie.from_levels(levels, NGRAM)
    ngrams["probability"][1:-1] = quantize(np.log10(np.concatenate(probabilities)))
    context_weights = quantize(np.log10(np.concatenate(backoffs)))
    ngrams["backoff"][1 : len(context_weights)] = context_weights[1:]
    link_shorter(ngrams)
    return ngrams


def _count(text: Ragged, vocabulary_size: int, highest: int) -> list[_Order]:
    words = np.insert(text.values, np.repeat(text.starts, 2)[1:-1], [BEGIN, END] * text.rows)
    nothing = np.zeros(vocabulary_size, np.int32)
    unigrams = trie.Level(nothing, np.arange(vocabulary_size, dtype=np.int32))
    orders = [_Order(unigrams, np.bincount(words, minlength=vocabulary_size), nothing)]
    # `numbers[i]` is the number, within its order, of the n-gram that starts at word `i`.
    numbers, places = words.copy(), np.arange(len(words), dtype=np.int32)
    for last in progress(range(1, highest), "Counting n-grams"):
        places = places[words[places + last - 1] != END]
        level, found = trie.next_level(numbers[places], words[places + last])
        suffixes = np.zeros(len(level.words), np.int32)
        suffixes[found] = numbers[places + 1]
        numbers[places] = found
        orders.append(_Order(level, np.bincount(found).astype(np.int32), suffixes))
    return orders


def _adjusted_counts(orders: list[_Order]) -> list[Array]:
    """Below the highest order, how many different words precede the n-gram, if any can."""
    adjusted = []
    for order, higher in pairwise(orders):
        preceding = np.bincount(higher.suffixes, minlength=len(order.counts))
        adjusted.append(np.where(preceding > 0, preceding, order.counts).astype(np.int32))
    adjusted.append(orders[-1].counts.copy())
    adjusted[0][BEGIN] = 0
    return adjusted


def _discounts(counts: Array) -> Array:
    """What is taken from a count of 0, 1, 2, and 3 or more."""
    seen = np.bincount(np.minimum(counts, 5), minlength=6)[1:5]
    if not seen.all():
        return _FALLBACK_DISCOUNTS
    times = np.arange(1, 4)
    discounts = times - (times + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:-1]
    return np.concatenate([[0.0], discounts]) if (discounts > 0).all() else _FALLBACK_DISCOUNTS

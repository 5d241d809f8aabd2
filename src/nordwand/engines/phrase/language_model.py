"""A back-off n-gram model, read as an automaton whose state is one trie node.

Every word that the model knows is a child of the root, so the node of word `w` is `w + 1`.
"""

import math

import numpy as np

from nordwand.engines.phrase import trie
from nordwand.engines.phrase.arrays import Array
from nordwand.engines.phrase.compiled import inline, kernel, wide
from nordwand.engines.phrase.trie import MISSING, ROOT, child
from nordwand.engines.phrase.vocabulary import BEGIN, END, UNKNOWN

# Probabilities and back-off weights are log10 in thousandths. `shorter` is the state to back off
# to: the node of the longest proper suffix that is a context.
NGRAM = np.dtype([*trie.FIELDS, ("shorter", "<i4"), ("probability", "<i2"), ("backoff", "<i2")])
STEPS_PER_LOG10 = 1000
NATS_PER_STEP = math.log(10) / STEPS_PER_LOG10
START = BEGIN + 1

# A search asks for the same few n-grams again and again, and the answers fit the CPU's cache.
MEMO = np.dtype([("key", "<i8"), ("steps", "<i4"), ("state", "<i4")])
_MEMO_BITS = 17


def quantize(log10: Array) -> Array:
    return np.asarray(np.rint(np.clip(log10, -32, 32) * STEPS_PER_LOG10), np.int16)


def new_memo() -> Array:
    memo = np.zeros(1 << _MEMO_BITS, MEMO)
    memo["key"] = -1
    return memo


@inline
def _as_state(ngrams: Array, node: int) -> int:
    """Forget the words that cannot change a later score, so that more hypotheses recombine."""
    ngram = ngrams[node]
    is_context = ngram.backoff != 0 or ngram.first_child < ngrams[node + 1].first_child
    return node if is_context else ngram.shorter


@kernel
def advance(ngrams: Array, state: int, word: int) -> tuple[float, int]:
    """The natural logarithm of p(word | state), and the state after the word."""
    steps, state = _advance_in_steps(ngrams, state, _known(ngrams, word))
    return steps * NATS_PER_STEP, state


@inline
def _known(ngrams: Array, word: int) -> int:
    return word if word + 1 < ngrams[ROOT + 1].first_child else UNKNOWN


@kernel
def _advance_in_steps(ngrams: Array, state: int, word: int) -> tuple[int, int]:
    steps = 0
    while True:
        node = word + 1 if state == ROOT else child(ngrams, state, word)
        if node != MISSING:
            return steps + ngrams[node].probability, _as_state(ngrams, node)
        steps += ngrams[state].backoff
        state = ngrams[state].shorter


@inline
def _slot(key: int) -> int:
    return (key * 0x2545F4914F6CDD1D >> 40) & ((1 << _MEMO_BITS) - 1)


@inline
def advance_memoized(ngrams: Array, memo: Array, state: int, word: int) -> tuple[float, int]:
    key = state << 32 | word
    entry = memo[_slot(key)]
    if entry.key != key:
        entry.steps, entry.state = _advance_by_memo(ngrams, memo, wide(state), wide(word))
        entry.key = key
    return entry.steps * NATS_PER_STEP, entry.state


@kernel
def _advance_by_memo(ngrams: Array, memo: Array, state: int, word: int) -> tuple[int, int]:
    """Many contexts back off to the same word, whose children are the longest to search."""
    word, steps = _known(ngrams, word), 0
    while state >= ngrams[ROOT + 1].first_child:
        node = child(ngrams, state, word)
        if node != MISSING:
            return steps + ngrams[node].probability, _as_state(ngrams, node)
        steps += ngrams[state].backoff
        state = wide(ngrams[state].shorter)
    key = state << 32 | word
    entry = memo[_slot(key)]
    if entry.key != key:
        entry.key = key
        entry.steps, entry.state = _advance_in_steps(ngrams, state, word)
    return steps + entry.steps, entry.state


@kernel
def sentence_score(ngrams: Array, words: Array) -> float:
    total, state = 0.0, wide(START)
    for word in words:
        score, state = advance(ngrams, state, wide(word))
        total += score
    return total + advance(ngrams, state, wide(END))[0]


@kernel
def link_shorter(ngrams: Array) -> None:
    """Fill in `shorter`. Nodes stand level by level, so every suffix is done before it is used."""
    for parent in range(ROOT + 1, len(ngrams) - 1):
        for node in range(ngrams[parent].first_child, ngrams[parent + 1].first_child):
            context, word = wide(ngrams[parent].shorter), wide(ngrams[node].word)
            ngrams[node].shorter = advance(ngrams, context, word)[1]

"""Word translation probabilities, and the lexical weight of a phrase pair."""

import numpy as np

from nordwand.engines.phrase import trie
from nordwand.engines.phrase.arrays import Array, Ragged
from nordwand.engines.phrase.compiled import compiled, inline
from nordwand.engines.phrase.phrase_table import PhrasePairs
from nordwand.engines.phrase.training.symmetrisation import Alignment
from nordwand.engines.phrase.vocabulary import UNKNOWN

# A trie of (source word, target word). An unlinked word is paired with NOTHING.
WORD_PAIR = np.dtype([*trie.FIELDS, ("given_source", "<f4"), ("given_target", "<f4")])
NOTHING = UNKNOWN


def word_translations(source: Ragged, target: Ragged, alignment: Alignment) -> Array:
    sentences = np.repeat(np.arange(source.rows), np.diff(alignment.starts))
    linked, alone = [], []
    for side, text in enumerate((source, target)):
        places = text.starts[sentences] + alignment.points[:, side]
        linked.append(text.values[places])
        alone.append(np.delete(text.values, places))
    sources = np.concatenate([linked[0], alone[0], np.full_like(alone[1], NOTHING)])
    targets = np.concatenate([linked[1], np.full_like(alone[0], NOTHING), alone[1]])
    level, numbers = trie.next_level(sources, targets)
    words = np.arange(sources.max() + 1)
    nodes = trie.from_levels([trie.Level(np.zeros_like(words), words), level], WORD_PAIR)
    counts, pairs = np.bincount(numbers), slice(1 + len(words), -1)
    nodes["given_source"][pairs] = counts / np.bincount(sources)[level.parents]
    nodes["given_target"][pairs] = counts / np.bincount(targets)[level.words]
    return nodes


@compiled
def lexical_weights(pairs: PhrasePairs, nodes: Array) -> Array:
    """[pair, 4]: lex(s|t), lex(t|s), and how likely each side's unlinked words are to be so."""
    sources, targets = pairs.sources, pairs.targets
    weights = np.ones((len(sources.starts) - 1, 4), np.float32)
    for pair in range(len(weights)):
        source = sources.values[sources.starts[pair] : sources.starts[pair + 1]]
        target = targets.values[targets.starts[pair] : targets.starts[pair + 1]]
        links = pairs.links[targets.starts[pair] : targets.starts[pair + 1]]
        _weigh(nodes, source, target, links, weights[pair])
    return weights


@inline
def _weigh(nodes: Array, source: Array, target: Array, links: Array, weights: Array) -> None:
    """Each word's probability is the mean over its partners (Koehn et al. 2003)."""
    for i, word in enumerate(source):
        total, partners = 0.0, 0
        for j, other in enumerate(target):
            if links[j] >> i & 1:
                total += nodes[trie.child(nodes, word + 1, other)].given_target
                partners += 1
        if partners == 0:
            unlinked = nodes[trie.child(nodes, word + 1, NOTHING)]
            total = unlinked.given_target
            weights[2] *= unlinked.given_source
        weights[0] *= total / max(partners, 1)
    for j, word in enumerate(target):
        total, partners = 0.0, 0
        for i, other in enumerate(source):
            if links[j] >> i & 1:
                total += nodes[trie.child(nodes, other + 1, word)].given_source
                partners += 1
        if partners == 0:
            unlinked = nodes[trie.child(nodes, NOTHING + 1, word)]
            total = unlinked.given_source
            weights[3] *= unlinked.given_target
        weights[1] *= total / max(partners, 1)

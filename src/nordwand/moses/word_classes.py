"""A language model over words, turned into one over their classes: 1999 and 2020 are <year>."""

from collections.abc import Callable, Sequence

import numpy as np

from nordwand.engines.phrase import trie
from nordwand.engines.phrase.arrays import Array, Ragged
from nordwand.engines.phrase.language_model import STEPS_PER_LOG10
from nordwand.engines.phrase.vocabulary import RESERVED, Vocabulary
from nordwand.moses.arpa import Builder


def over_classes(
    ngrams: Array, words: Vocabulary, classes_of: Callable[[str], Sequence[str]]
) -> tuple[Array, Vocabulary]:
    """N-grams that fall together add up their joint probabilities, and average their back-off.

    An n-gram that stays alone, in a context that does, keeps its weights.
    """
    classes = Vocabulary()
    images = Ragged.of(
        [classes.add_all([w] if w in RESERVED else classes_of(w)).tolist() for w in words.words]
    )
    builder = Builder()
    above = slice(trie.ROOT, trie.ROOT + 1)
    joint: Array = np.ones(1)
    class_joint: Array = np.ones(1)
    for level, sequences in trie.sequences_by_level(ngrams):
        nodes = ngrams[level]
        children = np.diff(ngrams["first_child"][above.start : above.stop + 1])
        joint = np.repeat(joint, children) * 10 ** (nodes["probability"] / STEPS_PER_LOG10)
        rows, renamed = _renamed(sequences, images)
        merged, numbers = trie.next_level(builder.find(renamed[:, :-1]), renamed[:, -1])
        contexts, class_joint = class_joint[merged.parents], np.bincount(numbers, joint[rows])
        left_over = np.bincount(numbers, (joint * 10 ** (nodes["backoff"] / STEPS_PER_LOG10))[rows])
        builder.add(merged, np.log10(class_joint / contexts), np.log10(left_over / class_joint))
        above = level
    return builder.finish(), classes


def _renamed(sequences: Array, images: Ragged) -> tuple[Array, Array]:
    """Every way to write the sequences in classes, and the row that each comes from."""
    rows = np.arange(len(sequences))
    for position in range(sequences.shape[1]):
        choices = images.take(sequences[:, position])
        rows = np.repeat(rows, choices.lengths)
        sequences = np.repeat(sequences, choices.lengths, axis=0)
        sequences[:, position] = choices.values
    return rows, sequences

import math
import random

import numpy as np
import pytest

from nordwand.engines.phrase import packing
from nordwand.engines.phrase.arrays import Ragged
from nordwand.engines.phrase.language_model import START, advance, sentence_score
from nordwand.engines.phrase.training.kneser_ney import estimate
from nordwand.engines.phrase.vocabulary import BEGIN, UNKNOWN

SIZE = 40


def sentences(seed, count):
    rng = random.Random(seed)
    zipf = [1 / rank**1.5 for rank in range(1, SIZE - 2)]
    return [rng.choices(range(3, SIZE), zipf, k=rng.randint(1, 12)) for _ in range(count)]


@pytest.mark.parametrize("min_counts", [(1,), (1, 1, 1), (1, 1, 1, 1, 1), (1, 1, 2, 2, 3)])
@pytest.mark.parametrize("count", [2, 500])
def test_the_next_word_has_a_distribution_in_every_context(min_counts, count):
    ngrams = estimate(Ragged.of(sentences(0, count)), SIZE, min_counts)
    for sentence in sentences(1, 10):
        state = START
        for word in sentence:
            others = (other for other in range(SIZE) if other != BEGIN)
            total = sum(math.exp(advance(ngrams, state, other)[0]) for other in others)
            assert total == pytest.approx(1, abs=0.005)
            state = advance(ngrams, state, word)[1]


def test_a_word_that_follows_many_others_is_likelier_after_an_unseen_context():
    francisco, san, glasses = 3, 4, 5
    text = [[san, francisco]] * 20 + [[word, glasses] for word in range(6, 12)]
    ngrams = estimate(Ragged.of(text), 13, (1, 1))
    _, state = advance(ngrams, START, 12)
    assert advance(ngrams, state, glasses)[0] > advance(ngrams, state, francisco)[0]


def test_a_word_beyond_the_vocabulary_is_unknown():
    ngrams = estimate(Ragged.of(sentences(0, 50)), SIZE, (1, 1, 1))
    assert advance(ngrams, START, SIZE + 5) == advance(ngrams, START, UNKNOWN)


def test_packing_keeps_the_ngrams_and_rounds_their_scores(tmp_path):
    ngrams = estimate(Ragged.of(sentences(0, 500)), SIZE, (1, 1, 2, 2))
    packing.write_pack(tmp_path / "pack.zip", packing.pack_ngrams(ngrams))
    unpacked = packing.unpack_ngrams(packing.read_pack(tmp_path / "pack.zip"))
    assert (unpacked[["word", "first_child"]] == ngrams[["word", "first_child"]]).all()
    for sentence in sentences(1, 20):
        words = np.array(sentence, np.int32)
        expected = sentence_score(ngrams, words)
        assert sentence_score(unpacked, words) == pytest.approx(expected, abs=0.2 * len(words))

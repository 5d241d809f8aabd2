import gzip
import math
import random

import numpy as np
import pytest

from nordwand.engines.phrase.arrays import Ragged
from nordwand.engines.phrase.language_model import sentence_score
from nordwand.engines.phrase.training.kneser_ney import estimate
from nordwand.engines.phrase.vocabulary import RESERVED, Vocabulary
from nordwand.errors import ModelError
from nordwand.moses.arpa import read_arpa, write_arpa
from nordwand.moses.text_files import escape, unescape
from nordwand.moses.word_classes import over_classes

WORDS = ["l'", "<year>", "|||", "&amp;", "a\xa0b", '"', "[", *(f"mot{n}" for n in range(25))]
# Unsorted, spaced with blanks, without <unk>, and "b c" is pruned although "a b c" is not.
ARPA = """Made by another toolkit
\\data\\
ngram 1=5
ngram  2 = 2
ngram 3=1

\\1-grams:
-0.7 c -0.1
-99 <s> -0.2
-0.5 a -0.3
-0.6 b -0.4
-0.8 </s>

\\2-grams:
-0.15 a b -0.05
-0.25 <s> a

\\3-grams:
-0.01 a b c

\\end\\
"""


def sentences(seed, count, words=WORDS):
    rng, weights = random.Random(seed), [1 / rank for rank in range(1, len(words) + 1)]
    return [rng.choices(words, weights, k=rng.randrange(12)) for _ in range(count)]


def trained(min_counts):
    vocabulary = Vocabulary([*RESERVED, *WORDS])
    text = Ragged.of([vocabulary.add_all(words) for words in sentences(1, 600) if words])
    return estimate(text, len(vocabulary), min_counts), vocabulary


def log10(ngrams, vocabulary, words):
    numbers = np.array([vocabulary.number(word) for word in words], np.int32)
    return sentence_score(ngrams, numbers) / math.log(10)


@pytest.mark.parametrize("word", WORDS[:7])
def test_escapes_are_reversible(word):
    assert unescape(escape(word)) == word
    assert set(escape(word)).isdisjoint("|<>'\"[]")


@pytest.mark.parametrize("min_counts", [(1,), (1, 1, 1), (1, 1, 2, 2, 2), (1,) * 8])
def test_round_trip(min_counts, tmp_path):
    ngrams, vocabulary = trained(min_counts)
    assert write_arpa(ngrams, vocabulary.words, tmp_path / "lm.gz") == len(min_counts)
    read, words = read_arpa(tmp_path / "lm.gz")
    assert words.words == vocabulary.words
    assert np.array_equal(read, ngrams)


@pytest.mark.parametrize("min_counts", [(1, 1), (1,) * 5, (1, 1, 2, 2, 3)])
def test_scores_equal_kenlms(min_counts, tmp_path):
    kenlm = pytest.importorskip("kenlm")
    ngrams, vocabulary = trained(min_counts)
    write_arpa(ngrams, vocabulary.words, tmp_path / "lm.gz")
    (tmp_path / "lm.arpa").write_bytes(gzip.decompress((tmp_path / "lm.gz").read_bytes()))
    oracle = kenlm.Model(str(tmp_path / "lm.arpa"))
    for words in sentences(2, 500, [*WORDS[:9], "inconnu", *WORDS[9:]]):
        expected = oracle.score(" ".join(map(escape, words)))
        assert log10(ngrams, vocabulary, words) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("a b c", -0.25 - 0.15 - 0.01 - 0.1 - 0.8),
        ("a b a", -0.25 - 0.15 - 0.05 - 0.4 - 0.5 - 0.3 - 0.8),
        ("b c", -0.2 - 0.6 - 0.4 - 0.7 - 0.1 - 0.8),
        ("z", -0.2 - 32 - 0.8),
    ],
)
def test_another_toolkits_file(sentence, expected, tmp_path):
    (tmp_path / "lm").write_bytes(ARPA.replace("\n", "\r\n").encode())
    assert log10(*read_arpa(tmp_path / "lm"), sentence.split()) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-0.5 a -0.3", "a -0.3", "line 10: expected a log probability"),
        ("-0.5 a -0.3", "nan a", "line 10: expected a log probability"),
        ("-0.25 <s> a", "-0.25 a", "line 16: expected a log probability, a 2-gram"),
        ("a b c", "a b d", "line 19: 'd' is not among the 1-grams"),
        ("a b c", "b a c", "line 19: this n-gram's context is not listed"),
        ("1=5", "1=4", r"line 12: by the counts in the header, \\2-grams:"),
        ("1=5", "1=6", "line 14: expected"),
        ("3=1", "4=1", "line 5: expected 'ngram 3=COUNT'"),
        ("\\end\\", "", "ends before"),
        ("\\data\\", "", "ARPA format"),
        ("Made by", "mmap lm http://", "binarised"),
    ],
)
def test_malformed_files(old, new, message, tmp_path):
    (tmp_path / "lm.arpa").write_text(ARPA.replace(old, new))
    with pytest.raises(ModelError, match=f"lm.arpa.*{message}"):
        read_arpa(tmp_path / "lm.arpa")


def test_classes_of_one_word_change_nothing():
    ngrams, vocabulary = trained((1, 1, 1, 2))
    assert np.array_equal(over_classes(ngrams, vocabulary, lambda word: [word])[0], ngrams)


def test_a_class_has_the_probability_of_its_words_together():
    ngrams, vocabulary = trained((1,))
    classes = {"mot1": ["mot"], "mot2": ["mot"], '"': ["«", "»"]}
    merged = over_classes(ngrams, vocabulary, lambda word: classes.get(word, [word]))
    together = sum(10 ** log10(ngrams, vocabulary, [word]) for word in ("mot1", "mot2"))
    assert log10(*merged, ["mot"]) == pytest.approx(math.log10(together), abs=1e-3)
    assert log10(*merged, ["«", "»"]) == log10(ngrams, vocabulary, ['"', '"'])

"""Language models in the ARPA format, of any order."""

import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import islice
from math import isnan
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nordwand.engines.phrase import trie
from nordwand.engines.phrase.arrays import Array
from nordwand.engines.phrase.language_model import NGRAM, STEPS_PER_LOG10, link_shorter, quantize
from nordwand.engines.phrase.vocabulary import RESERVED, Vocabulary
from nordwand.errors import ModelError
from nordwand.formats.core.files import opened, read_lines
from nordwand.moses.text_files import (
    batches,
    create,
    escape,
    lines,
    malformed,
    strings,
    unescape,
    words_of,
)

_BINARY_SIGNATURES = (b"mmap lm ", b"blmt", b"Qblmt", b"SRILM_BINARY")
_COUNT = re.compile(r"ngram\s+(\d+)\s*=\s*(\d+)")
_NEVER = -99.0

_Lines = Iterator[tuple[int, str]]


class Order(NamedTuple):
    """The n-grams of one length: `words[ngram, position]`, and their weights in log10."""

    words: Array
    probabilities: Array
    backoffs: Array


def write_arpa(ngrams: Array, vocabulary: Sequence[str], path: Path) -> int:
    """Returns the order."""
    spellings = [escape(word) for word in vocabulary]
    first_words, later_words = (strings([gap + word for word in spellings]) for gap in "\t ")
    steps = np.arange(1 << 16).astype(np.int16).tolist()  # a negative index finds its own entry
    numbers = strings([f"{step / STEPS_PER_LOG10:g}" for step in steps])
    sizes = _level_sizes(ngrams)
    with create(path) as stream:
        counts = "".join(f"ngram {order}={size}\n" for order, size in enumerate(sizes, 1))
        stream.write(f"\\data\\\n{counts}".encode())
        for order, (level, words) in enumerate(trie.sequences_by_level(ngrams), 1):
            stream.write(f"\n\\{order}-grams:\n".encode())
            for rows in batches(len(words)):
                nodes = ngrams[level][rows]
                backoff = ("\t", numbers[nodes["backoff"]]) if order < len(sizes) else ()
                ngram = (first_words[words[rows, 0]], later_words[words[rows, 1:]])
                stream.write(lines(numbers[nodes["probability"]], *ngram, *backoff, "\n"))
        stream.write(b"\n\\end\\\n")
    return len(sizes)


def _level_sizes(ngrams: Array) -> list[int]:
    sizes, first = [], trie.ROOT + 1
    while (following := int(ngrams["first_child"][first])) > first:
        sizes.append(following - first)
        first = following
    return sizes


def read_arpa(path: Path) -> tuple[Array, Vocabulary]:
    with opened(path) as stream:
        if stream.peek(16).startswith(_BINARY_SIGNATURES):
            raise ModelError(
                f"{path} is a binarised language model. Name the ARPA file that it was built from."
            )
    numbered = ((number, line) for number, line in enumerate(read_lines(path), 1) if line.strip())
    sizes = _read_header(path, numbered)
    vocabulary, builder = Vocabulary(), Builder()
    numbers: dict[str, int] = {}
    for length, size in enumerate(sizes, 1):
        order, places = _read_order(path, islice(numbered, size), length, vocabulary, numbers)
        _expect(path, numbered, "\\end\\" if length == len(sizes) else f"\\{length + 1}-grams:")
        if length == 1:
            order = _with_reserved_words(order)
        contexts = builder.find(order.words[:, :-1])
        if (orphans := np.flatnonzero(contexts == trie.MISSING)).size:
            raise malformed(path, places[orphans[0]], "this n-gram's context is not listed")
        level, nodes = trie.next_level(contexts, order.words[:, -1])
        chosen = np.empty(len(level.words), np.int64)
        chosen[nodes] = np.arange(len(nodes))
        builder.add(level, order.probabilities[chosen], order.backoffs[chosen])
    return builder.finish(), vocabulary


def _read_header(path: Path, numbered: _Lines) -> list[int]:
    if not any(line.strip() == "\\data\\" for _, line in numbered):
        raise ModelError(f"{path} has no line \\data\\. Name a language model in the ARPA format.")
    sizes: list[int] = []
    for number, line in numbered:
        if sizes and line.strip() == "\\1-grams:":
            return sizes
        count = _COUNT.fullmatch(line.strip())
        if not count or int(count[1]) != len(sizes) + 1:
            raise malformed(path, number, f"expected 'ngram {len(sizes) + 1}=COUNT'")
        sizes.append(int(count[2]))
    raise _cut_short(path)


def _expect(path: Path, numbered: _Lines, heading: str) -> None:
    number, line = next(numbered, (0, ""))
    if not number:
        raise _cut_short(path)
    if line.strip() != heading:
        raise malformed(path, number, f"by the counts in the header, {heading} should stand here")


def _cut_short(path: Path) -> ModelError:
    return ModelError(f"{path} ends before its \\end\\ line. Copy the file again.")


def _read_order(
    path: Path, numbered: _Lines, length: int, vocabulary: Vocabulary, numbers: dict[str, int]
) -> tuple[Order, "array[int]"]:
    """Also gives each n-gram's line. Unigrams fill `vocabulary`, and `numbers` by spelling."""
    words, weights, places = array("i"), array("f"), array("I")
    for number, line in numbered:
        fields = words_of(line)
        try:
            probability = float(fields[0])
            (backoff,) = map(float, fields[length + 1 :] or "0")
            if len(fields) <= length or isnan(probability + backoff):
                raise ValueError
            if length == 1:
                word = "<unk>" if fields[1] == "<UNK>" else unescape(fields[1])
                numbers[fields[1]] = vocabulary.add(word)
            words.extend(map(numbers.__getitem__, fields[1 : length + 1]))
        except ValueError:
            expected = f"a log probability, a {length}-gram and perhaps a back-off weight"
            raise malformed(path, number, f"expected {expected}") from None
        except KeyError as error:
            raise malformed(path, number, f"{error} is not among the 1-grams") from None
        weights.extend((probability, backoff))
        places.append(number)
    probabilities, backoffs = np.asarray(weights).reshape(-1, 2).T
    return Order(np.asarray(words).reshape(-1, length), probabilities, backoffs), places


def _with_reserved_words(unigrams: Order) -> Order:
    """A model with a closed vocabulary has no <unk>."""
    lacking = np.setdiff1d(np.arange(len(RESERVED), dtype=np.int32), unigrams.words)
    filler = Order(lacking[:, None], np.full(len(lacking), _NEVER), np.zeros(len(lacking)))
    return Order(*map(np.concatenate, zip(unigrams, filler, strict=True)))


class Builder:
    """Makes the decoder's trie, one order after the other."""

    def __init__(self) -> None:
        self._levels: list[trie.Level] = []
        self._probabilities: list[Array] = []
        self._backoffs: list[Array] = []

    def find(self, words: Array) -> Array:
        """The number of each n-gram within its order, or MISSING."""
        nodes = np.zeros(len(words), np.int64)
        for level, column in zip(self._levels, words.T, strict=True):
            keys = np.append(level.parents.astype(np.int64) << 32 | level.words, 1 << 62)
            wanted = nodes << 32 | column
            nodes = np.searchsorted(keys, wanted)
            nodes[keys[nodes] != wanted] = trie.MISSING
        return nodes

    def add(self, level: trie.Level, probabilities: Array, backoffs: Array) -> None:
        self._levels.append(level)
        self._probabilities.append(quantize(np.minimum(probabilities, 0)))
        self._backoffs.append(quantize(backoffs))

    def finish(self) -> Array:
        self._backoffs[-1][:] = 0  # the highest order is no context
        ngrams = trie.from_levels(self._levels, NGRAM)
        ngrams["probability"][1:-1] = np.concatenate(self._probabilities)
        ngrams["backoff"][1:-1] = np.concatenate(self._backoffs)
        link_shorter(ngrams)
        return ngrams

"""Words and their numbers."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property, lru_cache
from io import BytesIO

import numpy as np

from nordwand.engines.phrase.arrays import Array

UNKNOWN, BEGIN, END = range(3)
RESERVED = ("<unk>", "<s>", "</s>")
_REMEMBERED = 1 << 15


class Vocabulary:
    """The reserved words come first in every vocabulary."""

    def __init__(self, words: Iterable[str] = RESERVED) -> None:
        self.words = list(words)

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def number(self, word: str) -> int:
        return self.numbers.get(word, UNKNOWN)

    def word(self, number: int) -> str:
        return self.words[number]

    def add(self, word: str) -> int:
        number = self.numbers.setdefault(word, len(self.words))
        if number == len(self.words):
            self.words.append(word)
        return number

    def add_all(self, words: Iterable[str]) -> Array:
        return np.fromiter(map(self.add, words), np.int32)


class StoredVocabulary:
    """One word a line, searched in place. As strings in a dict they take far more memory."""

    def __init__(self, lines: bytes) -> None:
        self._lines = lines
        ends = np.flatnonzero(np.frombuffer(lines, np.uint8) == ord("\n"))
        self._starts = np.append(0, ends + 1).astype(np.uint32).data
        hashes = np.fromiter(map(hash, BytesIO(lines)), np.int64, len(ends))
        order = np.argsort(hashes).astype(np.int32)
        self._hashes, self._numbers = hashes[order].data, order.data
        self.number = lru_cache(_REMEMBERED)(self._number)
        self.word = lru_cache(_REMEMBERED)(self._word)

    def __len__(self) -> int:
        return len(self._numbers)

    @property
    def words(self) -> list[str]:
        return self._lines.decode().split("\n")[:-1]

    def _number(self, word: str) -> int:
        line = f"{word}\n".encode(errors="surrogatepass")
        place = bisect_left(self._hashes, key := hash(line))
        while place < len(self._hashes) and self._hashes[place] == key:
            if self._lines.startswith(line, self._starts[self._numbers[place]]):
                return self._numbers[place]
            place += 1
        return UNKNOWN

    def _word(self, number: int) -> str:
        return self._lines[self._starts[number] : self._starts[number + 1] - 1].decode()

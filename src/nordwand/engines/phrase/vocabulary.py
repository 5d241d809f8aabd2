"""Words and their numbers."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from nordwand.engines.phrase.arrays import Array

UNKNOWN, BEGIN, END = range(3)
RESERVED = ("<unk>", "<s>", "</s>")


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

    def add(self, word: str) -> int:
        number = self.numbers.setdefault(word, len(self.words))
        if number == len(self.words):
            self.words.append(word)
        return number

    def add_all(self, words: Iterable[str]) -> Array:
        return np.fromiter(map(self.add, words), np.int32)

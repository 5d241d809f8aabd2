"""Places in a text."""

from typing import NamedTuple


class Span(NamedTuple):
    """Character offsets, half-open."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)


class WordLink(NamedTuple):
    """A source word, or a piece of a split compound, and a word that translates it."""

    source: Span
    target: Span

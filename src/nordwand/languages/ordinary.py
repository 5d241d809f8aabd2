"""What a source language knows of writing that is not ordinary, and that no model has learned."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, Protocol

from nordwand.text.numbers import Notation
from nordwand.text.spans import Span


class Change(NamedTuple):
    """`text` is read for what stands at `span`. It is read at `place`, if it moves."""

    span: Span
    text: str
    place: int | None = None


class SpokenTime(NamedTuple):
    """Viertel vor acht is 7 and 45, and names the hour 8."""

    span: Span
    hour: int
    minutes: int
    named_hour: int


class Ordinary(Hashable, Protocol):
    def ordinary_case(self, words: Sequence[str]) -> Sequence[str]:
        """A sentence's words, with those in CAPITALS as they are usually written."""

    def ordinary_forms(self, text: str) -> Iterable[Change]:
        """Usual words for unusual ones. The changes are in order and do not overlap."""

    def spoken_times(self, text: str) -> Iterable[SpokenTime]:
        """The times of day that are told by their distance from an hour."""

    def notation_of(self, text: str, numeral: Span) -> Notation | None:
        """How a numeral is written, if it is an amount and not a date, a version or a label."""

    def names_one_thing(self, counted: str) -> bool:
        """Whether the words after a count are in the singular."""

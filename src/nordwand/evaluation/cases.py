"""The mentions that are scored, and what a translation makes of each."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from nordwand.alignment.words import word_links
from nordwand.discourse.cache import noun_for
from nordwand.engines.protocol import Translation
from nordwand.errors import InputError
from nordwand.evaluation.texts import Reference
from nordwand.formats.core.files import name_of, read_lines
from nordwand.languages.protocol import GERMAN_FRENCH
from nordwand.text.marks import plain
from nordwand.text.segmentation import cut
from nordwand.text.spans import Span


class Finding(NamedTuple):
    """The nouns are empty where none was found."""

    compound_noun: str
    mention_noun: str
    matches: bool
    is_consistent: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Case(ABC):
    """Rows count from 0. `expected` is the reference's noun for the mention."""

    compound_row: int
    compound: str
    row: int
    mention: str
    expected: str

    @abstractmethod
    def examine(self, sources: Sequence[str], translations: Sequence[str]) -> Finding: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class LinkedCase(Case):
    """One of Nordwand's own links. Its nouns are read through word links."""

    compound_span: Span
    head_span: Span
    mention_span: Span

    def examine(self, sources: Sequence[str], translations: Sequence[str]) -> Finding:
        earlier = (sources[self.compound_row], translations[self.compound_row])
        first = _lemma(*earlier, self.compound_span, self.head_span)
        second = _lemma(sources[self.row], translations[self.row], self.mention_span)
        return Finding(first, second, second == self.expected, bool(second) and first == second)


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedCase(Case):
    """A case from a file, with the head's usual translations. A noun counts anywhere in its row."""

    nouns: tuple[str, ...]

    def examine(self, sources: Sequence[str], translations: Sequence[str]) -> Finding:
        first = _held(self.nouns, translations[self.compound_row])
        second = _held(self.nouns, translations[self.row])
        shared = [noun for noun in first if noun in second]
        matching = _held([self.expected], translations[self.row])
        return Finding(
            next(iter(shared or first), ""),
            next(iter(shared or matching or second), ""),
            bool(matching),
            bool(shared),
        )


def find_cases(reference: Reference, window: int) -> list[Case]:
    """Every link whose mention the reference translates with a noun."""
    return [case for case in _linked_cases(reference, window) if case.expected]


def _linked_cases(reference: Reference, window: int) -> Iterator[Case]:
    first_row = 0
    for document in reference.documents:
        sentences = cut(document, "de")
        for link in GERMAN_FRENCH.source.find_links([one.text for one in sentences], window=window):
            earlier, later = sentences[link.compound.sentence], sentences[link.mention.sentence]
            row, span = first_row + later.segment, link.mention.span.shifted(later.span.start)
            yield LinkedCase(
                compound_row=first_row + earlier.segment,
                compound=link.compound.span.of(earlier.text),
                row=row,
                mention=link.mention.span.of(later.text),
                expected=_lemma(reference.sources[row], reference.translations[row], span),
                compound_span=link.compound.span.shifted(earlier.span.start),
                head_span=link.compound.head.shifted(earlier.span.start),
                mention_span=span,
            )
        first_row += len(document.segments)


def read_cases(path: Path, reference: Reference) -> list[Case]:
    return [
        _listed_case(line, f"{name_of(path)}, line {number}", reference)
        for number, line in enumerate(read_lines(path), start=1)
        if line.strip()
    ]


def _listed_case(line: str, place: str, reference: Reference) -> Case:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        fields = None
    match fields:
        case {
            "compound_row": int(compound_row),
            "row": int(row),
            "reference_mention": str(expected),
            "nouns": list(nouns),
        } if all(isinstance(noun, str) for noun in nouns):
            compound, mention = (str(fields.get(key) or "") for key in ("compound", "mention"))
        case _:
            raise InputError(
                f"{place}: this is not a case. Each line is a JSON object with the numbers "
                "compound_row and row, the word reference_mention and the list of words nouns."
            )
    for number, word in ((compound_row, compound), (row, mention)):
        if not 0 <= number < len(reference.sources) or word not in reference.sources[number]:
            raise InputError(
                f"{place}: {reference.name} has no row {number}{word and f' with {word!r}'}. "
                "Use the reference that the cases were made for; its rows count from 0."
            )
    return ListedCase(
        compound_row=compound_row,
        compound=compound,
        row=row,
        mention=mention,
        expected=expected,
        nouns=tuple(nouns),
    )


def _held(nouns: Sequence[str], sentence: str) -> list[str]:
    """Plurals are spelled by rule, so that this measure owes nothing to Nordwand's lexicon."""
    words = set(re.findall(r"\w+", sentence.lower()))
    return [noun for noun in nouns if words & {noun, f"{noun}s", f"{noun}x", _plural_in_aux(noun)}]


def _plural_in_aux(noun: str) -> str:
    return noun[: noun.rindex("a")] + "aux" if noun.endswith(("al", "ail")) else noun


def _lemma(source: str, translation: str, word: Span, head: Span | None = None) -> str:
    noun = noun_for(_aligned(source, plain(translation)), word, GERMAN_FRENCH, head)
    return noun.lemma if noun else ""


@lru_cache(maxsize=4096)
def _aligned(source: str, translation: str) -> Translation:
    """A model's own links go unused, so that it scores the same as a file of its output."""
    return Translation(translation, word_links(source, translation), 0.0)

"""German as a source language."""

from collections.abc import Sequence

from nordwand.languages.de.address import find_polite_subjects
from nordwand.languages.de.anaphora import can_stand_for, find_gendered_pronouns
from nordwand.languages.de.compounds import split_compound
from nordwand.languages.de.links import find_links
from nordwand.languages.de.signs import signs_of
from nordwand.languages.links import Pronoun

__all__ = [
    "can_stand_for",
    "find_gendered_pronouns",
    "find_links",
    "find_polite_subjects",
    "find_pronouns",
    "signs_of",
    "split_compound",
]


def find_pronouns(sentences: Sequence[str], *, window: int) -> list[Pronoun]:
    """German pronouns are left to the engine."""
    return []

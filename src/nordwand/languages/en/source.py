"""English as a source language."""

import re
from collections.abc import Sequence

from nordwand.languages.en import compounds
from nordwand.languages.en.links import find_links, signs_of
from nordwand.languages.en.pronouns import find_pronouns
from nordwand.languages.links import Pronoun
from nordwand.text.spans import Span

__all__ = ["find_links", "find_pronouns", "signs_of", "split_compound"]


def find_gendered_pronouns(sentences: Sequence[str]) -> list[Pronoun]:
    """*He* and *she* stand for people, who keep their gender in any language."""
    return []


def find_polite_subjects(sentences: Sequence[str]) -> list[tuple[int, Span]]:
    """*You* never looks like *they*."""
    return []


def can_stand_for(pronoun: str, noun: str) -> bool | None:
    """*He* and *she* may as well stand for a noun, such as *the doctor*, so they tell nothing."""
    is_plural = {"it": False, "they": True, "them": True}.get(pronoun.lower())
    return None if is_plural is None else is_plural == (noun.endswith("s") and noun[-2:] != "ss")


def split_compound(word: str) -> tuple[str, ...]:
    """An open compound's spaces stay with its modifiers."""
    *modifiers, last = re.split(r"(?<=\s)(?=\S)", word)
    return (*modifiers, *compounds.split_compound(last))

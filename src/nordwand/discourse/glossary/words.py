"""What the source and the target side of a glossary say to each other."""

from enum import Enum, auto
from typing import NamedTuple

from nordwand.text.spans import Span
from nordwand.text.tokens import plain_spelling


class Role(Enum):
    """What an entry is, which decides how its terms inflect."""

    NOUN = auto()
    ADJECTIVE = auto()
    VERB = auto()
    FIXED = auto()  # a name, an adverb, a set phrase


class Form(Enum):
    """How a word of the text differs from its dictionary form."""

    AS_ENTERED = auto()
    PLURAL = auto()
    EITHER_NUMBER = auto()
    ATTRIBUTE = auto()
    COMPARATIVE = auto()
    PRESENT_SINGULAR = auto()
    PRESENT_PLURAL = auto()
    PAST_SINGULAR = auto()
    PAST_PLURAL = auto()
    PARTICIPLE = auto()


class Variant(NamedTuple):
    """A word of the text may be this form of the dictionary word `key`, if that has this role."""

    key: str
    role: Role
    form: Form = Form.AS_ENTERED


class Head(NamedTuple):
    """The end of a compound, and the dictionary words that it may be."""

    span: Span
    variants: list[Variant]


def key_of(word: str) -> str:
    """Straße is STRASSE, and Corona-Virus is Coronavirus."""
    return plain_spelling(word).casefold().replace("-", "") or word

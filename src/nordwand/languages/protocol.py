"""The seam between discourse and the languages.

A language is a source if its folder has `source.py`, and a target if it has `target.py`. Each is
a module with the functions below, and is imported when it is first used.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, Protocol, cast

from nordwand.errors import InputError
from nordwand.languages.links import Link, Pronoun, Sign
from nordwand.text.edits import Rewrite
from nordwand.text.spans import Span

Gender = Any  # each target has its own


class Noun(Protocol):
    """A noun of a translation. Of a compound, `lemma` and `gender` are its head's."""

    @property
    def span(self) -> Span: ...
    @property
    def lemma(self) -> str: ...
    @property
    def gender(self) -> Gender: ...


class Proform(NamedTuple):
    """A word of a translation that stands for a noun, and how each gender would have it.

    `forms` is empty if the word has no gender to change: damit, l', son.
    """

    span: Span
    lemma: str
    gender: Gender  # None if it shows none
    forms: Mapping[Gender, tuple[str, ...]]
    is_telling: bool = False  # whether it shows that it stands for a noun: er, but not es

    def fits(self, gender: Gender) -> bool:
        """One form can serve two genders: sein, ihm."""
        return gender == self.gender or self.forms.get(gender) == (self.lemma,)


class Source(Protocol):
    def find_links(self, sentences: Sequence[str], *, window: int) -> list[Link]:
        """The head nouns that take up a compound, in reading order."""

    def signs_of(self, link: Link, sentence: str) -> frozenset[Sign]:
        """What the mention's sentence shows of the link."""

    def find_pronouns(self, sentences: Sequence[str], *, window: int) -> list[Pronoun]:
        """Those that do not show the gender that their translation needs."""

    def split_compound(self, word: str) -> tuple[str, ...]:
        """The pieces, which joined are the word. The last is the head."""


class Target(Protocol):
    def head_noun(self, sentence: str, spans: tuple[Span, ...]) -> Noun | None:
        """The noun that heads the linked words."""

    def is_plural(self, noun: Noun) -> bool: ...

    def repeats(self, noun: Noun, earlier: Noun) -> bool:
        """Whether a reader takes the two for one name."""

    def forms(self, noun: Noun, *, is_plural: bool) -> tuple[str, ...]:
        """What an engine may choose from to repeat the noun."""

    def holds(self, sentence: str, noun: Noun) -> bool:
        """Whether the sentence has the noun, in any form."""

    def proform(self, sentence: str, spans: Sequence[Span]) -> Proform | None:
        """The pronoun or possessive among the linked words."""

    def agree(self, sentence: str, span: Span, *, gender: Gender) -> Rewrite:
        """Mend the words that depend on a forced noun or pronoun."""

    def agree_adjective(self, sentence: str, span: Span, noun: Noun) -> Rewrite:
        """Mend a forced adjective."""


class Pair(NamedTuple):
    source_code: str
    target_code: str

    @property
    def source(self) -> Source:
        return source_language(self.source_code)

    @property
    def target(self) -> Target:
        return target_language(self.target_code)


GERMAN_FRENCH = Pair("de", "fr")


@cache
def source_language(code: str) -> Source:
    return cast(Source, _module(code, "source"))


@cache
def target_language(code: str) -> Target:
    return cast(Target, _module(code, "target"))


def _module(code: str, side: str) -> object:
    name = f"nordwand.languages.{code}.{side}"
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if not name.startswith(error.name or ""):
            raise
        remedy = "Use de or en." if side == "source" else "Use fr or de."
        raise InputError(f"{code!r} is not supported as the {side} language. {remedy}") from None

"""The seam between the languages and everything else.

A language is a folder here, named by its code. Each of its parts is a module in that folder, which
is imported when it is first used. A language that has no folder has a name and no parts.
"""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from nordwand.errors import InputError
from nordwand.languages.facts import Facts
from nordwand.languages.links import Link, Pronoun, Sign
from nordwand.languages.numbers import Numbers
from nordwand.languages.ordinary import Ordinary
from nordwand.languages.revision import Revision
from nordwand.languages.terms import SourceTerms, TargetTerms
from nordwand.languages.units import Units
from nordwand.languages.word_lists import word_list
from nordwand.text.cues import Cues, cues_for
from nordwand.text.edits import Rewrite
from nordwand.text.spans import Span

Gender = Any  # each target has its own
_Module = TypeVar("_Module")
_log = logging.getLogger(__name__)
_FOLDER = Path(__file__).parent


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
    is_plural: bool = False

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

    def find_gendered_pronouns(self, sentences: Sequence[str]) -> Iterable[Pronoun]:
        """The others. They are left to the engine, and only checked."""

    def find_polite_subjects(self, sentences: Sequence[str]) -> Iterable[tuple[int, Span]]:
        """Pronouns for the reader that look like *they*, each with its sentence's number."""

    def can_stand_for(self, pronoun: str, noun: str) -> bool | None:
        """By gender and number. None if the word is no such pronoun."""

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

    def lacks_antecedent(self, sentence: str, pronoun: Proform, before: Sequence[str]) -> bool:
        """Whether a pronoun needs a noun, and a reader finds none that fits, here or `before`."""

    def replace_noun(
        self,
        sentence: str,
        span: Span,
        term: str,
        *,
        plural: bool | None = None,
        gender: Gender = None,
    ) -> Rewrite:
        """Put a term, given in its dictionary form, in a noun's place, with agreement."""

    def agree(self, sentence: str, span: Span, *, gender: Gender) -> Rewrite:
        """Mend the words that depend on a forced noun or pronoun."""

    def agree_adjective(self, sentence: str, span: Span, noun: Noun) -> Rewrite:
        """Mend a forced adjective."""


class Part(Generic[_Module]):
    """The module that has the attribute's name, if the language's folder holds one."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, language: "Language", owner: type) -> _Module | None:
        return cast("_Module | None", _module(language.code, self._name))


@dataclass(frozen=True, slots=True)
class Language:
    """All that is known of one language. A part that it lacks is None."""

    code: str

    source = Part[Source]()
    target = Part[Target]()
    units = Part[Units]()
    wording = Part[object]()  # see `wording.wording_of`
    numbers = Part[Numbers]()
    facts = Part[Facts]()
    revision = Part[Revision]()
    ordinary = Part[Ordinary]()
    source_terms = Part[SourceTerms]()
    target_terms = Part[TargetTerms]()

    @property
    def name(self) -> str:
        """In English. A code that is not known stands for itself."""
        folder = _module(self.code, "__init__")
        return cast(str, getattr(folder, "NAME", None) or _names().get(self.code, self.code))

    @property
    def cues(self) -> Cues:
        return cues_for(self.code)

    def word_list(self, name: str) -> frozenset[str]:
        """A list in the folder's `words.toml`. It is empty if the language has no such list."""
        return word_list(self.code, name, is_optional=True)


@lru_cache(maxsize=256)
def language(code: str) -> Language:
    """A region makes no difference: de-CH is German."""
    if not (found := re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})*", code.lower())):
        raise InputError(f"{code!r} is no language code. Give one such as de, fr or en.")
    return Language(found[1])


@cache
def languages_with(part: str) -> tuple[Language, ...]:
    return tuple(Language(path.parent.name) for path in sorted(_FOLDER.glob(f"*/{part}.py")))


class Pair(NamedTuple):
    source_code: str
    target_code: str

    @property
    def languages(self) -> tuple[Language, Language]:
        return language(self.source_code), language(self.target_code)

    @property
    def has_grammar(self) -> bool:
        """Whether links can be found and acted on. `source` and `target` require it."""
        source, target = self.languages
        return source.source is not None and target.target is not None

    def announce_limits(self) -> None:
        """Log one line on what a translation lacks for want of grammar, if it lacks anything."""
        if not self.has_grammar:
            source, target = self.languages
            _log.warning(
                "From %s to %s, Nordwand lacks the grammar: nouns are not kept consistent across "
                "sentences, and glossary terms %s only as entered.",
                source.name,
                target.name,
                "are written" if source.source_terms else "match",
            )

    @property
    def source(self) -> Source:
        return source_language(self.source_code)

    @property
    def target(self) -> Target:
        return target_language(self.target_code)


GERMAN_FRENCH = Pair("de", "fr")


@cache
def source_language(code: str) -> Source:
    if (source := language(code).source) is None:
        raise InputError(f"Nordwand has no grammar for {code!r} as the source language.")
    return source


@cache
def target_language(code: str) -> Target:
    if (target := language(code).target) is None:
        raise InputError(f"Nordwand has no grammar for {code!r} as the target language.")
    return target


def split_compound(word: str, *, language: str = "de") -> tuple[str, ...]:
    """The pieces, which joined are exactly the word. The last is the head: Bundes+amt."""
    return source_language(language).split_compound(word)


@cache
def _module(code: str, name: str) -> object | None:
    if not (_FOLDER / code / f"{name}.py").is_file():
        return None
    return import_module(f"{__package__}.{code}.{name}".removesuffix(".__init__"))


@cache
def _names() -> dict[str, str]:
    rows = (_FOLDER / "names.tsv").read_text(encoding="utf-8").splitlines()
    return dict(row.split("\t") for row in rows)

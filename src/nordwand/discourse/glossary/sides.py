"""What a glossary needs of each language. A module is imported when its language is used."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from nordwand.discourse.glossary.words import Form, Head, Role, Variant
from nordwand.languages.protocol import Gender
from nordwand.text.spans import Span
from nordwand.text.tokens import Token

SOURCES = {"de": "german", "en": "english"}
TARGETS = {"fr": "french", "de": "german_target"}


class SourceSide(Protocol):
    ARTICLES: tuple[str, ...]

    def roles(self, words: Sequence[str]) -> list[Role]: ...
    def head_place(self, words: Sequence[str]) -> int: ...
    def is_written_as(self, entered: str, word: str) -> bool: ...
    def variants(self, tokens: Sequence[Token], place: int) -> list[Variant]: ...
    def inner_keys(self, word: str) -> list[str]: ...
    def heads(self, text: str, tokens: Sequence[Token], place: int) -> Iterator[Head]: ...
    def modified_noun(self, tokens: Sequence[Token], place: int) -> Span | None: ...


class TargetSide(Protocol):
    ARTICLES: tuple[str, ...]

    def role_among(self, roles: Sequence[Role], term: str) -> Role: ...
    def gender(self, term: str) -> Gender: ...
    def inflect(self, term: str, role: Role, form: Form) -> tuple[str, ...]: ...
    def all_forms(self, term: str, role: Role) -> tuple[str, ...]: ...
    def spellings(self, word: str) -> Sequence[str]: ...


@cache
def source_side(code: str) -> SourceSide:
    return cast(SourceSide, import_module(f".{SOURCES[code]}", __package__))


@cache
def target_side(code: str) -> TargetSide:
    return cast(TargetSide, import_module(f".{TARGETS[code]}", __package__))

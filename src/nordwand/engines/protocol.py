"""Sentences with constraints in, translations with word links and scores out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from nordwand.text.spans import Span, WordLink


@dataclass(frozen=True, slots=True)
class Constraint:
    """The source text at `span` must be translated as one of `forms`."""

    span: Span
    forms: tuple[str, ...]

    def protects(self, source: str) -> bool:
        """Whether its only form is the source's own text."""
        return self.forms == (self.span.of(source),)


@dataclass(frozen=True, slots=True)
class Request:
    """One sentence. Its constraints do not overlap."""

    text: str
    constraints: tuple[Constraint, ...] = ()


@dataclass(frozen=True, slots=True)
class Translation:
    """`score` compares translations of one sentence by one engine: higher is better."""

    text: str
    links: Sequence[WordLink]
    score: float


class Engine(Protocol):
    @property
    def name(self) -> str: ...

    def translate(self, requests: Sequence[Request]) -> list[Translation]: ...

"""Requests in, text out. Word links, scores, n-best lists and context are optional.

An engine needs only `name` and `translate`. It may also have `traits`, `n_best` and
`on_one_thread`, which callers reach through the functions at the end of this file.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from nordwand.text.matches import Match
from nordwand.text.spans import Span, WordLink


@dataclass(frozen=True, slots=True)
class Constraint:
    """The source text at `span` must be translated as one of `forms`."""

    span: Span
    forms: tuple[str, ...]
    lemma: str = ""  # the dictionary form, where it is left to the engine to inflect it

    def protects(self, source: str) -> bool:
        """Whether its only form is the source's own text."""
        return self.forms == (self.span.of(source),)


@dataclass(frozen=True, slots=True)
class Request:
    """One sentence. Its constraints do not overlap.

    `context` is the source sentences before it, in order, as many as the engine's traits ask for.
    Such an engine also gets the whole `segment`, in which the sentence is at `start`. `draft` is
    the translation that it has already, where further constraints are the reason for asking.
    `example` is a memory's near match, for an engine that reads it.
    """

    text: str
    constraints: tuple[Constraint, ...] = ()
    context: tuple[str, ...] = ()
    segment: str = ""
    start: int = 0
    draft: "Translation | None" = field(default=None, compare=False)
    example: Match | None = None


@dataclass(frozen=True, slots=True)
class Translation:
    """`score` compares translations of one sentence by one engine: higher is better.

    `doubts` are whole sentences for the user, on what the engine found wrong and could not mend.
    """

    text: str
    links: Sequence[WordLink] = ()
    score: float | None = None
    doubts: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Traits:
    """What an engine declares about itself."""

    scale: float = 1.0  # the loss of score that weighs as much as 1 does with that engine
    context: int = 0  # how many sentences before a request's it reads
    kin: str = ""  # the engine whose policy suits it too, if that is not the one of its name
    is_slow: bool = False  # whether a few pages take it long enough to show progress
    paraphrases: bool = False  # whether a noun that it leaves out is left out on purpose
    knows_names: bool = False  # whether a name that it changes is likely right: Myra, Myre
    takes_advice: bool = False  # whether a constraint leaves it free to choose the rest as well
    covers_source: bool = False  # whether its search translates each word once, and adds no clause
    needs_numbers: bool = False  # whether it misreads a count that is a placeholder: %d Wege
    reads_examples: bool = False  # if not, its translation is used to patch the near match

    def cost(self, free: Translation, forced: Translation) -> float | None:
        """What a constraint costs, in the same unit for every engine. None without scores."""
        if free.score is None or forced.score is None:
            return None
        return (free.score - forced.score) / self.scale


class Engine(Protocol):
    @property
    def name(self) -> str: ...

    def translate(self, requests: Sequence[Request]) -> list[Translation]: ...


def traits_of(engine: Engine) -> Traits:
    """An engine that wraps another must pass these on, as its own `traits`."""
    return getattr(engine, "traits", Traits())


def n_best(engine: Engine, request: Request, count: int) -> list[Translation]:
    """Up to `count` different translations, best first. Empty if the engine has no such list."""
    search = getattr(engine, "n_best", None)
    return search(request, count) if search else []


def on_one_thread(engine: Engine) -> Engine | None:
    """The engine as a forked process can use it. None if it does better with its own threads."""
    single = getattr(engine, "on_one_thread", None)
    return single() if single else None

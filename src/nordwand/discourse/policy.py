"""Whether a mention that differs from the cache is changed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from nordwand.discourse.drafts import Draft
from nordwand.discourse.links import Link
from nordwand.languages.fr.noun_phrases import Noun


@dataclass(frozen=True, slots=True)
class Case:
    """A mention whose draft does not have the cached noun."""

    link: Link
    earlier: Draft
    later: Draft
    cached: Noun
    drafted: Noun | None


class Verdict(NamedTuple):
    enforces: bool
    reason: str


class Policy(StrEnum):
    ALWAYS = "always"
    OFF = "off"

    def objection(self, case: Case) -> str | None:
        """A reason not even to try the cached noun."""
        return "Enforcement is off." if self is Policy.OFF else None

    def verdict(self, case: Case, *, cost: float) -> Verdict:
        """`cost` is what the cached noun loses in the engine's score."""
        return Verdict(True, "Every link is enforced.")

"""Whether a mention that differs from the cache is changed, and why.

`auto` is a logistic regression on signs that can be put into words. Its score is the log odds
that a translator would have the cached noun rather than the draft's. tools/fit_policy.py fits it.
"""

import json
import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from nordwand.discourse.cache import head_of
from nordwand.discourse.drafts import Draft
from nordwand.discourse.evidence import Sign, signs_of
from nordwand.discourse.german_french import is_listed
from nordwand.discourse.links import Link
from nordwand.languages.protocol import GERMAN_FRENCH, Noun, Pair

WEIGHTS = Path(__file__).with_name("weights.json")
OFF = "Enforcement is off."

# With these the mention is not the thing that the compound names, however cheap the noun is.
VETOES = (Sign.FIXED_PHRASE, Sign.PART_OF_NAME, Sign.NOW_PLURAL)
# A mention is plain if it has a demonstrative and no doubts, or if it is a bare article and
# noun in the next sentence. In a short sentence the engine has little but habit to choose by, so
# such a mention takes the cached noun at all but a prohibitive cost.
_DOUBTS = frozenset(
    {Sign.NOW_SINGULAR, Sign.GENITIVE, Sign.NAME, Sign.CONTRAST}
    | {Sign.UNLISTED, Sign.REPEATED, Sign.DRAFT_SEEN}
)
_BARE = frozenset(
    {Sign.CHAIN, Sign.COMPOUND, Sign.DRAFT_UNLISTED, Sign.CACHED_USED, Sign.DRAFT_USED}
)
_SHORT = 15  # words
_CHEAP, _PROHIBITIVE = 2.0, 6.0
# The weights are fitted to the phrase-based model. English has only neural ones, which are so much
# surer of their words that the same change costs about three times as much.
_ENGLISH_COST = 1 / 3
_NOTABLE = 0.15  # the least weight that is worth naming as a reason


@dataclass(frozen=True)
class Case:
    """A mention whose draft does not have the cached noun.

    `precedents` are the lemmas that the document's earlier links had for the same word.
    """

    link: Link
    earlier: Draft
    later: Draft
    cached: Noun
    drafted: Noun | None
    pair: Pair = GERMAN_FRENCH
    precedents: frozenset[str] = frozenset()

    @cached_property
    def signs(self) -> frozenset[Sign]:
        sentence, mention, drafted = self.later.sentence.text, self.link.mention.span, self.drafted
        cached, pair = self.cached, self.pair
        head = head_of(sentence, mention, pair)
        attribute = "".join(self.link.mention.between[-1:])
        found = {
            Sign.PART_OF_NAME: attribute.istitle()
            and f"{attribute} {mention.of(sentence)}" in self.later.translation.text,
            Sign.COMPOUND: head != mention,
            Sign.REPEATED: holds(self.later.translation.text, cached, pair),
            Sign.NO_NOUN: drafted is None,
            Sign.CACHED_USED: cached.lemma in self.precedents,
            Sign.DRAFT_USED: drafted and drafted.lemma in self.precedents,
            Sign.DRAFT_SEEN: self.link.distance
            and drafted
            and holds(self.earlier.translation.text, drafted, pair),
        }
        if pair == GERMAN_FRENCH:
            found[Sign.UNLISTED] = not is_listed(cached.lemma, head.of(sentence))
            found[Sign.DRAFT_UNLISTED] = drafted and not is_listed(drafted.lemma, head.of(sentence))
        in_source = signs_of(self.link, sentence, pair.source_code)
        if pair.target.is_plural(cached):  # Talträger does not show its number, but porteurs does
            in_source -= {Sign.NOW_PLURAL}
        return in_source.union(sign for sign, is_so in found.items() if is_so)

    def is_plain(self, cost: float) -> bool:
        if cost >= _PROHIBITIVE or len(self.later.sentence.text.split()) > _SHORT:
            return False
        if Sign.DEMONSTRATIVE in self.signs:
            return _DOUBTS.isdisjoint(self.signs)
        return self.link.distance == 1 and self.signs <= _BARE


class Verdict(NamedTuple):
    enforces: bool
    reason: str


class Weights(NamedTuple):
    """A case is enforced if its score reaches `threshold`."""

    threshold: float
    bias: float
    cost: float
    signs: dict[str, float]


class Policy(StrEnum):
    AUTO = "auto"
    ALWAYS = "always"
    OFF = "off"

    def objection(self, case: Case) -> str | None:
        """A reason not even to try the cached noun."""
        if self is not Policy.AUTO:
            return OFF if self is Policy.OFF else None
        verdict = _weigh(case, cost=0)
        return None if verdict.enforces else verdict.reason

    def verdict(self, case: Case, *, cost: float) -> Verdict:
        """`cost` is what the cached noun loses in the engine's score, in nats."""
        return (
            _weigh(case, cost) if self is Policy.AUTO else Verdict(True, "Every link is enforced.")
        )


def holds(sentence: str, noun: Noun, pair: Pair = GERMAN_FRENCH) -> bool:
    return pair.target.holds(sentence, noun)


def scaled(cost: float) -> float:
    return math.log1p(max(cost, 0))


def _weigh(case: Case, cost: float) -> Verdict:
    if case.pair != GERMAN_FRENCH:
        cost *= _ENGLISH_COST
        if Sign.NO_NOUN in case.signs:  # a neural model leaves a noun out on purpose
            return Verdict(False, _because([Sign.NO_NOUN.value]))
    if vetoes := [sign.value for sign in VETOES if sign in case.signs]:
        return Verdict(False, _because(vetoes))
    if case.is_plain(cost):
        is_bare = Sign.DEMONSTRATIVE not in case.signs
        bare = "a bare noun in the next sentence takes up the compound"
        return Verdict(True, _because([bare if is_bare else Sign.DEMONSTRATIVE.value]))
    weights = _weights()
    parts = {sign.value: weights.signs.get(sign.name, 0.0) for sign in Sign if sign in case.signs}
    parts["the engine much prefers its own word"] = weights.cost * scaled(cost)
    enforces = weights.bias + sum(parts.values()) >= weights.threshold
    ranked = sorted(parts, key=parts.__getitem__, reverse=enforces)[:2]
    reasons = [one for one in ranked if parts[one] * (1 if enforces else -1) >= _NOTABLE]
    if enforces and (cost < _CHEAP or not reasons):
        reasons.append("the engine finds the cached noun about as good")
    return Verdict(enforces, _because(reasons or ranked))


def _because(reasons: list[str]) -> str:
    text = ", and ".join(reasons)
    return f"{text[0].upper()}{text[1:]}."


@cache
def _weights() -> Weights:
    return Weights(**json.loads(WEIGHTS.read_bytes()))

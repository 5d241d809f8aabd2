"""Whether it is worth changing a mention that the judge takes for the same thing, and why.

`auto` is a logistic regression. Its score is the log odds that a translator would have the cached
noun rather than the draft's. tools/fit_policy.py fits it, for any engine or for one by its name.
"""

import json
import math
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from nordwand.alignment.pairs import lexicon_for
from nordwand.discourse.judge import Answer, Case, Clue, judge
from nordwand.engines.loading import other_builtin
from nordwand.engines.protocol import Constraint, Engine, Request, traits_of
from nordwand.languages.links import Sign

WEIGHTS = Path(__file__).with_name("weights.json")
ANY_ENGINE = "any"
OFF = "Enforcement is off."

# In a short sentence an engine has little but habit to choose by, so its score says little.
_SHORT = 15  # words
_UNUSUAL = frozenset({Clue.UNLISTED, Clue.DRAFT_SEEN})
# Costs are in the nats of the phrase-based model, to which other engines scale theirs.
_CHEAP = 2.0  # less is what any other wording would cost
_DEAR = 6.0  # assumed where an engine gives no score, so that only strong evidence changes its text
_PROHIBITIVE = 18.0  # more than a noun costs that the model has never seen for the word
_NOTABLE = 0.15  # the least weight that is worth naming as a reason


class Verdict(NamedTuple):
    enforces: bool
    reason: str


class Weights(NamedTuple):
    """A case is enforced if its score reaches `threshold`. `doubt` weighs the judge's."""

    threshold: float
    bias: float
    cost: float
    doubt: float
    signs: dict[str, float]
    second_cost: float = 0.0


class Policy(StrEnum):
    AUTO = "auto"
    ALWAYS = "always"
    OFF = "off"

    def verdict(self, case: Case, engine: Engine, cost: float | None) -> Verdict:
        """`cost` is what the cached noun loses in the engine's score, if it has scores."""
        if self is Policy.AUTO:
            return _weigh(case, engine, known(cost))
        return (
            Verdict(False, OFF) if self is Policy.OFF else Verdict(True, "Every link is enforced.")
        )


def settled(case: Case, engine: Engine, cost: float) -> Verdict | None:
    """The verdict on a case that needs no weights, and so is the same for every model."""
    answer, _, reasons = judge(case)
    if answer < Answer.LIKELY:
        return Verdict(False, _because(reasons[:2]))
    if Sign.NOW_PLURAL in case.signs:  # worth a reviser's look, but too often wrong to act on
        return Verdict(False, _because([Sign.NOW_PLURAL.value]))
    if Clue.NO_NOUN in case.signs:
        return (
            Verdict(False, _because([Clue.NO_NOUN.value]))
            if traits_of(engine).paraphrases
            else None
        )
    if case.is_chosen and (answer is Answer.PLAINLY or Sign.DEMONSTRATIVE in case.signs):
        return Verdict(True, _because([*reasons, "a translator chose the noun"]))
    limit = _PROHIBITIVE if lexicon_for(case.pair) else _DEAR  # a lexicon has vouched for the noun
    is_near = case.link.distance <= 1 or Sign.DEMONSTRATIVE in case.signs
    is_short = len(case.source.split()) <= _SHORT or not case.link.distance
    if answer is Answer.PLAINLY and is_near and is_short and _UNUSUAL.isdisjoint(case.signs):
        return Verdict(True, _because(reasons)) if cost <= limit else None
    return None


def second_cost(case: Case, engine: Engine) -> float:
    """What the cached noun costs `builtin`, if the engine reads its drafts.

    `fluent` writes any hint at little cost, so its own score hardly tells a wrong noun.
    """
    kin = traits_of(engine).kin
    return _drafter_cost(kin, case.source, case.wish.constraint) if kin else 0.0


@lru_cache(maxsize=16)  # a case is weighed before its sentence is redone, and again after
def _drafter_cost(kin: str, source: str, constraint: Constraint) -> float:
    if not (drafter := other_builtin(kin)):
        return 0.0
    requests = [Request(source), Request(source, (constraint,))]
    return known(traits_of(drafter).cost(*drafter.translate(requests)))


def known(cost: float | None) -> float:
    return _DEAR if cost is None else cost


def scaled(cost: float) -> float:
    return math.log1p(max(cost, 0))


@cache
def weights_for(engine: str) -> Weights:
    fitted = json.loads(WEIGHTS.read_bytes())
    return Weights(**fitted.get(engine, fitted[ANY_ENGINE]))


def _weigh(case: Case, engine: Engine, cost: float) -> Verdict:
    if verdict := settled(case, engine, cost):
        return verdict
    weights, doubt = weights_for(traits_of(engine).kin or engine.name), judge(case).doubt
    parts = {sign.value: weights.signs.get(sign.name, 0.0) for sign in case.signs}
    parts["another thing may be meant" if doubt > 0 else "the same thing is meant"] = (
        weights.doubt * doubt
    )
    reluctance = weights.cost * scaled(cost)
    reluctance += weights.second_cost * scaled(second_cost(case, engine))
    parts["the engine much prefers its own word"] = reluctance
    enforces = weights.bias + sum(parts.values()) >= weights.threshold
    ranked = sorted(parts, key=lambda one: (parts[one], one), reverse=enforces)[:2]
    reasons = [one for one in ranked if parts[one] * (1 if enforces else -1) >= _NOTABLE]
    if enforces and (cost < _CHEAP or not reasons):
        reasons.append("the engine finds the cached noun about as good")
    return Verdict(enforces, _because(reasons or ranked))


def _because(reasons: list[str]) -> str:
    text = ", and ".join(reasons)
    return f"{text[0].upper()}{text[1:]}."

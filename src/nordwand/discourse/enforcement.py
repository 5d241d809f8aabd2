"""Deciding on each link in document order, and translating again where a mention must change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from nordwand.discourse.cache import noun_for, wish_for
from nordwand.discourse.drafts import Draft, Wish, draft, place_of
from nordwand.discourse.links import Link
from nordwand.discourse.policy import Case, Policy
from nordwand.engines.protocol import Engine
from nordwand.languages.fr.lexicon import Number
from nordwand.languages.fr.noun_phrases import Noun
from nordwand.text.spans import Span


class Outcome(StrEnum):
    CONSISTENT = "consistent"  # the draft had the cached noun already
    CHANGED = "changed"
    KEPT = "kept"  # the draft's other word stays


@dataclass(frozen=True, slots=True)
class Decision:
    """`cached` translates the antecedent, and `drafted` is what the mention had at first."""

    link: Link
    cached: Noun | None
    drafted: Noun | None
    outcome: Outcome
    reason: str


def enforce(
    links: Sequence[Link], drafts: Sequence[Draft], engine: Engine, policy: Policy
) -> tuple[list[Draft], list[Decision]]:
    """The cache is the text so far, so a sentence that was redone passes its new noun on."""
    final = list(drafts)
    decisions: list[Decision] = []
    # What a sentence that is redone must keep: its mentions that have the cached noun already.
    settled: dict[int, list[Wish]] = {}
    for link in links:
        antecedent, mention = link.antecedent, link.mention
        earlier, later = final[antecedent.sentence], final[mention.sentence]
        cached = noun_for(earlier.translation, antecedent.span, antecedent.head)
        drafted = noun_for(later.translation, mention.span)
        if cached is None:
            outcome, reason = Outcome.KEPT, "No noun translates the compound's head."
        elif drafted and drafted.lemma == cached.lemma:
            outcome, reason = Outcome.CONSISTENT, "The draft has the same noun."
            settled.setdefault(mention.sentence, []).append(_as_it_stands(drafted, mention.span))
        elif later.sentence.translation is not None:
            outcome, reason = Outcome.KEPT, "An existing translation stays."
        elif not later.is_free(mention.span):
            outcome, reason = Outcome.KEPT, "The glossary or protected text outranks the cache."
        else:
            case = Case(link, earlier, later, cached, drafted)
            redone, reason = _try(case, settled.get(mention.sentence, []), engine, policy)
            outcome = Outcome.CHANGED if redone else Outcome.KEPT
            final[mention.sentence] = redone or later
        decisions.append(Decision(link, cached, drafted, outcome, reason))
    return final, decisions


def _try(
    case: Case, settled: Sequence[Wish], engine: Engine, policy: Policy
) -> tuple[Draft | None, str]:
    """The sentence with the cached noun, if the policy takes it, and the reason either way."""
    if objection := policy.objection(case):
        return None, objection
    link, later = case.link, case.later
    wish = wish_for(case.cached, link.mention.span, is_plural=link.mention.number == "pl")
    pins = [*settled]
    if link.distance == 0:
        pins.append(_as_it_stands(case.cached, link.antecedent.head))
    wanted = replace(later, wishes=(*later.wishes, wish))
    for pin in pins:
        if wanted.is_free(pin.constraint.span):
            wanted = replace(wanted, wishes=(*wanted.wishes, pin))
    (redone,) = draft(engine, [later.sentence], [wanted.wishes])
    if place_of(wish.constraint, redone.translation) is None:
        return None, "The engine found no sentence with the cached noun."
    verdict = policy.verdict(case, cost=later.translation.score - redone.translation.score)
    return redone if verdict.enforces else None, verdict.reason


def _as_it_stands(noun: Noun, span: Span) -> Wish:
    return wish_for(noun, span, is_plural=noun.number is Number.PLURAL)

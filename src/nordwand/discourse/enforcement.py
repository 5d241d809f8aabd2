"""Deciding on each link in document order, and translating again where a mention must change."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from nordwand.discourse.cache import cached_noun, head_of, wish_for
from nordwand.discourse.drafts import Draft, Wish, draft, place_of, with_links
from nordwand.discourse.links import Link
from nordwand.discourse.policy import Case, Policy
from nordwand.engines.protocol import Engine
from nordwand.languages.fr.lexicon import Number
from nordwand.languages.fr.noun_phrases import Noun
from nordwand.text.spans import Span

_SAME_NOUN = "The draft has the same noun."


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
        for index in (antecedent.sentence, mention.sentence):
            final[index] = with_links(final[index])
        earlier, later = final[antecedent.sentence], final[mention.sentence]
        cached, drafted = cached_noun(earlier, antecedent.span), cached_noun(later, mention.span)
        if cached is None:
            outcome, reason = Outcome.KEPT, "No noun translates the compound's head."
        elif drafted and drafted.lemma == cached.lemma:
            outcome, reason = Outcome.CONSISTENT, _SAME_NOUN
            settled.setdefault(mention.sentence, []).append(_pin(later, mention.span, drafted))
        elif later.sentence.translation is not None:
            outcome, reason = Outcome.KEPT, "An existing translation stays."
        elif not later.is_free(mention.span):
            outcome, reason = Outcome.KEPT, "The glossary or protected text outranks the cache."
        else:
            case = Case(link, earlier, later, cached, drafted)
            pins = settled.get(mention.sentence, [])
            final[mention.sentence], outcome, reason = _try(case, pins, engine, policy)
        decisions.append(Decision(link, cached, drafted, outcome, reason))
    return final, decisions


def _try(
    case: Case, settled: Sequence[Wish], engine: Engine, policy: Policy
) -> tuple[Draft, Outcome, str]:
    """The sentence as it ends up, and why."""
    later = case.later
    if objection := policy.objection(case):
        return later, Outcome.KEPT, objection
    redone = redraft(case, settled, engine)
    if redone is None:
        return later, Outcome.KEPT, "The engine found no sentence with the cached noun."
    if redone.translation.text == later.translation.text:
        return redone, Outcome.CONSISTENT, _SAME_NOUN  # only the word link was wrong
    verdict = policy.verdict(case, cost=later.translation.score - redone.translation.score)
    if verdict.enforces:
        return redone, Outcome.CHANGED, verdict.reason
    return later, Outcome.KEPT, verdict.reason


def redraft(case: Case, settled: Sequence[Wish], engine: Engine) -> Draft | None:
    """The sentence with the cached noun, and with the nouns that are `settled` as they are."""
    link, later = case.link, case.later
    head = head_of(later.sentence.text, link.mention.span)
    wish = wish_for(case.cached, head, is_plural=link.mention.number == "pl")
    pins = [*settled]
    if link.distance == 0:
        pins.append(_pin(later, link.antecedent.span, case.cached))
    wanted = replace(later, wishes=(*later.wishes, wish))
    for pin in pins:
        if wanted.is_free(pin.constraint.span):
            wanted = replace(wanted, wishes=(*wanted.wishes, pin))
    (redone,) = draft(engine, [later.sentence], [wanted.wishes])
    return redone if place_of(wish.constraint, redone.translation) else None


def _pin(sentence: Draft, word: Span, noun: Noun) -> Wish:
    return wish_for(
        noun, head_of(sentence.sentence.text, word), is_plural=noun.number is Number.PLURAL
    )

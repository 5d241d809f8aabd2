"""Deciding on each link in document order, and translating again where a mention must change."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from nordwand.discourse.cache import cached_noun, head_of, wish_for
from nordwand.discourse.drafts import Draft, Origin, Wish, place_of, with_links, with_wishes
from nordwand.discourse.judge import Case
from nordwand.discourse.policy import Policy
from nordwand.engines.protocol import Engine, traits_of
from nordwand.languages.links import Link
from nordwand.languages.protocol import Noun, Pair
from nordwand.text.spans import Span

EXISTING = "An existing translation stays."
OUTRANKED = "The glossary or protected text outranks the cache."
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
    links: Sequence[Link], drafts: Sequence[Draft], engine: Engine, policy: Policy, pair: Pair
) -> tuple[list[Draft], list[Decision]]:
    """The cache is the text so far, so a sentence that was redone passes its new noun on."""
    final = list(drafts)
    decisions: list[Decision] = []
    # What a sentence that is redone must keep: its mentions that have the cached noun already.
    settled: dict[int, list[Wish]] = {}
    precedents: defaultdict[str, frozenset[str]] = defaultdict(frozenset)
    for link in links:
        antecedent, mention = link.antecedent, link.mention
        for index in (antecedent.sentence, mention.sentence):
            final[index] = with_links(final[index], pair)
        earlier, later = final[antecedent.sentence], final[mention.sentence]
        cached = cached_noun(earlier, antecedent.span, pair)
        drafted = cached_noun(later, mention.span, pair)
        if cached is None:
            outcome, reason = Outcome.KEPT, "No noun translates the compound's head."
        elif drafted and pair.target.repeats(drafted, cached):
            outcome, reason = Outcome.CONSISTENT, _SAME_NOUN
            settled.setdefault(mention.sentence, []).append(pin(later, mention.span, drafted, pair))
        elif later.origin is not Origin.ENGINE:
            outcome, reason = Outcome.KEPT, EXISTING
        elif not later.is_free(mention.span):
            outcome, reason = Outcome.KEPT, OUTRANKED
        else:
            texts = later.sentence.text, earlier.translation.text, later.translation.text
            is_chosen = _is_chosen(cached, final[link.compound.sentence], pair)
            case = Case(link, *texts, cached, drafted, pair, precedents[mention.lemma], is_chosen)
            pins = settled.get(mention.sentence, [])
            final[mention.sentence], outcome, reason = _try(case, later, pins, engine, policy)
        precedents[mention.lemma] |= {noun.lemma for noun in (cached, drafted) if noun}
        decisions.append(Decision(link, cached, drafted, outcome, reason))
    return final, decisions


def _is_chosen(noun: Noun, first: Draft, pair: Pair) -> bool:
    """Whether a person wrote it in a chain's first sentence, or in that sentence's near match."""
    if first.origin is not Origin.ENGINE:
        return pair.target.holds(first.translation.text, noun)
    return bool((match := first.sentence.match) and pair.target.holds(match.translation, noun))


def _try(
    case: Case, later: Draft, settled: Sequence[Wish], engine: Engine, policy: Policy
) -> tuple[Draft, Outcome, str]:
    """The sentence as it ends up, and why."""
    if not (at_best := policy.verdict(case, engine, cost=0)).enforces:
        return later, Outcome.KEPT, at_best.reason
    redone = redraft(case, later, settled, engine)
    if redone is None:
        return later, Outcome.KEPT, "The engine found no sentence with the cached noun."
    if redone.translation.text == later.translation.text:
        return redone, Outcome.CONSISTENT, _SAME_NOUN  # only the word link was wrong
    verdict = policy.verdict(
        case, engine, traits_of(engine).cost(later.translation, redone.translation)
    )
    if verdict.enforces:
        return redone, Outcome.CHANGED, verdict.reason
    return later, Outcome.KEPT, verdict.reason


def redraft(case: Case, later: Draft, settled: Sequence[Wish], engine: Engine) -> Draft | None:
    """The sentence with the cached noun, and with the nouns that are `settled` as they are."""
    link, pair, wish = case.link, case.pair, case.wish
    pins = [*settled]
    if link.distance == 0:
        pins.append(pin(later, link.antecedent.span, case.cached, pair))
    redone = with_wishes(engine, later, [wish, *pins], pair)
    return redone if place_of(wish.constraint, redone.translation) else None


def pin(sentence: Draft, word: Span, noun: Noun, pair: Pair) -> Wish:
    """A wish for the noun that a word has already."""
    head = head_of(sentence.sentence.text, word, pair)
    return wish_for(noun, head, pair, is_plural=pair.target.is_plural(noun))

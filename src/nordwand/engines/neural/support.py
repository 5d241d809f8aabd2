"""A small network invents fluently, so the lexicon has a say in which hypothesis wins."""

from collections.abc import Mapping
from functools import lru_cache, partial

from nordwand.alignment.lexicon import Odds, widest_lexicon
from nordwand.alignment.matches import matches
from nordwand.alignment.units import Role, units
from nordwand.engines.hypotheses import Hypothesis
from nordwand.engines.neural.spelling import garbled_words, respelled
from nordwand.engines.protocol import Engine, Request, Translation, n_best, traits_of
from nordwand.languages.protocol import Pair

# In nats, against the log probability of a hypothesis.
_INVENTED, _LOST, _GARBLED, _PER_PIECE = 1.0, 1.5, 3.0, 0.8
_DRAFTS = 30
_CHANCE = 1e-4  # two words with lower odds only happened to stand in the same sentences


def by_support(source: str, read: str, beam: list[Hypothesis], pair: Pair) -> list[Hypothesis]:
    """Respelled, and the best first. `read` is the source with its hints and its draft."""

    def merit(draft: Hypothesis) -> float:
        invented, lost = unsupported(source, draft.text, pair)
        garbled = len(garbled_words(read, draft.text, pair))
        penalty = _INVENTED * invented + _LOST * lost + _GARBLED * garbled
        return draft.score + _PER_PIECE * len(draft.spans) - penalty

    return sorted((respelled(draft, read, pair) for draft in beam), key=merit, reverse=True)


def best_supported(engine: Engine, request: Request, pair: Pair) -> Translation:
    """A draft for the network, which mends grammar but takes over words: *le train ne fait pas*."""
    (first,) = engine.translate([request])

    def flaws(draft: Translation) -> int:
        return sum(unsupported(request.text, draft.text, pair))

    best, least = first, float(flaws(first))
    for other in n_best(engine, request, _DRAFTS) if least else ():
        cost = max(traits_of(engine).cost(first, other) or 0, 0)
        if cost < least and (total := cost + flaws(other)) < least:
            best, least = other, total
    return best


def unsupported(source: str, target: str, pair: Pair) -> tuple[int, int]:
    """How many nouns, verbs and adjectives of the target, and of the source, have no partner."""
    own = [unit.entry for unit in units(source, pair.source_code)]
    other = [unit.entry for unit in units(target, pair.target_code)]
    found = list(matches(own, other, pair, partial(_translations, pair)))
    sources, targets = {match.source for match in found}, {match.target for match in found}
    return (
        sum(entry.role <= Role.CONTENT and j not in targets for j, entry in enumerate(other)),
        sum(entry.role <= Role.CONTENT and i not in sources for i, entry in enumerate(own)),
    )


@lru_cache(maxsize=1 << 14)
def _translations(pair: Pair, key: str) -> Mapping[str, Odds]:
    """A verb's form that is a noun too is filed under the noun: *partage*, for *partager*."""
    lexicon = widest_lexicon(*pair)
    found = lexicon(key).items() if lexicon else ()
    known = {word: odds for word, odds in found if odds.forward * odds.backward > _CHANCE}
    return {word[:-1]: odds for word, odds in known.items() if word.endswith("er")} | known

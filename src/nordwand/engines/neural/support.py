"""A small network invents fluently, so the lexicon has a say in which hypothesis wins."""

from nordwand.alignment.matches import matches
from nordwand.alignment.units import Role, units
from nordwand.engines.hypotheses import Hypothesis
from nordwand.engines.neural.spelling import garbled_words, respelled
from nordwand.languages.protocol import Pair

# In nats, against the log probability of a hypothesis.
_INVENTED, _LOST, _GARBLED, _PER_PIECE = 1.0, 1.5, 3.0, 0.8


def by_support(source: str, read: str, beam: list[Hypothesis], pair: Pair) -> list[Hypothesis]:
    """Respelled, and the best first. `read` is the source with its hints and its draft."""

    def merit(draft: Hypothesis) -> float:
        invented, lost = unsupported(source, draft.text, pair)
        garbled = len(garbled_words(read, draft.text, pair))
        penalty = _INVENTED * invented + _LOST * lost + _GARBLED * garbled
        return draft.score + _PER_PIECE * len(draft.spans) - penalty

    return sorted((respelled(draft, read, pair) for draft in beam), key=merit, reverse=True)


def unsupported(source: str, target: str, pair: Pair) -> tuple[int, int]:
    """How many nouns, verbs and adjectives of the target, and of the source, have no partner."""
    own = [unit.entry for unit in units(source, pair.source_code)]
    other = [unit.entry for unit in units(target, pair.target_code)]
    found = list(matches(own, other, pair))
    sources, targets = {match.source for match in found}, {match.target for match in found}
    return (
        sum(entry.role <= Role.CONTENT and j not in targets for j, entry in enumerate(other)),
        sum(entry.role <= Role.CONTENT and i not in sources for i, entry in enumerate(own)),
    )

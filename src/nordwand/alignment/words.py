"""Word links for a German sentence and its French translation.

An HMM (Vogel, Ney and Tillmann 1996) runs in both directions, and the links on which the two
agree are kept (Liang, Taskar and Klein 2006). Words are matched by the lexicon, by spelling and,
failing both, by word class, so that position can link a pair that no table knows.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from nordwand.alignment.matches import matches
from nordwand.alignment.sentences import align_sentences
from nordwand.alignment.units import Unit, french_units, german_units
from nordwand.text.sentences import sentence_spans
from nordwand.text.spans import Span, WordLink

Matrix = NDArray[np.float64]

_LONGEST = 400  # units that are aligned at once, since memory grows with their square
_RESCALE = 16  # words, each of which can multiply a state by 100,000
_THRESHOLD = 0.3
_EXPLAINED = 0.03
# The probability of a pair that nothing else speaks for, by the roles of its two units.
_UNSEEN = 1e-6 * np.array(
    [
        # noun, content, function, literal, mark
        [400, 80, 2, 5, 1],
        [80, 200, 20, 10, 1],
        [2, 20, 2000, 2, 100],
        [5, 10, 2, 500, 1],
        [1, 1, 100, 1, 5000],
    ]
)
_UNLINKED = np.array([2e-5, 3e-5, 6e-3, 2e-5, 6e-3])  # by role


def word_links(source: str, target: str) -> tuple[WordLink, ...]:
    """Sorted links between words. A compound's pieces have links of their own."""
    links = []
    for left, right in _parallel_spans(source, target):
        german, french = german_units(left.of(source)), french_units(right.of(target))
        parts = -(-max(len(german), len(french)) // _LONGEST)
        for part in range(parts):
            found = _links(_part(german, part, parts), _part(french, part, parts))
            links += [WordLink(i.shifted(left.start), j.shifted(right.start)) for i, j in found]
    return tuple(sorted(links))


def _parallel_spans(source: str, target: str) -> list[tuple[Span, Span]]:
    """No link leaves the sentences that translate each other."""
    left = sentence_spans(source, "de")
    if len(left) < 2 or len(right := sentence_spans(target, "fr")) < 2:
        return [(Span(0, len(source)), Span(0, len(target)))]
    beads = align_sentences([s.of(source) for s in left], [s.of(target) for s in right])
    return [
        (Span(left[i[0]].start, left[i[-1]].end), Span(right[j[0]].start, right[j[-1]].end))
        for i, j in beads
        if i and j
    ]


def _part(units: Sequence[Unit], part: int, parts: int) -> Sequence[Unit]:
    return units[len(units) * part // parts : len(units) * (part + 1) // parts]


def _links(german: Sequence[Unit], french: Sequence[Unit]) -> list[WordLink]:
    if not german or not french:
        return []
    german_roles, french_roles = ([unit.entry.role for unit in side] for side in (german, french))
    unseen = _UNSEEN[german_roles][:, french_roles]
    forward, backward = _emissions(german, french)
    nearness = _nearness(len(german), len(french))
    of_french = _posteriors(((forward + unseen) * nearness).T, _UNLINKED[french_roles]).T
    of_german = _posteriors((backward + unseen) * nearness, _UNLINKED[german_roles])
    # One direction is enough where the lexicon agrees: Schrank is both words of armoire murale.
    known = np.minimum(forward, backward) > _EXPLAINED
    belief = np.where(known, np.maximum(of_french, of_german) - 0.2, 0)
    belief = np.maximum(belief, np.sqrt(of_french * of_german))
    places = np.argwhere(belief > _THRESHOLD).tolist()
    return [WordLink(german[i].span, french[j].span) for i, j in places]


def _emissions(german: Sequence[Unit], french: Sequence[Unit]) -> tuple[Matrix, Matrix]:
    """p(French | German) and p(German | French), both as [German unit, French unit]."""
    forward, backward = np.zeros((2, len(german), len(french)))
    found = matches([unit.entry for unit in german], [unit.entry for unit in french])
    for i, j, there, back, of_compound in sorted(found, key=lambda match: match.of_compound):
        # What translates a compound goes to its head, unless a modifier explains it.
        modifiers = slice(i + 1, i + 1 + len(german[i].entry.compounds))
        if not of_compound or forward[modifiers, j].max() < _EXPLAINED:
            forward[i, j] = max(forward.item(i, j), there)
            backward[i, j] = max(backward.item(i, j), back)
    return forward, backward


def _nearness(rows: int, columns: int) -> Matrix:
    """A gentle pull towards the diagonal, which decides between repeated phrases."""
    distance = np.abs(_ramp(rows)[:, None] - _ramp(columns))
    nearness: Matrix = 0.3 + 1 / (1 + distance * (min(rows, columns) / 8))
    return nearness


def _ramp(steps: int) -> Matrix:
    return np.arange(steps, dtype=np.float64) / max(steps - 1, 1)


def _posteriors(emissions: Matrix, unlinked: Matrix) -> Matrix:
    """Forward-backward over [word, place]. A word that has no link leaves the place as it was."""
    jumps = _jumps(emissions.shape[1])
    odds = emissions / unlinked[:, None]
    before, after = np.empty((2, *odds.shape))  # the states on either side of each word
    state = jumps[0]
    for word, row in enumerate(odds):
        before[word] = state = state if word % _RESCALE else state / state.sum()
        state = state.dot(jumps) * row + state
    state = np.ones(len(jumps))
    for word, row in reversed(list(enumerate(odds))):
        after[word] = state = state if word % _RESCALE else state / state.sum()
        state = jumps.dot(state * row) + state
    linked = (before @ jumps) * odds * after
    posteriors: Matrix = linked / (linked + before * after).sum(axis=1, keepdims=True)
    return posteriors


@lru_cache(maxsize=64)
def _jumps(places: int) -> Matrix:
    """Mostly to the next word, with a long tail for the German verb."""
    distance = np.arange(places)[None, :] - np.arange(places)[:, None]
    weights = (1 + np.abs(distance - 1)) ** -1.7 + 0.003
    weights[distance == 0] = 0.15
    jumps: Matrix = weights / weights.sum(axis=1, keepdims=True)
    return jumps

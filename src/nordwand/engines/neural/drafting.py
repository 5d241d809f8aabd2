"""`fluent` reads the phrase-based translation after the German.

The draft brings the vocabulary of all that `builtin` has learned, and the network the grammar.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from nordwand.engines.hypotheses import Matrix, overlaps
from nordwand.engines.neural.hints import BETWEEN, CLOSE, DRAFT, OPEN
from nordwand.engines.neural.pieces import Cutter, join
from nordwand.engines.neural.support import best_supported
from nordwand.engines.protocol import Constraint, Engine, Request
from nordwand.languages.protocol import GERMAN_FRENCH
from nordwand.text.spans import Span

_HINT_OR_LABEL = re.compile(rf"{OPEN} ?(.+?){BETWEEN} (.+?){CLOSE}|#\d+")
_REMEMBERED = 2048  # a sentence is read again for each constraint and each score


class Drafted(NamedTuple):
    """What the network reads, and the share of each of these pieces in each of the source."""

    pieces: tuple[str, ...]
    origins: Matrix | None = None  # None where it reads the source alone

    def on_source(self, attention: Matrix) -> Matrix:
        """Attention to the draft counts for the source pieces that it translates."""
        return attention if self.origins is None else attention @ self.origins


def drafter(cutter: Cutter) -> Callable[[tuple[str, ...]], Drafted]:
    """From the pieces of a source to what the model reads. Most models read only those."""
    if not cutter.has_marks:
        return Drafted

    from nordwand.engines.phrase.engine import open_engine

    return lru_cache(_REMEMBERED)(partial(_drafted, cutter, open_engine("builtin")))


def _drafted(cutter: Cutter, engine: Engine, source: tuple[str, ...]) -> Drafted:
    shown, spans = join("", list(source))
    request, places = plain_request(shown)
    draft = best_supported(engine, request, GERMAN_FRENCH)
    _, pieces, targets = cutter.cut(f"{DRAFT} {draft.text}")
    linked = overlaps(targets, [target.shifted(len(DRAFT) + 1) for _, target in draft.links])
    words = [Span(places[start], places[end - 1] + 1) for (start, end), _ in draft.links]
    shares = linked @ overlaps(words, spans)
    shares /= shares.sum(axis=1, keepdims=True).clip(min=1)
    return Drafted((*source, *pieces), np.vstack([np.eye(len(source), dtype=np.float32), shares]))


def plain_request(shown: str) -> tuple[Request, Sequence[int]]:
    """Hints and labels become constraints. With it comes each letter's place in `shown`."""
    places: list[int] = []
    constraints, done = [], 0
    for match in _HINT_OR_LABEL.finditer(shown):
        places += range(done, match.start())
        words = range(*match.span(1 if match[1] else 0))
        span = Span(len(places), len(places) + len(words))
        constraints.append(Constraint(span, (match[2] or match[0],)))
        places += words
        done = match.end()
    places += range(done, len(shown))
    return Request("".join(shown[place] for place in places), tuple(constraints)), places

"""The log-linear model: a translation's score is its features times their weights."""

from collections.abc import Sequence

from nordwand.engines.phrase.phrase_table import STANDARD_SCORES

# Places in a vector of features or weights. The phrase table's columns follow from `TABLE` on.
LANGUAGE_MODEL, WORDS, PHRASES, DISTORTION, TABLE = range(5)

_ORIENTATIONS = [
    f"{side} {orientation}"
    for side in ("previous", "next")
    for orientation in ("monotone", "swap", "discontinuous")
]


def untuned_weights(scores: Sequence[str] = STANDARD_SCORES) -> dict[str, float]:
    """Moses's starting point, in the order of the vector. `scores` names the table's columns."""
    return {
        "language model": 0.5,
        "words": 1.0,
        "phrases": 0.2,
        "distortion": 0.3,
        **dict.fromkeys(_ORIENTATIONS, 0.3),
        **dict.fromkeys(scores, 0.2),
    }

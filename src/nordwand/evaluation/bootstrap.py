"""Percentile intervals for figures that are computed from sums over rows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 1000
CONFIDENCE = 95
FEWEST_DOCUMENTS = 10

Sums = NDArray[np.float64]


class Samples(NamedTuple):
    """A figure on the data as they are, and on each resample: NaN where it has no value."""

    value: float
    resampled: Sums

    def minus(self, other: "Samples") -> "Samples":
        return Samples(self.value - other.value, self.resampled - other.resampled)

    def interval(self) -> tuple[float, float]:
        tail = (100 - CONFIDENCE) / 2
        low, high = np.nanpercentile(self.resampled, [tail, 100 - tail])
        return float(low), float(high)


class Bootstrap:
    """Draws whole documents, since a document's rows succeed and fail together.

    Every figure sees the same draws, so a difference between two systems is paired.
    """

    def __init__(self, document_numbers: Sequence[int], seed: int) -> None:
        has_enough = len(set(document_numbers)) >= FEWEST_DOCUMENTS
        self.unit = "documents" if has_enough else "rows"
        self._units = np.array(document_numbers if has_enough else range(len(document_numbers)))
        self._seed = seed

    def sample(
        self, rows: Sequence[int], counts: ArrayLike, figure: Callable[[Sums], float]
    ) -> Samples:
        """`counts[i]` is a vector that belongs to `rows[i]`, and `figure` takes their sum."""
        table = np.asarray(counts, dtype=np.float64)
        size = int(self._units[-1]) + 1
        by_unit = np.zeros((size, table.shape[1]))
        np.add.at(by_unit, self._units[list(rows)], table)
        random = np.random.default_rng(self._seed)
        draws = (
            np.bincount(random.integers(size, size=size), minlength=size) for _ in range(RESAMPLES)
        )
        resampled = np.array([figure(times @ by_unit) for times in draws])
        return Samples(figure(by_unit.sum(axis=0)), resampled)

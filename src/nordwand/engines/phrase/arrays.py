"""Array types, and lists of lists held in two flat arrays."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Record = Any  # a row of a structured array; compiled code reads its fields as attributes


class Ragged(NamedTuple):
    """Row `i` is `values[starts[i]:starts[i + 1]]`."""

    values: Array
    starts: Array

    @staticmethod
    def of(rows: Sequence[Sequence[int]]) -> "Ragged":
        values = np.fromiter(chain.from_iterable(rows), np.int32)
        return Ragged(values, offsets([len(row) for row in rows]))

    @staticmethod
    def joined(parts: Sequence["Ragged"]) -> "Ragged":
        lengths = np.concatenate([part.lengths for part in parts])
        return Ragged(np.concatenate([part.values for part in parts]), offsets(lengths))

    @property
    def rows(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> Array:
        return np.diff(self.starts)

    def row(self, index: int) -> Array:
        return self.values[self.starts[index] : self.starts[index + 1]]

    def take(self, rows: Array) -> "Ragged":
        return gather(self.values, self.starts[rows], self.lengths[rows])


def offsets(lengths: Array | Sequence[int]) -> Array:
    """[2, 0, 3] gives [0, 2, 2, 5]."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def gather(values: Array, firsts: Array, lengths: Array) -> Ragged:
    """The slices of `values` that begin at `firsts`, as rows."""
    starts = offsets(lengths)
    index = np.int32 if max(len(values), starts[-1]) < 1 << 31 else np.int64  # half the memory
    places = np.repeat((firsts - starts[:-1]).astype(index), lengths)
    places += np.arange(starts[-1], dtype=index)
    return Ragged(values[places], starts)


def read_only(arrays: Iterable[Array]) -> list[Array]:
    """Views that have the Numba type of mapped files, so that one compilation serves both."""
    views = [np.ascontiguousarray(array).view() for array in arrays]
    for view in views:
        view.flags.writeable = False
    return views

"""Every phrase pair that is consistent with the word alignment, with its orientations."""

from typing import NamedTuple

import numpy as np

from nordwand.engines.phrase.arrays import Array, Ragged, Record
from nordwand.engines.phrase.compiled import compiled, inline, wide
from nordwand.engines.phrase.phrase_table import DISCONTINUOUS, MAX_PHRASE, MONOTONE, SWAP
from nordwand.engines.phrase.training.aligner import MAX_WORDS
from nordwand.engines.phrase.training.symmetrisation import Alignment

# A phrase pair at one place in the corpus. Byte `j` of `links` belongs to target word `j`, and
# its bit `i` to source word `i`.
OCCURRENCE = np.dtype(
    [
        ("links", "<i8"),
        ("source", "<i4"),
        ("target", "<i4"),
        ("source_length", "u1"),
        ("target_length", "u1"),
        ("previous", "u1"),
        ("next", "u1"),
    ]
)


class _Grid(NamedTuple):
    """One sentence's links. `cells` has a frame, whose corners link the sentences' edges.

    `lowest[side, place]` and `highest[side, place]` bound the partners of a word.
    """

    cells: Array
    lowest: Array
    highest: Array


def extract(source: Ragged, target: Ragged, alignment: Alignment) -> Array:
    count = _extract(source, target, alignment, np.empty(0, OCCURRENCE))
    occurrences = np.empty(count, OCCURRENCE)
    _extract(source, target, alignment, occurrences)
    return occurrences


@compiled
def _extract(source: Ragged, target: Ragged, alignment: Alignment, occurrences: Array) -> int:
    """Count the pairs, and write them down if there is room."""
    grid = _Grid(
        np.zeros((MAX_WORDS + 2, MAX_WORDS + 2), np.uint8),
        np.empty((2, MAX_WORDS), np.int64),
        np.empty((2, MAX_WORDS), np.int64),
    )
    count = 0
    for sentence in range(len(source.starts) - 1):
        rows = source.starts[sentence + 1] - source.starts[sentence]
        columns = target.starts[sentence + 1] - target.starts[sentence]
        points = alignment.points[alignment.starts[sentence] : alignment.starts[sentence + 1]]
        _draw(grid, points, rows, columns)
        first = count
        for top in range(rows):
            for bottom in range(top, min(rows, top + MAX_PHRASE)):
                count = _pairs_of(grid, top, bottom, columns, occurrences, count)
        for index in range(first, min(count, len(occurrences))):
            occurrences[index].source += source.starts[sentence]
            occurrences[index].target += target.starts[sentence]
    return count


@inline
def _draw(grid: _Grid, points: Array, rows: int, columns: int) -> None:
    grid.cells[: rows + 2, : columns + 2] = 0
    grid.cells[0, 0], grid.cells[rows + 1, columns + 1] = 1, 1
    grid.lowest[:], grid.highest[:] = MAX_WORDS, -1
    for point in points:
        grid.cells[point[0] + 1, point[1] + 1] = 1
        for side in range(2):
            place, partner = point[side], point[1 - side]
            grid.lowest[side, place] = min(grid.lowest[side, place], partner)
            grid.highest[side, place] = max(grid.highest[side, place], partner)


@inline
def _pairs_of(
    grid: _Grid, top: int, bottom: int, columns: int, occurrences: Array, count: int
) -> int:
    """The pairs of source words `top` to `bottom`. Here all bounds are inclusive."""
    left, right = MAX_WORDS, -1
    for row in range(top, bottom + 1):
        left, right = min(left, grid.lowest[0, row]), max(right, grid.highest[0, row])
    if not 0 <= right - left < MAX_PHRASE:
        return count
    for column in range(left, right + 1):
        if grid.lowest[1, column] < top or grid.highest[1, column] > bottom:
            return count
    # Unlinked target words at either edge may come along.
    for first in range(left, max(-1, right - MAX_PHRASE), -1):
        if first < left and grid.highest[1, first] >= 0:
            break
        for last in range(right, min(columns, first + MAX_PHRASE)):
            if last > right and grid.highest[1, last] >= 0:
                break
            if count < len(occurrences):
                _describe(grid.cells, top, bottom, first, last, occurrences[count])
            count += 1
    return count


@inline
def _describe(cells: Array, top: int, bottom: int, first: int, last: int, pair: Record) -> None:
    pair.source, pair.source_length = top, bottom - top + 1
    pair.target, pair.target_length = first, last - first + 1
    links = 0
    for row in range(top, bottom + 1):
        for column in range(first, last + 1):
            links |= wide(cells[row + 1, column + 1]) << (8 * (column - first) + row - top)
    pair.links = links
    pair.previous = _orientation(cells[top, first], cells[bottom + 2, first])
    pair.next = _orientation(cells[bottom + 2, last + 2], cells[top, last + 2])


@inline
def _orientation(in_order: int, reversed_order: int) -> int:
    if in_order == reversed_order:
        return DISCONTINUOUS
    return MONOTONE if in_order else SWAP

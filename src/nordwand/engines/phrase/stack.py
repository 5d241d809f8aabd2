"""The stack that is being filled, with recombination and pruning, and the lattice it joins."""

from typing import NamedTuple

import numpy as np

from nordwand.engines.phrase.arrays import Array, Record
from nordwand.engines.phrase.compiled import inline, kernel

NONE = -1

HYPOTHESIS = np.dtype(
    [
        ("score", "<f4"),
        ("rank", "<f4"),  # the score with the future cost
        ("state", "<i4"),  # of the language model
        ("gap", "<i4"),
        ("mask", "<i4"),
        ("start", "<i4"),  # the last phrase: its source span and its place among the options
        ("end", "<i4"),
        ("choice", "<i4"),
        ("onward", "<f4", (3,)),  # what each orientation of the next phrase will add
        ("previous", "<i4"),
        ("rival", "<i4"),  # the next best hypothesis that was recombined with this one
    ]
)
_CANDIDATES_PER_PLACE = 16


class Stack(NamedTuple):
    """`slots` is a hash table of the best candidate in each state, and `used` lists its entries.

    `best_ranks` is a min-heap with one place for each place in the beam. `counts` holds the
    number of candidates and of used slots.
    """

    candidates: Array
    slots: Array
    used: Array
    best_ranks: Array
    counts: Array
    keeps_rivals: bool


class Lattice(NamedTuple):
    """Stack `n` is `hypotheses[starts[n]:ends[n]]`, best first. Their rivals follow it."""

    hypotheses: Array
    starts: Array
    ends: Array


def new_stack(beam: int, *, keeps_rivals: bool) -> Stack:
    capacity = _CANDIDATES_PER_PLACE * (beam + 8)
    return Stack(
        np.zeros(capacity, HYPOTHESIS),
        np.full(1 << capacity.bit_length(), NONE, np.int32),
        np.zeros(capacity, np.int32),
        np.zeros(beam, np.float32),
        np.zeros(2, np.int64),
        keeps_rivals,
    )


def new_lattice(words: int, stack: Stack) -> Lattice:
    per_stack = len(stack.candidates if stack.keeps_rivals else stack.best_ranks)
    return Lattice(
        np.empty(1 + words * per_stack, HYPOTHESIS),
        np.empty(words + 2, np.int64),
        np.empty(words + 2, np.int64),
    )


@inline
def clear(stack: Stack) -> None:
    for index in range(stack.counts[1]):
        stack.slots[stack.used[index]] = NONE
    stack.counts[0], stack.counts[1] = 0, 0
    for index in range(len(stack.best_ranks)):
        stack.best_ranks[index] = -np.inf


@inline
def threshold(stack: Stack) -> float:
    """The rank that a hypothesis needs to enter the beam."""
    rank: float = stack.best_ranks[0]
    return rank


@inline
def admit(stack: Stack, new: Record, is_complete: bool) -> None:
    """Keep `new`, which is the first unused candidate."""
    index = stack.counts[0]
    if index + 1 == len(stack.candidates):
        return
    slot = 0 if is_complete else _find_slot(stack, new)
    holder = stack.slots[slot]
    if holder == NONE or is_complete:
        _replace_lowest(stack.best_ranks, new.rank)
    if holder == NONE:
        stack.used[stack.counts[1]] = slot
        stack.counts[1] += 1
        stack.slots[slot], new.rival = index, NONE
    elif stack.keeps_rivals:
        _join_rivals(stack, slot, index)
    else:
        if new.score > stack.candidates[holder].score:
            new.rival = NONE
            stack.candidates[holder] = new
        return
    stack.counts[0] += 1


@inline
def _find_slot(stack: Stack, new: Record) -> int:
    """The slot of the hypotheses that every continuation scores alike, or a free one."""
    last = len(stack.slots) - 1
    key = ((new.state << 12) + new.mask) * 31 + new.end
    slot: int = (key * 0x2545F4914F6CDD1D >> 40) & last
    while stack.slots[slot] != NONE and not _recombine(stack.candidates[stack.slots[slot]], new):
        slot = (slot + 1) & last
    return slot


@inline
def _recombine(one: Record, other: Record) -> bool:
    return bool(
        one.state == other.state
        and one.gap == other.gap
        and one.mask == other.mask
        and one.end == other.end
        and (one.start == other.start or max(one.start, other.start) <= one.gap)
        and one.onward[0] == other.onward[0]
        and one.onward[1] == other.onward[1]
        and one.onward[2] == other.onward[2]
    )


@inline
def _join_rivals(stack: Stack, slot: int, index: int) -> None:
    new = stack.candidates[index]
    better, worse = NONE, stack.slots[slot]
    while worse != NONE and stack.candidates[worse].score >= new.score:
        better, worse = worse, stack.candidates[worse].rival
    new.rival = worse
    if better == NONE:
        stack.slots[slot] = index
    else:
        stack.candidates[better].rival = index


@inline
def _replace_lowest(heap: Array, rank: float) -> None:
    place, lower = 0, 1
    while lower < len(heap):
        if lower + 1 < len(heap) and heap[lower + 1] < heap[lower]:
            lower += 1
        if heap[lower] >= rank:
            break
        heap[place] = heap[lower]
        place, lower = lower, 2 * lower + 1
    heap[place] = rank


@kernel
def close(stack: Stack, lattice: Lattice, covered: int) -> None:
    """Move the beam into the lattice, best first, and its rivals behind it."""
    hypotheses, beam = lattice.hypotheses, len(stack.best_ranks)
    first = last = lattice.starts[covered]
    for entry in range(stack.counts[1]):
        candidate = stack.candidates[stack.slots[stack.used[entry]]]
        if candidate.rank < threshold(stack):
            continue
        if last - first < beam:
            last += 1
        elif candidate.rank <= hypotheses[last - 1].rank:
            continue
        place = last - 1
        while place > first and hypotheses[place - 1].rank < candidate.rank:
            hypotheses[place] = hypotheses[place - 1]
            place -= 1
        hypotheses[place] = candidate
    lattice.ends[covered] = last
    while first < last:
        if hypotheses[first].rival != NONE:
            hypotheses[last] = stack.candidates[hypotheses[first].rival]
            hypotheses[first].rival = last
            last += 1
        first += 1
    lattice.starts[covered + 1] = last

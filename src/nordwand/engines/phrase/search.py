"""Beam search over stacks of hypotheses that have translated equally many source words."""

from typing import NamedTuple

from nordwand.engines.phrase.arrays import Record
from nordwand.engines.phrase.compiled import inline, kernel, wide
from nordwand.engines.phrase.features import DISTORTION, LANGUAGE_MODEL
from nordwand.engines.phrase.language_model import START, advance_memoized
from nordwand.engines.phrase.options import (
    IMPOSSIBLE,
    Options,
    Scorer,
    Source,
    collect_options,
    cover,
    future_costs,
    target_word,
)
from nordwand.engines.phrase.phrase_table import (
    DISCONTINUOUS,
    MAX_PHRASE,
    MONOTONE,
    NEXT,
    PREVIOUS,
    SWAP,
)
from nordwand.engines.phrase.stack import (
    NONE,
    Lattice,
    Stack,
    admit,
    clear,
    close,
    threshold,
)
from nordwand.engines.phrase.vocabulary import END


class Limits(NamedTuple):
    """`optimism` is how far the left context is assumed to lift an option above its estimate."""

    distortion: int
    optimism: float


@kernel
def search(
    scorer: Scorer, source: Source, options: Options, stack: Stack, lattice: Lattice, limits: Limits
) -> None:
    """Fill the lattice. Its last stack then holds the best complete hypothesis."""
    collect_options(scorer, source, options)
    future_costs(options, len(source.words))
    _begin(lattice)
    for covered in range(1, len(source.words) + 1):
        clear(stack)
        longest = min(MAX_PHRASE, covered)
        # The best of every earlier stack go first, which raises the threshold early.
        for rank in range(len(stack.best_ranks)):
            for length in range(1, longest + 1):
                index = lattice.starts[covered - length] + rank
                if index < lattice.ends[covered - length]:
                    expand(scorer, source, options, stack, lattice, limits, index, length)
        close(stack, lattice, covered)
    if lattice.starts[len(source.words)] == lattice.ends[len(source.words)]:
        raise ValueError("a source word has neither a translation nor a demand")


@inline
def _begin(lattice: Lattice) -> None:
    empty = lattice.hypotheses[0]
    empty.score, empty.rank, empty.state = 0.0, 0.0, START
    empty.gap, empty.mask, empty.start, empty.end = 0, 0, 0, 0
    empty.previous, empty.rival = NONE, NONE
    for orientation in range(3):
        empty.onward[orientation] = 0.0
    lattice.starts[0], lattice.ends[0], lattice.starts[1] = 0, 1, 1


@inline
def orientation_between(previous: Record, start: int, end: int) -> int:
    if start == previous.end:
        return MONOTONE
    return SWAP if end == previous.start else DISCONTINUOUS


@inline
def expand(
    scorer: Scorer,
    source: Source,
    options: Options,
    stack: Stack,
    lattice: Lattice,
    limits: Limits,
    index: int,
    length: int,
) -> None:
    """Extend one hypothesis by every phrase of one length that the reordering limits allow."""
    previous = lattice.hypotheses[index]
    gap, mask = wide(previous.gap), wide(previous.mask)
    # A phrase that leaves a gap must end within reach of it.
    reach = min(gap + limits.distortion, source.words[gap].wall)
    for start in range(gap, max(gap, reach - length) + 1):
        count, jump = options.counts[start, length - 1], abs(start - previous.end)
        if count == 0 or jump > limits.distortion or mask >> (start - gap) & ((1 << length) - 1):
            continue
        end = start + length
        next_gap, next_mask = cover(gap, mask, start, length)
        orientation = orientation_between(previous, start, end)
        score = previous.score + previous.onward[orientation] - scorer.weights[DISTORTION] * jump
        future = options.future[next_gap, next_mask]
        if future == IMPOSSIBLE:
            continue
        if next_mask:
            future -= scorer.weights[DISTORTION] * _jumps_ahead(next_gap, next_mask, end)
        for choice in range(count):
            option = options.rows[start, length - 1, choice]
            if score + option.estimate + future + limits.optimism < threshold(stack):
                break
            new = stack.candidates[stack.counts[0]]
            new.previous, new.choice, new.start, new.end = index, choice, start, end
            new.gap, new.mask, new.state = next_gap, next_mask, previous.state
            new.score = score + option.score + option.orientations[PREVIOUS + orientation]
            _finish(scorer, source, stack, new, option, future)


@inline
def _jumps_ahead(gap: int, mask: int, end: int) -> int:
    """The distortion that is still due: back to the gap, and over the words done (Moore, Quirk)."""
    jumps = abs(end - gap)
    while mask:
        jumps += 1
        mask &= mask - 1
    return jumps


@inline
def _finish(
    scorer: Scorer, source: Source, stack: Stack, new: Record, option: Record, future: float
) -> None:
    """Add the language model's score, and admit the hypothesis unless it falls behind."""
    onward = option.orientations[NEXT:]
    is_complete = new.gap == len(source.words)
    if not is_complete:
        is_in_order = new.mask == 0 and new.end == new.gap
        future += onward[MONOTONE] if is_in_order else max(onward[SWAP], onward[DISCONTINUOUS])
    score, state, floor = new.score, wide(new.state), threshold(stack) - future
    for index in range(option.length + is_complete):
        word = target_word(scorer, source, option, index) if index < option.length else END
        fluency, state = advance_memoized(scorer.ngrams, scorer.memo, state, word)
        score += scorer.weights[LANGUAGE_MODEL] * fluency
        if score < floor:
            return
    new.score, new.rank, new.state = score, score + future, state
    for orientation in range(3):
        new.onward[orientation] = onward[orientation]
    admit(stack, new, is_complete)

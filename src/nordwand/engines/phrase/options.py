"""The translation options of a sentence, and the future costs that follow from them."""

from typing import NamedTuple

import numpy as np

from nordwand.engines.phrase.arrays import Array, Record
from nordwand.engines.phrase.compiled import inline, kernel, wide
from nordwand.engines.phrase.features import LANGUAGE_MODEL, PHRASES, TABLE, WORDS
from nordwand.engines.phrase.language_model import advance_memoized
from nordwand.engines.phrase.phrase_table import (
    MAX_PHRASE,
    MONOTONE,
    NATS_PER_COST,
    NEXT,
    PREVIOUS,
    SCORES,
    PhraseTable,
)
from nordwand.engines.phrase.trie import MISSING, ROOT, child

FREE = -1
IMPOSSIBLE = -np.inf
_PHRASES_REMEMBERED = 1 << 13

# A source word. `demand` is the first form of the constraint on it, or FREE. `wall` is the next
# place that no phrase may reach or cross while a word before it is untranslated. No phrase
# begins at a word that is `tied` to the one before it.
SOURCE_WORD = np.dtype([("word", "<i4"), ("demand", "<i4"), ("wall", "<i4"), ("tied", "<i4")])

# One allowed translation of the source words from `start` to `end`. Its target words are
# `form_words[first:first + length]`. The forms of one constraint stand together.
FORM = np.dtype([("start", "<i4"), ("end", "<i4"), ("first", "<i4"), ("length", "<i4")])

OPTION = np.dtype(
    [
        ("pair", "<i4"),  # the row of costs in the table
        ("form", "<i4"),  # FREE if the words come from the table
        ("first", "<u4"),
        ("length", "<i4"),
        ("score", "<f4"),  # all that does not depend on the neighbours
        ("estimate", "<f4"),  # with a guess at all that does
        ("orientations", "<f4", (SCORES,)),
    ]
)


class OptionMemo(NamedTuple):
    """The options of source phrases seen lately. Node `n` has the place `n % len(nodes)`."""

    nodes: Array
    counts: Array
    rows: Array


class Scorer(NamedTuple):
    table: PhraseTable
    ngrams: Array
    memo: Array
    option_memo: OptionMemo
    weights: Array


class Source(NamedTuple):
    words: Array
    forms: Array
    form_words: Array


class Options(NamedTuple):
    """The options of a span are `rows[start, length - 1, :counts[start, length - 1]]`, best first.

    `future[gap, mask]` estimates the score of the words that a coverage leaves: see `cover`.
    """

    rows: Array
    counts: Array
    future: Array


def new_option_memo(per_span: int) -> OptionMemo:
    return OptionMemo(
        np.full(_PHRASES_REMEMBERED, MISSING, np.int32),
        np.empty(_PHRASES_REMEMBERED, np.int32),
        np.empty((_PHRASES_REMEMBERED, per_span), OPTION),
    )


def new_options(words: int, per_span: int, distortion_limit: int) -> Options:
    return Options(
        np.empty((words, MAX_PHRASE, per_span + 1), OPTION),  # the last row is scratch space
        np.empty((words, MAX_PHRASE), np.int32),
        np.empty((words + 1, 1 << distortion_limit), np.float32),
    )


@inline
def cover(gap: int, mask: int, start: int, length: int) -> tuple[int, int]:
    """A coverage is its first untranslated word, and one bit for each word from there on.

    Words 0, 1 and 4 done: gap 2, mask 0b100. Covering words 2 and 3 then gives gap 5, mask 0.
    """
    mask |= ((1 << length) - 1) << (start - gap)
    while mask & 1:
        gap += 1
        mask >>= 1
    return gap, mask


@inline
def target_word(scorer: Scorer, source: Source, option: Record, index: int) -> int:
    if option.form == FREE:
        return int(scorer.table.target_words[option.first + index])
    return int(source.form_words[option.first + index])


@kernel
def collect_options(scorer: Scorer, source: Source, options: Options) -> None:
    table = scorer.table
    for start in range(len(source.words)):
        node, is_free = wide(ROOT), True
        for length in range(1, MAX_PHRASE + 1):
            options.counts[start, length - 1] = 0
            end = start + length
            if end > len(source.words):
                continue
            if node != MISSING:
                node = child(table.sources, node, source.words[end - 1].word)
            if node != MISSING:
                is_free = is_free and source.words[end - 1].demand == FREE
                cuts_tie = end < len(source.words) and source.words[end].tied
                if not cuts_tie and not source.words[start].tied:
                    _collect_span(scorer, source, options, start, length, node, is_free)
    for index in range(len(source.forms)):
        form = source.forms[index]
        start, length = wide(form.start), wide(form.end - form.start)
        _offer(scorer, source, options, start, length, len(table.costs) - 1, index)


@inline
def _collect_span(
    scorer: Scorer,
    source: Source,
    options: Options,
    start: int,
    length: int,
    node: int,
    is_free: bool,
) -> None:
    table, memo = scorer.table, scorer.option_memo
    rows, slot = options.rows[start, length - 1], node % _PHRASES_REMEMBERED
    if is_free and memo.nodes[slot] == node:
        options.counts[start, length - 1] = memo.counts[slot]
        for index in range(memo.counts[slot]):
            rows[index] = memo.rows[slot, index]
        return
    for pair in range(table.sources[node].first_pair, table.sources[node + 1].first_pair):
        if is_free or _meets_constraints(table, pair, source, start, start + length):
            _offer(scorer, source, options, start, length, pair, FREE)
    # A phrase with few translations is cheap to score again, and would only crowd others out.
    if is_free and options.counts[start, length - 1] > 2:
        memo.nodes[slot], memo.counts[slot] = node, options.counts[start, length - 1]
        for index in range(memo.counts[slot]):
            memo.rows[slot, index] = rows[index]


@inline
def _meets_constraints(table: PhraseTable, pair: int, source: Source, start: int, end: int) -> bool:
    """A longer phrase may cover a constraint, which keeps the article that goes with the word."""
    position = start
    while position < end:
        index = source.words[position].demand
        if index == FREE:
            position += 1
            continue
        if source.forms[index].start < start or source.forms[index].end > end:
            return False
        while not _has_form(table, pair, source, source.forms[index], start):
            index += 1
            if index == len(source.forms) or source.forms[index].start != position:
                return False
        position = source.forms[index].end
    return True


@inline
def _has_form(table: PhraseTable, pair: int, source: Source, form: Record, start: int) -> bool:
    """Whether the constrained words are linked to the form, and to nothing outside it."""
    bits = ((1 << (form.end - form.start)) - 1) << (form.start - start)
    first, last = wide(table.target_starts[pair]), wide(table.target_starts[pair + 1])
    while first < last and not table.links[first] & bits:
        first += 1
    while last > first and not table.links[last - 1] & bits:
        last -= 1
    if last - first != form.length:
        return False
    for index in range(form.length):
        if table.target_words[first + index] != source.form_words[form.first + index]:
            return False
    return True


@kernel
def _offer(
    scorer: Scorer, source: Source, options: Options, start: int, length: int, pair: int, form: int
) -> None:
    """Score an option and sort it in among the best of its span."""
    rows = options.rows[start, length - 1]
    spare = len(rows) - 1
    option = rows[spare]
    option.pair, option.form = pair, form
    if form == FREE:
        option.first = scorer.table.target_starts[pair]
        option.length = scorer.table.target_starts[pair + 1] - option.first
    else:
        option.first, option.length = source.forms[form].first, source.forms[form].length
    _score(scorer, source, option)
    place = min(options.counts[start, length - 1], spare - 1)
    if options.counts[start, length - 1] == spare and rows[place].estimate >= option.estimate:
        return
    options.counts[start, length - 1] = place + 1
    while place > 0 and rows[place - 1].estimate < option.estimate:
        rows[place] = rows[place - 1]
        place -= 1
    rows[place] = option


@inline
def _score(scorer: Scorer, source: Source, option: Record) -> None:
    weights, costs = scorer.weights, scorer.table.costs[option.pair]
    score = weights[PHRASES] + weights[WORDS] * option.length
    for column in range(len(costs)):
        weighted = -NATS_PER_COST * weights[TABLE + column] * costs[column]
        if column < SCORES:
            option.orientations[column] = weighted
        else:
            score += weighted
    option.score = score
    state = wide(ROOT)
    for index in range(option.length):
        word = target_word(scorer, source, option, index)
        fluency, state = advance_memoized(scorer.ngrams, scorer.memo, state, word)
        score += weights[LANGUAGE_MODEL] * fluency
    in_order = option.orientations[PREVIOUS + MONOTONE] + option.orientations[NEXT + MONOTONE]
    option.estimate = score + 0.5 * in_order


@kernel
def future_costs(options: Options, words: int) -> None:
    """For every coverage, the best estimate over all ways to cut the rest into phrases."""
    future = options.future
    future[words, 0] = 0.0
    for gap in range(words - 1, -1, -1):
        for mask in range(0, min(future.shape[1], 1 << min(words - gap, 62)), 2):
            best = IMPOSSIBLE
            for length in range(1, MAX_PHRASE + 1):
                if mask >> (length - 1) & 1:
                    break
                if options.counts[gap, length - 1]:
                    next_gap, next_mask = cover(gap, mask, gap, length)
                    estimate = options.rows[gap, length - 1, 0].estimate
                    best = max(best, estimate + future[next_gap, next_mask])
            future[gap, mask] = best

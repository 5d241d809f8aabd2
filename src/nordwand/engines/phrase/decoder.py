"""The decoder as Python sees it: numbered words in, phrases out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nordwand.engines.phrase.arrays import Array, Ragged, offsets, read_only
from nordwand.engines.phrase.compiled import is_ready, kernel, wide
from nordwand.engines.phrase.features import LANGUAGE_MODEL
from nordwand.engines.phrase.language_model import new_memo
from nordwand.engines.phrase.nbest import backtrack, n_best
from nordwand.engines.phrase.options import (
    FORM,
    FREE,
    SOURCE_WORD,
    Options,
    Scorer,
    Source,
    new_option_memo,
    new_options,
)
from nordwand.engines.phrase.phrase_table import PhraseTable
from nordwand.engines.phrase.search import Limits, search
from nordwand.engines.phrase.stack import NONE, Lattice, Stack, new_lattice, new_stack


@dataclass(frozen=True, slots=True, kw_only=True)
class SearchSettings:
    beam: int = 20
    options_per_span: int = 20
    distortion_limit: int = 6
    optimism: float = 1.5  # in nats of the language model


class Demand(NamedTuple):
    """Source words `start` to `end`, at most MAX_PHRASE, become one of `forms`."""

    start: int
    end: int
    forms: Sequence[Sequence[int]]


class Problem(NamedTuple):
    """A sentence of at least one word. Each word has a translation of its own or a demand on it.

    No reordering crosses a word whose place is in `walls`. A word whose place is in `ties` is in
    one phrase with the word before it: the table has those two, and neither has a demand.
    """

    words: Sequence[int]
    demands: Sequence[Demand] = ()
    walls: Sequence[int] = ()
    ties: Sequence[int] = ()


class Phrase(NamedTuple):
    """A step of a translation. It is table row `pair` if `form` is FREE, else that form.

    Forms count through all demands of the sentence.
    """

    start: int
    end: int
    pair: int
    form: int


class Derivation(NamedTuple):
    phrases: list[Phrase]
    score: float


class Alternatives(NamedTuple):
    """An n-best list, best first."""

    derivations: list[Derivation]
    words: Ragged
    features: Array


class Decoder:
    """Holds working memory, so each thread needs its own."""

    def __init__(
        self, table: PhraseTable, ngrams: Array, weights: Sequence[float], settings: SearchSettings
    ) -> None:
        (ngrams,) = read_only([ngrams])
        table = PhraseTable(*read_only(table))
        memos = new_memo(), new_option_memo(settings.options_per_span)
        self._scorer = Scorer(table, ngrams, *memos, np.array(weights, np.float32))
        self._settings = settings
        optimism = settings.optimism * abs(weights[LANGUAGE_MODEL])
        self._limits = Limits(settings.distortion_limit, optimism)
        self._stacks = [new_stack(settings.beam, keeps_rivals=keeps) for keeps in (False, True)]

    def best(self, problems: Sequence[Problem]) -> list[Derivation]:
        """All in one compiled call, so that other threads have Python to themselves meanwhile."""
        batch, stack = _as_arrays(problems), self._stacks[False]
        longest = max(len(problem.words) for problem in problems)
        results = _Results(
            np.empty(longest + 1, np.int32),
            np.empty((len(batch.source.words), len(Phrase._fields)), np.int32),
            np.zeros(len(problems) + 1, np.int64),
            np.empty(len(problems), np.float32),
        )
        _search_each(self._scorer, batch, *self._workspace(longest, stack), self._limits, results)
        phrases = _as_phrases(results.phrases[: results.starts[-1]])
        return [
            Derivation(phrases[first:last], score)
            for (first, last), score in zip(
                pairwise(results.starts.tolist()), results.scores.tolist(), strict=True
            )
        ]

    def n_best(self, problem: Problem, count: int, *, derivations: bool = True) -> Alternatives:
        source = _as_arrays([problem]).source
        options, stack, lattice = self._workspace(len(problem.words), self._stacks[True])
        search(self._scorer, source, options, stack, lattice, self._limits)
        in_use = np.arange(options.rows.shape[2]) < options.counts[:, :, None]
        max_words = int(np.where(in_use, options.rows["length"], 0).max(axis=(1, 2)).sum())
        found = n_best(self._scorer, source, options, lattice, count, max_words)
        lengths = np.argmax(found.words == NONE, axis=1)
        words = found.words[np.arange(max_words + 1) < lengths[:, None]]
        scores = (found.features @ self._scorer.weights).tolist()
        rows = np.empty((len(problem.words), len(Phrase._fields)), np.int32)
        return Alternatives(
            [
                Derivation(_as_phrases(rows[: _describe(options, lattice, path, rows)]), score)
                for path, score in zip(found.paths, scores, strict=True)
                if derivations
            ],
            Ragged(words, offsets(lengths)),
            found.features,
        )

    def _workspace(self, words: int, stack: Stack) -> tuple[Options, Stack, Lattice]:
        settings = self._settings
        options = new_options(words, settings.options_per_span, settings.distortion_limit)
        return options, stack, new_lattice(words, stack)


def is_compiled() -> bool:
    """Whether Numba has the search in memory or on disk."""
    return is_ready(_search_each)


class _Batch(NamedTuple):
    """Sentence `n` has the words and the forms of `source` from row `n` of `starts` to the next."""

    source: Source
    starts: Array


class _Results(NamedTuple):
    """Sentence `n` has `phrases[starts[n]:starts[n + 1]]`. `path` is scratch space."""

    path: Array
    phrases: Array
    starts: Array
    scores: Array


def _as_arrays(problems: Sequence[Problem]) -> _Batch:
    words: list[tuple[int, int, int, int]] = []
    forms: list[tuple[int, int, int, int]] = []
    form_words: list[int] = []
    starts = [(0, 0)]
    for problem in problems:
        size = len(problem.words)
        demand_at = [FREE] * size
        for start, end, allowed in problem.demands:
            demand_at[start:end] = [len(forms) - starts[-1][1]] * (end - start)
            for form in allowed:
                forms.append((start, end, len(form_words), len(form)))
                form_words += form
        walls: list[int] = []
        for wall in (*problem.walls, size):
            walls += [wall] * (wall + 1 - len(walls))
        tied = [0] * size
        for place in problem.ties:
            tied[place] = 1
        words += zip(problem.words, demand_at, walls, tied, strict=False)
        starts.append((len(words), len(forms)))
    arrays = np.array(words, SOURCE_WORD), np.array(forms, FORM), np.array(form_words, np.int32)
    return _Batch(Source(*arrays), np.array(starts))


def _as_phrases(rows: Array) -> list[Phrase]:
    return list(map(Phrase._make, rows.tolist()))


@kernel
def _search_each(
    scorer: Scorer,
    batch: _Batch,
    options: Options,
    stack: Stack,
    lattice: Lattice,
    limits: Limits,
    results: _Results,
) -> None:
    for index in range(len(results.scores)):
        first, last = batch.starts[index], batch.starts[index + 1]
        words, forms = (
            batch.source.words[first[0] : last[0]],
            batch.source.forms[first[1] : last[1]],
        )
        search(
            scorer, Source(words, forms, batch.source.form_words), options, stack, lattice, limits
        )
        best, done = lattice.starts[len(words)], results.starts[index]
        backtrack(lattice, best, results.path, wide(0))
        results.scores[index] = lattice.hypotheses[best].score
        phrases = _describe(options, lattice, results.path, results.phrases[done:])
        results.starts[index + 1] = done + phrases


@kernel
def _describe(options: Options, lattice: Lattice, path: Array, rows: Array) -> int:
    """Write down the phrases of a path, which runs last phrase first, and count them."""
    length = 0
    while path[length] != NONE:
        length += 1
    for place in range(length):
        step, row = lattice.hypotheses[path[place]], rows[length - 1 - place]
        option = options.rows[step.start, step.end - step.start - 1, step.choice]
        row[0], row[1], row[2], row[3] = step.start, step.end, option.pair, option.form
    return length

"""The decoder as Python sees it: numbered words in, phrases out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nordwand.engines.phrase.arrays import Array, Ragged, read_only
from nordwand.engines.phrase.compiled import kernel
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
    new_options,
)
from nordwand.engines.phrase.phrase_table import PhraseTable
from nordwand.engines.phrase.search import Limits, search
from nordwand.engines.phrase.stack import NONE, Lattice, new_lattice, new_stack


@dataclass(frozen=True, slots=True, kw_only=True)
class SearchSettings:
    beam: int = 50
    options_per_span: int = 20
    distortion_limit: int = 6
    optimism: float = 3.0  # in nats of the language model


class Demand(NamedTuple):
    """Source words `start` to `end`, at most MAX_PHRASE, become one of `forms`."""

    start: int
    end: int
    forms: Sequence[Sequence[int]]


class Problem(NamedTuple):
    """A sentence of at least one word. Each word has a translation of its own or a demand on it.

    No reordering crosses a word whose place is in `walls`.
    """

    words: Sequence[int]
    demands: Sequence[Demand] = ()
    walls: Sequence[int] = ()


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
        self._scorer = Scorer(table, ngrams, new_memo(), np.array(weights, np.float32))
        self._settings = settings
        optimism = settings.optimism * abs(weights[LANGUAGE_MODEL])
        self._limits = Limits(settings.distortion_limit, optimism)
        self._stacks = [new_stack(settings.beam, keeps_rivals=keeps) for keeps in (False, True)]

    def best(self, problem: Problem) -> Derivation:
        _, options, lattice = self._search(problem, keeps_rivals=False)
        size = len(problem.words)
        path, last = np.empty(size + 1, np.int32), int(lattice.starts[size])
        backtrack(lattice, last, path, 0)
        score = float(lattice.hypotheses["score"][last])
        return Derivation(_phrases(options, lattice, path), score)

    def n_best(self, problem: Problem, count: int, *, derivations: bool = True) -> Alternatives:
        source, options, lattice = self._search(problem, keeps_rivals=True)
        in_use = np.arange(options.rows.shape[2]) < options.counts[:, :, None]
        max_words = int(np.where(in_use, options.rows["length"], 0).max(axis=(1, 2)).sum())
        found = n_best(self._scorer, source, options, lattice, count, max_words)
        lengths = np.argmax(found.words == NONE, axis=1)
        words = found.words[np.arange(max_words + 1) < lengths[:, None]]
        scores = (found.features @ self._scorer.weights).tolist()
        return Alternatives(
            [
                Derivation(_phrases(options, lattice, path), score)
                for path, score in zip(found.paths, scores, strict=True)
                if derivations
            ],
            Ragged(words, np.concatenate([[0], np.cumsum(lengths)])),
            found.features,
        )

    def _search(self, problem: Problem, *, keeps_rivals: bool) -> tuple[Source, Options, Lattice]:
        size, settings, stack = len(problem.words), self._settings, self._stacks[keeps_rivals]
        source = _as_arrays(problem)
        options = new_options(size, settings.options_per_span, settings.distortion_limit)
        lattice = new_lattice(size, stack)
        search(self._scorer, source, options, stack, lattice, self._limits)
        if lattice.starts[size] == lattice.ends[size]:
            raise ValueError("a source word has neither a translation nor a demand")
        return source, options, lattice


def is_compiled() -> bool:
    """Whether Numba has the search in memory or on disk."""
    return bool(search.signatures or search._cache._cache_file._load_index())  # type: ignore[attr-defined]


def _as_arrays(problem: Problem) -> Source:
    size = len(problem.words)
    demand_at = [FREE] * size
    forms: list[tuple[int, int, int, int]] = []
    form_words: list[int] = []
    for start, end, allowed in problem.demands:
        demand_at[start:end] = [len(forms)] * (end - start)
        for form in allowed:
            forms.append((start, end, len(form_words), len(form)))
            form_words += form
    walls: list[int] = []
    for wall in (*problem.walls, size):
        walls += [wall] * (wall + 1 - len(walls))
    return Source(
        np.array(list(zip(problem.words, demand_at, walls, strict=False)), SOURCE_WORD),
        np.array(forms, FORM),
        np.array(form_words, np.int32),
    )


def _phrases(options: Options, lattice: Lattice, path: Array) -> list[Phrase]:
    rows = np.empty((len(path), len(Phrase._fields)), np.int32)
    length = _describe(options, lattice, path, rows)
    return list(map(Phrase._make, rows[:length][::-1].tolist()))


@kernel
def _describe(options: Options, lattice: Lattice, path: Array, rows: Array) -> int:
    length = 0
    while path[length] != NONE:
        step, row = lattice.hypotheses[path[length]], rows[length]
        option = options.rows[step.start, step.end - step.start - 1, step.choice]
        row[0], row[1], row[2], row[3] = step.start, step.end, option.pair, option.form
        length += 1
    return length

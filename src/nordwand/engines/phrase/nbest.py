"""The n best paths through a lattice, with their words and features."""

import heapq
from typing import NamedTuple

import numpy as np

from nordwand.engines.phrase.arrays import Array
from nordwand.engines.phrase.compiled import compiled, kernel, wide
from nordwand.engines.phrase.features import DISTORTION, LANGUAGE_MODEL, PHRASES, TABLE, WORDS
from nordwand.engines.phrase.language_model import sentence_score
from nordwand.engines.phrase.options import Options, Scorer, Source, target_word
from nordwand.engines.phrase.phrase_table import NATS_PER_COST, NEXT, PREVIOUS, SCORES
from nordwand.engines.phrase.search import orientation_between
from nordwand.engines.phrase.stack import NONE, Lattice

# Many paths differ only in where they cut the same words into phrases.
_PATHS_PER_TRANSLATION = 20


class NBest(NamedTuple):
    """Distinct translations, best first. A row of `paths` ends at NONE, as does one of `words`."""

    paths: Array
    words: Array
    features: Array


@kernel
def backtrack(lattice: Lattice, index: int, path: Array, length: int) -> int:
    """Append a hypothesis and its best predecessors to a path, which runs last phrase first."""
    while lattice.hypotheses[index].previous != NONE:
        path[length] = index
        length += 1
        index = lattice.hypotheses[index].previous
    path[length] = NONE
    return length


@compiled
def n_best(
    scorer: Scorer, source: Source, options: Options, lattice: Lattice, count: int, max_words: int
) -> NBest:
    """Each path is an earlier one up to some place, where it takes the next rival instead."""
    hypotheses, size = lattice.hypotheses, len(source.words)
    paths = np.empty((count * _PATHS_PER_TRANSLATION, size + 1), np.int32)
    words = np.empty((count, max_words + 1), np.int32)
    features = np.zeros((count, len(scorer.weights)), np.float32)
    kept = np.empty(count, np.int64)
    seen = {0}
    found = 0
    # (score lost against the best path, the earlier path, the place, the hypothesis to put there)
    detours = [(0.0, 0, 0, lattice.starts[size])]
    for row in range(len(paths)):
        if found == count or not detours:
            break
        loss, parent, turn, index = heapq.heappop(detours)
        for place in range(turn):
            paths[row, place] = paths[parent, place]
        path = paths[row, : backtrack(lattice, index, paths[row], turn)]
        for place in range(turn, len(path)):
            taken = hypotheses[path[place]]
            if taken.rival != NONE:
                lost = loss + taken.score - hypotheses[taken.rival].score
                heapq.heappush(detours, (lost, row, place, wide(taken.rival)))
        length, fingerprint = _spell(scorer, source, options, lattice, path, words[found])
        if fingerprint not in seen:
            seen.add(fingerprint)
            _add_features(scorer, options, lattice, path, features[found])
            features[found, LANGUAGE_MODEL] = sentence_score(scorer.ngrams, words[found, :length])
            kept[found] = row
            found += 1
    return NBest(paths[kept[:found]], words[:found], features[:found])


@kernel
def _spell(
    scorer: Scorer, source: Source, options: Options, lattice: Lattice, path: Array, words: Array
) -> tuple[int, int]:
    length, fingerprint = 0, 1
    for index in path[::-1]:
        step = lattice.hypotheses[index]
        option = options.rows[step.start, step.end - step.start - 1, step.choice]
        for place in range(option.length):
            words[length] = target_word(scorer, source, option, place)
            fingerprint = fingerprint * 0x100000001B3 ^ words[length]
            length += 1
    words[length] = NONE
    return length, fingerprint


@kernel
def _add_features(
    scorer: Scorer, options: Options, lattice: Lattice, path: Array, features: Array
) -> None:
    costs = scorer.table.costs
    previous, previous_pair = lattice.hypotheses[0], NONE
    for index in path[::-1]:
        step = lattice.hypotheses[index]
        option = options.rows[step.start, step.end - step.start - 1, step.choice]
        features[WORDS] += option.length
        features[PHRASES] += 1
        features[DISTORTION] -= abs(step.start - previous.end)
        for column in range(SCORES, costs.shape[1]):
            features[TABLE + column] -= NATS_PER_COST * costs[option.pair, column]
        orientation = orientation_between(previous, step.start, step.end)
        column = PREVIOUS + orientation
        features[TABLE + column] -= NATS_PER_COST * costs[option.pair, column]
        if previous_pair != NONE:
            column = NEXT + orientation
            features[TABLE + column] -= NATS_PER_COST * costs[previous_pair, column]
        previous, previous_pair = step, option.pair

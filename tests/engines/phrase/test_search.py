"""The beam search against an exhaustive one, written apart from it, on tiny random models."""

import math
import random
from itertools import product

import numpy as np
import pytest

from nordwand.engines.phrase.arrays import Ragged
from nordwand.engines.phrase.decoder import Decoder, Demand, Problem, SearchSettings
from nordwand.engines.phrase.language_model import sentence_score
from nordwand.engines.phrase.options import FREE
from nordwand.engines.phrase.phrase_table import PhrasePairs, index_pairs, list_pairs
from nordwand.engines.phrase.training.kneser_ney import estimate

WORDS = range(3, 7)
WIDE_OPEN = SearchSettings(beam=3000, optimism=1e6)


class Tiny:
    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        sources = [(word,) for word in WORDS for _ in range(2)]
        sources += rng.sample(list(product(WORDS, repeat=2)), 8)
        sources.append(tuple(self.words(3)))
        targets = [self.words(rng.randint(1, 3)) for _ in sources]
        links = [
            1 << rng.randrange(len(source))
            for source, target in zip(sources, targets, strict=True)
            for _ in target
        ]
        costs = [[rng.randrange(30) for _ in range(10)] for _ in sources]
        self.table = index_pairs(
            PhrasePairs(
                Ragged.of(sources),
                Ragged.of(targets),
                np.array(links, np.uint8),
                np.array(costs, np.uint8),
            )
        )
        self.pairs = list_pairs(self.table)
        self.ngrams = estimate(Ragged.of([self.words(6) for _ in range(20)]), 8, (1, 1, 1))
        self.weights = [0.5, rng.uniform(-1, 1.5), rng.uniform(-1, 1)]
        self.weights += [rng.uniform(0, 0.6) for _ in range(11)]

    def words(self, count):
        return self.rng.choices(WORDS, k=count)

    def decoder(self, settings=WIDE_OPEN):
        return Decoder(self.table, self.ngrams, self.weights, settings)

    def derivations(self, words, done=frozenset()):
        if len(done) == len(words):
            yield []
        for start, pair in product(range(len(words)), range(self.pairs.sources.rows)):
            source = self.pairs.sources.row(pair).tolist()
            covered = set(range(start, start + len(source)))
            if words[start : start + len(source)] == source and not covered & done:
                for rest in self.derivations(words, done | covered):
                    yield [(start, start + len(source), pair), *rest]

    def spell(self, steps):
        return tuple(word for *_, pair in steps for word in self.pairs.targets.row(pair).tolist())

    def score(self, steps):
        fluency, per_word, per_phrase, distortion, *columns = self.weights
        words = self.spell(steps)
        total = fluency * sentence_score(self.ngrams, np.array(words, np.int32))
        total += per_word * len(words) + per_phrase * len(steps)
        last_start, last_end, last_costs = 0, 0, np.zeros(10)
        for start, end, pair in steps:
            costs = 0.1 * self.pairs.costs[pair] * columns
            orientation = 0 if start == last_end else 1 if end == last_start else 2
            total -= distortion * abs(start - last_end) + costs[6:].sum()
            total -= costs[orientation] + last_costs[3 + orientation]
            last_start, last_end, last_costs = start, end, costs
        return total

    def ranking(self, words):
        best = {}
        for steps in self.derivations(words):
            spelled = self.spell(steps)
            best[spelled] = max(best.get(spelled, -math.inf), self.score(steps))
        return sorted(best.values(), reverse=True)


def steps_of(derivation):
    return [(start, end, pair) for start, end, pair, _ in derivation.phrases]


@pytest.mark.parametrize("seed", range(25))
def test_a_wide_beam_finds_what_exhaustive_search_does(seed):
    tiny = Tiny(seed)
    words = tiny.words(1 + seed % 4)
    ranking = tiny.ranking(words)
    _, best = tiny.decoder().best([Problem(tiny.words(3)), Problem(words)])
    assert best.score == pytest.approx(ranking[0], abs=1e-3)
    assert tiny.score(steps_of(best)) == pytest.approx(ranking[0], abs=1e-3)

    alternatives = tiny.decoder().n_best(Problem(words), 5)
    scores = [derivation.score for derivation in alternatives.derivations]
    assert scores == pytest.approx(ranking[:5], abs=1e-3)
    spelled = [tuple(alternatives.words.row(row).tolist()) for row in range(len(scores))]
    assert spelled == [tiny.spell(steps_of(one)) for one in alternatives.derivations]


@pytest.mark.parametrize("seed", range(25))
def test_tied_words_share_a_phrase(seed):
    tiny = Tiny(seed)
    sources = (tiny.pairs.sources.row(row).tolist() for row in range(tiny.pairs.sources.rows))
    words = [*tiny.words(1), *next(one for one in sources if len(one) == 2), *tiny.words(1)]
    whole = [steps for steps in tiny.derivations(words) if all(step[0] != 2 for step in steps)]
    (best,) = tiny.decoder().best([Problem(words, ties=[2])])
    assert steps_of(best) in whole
    assert best.score == pytest.approx(max(map(tiny.score, whole)), abs=1e-3)


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("beam", [1, 4])
@pytest.mark.parametrize("limit", [0, 3, 6])
def test_any_beam_covers_each_word_once_and_meets_every_demand(seed, beam, limit):
    tiny = Tiny(seed)
    words = tiny.words(30)
    forms = [tiny.words(1), [7, *tiny.words(1)]]
    demands = [Demand(3, 4, forms), Demand(10, 13, forms), Demand(29, 30, forms[:1])]
    settings = SearchSettings(beam=beam, distortion_limit=limit)
    problems = [Problem(words, demands[2:]), Problem(words, demands, walls=[20])]
    phrases = tiny.decoder(settings).best(problems)[1].phrases

    covered = [place for start, end, *_ in phrases for place in range(start, end)]
    assert sorted(covered) == list(range(30))
    assert sorted(covered[:20]) == list(range(20))
    assert limit or covered == sorted(covered)
    all_forms = [form for demand in demands for form in demand.forms]
    for demand in demands:
        (phrase,) = (p for p in phrases if p.start < demand.end and demand.start < p.end)
        is_listed = phrase.form == FREE
        target = (
            tiny.pairs.targets.row(phrase.pair).tolist() if is_listed else all_forms[phrase.form]
        )
        assert any(target[i : i + len(f)] == f for f in demand.forms for i in range(len(target)))

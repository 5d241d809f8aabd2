"""Fit the weights of `--enforce auto` on translated documents that the model was not trained on.

    python tools/fit_policy.py MODEL DOCUMENTS.tsv... [--name any] [--ratio 4]

Each mention that differs from the cache is translated again with the cached noun. It counts as
fixed if the sentence then shares more of the two nouns with the translator's, and as broken if
fewer. The threshold is the lowest at which `--ratio` are fixed for each one broken, or else the one
that comes nearest. Each row of the documents is taken for one sentence.

The weights are stored under the engine's name. They start from those for any engine, and move only
as far as the cases justify, so a few hundred cases are enough. `--name any` fits those afresh.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from nordwand import formats
from nordwand.discourse import policy
from nordwand.discourse.cache import cached_noun
from nordwand.discourse.drafts import draft
from nordwand.discourse.enforcement import redraft
from nordwand.discourse.judge import Case, Clue, judge
from nordwand.engines.loading import load_engine
from nordwand.engines.protocol import Engine, traits_of
from nordwand.languages.links import Sign
from nordwand.languages.protocol import Pair
from nordwand.text.documents import Document
from nordwand.text.segmentation import Sentence
from nordwand.text.spans import Span

PENALTY = 2.0
# What tells of the engine's draft. All that tells of the thing meant is in the judge's doubt.
SIGNS = [
    *(Sign.SAME_SENTENCE, Sign.CHAIN, Clue.COMPOUND, Clue.UNLISTED, Clue.NO_NOUN, Clue.COMMONER),
    *(Clue.DRAFT_UNLISTED, Clue.DRAFT_SEEN, Clue.CACHED_USED, Clue.DRAFT_USED),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("documents", nargs="+", type=Path)
    parser.add_argument("--name", help="default: the engine's")
    parser.add_argument("--ratio", type=float, default=4)
    parser.add_argument("--from", dest="source", default="de")
    parser.add_argument("--to", dest="target", default="fr")
    arguments = parser.parse_args()
    pair = Pair(arguments.source, arguments.target)
    engine = load_engine(arguments.model, source=arguments.source, target=arguments.target)
    documents = (one for path in arguments.documents for one in formats.read_tsv(path).documents)
    table = np.array([row for one in documents for row in examples(one, engine, pair)])
    name = arguments.name or engine.name
    fitted = fit(table, arguments.ratio, is_fresh=name == policy.ANY_ENGINE)
    stored = json.loads(policy.WEIGHTS.read_bytes()) | {name: fitted._asdict()}
    policy.WEIGHTS.write_text(json.dumps(stored, indent=2) + "\n")


def fit(table: np.ndarray, ratio: float, *, is_fresh: bool) -> policy.Weights:
    is_fixed, is_plain, features = table[:, 0], table[:, 1], table[:, 2:]
    usual, names = policy.weights_for(policy.ANY_ENGINE), [sign.name for sign in SIGNS]
    signs = (usual.signs.get(name, 0.0) for name in names)
    prior = np.array([usual.bias, usual.cost, usual.second_cost, usual.doubt, *signs])
    weights = logistic_regression(features, is_fixed, prior * (not is_fresh))
    scores = np.where(is_plain, features @ weights + 100, features @ weights)
    order = np.argsort(-scores)
    scores, fixed = scores[order], np.cumsum(is_fixed[order])
    broken = np.arange(1, len(fixed) + 1) - fixed
    # Plain cases are enforced whatever the threshold, so it cannot lie among them.
    ratios = np.where(is_plain[order], 0, fixed / broken.clip(min=1 / ratio))
    last = max(np.flatnonzero(ratios >= ratio), default=ratios.argmax())
    print(
        f"{len(table)} cases; at the threshold {fixed[last]:.0f} fixed, {broken[last]:.0f} broken"
    )
    bias, cost, second_cost, doubt, *fitted = weights.round(2).tolist()
    threshold = round(float(scores[last]), 2)
    by_name = dict(zip(names, fitted, strict=True))
    return policy.Weights(threshold, bias, cost, doubt, by_name, second_cost)


def examples(document: Document, engine: Engine, pair: Pair) -> Iterator[list[float]]:
    """Whether the cached noun fixes a mention, whether it needs no weights, and its features."""
    texts, holds = [segment.text for segment in document.segments], pair.target.holds
    links = pair.source.find_links(texts, window=4)
    linked = {noun.sentence for link in links for noun in (link.antecedent, link.mention)}
    rows = [Sentence(row, Span(0, len(text)), text) for row, text in enumerate(texts)]
    needed = [row if row.segment in linked else replace(row, text="") for row in rows]
    drafts = draft(engine, needed, [()] * len(rows), pair)
    precedents: defaultdict[str, frozenset[str]] = defaultdict(frozenset)
    for link in links:
        earlier, later = drafts[link.antecedent.sentence], drafts[link.mention.sentence]
        cached = cached_noun(earlier, link.antecedent.span, pair)
        drafted = cached_noun(later, link.mention.span, pair)
        before = precedents[link.mention.lemma]
        precedents[link.mention.lemma] |= {noun.lemma for noun in (cached, drafted) if noun}
        if cached is None or (drafted and pair.target.repeats(drafted, cached)):
            continue
        old = later.translation
        texts_of_case = later.sentence.text, earlier.translation.text, old.text
        case = Case(link, *texts_of_case, cached, drafted, pair, before)
        verdict = policy.settled(case, engine, cost=0)
        if (verdict and not verdict.enforces) or not (redone := redraft(case, later, [], engine)):
            continue
        reference = document.segments[link.mention.sentence].translation or ""
        gain = sum(
            holds(redone.translation.text, noun) - holds(old.text, noun)
            for noun in (cached, drafted)
            if noun and holds(reference, noun)
        )
        if gain:
            cost = policy.known(traits_of(engine).cost(old, redone.translation))
            features = [
                1,
                policy.scaled(cost),
                policy.scaled(policy.second_cost(case, engine)),
                judge(case).doubt,
                *(s in case.signs for s in SIGNS),
            ]
            yield [gain > 0, bool(policy.settled(case, engine, cost)), *features]


def logistic_regression(features: np.ndarray, labels: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """By Newton's method, with a penalty for leaving the `prior`."""
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = features.T * (chances * (1 - chances)) @ features + PENALTY * np.eye(
            len(weights)
        )
        slope = features.T @ (labels - chances) - PENALTY * (weights - prior)
        weights += np.linalg.solve(curvature, slope)
    return weights


if __name__ == "__main__":
    main()

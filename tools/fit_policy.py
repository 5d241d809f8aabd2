"""Fit the weights of `--enforce auto` on translated documents that the model was not trained on.

    python tools/fit_policy.py MODEL DOCUMENTS.tsv...

Each mention that differs from the cache is translated again with the cached noun. It counts as
fixed if the sentence then shares more of the two nouns with the translator's, and as broken if
fewer. The threshold is the lowest at which four are fixed for each one broken. Each row of the
documents is taken for one sentence.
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
from nordwand.discourse.evidence import Sign
from nordwand.discourse.links import find_links
from nordwand.engines.loading import load_engine
from nordwand.engines.protocol import Engine
from nordwand.languages.fr.target import repeats
from nordwand.text.documents import Document
from nordwand.text.segmentation import Sentence
from nordwand.text.spans import Span

FIXED_FOR_EACH_BROKEN = 4
PENALTY = 2.0
SIGNS = [sign for sign in Sign if sign not in (*policy.VETOES, Sign.ADJECTIVE, Sign.CONTRACTION)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("documents", nargs="+", type=Path)
    arguments = parser.parse_args()
    engine = load_engine(arguments.model, source="de", target="fr")
    documents = (one for path in arguments.documents for one in formats.read_tsv(path).documents)
    table = np.array([row for document in documents for row in examples(document, engine)])
    is_fixed, is_plain, features = table[:, 0], table[:, 1], table[:, 2:]
    weights = logistic_regression(features, is_fixed)
    scores = np.where(is_plain, np.inf, features @ weights)
    order = np.argsort(-scores)
    scores, fixed = scores[order], np.cumsum(is_fixed[order])
    broken = np.arange(1, len(fixed) + 1) - fixed
    last = np.flatnonzero(fixed >= FIXED_FOR_EACH_BROKEN * broken)[-1]
    print(
        f"{len(table)} cases; at the threshold, {fixed[last]:.0f} fixed, {broken[last]:.0f} broken"
    )
    bias, cost, *signs = weights.round(2).tolist()
    names = [sign.name for sign in SIGNS]
    fitted = policy.Weights(
        round(scores[last], 2), bias, cost, dict(zip(names, signs, strict=True))
    )
    policy.WEIGHTS.write_text(json.dumps(fitted._asdict(), indent=2) + "\n")


def examples(document: Document, engine: Engine) -> Iterator[list[float]]:
    """Whether the cached noun fixes a mention, whether that is plain, and its features."""
    texts = [segment.text for segment in document.segments]
    links = find_links(texts)
    linked = {noun.sentence for link in links for noun in (link.antecedent, link.mention)}
    rows = [Sentence(row, Span(0, len(text)), text) for row, text in enumerate(texts)]
    needed = [row if row.segment in linked else replace(row, text="") for row in rows]
    drafts = draft(engine, needed, [()] * len(rows))
    precedents: defaultdict[str, frozenset[str]] = defaultdict(frozenset)
    for link in links:
        earlier, later = drafts[link.antecedent.sentence], drafts[link.mention.sentence]
        cached = cached_noun(earlier, link.antecedent.span)
        drafted = cached_noun(later, link.mention.span)
        before = precedents[link.mention.lemma]
        precedents[link.mention.lemma] |= {noun.lemma for noun in (cached, drafted) if noun}
        if cached is None or (drafted and repeats(drafted, cached)):
            continue
        case = policy.Case(link, earlier, later, cached, drafted, precedents=before)
        if case.signs.intersection(policy.VETOES) or not (redone := redraft(case, [], engine)):
            continue
        reference = document.segments[link.mention.sentence].translation or ""
        gain = sum(
            policy.holds(redone.translation.text, noun) - policy.holds(later.translation.text, noun)
            for noun in (cached, drafted)
            if noun and policy.holds(reference, noun)
        )
        if gain:
            cost = later.translation.score - redone.translation.score
            signs = [sign in case.signs for sign in SIGNS]
            yield [gain > 0, case.is_plain(cost), 1, policy.scaled(cost), *signs]


def logistic_regression(features: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """By Newton's method, with a ridge penalty."""
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = features.T * (chances * (1 - chances)) @ features + PENALTY * np.eye(
            len(weights)
        )
        weights += np.linalg.solve(curvature, features.T @ (labels - chances) - PENALTY * weights)
    return weights


if __name__ == "__main__":
    main()

"""Fit the weights of the compound splitter's evidence to labelled words.

    python tools/fit_compound_weights.py benchmarks/compounds.tuning.txt

The model is a softmax over a word's candidate cuts and leaving it whole.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nordwand.languages.de.cuts import WEIGHTS_FILE, WEIGHTS_VERSION, Evidence, candidates
from nordwand.languages.de.spelling import fold

L2_PENALTY = 0.5


class Choice(NamedTuple):
    evidence: np.ndarray  # (options, features); the first row, all zero, leaves the word whole
    accepted: np.ndarray  # (options,)


def choices(label: str) -> Iterator[Choice]:
    """The choice for the word, and the one for its head, which is to stay whole."""
    modifier, _, head = fold(label).rpartition("+")
    word = modifier + head.replace("?", "")
    optional = {len(modifier) + m.start() - n for n, m in enumerate(re.finditer(r"\?", head))}
    accepted = optional | {len(modifier)}
    options = [(0, Evidence(*[0] * len(Evidence._fields)))] + [
        (cut, evidence)
        for cut, evidence in candidates(word, label[0].isupper())
        if cut >= len(modifier) - 2  # cuts well inside the modifier are not labelled
    ]
    if len(options) > 1 and any(cut in accepted for cut, _ in options):
        yield Choice(
            np.array([evidence for _, evidence in options], dtype=float),
            np.array([cut in accepted for cut, _ in options]),
        )
    if modifier:
        yield from choices(head.capitalize() if label[0].isupper() else head)


def fit(examples: list[Choice]) -> np.ndarray:
    """Newton's method on the penalised log-likelihood of the accepted options."""
    weights = np.zeros(len(Evidence._fields))
    for _ in range(25):
        gradient, curvature = L2_PENALTY * weights, L2_PENALTY * np.eye(len(weights))
        for evidence, accepted in examples:
            scores = evidence @ weights
            odds = np.exp(scores - scores.max())
            believed, wanted = odds / odds.sum(), odds * accepted / odds[accepted].sum()
            centred = evidence - believed @ evidence
            gradient += (believed - wanted) @ evidence
            curvature += centred.T @ (believed[:, None] * centred)
        weights -= 0.7 * np.linalg.solve(curvature, gradient)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the compound splitter's weights.")
    parser.add_argument("labelled", type=Path, help="one word a line, such as Kraft+fahr?zeug")
    labels = parser.parse_args().labelled.read_text(encoding="utf-8").split()
    weights = fit([choice for label in labels for choice in choices(label)])
    named = dict(zip(Evidence._fields, weights.round(2).tolist(), strict=True))
    content = json.dumps({"version": WEIGHTS_VERSION, "weights": named}, indent=2)
    WEIGHTS_FILE.write_text(content + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

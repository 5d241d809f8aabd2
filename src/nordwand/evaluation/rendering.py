"""An evaluation as text and as JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from nordwand.evaluation.scores import Evaluation, Figure, SystemScores

FORMAT = "nordwand-evaluation"
VERSION = 1

_LABELS = {"match": ("Match", "No match"), "judgement": ("Correct", "Incorrect")}
_MEANINGS = {
    "match": "Match: the mention has the reference's noun. No person judged the cases, so a right "
    "synonym is a miss.",
    "judgement": "Correct: as a person judged. Only the cases judged for every system count.",
}


def as_json(evaluation: Evaluation) -> str:
    fields = {"format": FORMAT, "version": VERSION} | asdict(evaluation)
    return json.dumps(fields, ensure_ascii=False, indent=1)


def as_text(evaluation: Evaluation) -> str:
    return "\n".join(_lines(evaluation))


def _lines(evaluation: Evaluation) -> Iterator[str]:
    yield (
        f"Reference: {evaluation.reference} (rows: {evaluation.rows:,}, "
        f"documents: {evaluation.documents:,}, cases: {evaluation.cases:,})"
    )
    if evaluation.reference_consistency:
        yield _line("Consistency %", evaluation.reference_consistency, ".1f")
    for system in evaluation.systems:
        yield ""
        yield from _system_lines(system, *_LABELS[evaluation.correct_means])
    yield ""
    if evaluation.cases:
        yield _MEANINGS[evaluation.correct_means]
    bootstrap = evaluation.bootstrap
    yield (
        f"In brackets: {bootstrap.confidence}% intervals, from {bootstrap.resamples:,} resamples "
        f"of the {bootstrap.unit} with seed {bootstrap.seed}."
    )
    yield f"BLEU: {evaluation.signatures['bleu']}"
    yield f"chrF: {evaluation.signatures['chrf']}"


def _system_lines(system: SystemScores, right: str, wrong: str) -> Iterator[str]:
    yield system.name
    yield _line("BLEU", system.bleu, ".2f")
    yield _line("chrF", system.chrf, ".2f")
    if system.correct and system.consistency:
        yield _line(f"{right} %", system.correct, ".1f")
        yield _line("Consistency %", system.consistency, ".1f")
        table = system.table
        for label, first, second in (
            ("", "consistent", "not consistent"),
            (right, table.correct_consistent, table.correct_inconsistent),
            (wrong, table.incorrect_consistent, table.incorrect_inconsistent),
        ):
            yield f"    {label:<9}{first:>11}{second:>16}"
    if comparison := system.comparison:
        yield f"  Against {comparison.baseline}"
        yield _line("  BLEU", comparison.bleu, "+.2f")
        if comparison.fixed and comparison.broken and comparison.net:
            yield _line("  Fixed", comparison.fixed, ".0f")
            yield _line("  Broken", comparison.broken, ".0f")
            yield _line("  Net", comparison.net, "+.0f")


def _line(label: str, figure: Figure, style: str) -> str:
    value, low, high = (format(n, style) for n in (figure.value, figure.low, figure.high))
    return f"  {label:<14}{value:>8}  [{low}, {high}]"

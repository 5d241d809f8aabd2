"""From translations to one result, which the text and the JSON both show."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from nordwand.evaluation.bootstrap import CONFIDENCE, RESAMPLES, Bootstrap, Samples, Sums
from nordwand.evaluation.cases import Case
from nordwand.evaluation.judgements import Judgement, judged_cases
from nordwand.evaluation.systems import System
from nordwand.evaluation.texts import Reference
from nordwand.text.marks import plain

DEFAULT_SEED = 12345


@dataclass(frozen=True, slots=True)
class Figure:
    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """The poster's two-by-two table, in cases."""

    correct_consistent: int
    correct_inconsistent: int
    incorrect_consistent: int
    incorrect_inconsistent: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Comparison:
    """`bleu` is a gain in points, and `net` is fixed minus broken."""

    baseline: str
    bleu: Figure
    fixed: Figure | None
    broken: Figure | None
    net: Figure | None


@dataclass(frozen=True, slots=True, kw_only=True)
class SystemScores:
    """`correct` and `consistency` are percentages, and None where there is no case."""

    name: str
    bleu: Figure
    chrf: Figure
    correct: Figure | None
    consistency: Figure | None
    table: Table
    comparison: Comparison | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Resampling:
    unit: str
    seed: int
    resamples: int = RESAMPLES
    confidence: int = CONFIDENCE


@dataclass(frozen=True, slots=True, kw_only=True)
class Evaluation:
    """`correct_means` is "match", with the reference's noun, or a person's "judgement"."""

    reference: str
    rows: int
    documents: int
    cases: int
    correct_means: str
    reference_consistency: Figure | None
    signatures: dict[str, str]
    bootstrap: Resampling
    systems: tuple[SystemScores, ...]


class _Measured(NamedTuple):
    bleu: Samples
    chrf: Samples
    correct: list[bool]
    consistent: list[bool]


def evaluate(
    reference: Reference,
    systems: Sequence[System],
    cases: Sequence[Case],
    *,
    judgements: Mapping[str, Judgement] | None = None,
    seed: int = DEFAULT_SEED,
) -> Evaluation:
    """`systems` includes their baselines. With `judgements`, only the judged cases count."""
    verdicts: list[list[Judgement]] = [[] for _ in systems]
    if judgements is not None:
        cases, verdicts = judged_cases(reference, systems, cases, judgements)
    scorer = _Scorer(reference, cases, seed)
    measured = {
        system: scorer.measure(system.translations, own)
        for system, own in zip(systems, verdicts, strict=True)
    }
    human = [case.examine(reference.sources, reference.translations) for case in cases]
    return Evaluation(
        reference=reference.name,
        rows=len(reference.sources),
        documents=len(reference.documents),
        cases=len(cases),
        correct_means="match" if judgements is None else "judgement",
        reference_consistency=scorer.percentage([finding.is_consistent for finding in human]),
        signatures={name: str(metric.get_signature()) for name, metric in scorer.metrics.items()},
        bootstrap=Resampling(unit=scorer.bootstrap.unit, seed=seed),
        systems=tuple(scorer.scores(system, measured) for system in systems),
    )


class _Scorer:
    def __init__(self, reference: Reference, cases: Sequence[Case], seed: int) -> None:
        self._reference, self._cases = reference, cases
        self._rows = [case.row for case in cases]
        self.bootstrap = Bootstrap(reference.document_numbers, seed)
        self.metrics: dict[str, Metric] = {"bleu": BLEU(force=True), "chrf": CHRF()}
        # Systems share most of their rows, and chrF is slow.
        self._counts: dict[tuple[str, int, str], list[float]] = {}

    def measure(self, translations: Sequence[str], verdicts: Sequence[Judgement]) -> _Measured:
        findings = [case.examine(self._reference.sources, translations) for case in self._cases]
        correct = [finding.matches for finding in findings]
        consistent = [finding.is_consistent for finding in findings]
        for index, verdict in enumerate(verdicts):
            correct[index] = verdict.correct
            if verdict.consistent is not None:
                consistent[index] = verdict.consistent
        bleu, chrf = (self._metric(name, translations) for name in ("bleu", "chrf"))
        return _Measured(bleu, chrf, correct, consistent)

    def scores(self, system: System, measured: Mapping[System, _Measured]) -> SystemScores:
        own, baseline = measured[system], system.baseline
        cells = list(zip(own.correct, own.consistent, strict=True))
        return SystemScores(
            name=system.name,
            bleu=_figure(own.bleu),
            chrf=_figure(own.chrf),
            correct=self.percentage(own.correct),
            consistency=self.percentage(own.consistent),
            table=Table(
                correct_consistent=cells.count((True, True)),
                correct_inconsistent=cells.count((True, False)),
                incorrect_consistent=cells.count((False, True)),
                incorrect_inconsistent=cells.count((False, False)),
            ),
            comparison=self._compare(own, measured[baseline], baseline.name) if baseline else None,
        )

    def percentage(self, flags: Sequence[bool]) -> Figure | None:
        def share(sums: Sums) -> float:
            return float(100 * sums[0] / sums[1]) if sums[1] else math.nan

        if not flags:
            return None
        return _figure(self.bootstrap.sample(self._rows, [(flag, 1) for flag in flags], share), 1)

    def _compare(self, own: _Measured, baseline: _Measured, name: str) -> Comparison:
        gains = [now - then for now, then in zip(own.correct, baseline.correct, strict=True)]
        return Comparison(
            baseline=name,
            bleu=_figure(own.bleu.minus(baseline.bleu)),
            fixed=self._total([gain > 0 for gain in gains]),
            broken=self._total([gain < 0 for gain in gains]),
            net=self._total(gains),
        )

    def _total(self, counts: Sequence[int]) -> Figure | None:
        if not counts:
            return None
        samples = self.bootstrap.sample(self._rows, [(n,) for n in counts], lambda sums: sums[0])
        return Figure(*(round(float(n)) for n in (samples.value, *samples.interval())))

    def _metric(self, name: str, translations: Sequence[str]) -> Samples:
        """Through the two methods that sacreBLEU's own significance tests use."""
        metric = self.metrics[name]
        keys = [(name, row, translation) for row, translation in enumerate(translations)]
        for key in keys:
            if key not in self._counts:
                _, row, translation = key
                expected = [[plain(self._reference.translations[row])]]
                (counts,) = metric._extract_corpus_statistics([plain(translation)], expected)
                self._counts[key] = counts
        return self.bootstrap.sample(
            range(len(keys)),
            [self._counts[key] for key in keys],
            lambda sums: metric._compute_score_from_stats(sums.astype(int).tolist()).score,
        )


def _figure(samples: Samples, digits: int = 2) -> Figure:
    return Figure(*(round(number, digits) + 0.0 for number in (samples.value, *samples.interval())))

import random

import pytest
import sacrebleu

from nordwand.evaluation.bootstrap import Bootstrap
from nordwand.evaluation.cases import ListedCase
from nordwand.evaluation.scores import Table, evaluate
from nordwand.evaluation.systems import System
from nordwand.evaluation.texts import Reference
from nordwand.text.documents import Document


def reference_of(translations, rows_in_document=2):
    numbers = tuple(row // rows_in_document for row in range(len(translations)))
    documents = tuple(Document(str(number), ()) for number in set(numbers))
    return Reference("ref", documents, ("",) * len(translations), tuple(translations), numbers)


def case(row=1, expected="face", nouns=("face", "mur")):
    return ListedCase(
        compound_row=row - 1, compound="", row=row, mention="", expected=expected, nouns=nouns
    )


@pytest.mark.parametrize("seed", range(3))
def test_bleu_and_chrf_are_sacrebleus(seed):
    choices = random.Random(seed).choices
    words = ["la", "face", "l'arête", "est", "haute", "."]
    expected, actual = ([" ".join(choices(words, k=12)) for _ in range(30)] for _ in range(2))
    typeset = tuple(row.replace("'", "’").replace(" ", "\xa0", 1) for row in actual)
    result = evaluate(reference_of(expected), [System("a", typeset)], [])
    (scores,) = result.systems
    assert scores.bleu.value == round(sacrebleu.corpus_bleu(actual, [expected]).score, 2)
    assert scores.chrf.value == round(sacrebleu.corpus_chrf(actual, [expected]).score, 2)
    assert scores.bleu.low < scores.bleu.value < scores.bleu.high
    assert result.signatures["bleu"].startswith("nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp")
    assert scores.correct is None


def test_reproduces_the_posters_percentages_from_its_counts():
    rows = ["face", "face"] * 52 + ["mur", "face"] * 117 + ["mur", "mur"] * 6 + ["face", "mur"] * 36
    cases = [case(row) for row in range(1, len(rows), 2)]
    reference = reference_of(["face"] * len(rows))
    (scores,) = evaluate(reference, [System("SMT-1", tuple(rows))], cases).systems
    assert scores.table == Table(
        correct_consistent=52,
        correct_inconsistent=117,
        incorrect_consistent=6,
        incorrect_inconsistent=36,
    )
    assert (scores.correct.value, scores.consistency.value) == (80.1, 27.5)
    # The normal approximation gives 80.1 ± 5.4.
    assert (scores.correct.low, scores.correct.high) == pytest.approx((74.7, 85.5), abs=1)


def test_counts_fixed_and_broken_against_the_baseline():
    before = System("before", ("", "mur", "", "mur", "", "face", "", "face"))
    after = System("after", ("", "face", "", "face", "", "mur", "", "face"), before)
    same = System("same", before.translations, before)
    cases = [case(row) for row in (1, 3, 5, 7)]
    first, second, third = evaluate(
        reference_of(["face"] * 8), [before, after, same], cases
    ).systems
    assert first.comparison is None
    changes = second.comparison
    assert (changes.fixed.value, changes.broken.value, changes.net.value) == (2, 1, 1)
    assert (third.comparison.bleu.low, third.comparison.net.high) == (0, 0)


@pytest.mark.parametrize(
    ("noun", "earlier", "later", "expected"),
    [
        ("office", "L’Office fédéral", "ces offices", (True, True)),
        ("travail", "le travail", "les travaux", (True, True)),
        ("local", "les locaux", "la salle", (False, False)),
        ("lieu", "un endroit", "ces lieux", (True, False)),
        ("face", "la surface", "l’interface", (False, False)),
    ],
)
def test_a_listed_case_finds_whole_words_in_either_number(noun, earlier, later, expected):
    finding = case(expected=noun, nouns=(noun,)).examine([], [earlier, later])
    assert (finding.matches, finding.is_consistent) == expected


def test_resamples_whole_documents_with_a_seed():
    rows = range(400)
    counts = [(row // 20 % 2,) for row in rows]

    def interval(numbers, seed=1):
        return Bootstrap(numbers, seed).sample(rows, counts, lambda sums: sums[0]).interval()

    low, high = interval([row // 20 for row in rows])
    narrow = interval([0] * 400)  # too few documents, so rows are drawn
    assert high - low > 3 * (narrow[1] - narrow[0]) > 0
    assert interval([0] * 400) == narrow != interval([0] * 400, seed=2)

"""Read the nouns of the german-nouns package and rank each form's readings."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from nordwand.languages.de.spelling import fold

WORD = re.compile(r"[A-Za-zÀ-ÿ][A-Za-zÀ-ÿ-]+")
NAME_CLASSES = {"Toponym", "Vorname", "Nachname", "Eigenname", "Straßenname"}
NO_WORD_CLASSES = {"Affix", "Gebundenes Lexem", "Buchstabe", "Wortverbindung"}


class Slot(NamedTuple):
    form: str
    number: str  # S or P
    case: str  # n, g, d or a


class Noun(NamedTuple):
    lemma: str
    gender: str  # m, f, n, or p for a noun with no singular
    slots: tuple[Slot, ...]


def read_wiktionary(path: Path) -> tuple[list[Noun], set[str]]:
    """The common nouns, and the folded names."""
    nouns, names = [], set()
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            classes = set(row["pos"].split(","))
            if not WORD.fullmatch(row["lemma"]) or classes & NO_WORD_CLASSES:
                continue
            if classes & NAME_CLASSES:
                names.add(fold(row["lemma"]))
            else:
                nouns.extend(_nouns_of(row))
    return nouns, names


def _nouns_of(row: Mapping[str, str]) -> Iterator[Noun]:
    """Columns are numbered where a word has several genders: der Teil, das Teil."""
    genders = {n: row[f"genus {n}"] for n in "1234" if row[f"genus {n}"]}
    slots = defaultdict(list)
    for column, form in row.items():
        if form and column[:3] in ("nom", "gen", "dat", "akk") and not column.startswith("genus"):
            case, number, *variant = column.split()
            if WORD.fullmatch(form):
                numbered = genders.get("".join(variant))
                for gender in [numbered] if numbered else genders.values() or [row["genus"]]:
                    slots[gender].append(Slot(form, number[0].upper(), case[0]))
    for gender, found in slots.items():
        if gender in ("m", "f", "n") or all(slot.number == "P" for slot in found):
            known = gender if gender in ("m", "f", "n") else "p"
            yield Noun(row["lemma"], known, tuple(dict.fromkeys(found)))


def ranked_readings(
    nouns: list[Noun], zipf: Mapping[str, float]
) -> dict[str, list[tuple[str, str]]]:
    """Each folded form's lemmas and codes, likeliest first.

    A form's uses are shared out among its nouns by expectation maximisation, so Tage goes
    to Tag, which its other forms show to be common.
    """
    shares: dict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
    cases: dict[tuple[str, int, str], str] = defaultdict(str)
    for index, noun in enumerate(nouns):
        for slot in noun.slots:
            form = fold(slot.form)
            if slot.case not in cases[form, index, slot.number]:
                shares[form][index, slot.number] += _share_of_uses(noun, slot)
                cases[form, index, slot.number] += slot.case
    uses = [1.0] * len(nouns)
    for _ in range(4):
        expected = [0.01] * len(nouns)
        for form, owners in shares.items():
            if form in zipf:
                total = sum(uses[index] * share for (index, _), share in owners.items())
                for (index, _), share in owners.items():
                    expected[index] += 10 ** zipf[form] * uses[index] * share / total
        uses = expected
    ranked = {}
    for form, owners in shares.items():
        order = sorted(owners, key=lambda owner: -uses[owner[0]] * owners[owner])
        merged: dict[tuple[str, str], str] = defaultdict(str)  # homographs that agree
        for index, number in order:
            merged[nouns[index].lemma, nouns[index].gender + number] += cases[form, index, number]
        ranked[form] = [
            (lemma, code + "".join(case for case in "ngda" if case in found))
            for (lemma, code), found in merged.items()
        ]
    return ranked


def _share_of_uses(noun: Noun, slot: Slot) -> float:
    if slot.case == "d" and slot.number == "S" and slot.form == noun.lemma + "e":
        return 0.002  # dem Manne is archaic
    if noun.gender == "n" and noun.lemma.endswith("en") and noun.slots[-1].number == "S":
        return 0.02  # das Arbeiten would take all the verb's uses from die Arbeiten
    return (0.05 if slot.case == "g" else 0.22) * (1 if slot.number == "S" else 0.4)

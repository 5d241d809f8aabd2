"""Rebuild the French tables.

    python tools/build_french_tables.py --lefff lefff-3.4.mlex --lexique Lexique383.txt

Lefff has the wider coverage and the better genders; Lexique knows how frequent each reading is.
Their licences differ, so each makes a table of its own and they meet only at look-up.
"""

import argparse
import csv
import gzip
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from nordwand.languages.fr.tables import FOLDER, HEADER, Row, key

WORD = re.compile(r"[a-zà-öø-ÿœæ]+(?:['-][a-zà-öø-ÿœæ]+)*'?")
LEFFF_TAGS = {
    "nc": "noun",
    "adj": "adj",
    "v": "verb",
    "auxAvoir": "verb",
    "auxEtre": "verb",
    "adv": "adv",
    "advneg": "adv",
    "det": "det",
    "prep": "prep",
    "coo": "conj",
    "csu": "conj",
    **dict.fromkeys(("pro", "prel", "pri", "cln", "cla", "cld", "clr", "cll"), "pron"),
}
LEXIQUE_TAGS = {
    "NOM": "noun",
    "ADJ": "adj",
    "VER": "verb",
    "AUX": "verb",
    "ADV": "adv",
    "ART": "det",
    "PRE": "prep",
    "CON": "conj",
    "PRO": "pron",
}


def only(letters: str, features: str) -> str:
    """The one of `letters` that `features` has; nothing when it has none, or both."""
    found = [letter for letter in letters if letter in features]
    return found[0] if len(found) == 1 else ""


def read_lefff(path: Path) -> Iterator[Row]:
    lines = path.read_text(encoding="utf-8").splitlines()
    entries = [
        (key(form), LEFFF_TAGS[tag], key(lemma), features)
        for form, tag, lemma, features in (line.split("\t") for line in lines)
        if tag in LEFFF_TAGS and WORD.fullmatch(form)
    ]
    participles = defaultdict(list)  # couvrir: couvert; asseoir: assis
    feminines = defaultdict(list)  # directeur: directrice
    plurals = set()
    for form, pos, lemma, features in entries:
        if features in ("K", "Km", "Kms"):
            participles[lemma].append(form)
        if pos == "noun" and features == "fs":
            feminines[lemma].append(form)
        if pos == "noun" and "p" in features and form != lemma:
            plurals.add(form)

    for form, pos, lemma, features in entries:
        gender, number = only("mf", features), only("sp", features)
        if "K" in features:
            pos, lemma = "part", closest(form, participles[lemma])
        elif pos == "verb":
            if features[:1] in ("T", "J") and "3" not in features:
                continue  # chantassiez, je mis: never met, and they hide the participle
            pos = {"W": "inf", "G": "ger"}.get(features, "verb")
        elif pos == "pron":
            lemma = form  # Lefff has class names here
        elif pos == "noun" and form == lemma and number == "p" and form in plurals:
            continue  # travaux is the plural of travail, not a word of its own
        elif pos == "noun" and gender == "f" and feminines[lemma]:
            lemma = closest(form, feminines[lemma])
        yield Row(form, pos, lemma, gender, number, "")


def closest(form: str, lemmas: list[str]) -> str:
    """The longest of `lemmas` that `form` begins with, else the first."""
    stems = [lemma for lemma in lemmas if form.startswith(lemma)]
    return max(stems, key=len) if stems else next(iter(lemmas), form)


def read_lexique(path: Path) -> Iterator[Row]:
    with path.open(encoding="latin-1", newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    for form, _, lemma, tag, gender, number, _, _, _, per_million, verb_forms, *_ in rows:
        pos = "det" if tag.startswith("ADJ:") else LEXIQUE_TAGS.get(tag[:3])
        if pos and WORD.fullmatch(form):
            if pos == "verb" and "par:pas" in verb_forms:
                pos = "part"
            frequency = f"{float(per_million.replace(',', '.')):g}"  # in books, not in films
            yield Row(key(form), pos, key(lemma).split(",")[0], gender, number, frequency)


def write_table(rows: Iterable[Row], path: Path) -> None:
    lines = sorted({"\t".join(row).encode() + b"\n" for row in rows})
    path.write_bytes(gzip.compress(HEADER + b"".join(lines), mtime=0))
    print(f"{path.name}: {len(lines):,} rows, {path.stat().st_size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the French tables.")
    parser.add_argument("--lefff", type=Path, required=True, help="lefff-3.4.mlex")
    parser.add_argument("--lexique", type=Path, required=True, help="Lexique383.txt")
    parser.add_argument("--output", type=Path, default=FOLDER)
    arguments = parser.parse_args()
    write_table(read_lefff(arguments.lefff), arguments.output / "lefff.tsv.gz")
    write_table(read_lexique(arguments.lexique), arguments.output / "lexique.tsv.gz")


if __name__ == "__main__":
    main()

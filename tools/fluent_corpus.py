"""The pairs that the built-in neural model learns from, and how often it sees each.

A network learns to invent from every pair that does, so free translations are left out.
"""

import lzma
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

WEIGHTS = {
    "debian/libreoffice-help.de-fr.tsv.xz": 0.15,
    "debian/debian-handbook.de-fr.tsv.xz": 0.5,
    "everyday/multi30k.de-fr.tsv.xz": 0.3,
    "everyday/books.de-fr.tsv.xz": 0.5,
    "everyday/tatoeba.de-fr.tsv.xz": 1.5,
    "everyday/*.xz": 1,
}
TEXTS, TEXTS_WEIGHT = Path(__file__).with_name("texts"), 4
STRINGS_WEIGHT = 0.3
PRESS, LAW = "swiss-press/train.de-fr.tsv.xz", "swiss-law/swiss-law.de-fr.tsv.xz"
# `builtin` has not seen these, nor the rest up to 320,000, which are for the policy.
UNSEEN_PRESS, UNSEEN_WEIGHT = slice(260_000, 302_000), 0.45
LATEST_PRESS, LATEST_WEIGHT = 60_000, 0.65
# These and the law come without a draft, and teach the network to read German.
PLAIN_PRESS, PLAIN_WEIGHT, LAW_WEIGHT = slice(-2 * LATEST_PRESS, -LATEST_PRESS), 0.2, 0.15
LONGEST = 420  # characters
NAME_SHARE = 0.5  # a word that is copied this often is a name

CAPITALISED = re.compile(r"\b[A-ZÄÖÜÉ][a-zäöüéèàç]{2,}")
ACRONYM = re.compile(r"\b\w?[A-Z]\w*[A-Z]\w*")
NUMBER = re.compile(r"[1-9](?:\d|[ '.,](?=\d\d\d\b))*")
# What must stand on both sides or on neither.
PARALLELS = [
    (re.compile(german, re.I), re.compile(french, re.I))
    for german, french in [
        (
            r"\b(?:du|dich|dir|dein\w{0,2})\b",
            r"\b(?:tu|te|toi|ta|tes|tiens?|tiennes?)\b|\bt'|(?<!le )\bton\b",
        ),
        (r"million|\bmio\b", r"million|\bmios?\b"),
        (r"milliard|\bm(?:ia|rd)\b", r"milliard|\bm(?:ias?|rds?)\b"),
    ]
]
# What the French may have only if the German gives cause.
CAUSES = [
    (re.compile(german, re.I), re.compile(french, re.I))
    for german, french in [
        (r"bund|eidg|föder|feder|bünd", r"fédéra"),
        (r"schweiz|swiss|helvet|suisse|eidg", r"\bsuisse"),
        (
            r"nicht|kein|\bnie|\bun[^dt]|\bunt[^e]|los|ohne|weder|nirg|kaum|nein|frei|noch|fehl",
            r"\bn(?:e |').*\b(?:pas|jamais|rien)\b",
        ),
    ]
]
GERMAN_NEGATION = re.compile(r"\b(?:nichts?|kein\w{0,2}|nie|niemals|niemand\w{0,2})\b", re.I)
FRENCH_NEGATION = re.compile(
    r"\b(?:ne|n'\w+|pas|non|sans|aucune?|ni|jamais|rien|nul\w*|personne)\b", re.I
)


class Example(NamedTuple):
    weight: float
    german: str
    french: str


class Texts(NamedTuple):
    """By the model that drafts them."""

    folded: list[Example]
    latest: list[Example]
    plain: list[Example]


def examples(data: Path, strings: Path) -> Texts:
    files: dict[Path, float] = {}
    for pattern, weight in WEIGHTS.items():
        files = dict.fromkeys(sorted(data.glob(pattern)), weight) | files
    press = list(rows(data / PRESS))
    smaller = [(weight, rows(file)) for file, weight in files.items()]
    parts = (
        faithful([*smaller, (UNSEEN_WEIGHT, press[UNSEEN_PRESS])]),
        faithful([(LATEST_WEIGHT, press[-LATEST_PRESS:])]),
        faithful([(PLAIN_WEIGHT, press[PLAIN_PRESS]), (LAW_WEIGHT, rows(data / LAW))]),
    )
    names = copied_words(chain(*parts))
    folded, latest, plain = ([e for e in part if has_same_names(e, names)] for part in parts)
    folded += faithful([(STRINGS_WEIGHT, rows(strings))])
    # `builtin` leaves out `texts/senses`, which teaches to overrule a draft's usual word.
    written = sorted(TEXTS.rglob("*.tsv"))
    folded += (example(TEXTS_WEIGHT, *row) for file in written for row in rows(file))
    return Texts(folded, latest, plain)


def faithful(texts: Iterable[tuple[float, Iterable[list[str]]]]) -> list[Example]:
    found = (example(weight, *row[1:]) for weight, text in texts for row in text)
    return list({one[1:]: one for one in found if is_faithful(one)}.values())


def rows(file: Path) -> Iterator[list[str]]:
    with (lzma.open if file.suffix == ".xz" else open)(file, "rt", encoding="utf-8") as lines:
        yield from (line.rstrip("\n").split("\t") for line in lines)


def example(weight: float, german: str, french: str) -> Example:
    """The French gets one typography, so that the model need not guess at it."""
    german, french = (re.sub("[’‘`´]", "'", side) for side in (german, french))
    french = re.sub(r'["“„]([^"“”„]+)["”“]', r"«\1»", french)
    french = re.sub(r"«|»|(?<=[\w)»])[;:!?]+(?!\S)", r" \g<0> ", french)
    french = re.sub(r"(?<=») (?=[.,)])|(?<=[('])\s(?=«)", "", " ".join(french.split()))
    return Example(weight, " ".join(german.split()), french)


def is_faithful(one: Example) -> bool:
    _, german, french = one
    if not (0.75 * len(german) - 8 < len(french) < min(1.5 * len(german) + 10, LONGEST)):
        return False
    return (
        (german != french or len(german) < 25)
        and numbers(german) == numbers(french)
        and all(bool(de.search(german)) == bool(fr.search(french)) for de, fr in PARALLELS[1:])
        and has_same_address(german, french)
        and all(de.search(german) for de, fr in CAUSES if fr.search(french))
        and (not GERMAN_NEGATION.search(german) or bool(FRENCH_NEGATION.search(french)))
        and len(ACRONYM.findall(french)) <= len(ACRONYM.findall(german))
    )


def has_same_address(german: str, french: str) -> bool:
    """An imperative has no pronoun, so only a contradiction counts."""
    du, tu = (
        pattern.search(side) for pattern, side in zip(PARALLELS[0], (german, french), strict=True)
    )
    if du and not tu:
        return not re.search(r"\b(?:vous|votre|vos)\b|ez\b", french, re.I)
    return bool(du) or not tu or not re.search(r"\b(?:Sie|Ihnen|Ihr\w{0,2}|euch)\b", german)


def numbers(text: str) -> list[str]:
    return sorted(re.sub(r"\D", "", number) for number in NUMBER.findall(text))


def copied_words(examples: Iterable[Example]) -> set[str]:
    seen, copied = Counter(), Counter()
    for _, german, french in examples:
        left, right = set(CAPITALISED.findall(german)), set(CAPITALISED.findall(french))
        seen.update(left | right)
        copied.update(left & right)
    return {word for word, count in copied.items() if count >= NAME_SHARE * seen[word]}


def has_same_names(one: Example, names: set[str]) -> bool:
    """By the letters, since German inflects a name and builds compounds on it."""
    sides = (one.german, one.french), (one.french, one.german)
    return all(
        word in other for own, other in sides for word in CAPITALISED.findall(own) if word in names
    )

"""Definite and demonstrative determiners, and the small words that bound a noun phrase."""

from enum import StrEnum
from typing import NamedTuple

from nordwand.languages.de.nouns import Case, Reading


class DeterminerKind(StrEnum):
    ARTICLE = "article"  # die Wand
    CONTRACTION = "contraction"  # zur Wand
    DEMONSTRATIVE = "demonstrative"  # diese Wand, dieselbe Wand


class Determiner(NamedTuple):
    kind: DeterminerKind
    cells: frozenset[str]  # where it stands in the paradigm: "f nom", "pl gen"

    def cases_with(self, reading: Reading) -> frozenset[Case]:
        column = column_of(reading)
        return frozenset(case for case in reading.cases if f"{column} {case}" in self.cells)


def column_of(reading: Reading) -> str:
    """The plural has one set of determiners for all genders."""
    return reading.gender if reading.gender and reading.number == "sg" else "pl"


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _paradigm(kind: DeterminerKind, rows: dict[str, str]) -> dict[str, Determiner]:
    return {
        word: Determiner(kind, frozenset(cells.split(", ")))
        for words, cells in rows.items()
        for word in words.split()
    }


DETERMINERS = {
    **_paradigm(
        DeterminerKind.ARTICLE,
        {
            "der": "m nom, f gen, f dat, pl gen",
            "die": "f nom, f acc, pl nom, pl acc",
            "das": "n nom, n acc",
            "des": "m gen, n gen",
            "dem": "m dat, n dat",
            "den": "m acc, pl dat",
        },
    ),
    **_paradigm(
        DeterminerKind.CONTRACTION,
        {
            "am beim im vom zum hinterm überm unterm vorm": "m dat, n dat",
            "zur": "f dat",
            "ans aufs durchs fürs hinters ins übers ums unters vors": "n acc",
        },
    ),
    **_paradigm(
        DeterminerKind.DEMONSTRATIVE,
        {
            "dieser jener": "m nom, f gen, f dat, pl gen",
            "diese jene": "f nom, f acc, pl nom, pl acc",
            "dieses jenes": "n nom, n acc, m gen, n gen",
            "diesem jenem demselben demjenigen": "m dat, n dat",
            "diesen jenen denselben denjenigen": "m acc, pl dat",
            "derselbe derjenige": "m nom",
            "dieselbe diejenige": "f nom, f acc",
            "dasselbe dasjenige": "n nom, n acc",
            "desselben desjenigen": "m gen, n gen",
            "derselben derjenigen": "f gen, f dat, pl gen",
            "dieselben diejenigen": "pl nom, pl acc",
        },
    ),
}

OTHER_DETERMINERS = word_set("dessen deren alle allen aller allem alles") | {
    stem + ending
    for stem in word_set("ein kein mein dein sein ihr unser eur jed welch manch irgendein")
    for ending in ("", "e", "en", "er", "es", "em")
}
PREPOSITIONS = word_set(
    """ab an angesichts anhand anlässlich auf aufgrund aus ausser ausserhalb bei bezüglich bis dank
    durch entlang für gegen gegenüber gemäss hinter in infolge innerhalb innert laut mit mittels
    nach neben oberhalb ohne per pro seit trotz über um unter unterhalb von vor während wegen zu
    zugunsten zwischen"""
)
CONJUNCTIONS = word_set("und oder sowie aber bzw beziehungsweise respektive")
SUBORDINATORS = word_set("bevor damit dass denn falls indem nachdem ob obwohl sobald weil wenn")
AUXILIARIES = word_set(
    """ist sind war waren sei seien wäre wären hat haben hatte hatten habe hätte hätten wird werden
    wurde wurden werde würde würden kann können konnte konnten könne könnte könnten muss müssen
    musste mussten müsse soll sollen sollte sollten solle will wollen wollte darf dürfen"""
)

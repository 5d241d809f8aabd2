"""The shipped word tables: sorted lines, searched in place so that loading parses nothing."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from nordwand.languages.tables import SortedLines
from nordwand.text.tokens import plain_spelling

FOLDER = Path(__file__).parent / "data"
HEADER = b"# nordwand french forms, format 1\n"


class Row(NamedTuple):
    """One line of a table. A field is empty where the source leaves it open."""

    form: str
    pos: str
    lemma: str
    gender: str
    number: str
    per_million: str


def key(word: str) -> str:
    """The spelling that the tables use: *Œil* is under *oeil*."""
    return plain_spelling(word).lower().replace("œ", "oe")


def look_up(table: str, form: str) -> list[Row]:
    """The rows of `table` for a form that is spelled as `key` spells it."""
    return [Row(form, *row.split("\t")) for row in _load(table).rows(form)]


@cache
def _load(table: str) -> SortedLines:
    return SortedLines(FOLDER / f"{table}.tsv.gz", HEADER.decode().rstrip())

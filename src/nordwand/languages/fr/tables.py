"""The shipped word tables: sorted lines, searched in place so that loading parses nothing."""

import gzip
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nordwand.errors import ModelError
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
    lines = _load(table)
    prefix = form.encode(errors="replace") + b"\t"
    low, high = len(HEADER), len(lines)  # both always at the start of a line
    while low < high:
        start = lines.rfind(b"\n", 0, (low + high) // 2) + 1
        if lines[start : start + len(prefix)] < prefix:
            low = lines.index(b"\n", start) + 1
        else:
            high = start
    rows = []
    while lines.startswith(prefix, low):
        end = lines.index(b"\n", low)
        rows.append(Row(*lines[low:end].decode().split("\t")))
        low = end + 1
    return rows


@cache
def _load(table: str) -> bytes:
    path = FOLDER / f"{table}.tsv.gz"
    lines = gzip.decompress(path.read_bytes())
    if not lines.startswith(HEADER):
        raise ModelError(f"{path} belongs to another version of Nordwand: reinstall the package.")
    return lines

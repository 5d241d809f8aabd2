"""What Moses's files have in common: escapes, fields, and lines by the million."""

import gzip
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from nordwand.engines.phrase.arrays import Array, Ragged
from nordwand.engines.phrase.vocabulary import RESERVED
from nordwand.errors import ModelError

LINES_AT_ONCE = 1 << 16

_ESCAPES = {
    "&": "&amp;",
    "|": "&#124;",
    "<": "&lt;",
    ">": "&gt;",
    "'": "&apos;",
    '"': "&quot;",
    "[": "&#91;",
    "]": "&#93;",
}
_ESCAPING = str.maketrans(_ESCAPES)
_OLD_ESCAPES = {"&bar;": "|", "&bra;": "[", "&ket;": "]"}
_CHARACTERS = {entity: char for char, entity in _ESCAPES.items()} | _OLD_ESCAPES
_ENTITY = re.compile("|".join(_CHARACTERS))


def escape(word: str) -> str:
    return word if word in RESERVED else word.translate(_ESCAPING)


def unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: _CHARACTERS[entity[0]], text) if "&" in text else text


def words_of(text: str) -> list[str]:
    """Unlike for `str.split`, a no-break space is part of a word."""
    words = text.replace("\t", " ").strip(" ").split(" ")
    return list(filter(None, words)) if "" in words else words


def malformed(path: Path, line: int, problem: str) -> ModelError:
    return ModelError(f"{path}, line {line}: {problem}. Mend the line, or copy the file again.")


def create(path: Path) -> gzip.GzipFile:
    return gzip.GzipFile(path, "wb", compresslevel=1, mtime=0)


def batches(count: int) -> Iterator[slice]:
    for first in range(0, count, LINES_AT_ONCE):
        yield slice(first, min(first + LINES_AT_ONCE, count))


def strings(texts: Sequence[str]) -> Array:
    return np.array(texts, object)


def padded(rows: Ragged) -> Array:
    """Rows of strings as a matrix, filled up with empty ones."""
    matrix = np.full((rows.rows, rows.lengths.max()), "", object)
    matrix[np.arange(matrix.shape[1]) < rows.lengths[:, None]] = rows.values
    return matrix


def lines(first: Array, *others: Array | str) -> bytes:
    """Join columns of strings row by row, with no Python loop. A plain string is in every row."""
    columns = [np.full(len(first), c, object) if isinstance(c, str) else c for c in others]
    return "".join(np.column_stack([first, *columns]).ravel().tolist()).encode()

"""Sorted word tables that are searched as text.

A dict of 400,000 words takes a quarter of a second to build and 60 MB to hold. Here a
look-up bisects to a stretch of a few rows and finds its row there, in a microsecond or two.

A table is gzipped UTF-8: a header line, then `key<TAB>value` rows in order, with an empty
line between blocks.
"""

import gzip
import re
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Mapping
from pathlib import Path

from nordwand.errors import ModelError

_HEADER = "nordwand word table 1"
_ROWS_PER_BLOCK = 24
_KEY = re.compile(rb"\n[^\t\n]*\t")
_STRIDE = 512  # bytes from one key of the index to the next
_GZIP, _LARGEST = 31, 1 << 26


class SortedLines:
    """A gzipped file whose lines, but for the first and for empty ones, are in order."""

    def __init__(self, path: Path, header: str) -> None:
        try:
            packed = path.read_bytes()
            # With the size from the gzip trailer, the text is allocated once and never copied.
            size = min(int.from_bytes(packed[-4:], "little"), _LARGEST)
            self._text = text = zlib.decompress(packed, _GZIP, size + 1)
        except (OSError, zlib.error) as error:
            raise ModelError(f"{path}: cannot be read ({error}); reinstall nordwand") from error
        if not text.startswith(f"{header}\n".encode()):
            raise ModelError(f"{path}: a table of another version; reinstall nordwand")
        keys = (_KEY.search(text, place) for place in range(len(header), len(text), _STRIDE))
        marks = [(key[0], key.start()) for key in keys if key]
        self._keys = [key for key, _ in marks]
        self._starts = array("i", [len(header), *(start for _, start in marks), len(text)])

    def rows(self, key: str) -> list[str]:
        """What follows the key and its tab, in each line that has it."""
        text, wanted = self._text, f"\n{key}\t".encode(errors="replace")
        block = bisect_left(self._keys, wanted)
        place = text.find(wanted, self._starts[block], self._starts[block + 1] + len(wanted))
        found = []
        while place >= 0:
            start = place + len(wanted)
            if (end := text.find(b"\n", start)) < 0:
                end = len(text)
            found.append(text[start:end].decode())
            place = end if text.startswith(wanted, end) else -1
        return found


class Table(SortedLines):
    def __init__(self, path: Path) -> None:
        super().__init__(path, _HEADER)

    def get(self, key: str) -> str:
        """The key's value, or the empty string."""
        return "".join(self.rows(key))


def write_table(path: Path, values: Mapping[str, str]) -> None:
    rows = [f"{key}\t{values[key]}" for key in sorted(values)]
    blocks = [
        "\n".join(rows[start : start + _ROWS_PER_BLOCK])
        for start in range(0, len(rows), _ROWS_PER_BLOCK)
    ]
    path.write_bytes(gzip.compress("\n\n".join([_HEADER, *blocks]).encode(), mtime=0))


def describe_edit(source: str, target: str) -> str:
    """How many letters to drop and what to add: Wände to Wand is `4+and`."""
    shared = 0
    while shared < min(len(source), len(target)) and source[shared] == target[shared]:
        shared += 1
    return f"{len(source) - shared}+{target[shared:]}"


def apply_edit(source: str, edit: str) -> str:
    dropped, _, added = edit.partition("+")
    return source[: len(source) - int(dropped)] + added

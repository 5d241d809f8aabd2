"""A TSV is already cut into segments: document, source and, optionally, translation."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, groupby

from nordwand.formats.decoding import LINE_END
from nordwand.formats.protocol import on_one_line
from nordwand.formats.rows import Row, read_rows
from nordwand.text.documents import Document


@dataclass(frozen=True, slots=True)
class TsvFile:
    rows: tuple[Row, ...]
    documents: tuple[Document, ...]
    # The third column, shaped like the segments of `documents`; "" where a row has none.
    references: tuple[tuple[str, ...], ...]

    def render(self, translations: Sequence[Sequence[str]]) -> bytes:
        return "".join(
            f"{row.document}\t{row.source}\t{on_one_line(translation)}\n"
            for row, translation in zip(self.rows, chain(*translations), strict=True)
        ).encode()


def parse_tsv(text: str, *, name: str = "text", source: str = "de", target: str = "fr") -> TsvFile:
    """Neighbouring rows with the same first column are one document."""
    rows = tuple(
        read_rows(LINE_END.split(text), name, source=source, target=target, parallel=False)
    )
    groups = [list(group) for _, group in groupby(rows, key=lambda row: row.document)]
    return TsvFile(
        rows,
        tuple(Document(group[0].document, tuple(row.source for row in group)) for group in groups),
        tuple(tuple(row.translation for row in group) for group in groups),
    )

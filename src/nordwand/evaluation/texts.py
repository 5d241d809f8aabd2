"""The reference, and existing translations of its rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from nordwand import formats
from nordwand.errors import InputError
from nordwand.formats.bilingual.tsv import parse_tsv
from nordwand.formats.core.decoding import LINE_END, as_written
from nordwand.formats.core.files import name_of, read_bytes, unpacked_name
from nordwand.formats.core.protocol import Options
from nordwand.text.documents import Document, Segment
from nordwand.text.tokens import plain_spelling


@dataclass(frozen=True, slots=True)
class Reference:
    """`documents` hold the source alone. The other fields have one item for each row."""

    name: str
    documents: tuple[Document, ...]
    sources: tuple[str, ...]
    translations: tuple[str, ...]
    document_numbers: tuple[int, ...]


def read_reference(
    path: Path, *, source: str = "de", target: str = "fr", encoding: str | None = None
) -> Reference:
    name = name_of(path)
    documents = formats.read_tsv(path, source=source, target=target, encoding=encoding).documents
    segments = _segments(documents)
    if not segments:
        raise InputError(f"{name} has no rows. Each needs a document, a source and a translation.")
    for segment in segments:
        if segment.translation is None and segment.text.strip():
            raise InputError(
                f"{name}, {segment.place}: there is no reference translation. "
                "Add it as the third column, or remove the row."
            )
    return Reference(
        name,
        tuple(
            Document(document.name, tuple(Segment(s.text, s.place) for s in document.segments))
            for document in documents
        ),
        tuple(segment.text for segment in segments),
        tuple(segment.translation or "" for segment in segments),
        tuple(number for number, document in enumerate(documents) for _ in document.segments),
    )


def read_translation(
    path: Path,
    reference: Reference,
    *,
    source: str = "de",
    target: str = "fr",
    encoding: str | None = None,
) -> tuple[str, ...]:
    """A TSV like the reference, or plain text with one line for each of its rows."""
    name = name_of(path)
    written = as_written(read_bytes(path), name, encoding)
    lines = LINE_END.split(written.text)
    filled = [line for line in lines if line.strip()]
    has_columns = 2 * sum("\t" in line.strip() for line in filled) > len(filled)
    if has_columns or unpacked_name(path).suffix.lower() == ".tsv":
        file = parse_tsv(written, name, Options(source, target, bilingual=True))
        segments = _segments(file.documents)
        if not file.is_bilingual:
            raise InputError(f"{name} has no translations. Add them as the third column.")
        _check_sources(segments, reference, name)
        rows = [segment.translation or "" for segment in segments]
    else:
        count = len(reference.sources)
        # An empty line is a translation where the count needs it, and spacing otherwise.
        is_exact = len(lines) >= count and not "".join(lines[count:]).strip()
        rows = lines[:count] if is_exact and len(lines) - (not lines[-1]) >= count else filled
    if len(rows) != len(reference.sources):
        raise InputError(
            f"{name} has {len(rows):,} translations, and {reference.name} has "
            f"{len(reference.sources):,} rows. Give one for each row, in the same order."
        )
    return tuple(rows)


def _segments(documents: Sequence[Document]) -> list[Segment]:
    return [segment for document in documents for segment in document.segments]


def _check_sources(segments: Sequence[Segment], reference: Reference, name: str) -> None:
    for segment, source in zip(segments, reference.sources, strict=False):
        if _letters(segment.text) != _letters(source):
            raise InputError(
                f"{name}, {segment.place}: the source is not that of the same row in "
                f"{reference.name} ({source[:40]!r}). Give the same rows in the same order."
            )


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, plain_spelling(text).casefold()))

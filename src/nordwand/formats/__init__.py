"""Reading and writing users' files: one module a format."""

from pathlib import Path

from nordwand.errors import InputError
from nordwand.formats.decoding import as_written
from nordwand.formats.files import name_of, read_bytes, unpacked_name
from nordwand.formats.plain import parse_text
from nordwand.formats.protocol import SourceFile
from nordwand.formats.tsv import parse_tsv

__all__ = [
    "BILINGUAL",
    "FORMATS",
    "SourceFile",
    "format_of",
    "parse",
    "parse_text",
    "read",
    "read_tsv",
]

FORMATS = ("text", "tsv")
BILINGUAL = ("tsv",)

_ALIASES = {"txt": "text", "tab": "tsv"}
# Translated as plain text, these would lose their structure without a word of warning.
_UNSUPPORTED = {
    *("pdf", "doc", "docx", "odt", "rtf", "pptx", "epub", "xls", "xlsx", "ods", "csv", "json"),
    *("html", "htm", "xml", "srt", "vtt", "po", "tmx", "xlf", "xliff", "sdlxliff", "mqxliff"),
}


def read(
    path: Path | str,
    *,
    lines: bool = False,
    format: str | None = None,
    source: str = "de",
    target: str = "fr",
    bilingual: bool = False,
) -> SourceFile:
    """Read a document; "-" is standard input. Its extension gives the format, unless named.

    With `bilingual`, a TSV's third column fills `Segment.translation`.
    """
    data, name = read_bytes(Path(path)), name_of(path)
    return parse(
        data, name, lines=lines, format=format, source=source, target=target, bilingual=bilingual
    )


def parse(
    data: bytes,
    name: str,
    *,
    lines: bool = False,
    format: str | None = None,
    source: str = "de",
    target: str = "fr",
    bilingual: bool = False,
) -> SourceFile:
    """Like `read`, for a file that is in memory."""
    if format_of(name, format) == "tsv":
        written = as_written(data, name)
        return parse_tsv(written, name=name, source=source, target=target, bilingual=bilingual)
    return parse_text(as_written(data, name), lines=lines, name=name, language=source)


def read_tsv(path: Path | str, *, source: str = "de", target: str = "fr") -> SourceFile:
    """Read a TSV with its third column, whatever its extension."""
    return read(path, format="tsv", source=source, target=target, bilingual=True)


def format_of(path: Path | str, named: str | None = None) -> str:
    """The one of `FORMATS` that is named, or that a file's extension stands for."""
    label = (named or unpacked_name(Path(path)).suffix).lower().removeprefix(".")
    label = _ALIASES.get(label, label)
    if label in FORMATS:
        return label
    if named:
        raise InputError(f"There is no format {named!r}. Choose one of: {', '.join(FORMATS)}.")
    if label in _UNSUPPORTED:
        raise InputError(
            f"{path}: {label.upper()} files are not supported. Save the text as .txt or .tsv, "
            "or pass --format text if that is what the file holds."
        )
    return "text"

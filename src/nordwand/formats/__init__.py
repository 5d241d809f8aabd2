"""Reading and writing users' files: one module a format."""

from pathlib import Path

from nordwand.errors import InputError
from nordwand.formats.decoding import decode
from nordwand.formats.files import name_of, read_bytes, unpacked_name
from nordwand.formats.plain import parse_text
from nordwand.formats.protocol import SourceFile
from nordwand.formats.tsv import TsvFile, parse_tsv

__all__ = ["FORMATS", "SourceFile", "TsvFile", "parse_text", "read", "read_tsv"]

FORMATS = ("text", "tsv")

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
) -> SourceFile:
    """Read a document; "-" is standard input. Its extension gives the format, unless named."""
    path, name = Path(path), name_of(path)
    data = read_bytes(path)
    if _format_of(path, format) == "tsv":
        return parse_tsv(decode(data, name), name=name, source=source, target=target)
    return parse_text(decode(data, name), lines=lines, name=name, language=source)


def read_tsv(path: Path | str, *, source: str = "de", target: str = "fr") -> TsvFile:
    """Read a TSV with its third column, whatever its extension."""
    name = name_of(path)
    return parse_tsv(decode(read_bytes(Path(path)), name), name=name, source=source, target=target)


def _format_of(path: Path, named: str | None) -> str:
    label = (named or unpacked_name(path).suffix).lower().removeprefix(".")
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

"""The one place where bytes become text."""

import codecs
import logging
import re
from typing import NamedTuple

from nordwand.errors import InputError

logger = logging.getLogger(__name__)

LINE_END = re.compile(r"\r\n?|\n")  # unlike str.splitlines, not U+2028, U+0085 or form feed

_MARK = "\ufeff"

# What German and French text is saved in. Fewer candidates make short texts safer.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman"),
)
_WORDLIKE_SIGNATURE = re.compile(rb"\A(?:BM|MZ|ID3|OTTO)")
_KINDS = {
    "pdf": "a PDF",
    "wordprocessingml": "a Word document (DOCX)",
    "spreadsheetml": "an Excel workbook (XLSX)",
    "presentationml": "a PowerPoint file (PPTX)",
    "opendocument": "an OpenDocument file",
    "gzip": "a compressed file",
    "bzip2": "a compressed file",
    "x-xz": "a compressed file",
    "/zip": "a ZIP archive",
    "image/": "an image",
}


def encoding_of(data: bytes, name: str) -> str:
    """The encoding of a file that starts with `data`."""
    import chardet

    found = chardet.detect(
        # chardet would take a text that opens with "BMW" for a bitmap.
        _WORDLIKE_SIGNATURE.sub(b"", data, count=1),
        max_bytes=len(data) or 1,
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
        compat_names=False,
    )
    encoding = found["encoding"]
    if encoding is None:
        media_type = found["mime_type"] or ""
        kind = next((kind for key, kind in _KINDS.items() if key in media_type), "a binary file")
        raise InputError(f"{name} is {kind}, not text. Save its text as UTF-8 and use that file.")
    if not encoding.startswith("utf"):
        logger.info("%s is not UTF-8; reading it as %s.", name, encoding)
    return encoding


class Written(NamedTuple):
    """A file's text, and how to save it again as it was."""

    text: str
    encoding: str = "utf-8"
    byte_order_mark: str = ""

    def saved(self, text: str) -> bytes:
        try:
            return (self.byte_order_mark + text).encode(self.encoding)
        except UnicodeEncodeError as error:
            lacking = error.object[error.start]
            logger.warning("%s has no %r; saving as UTF-8.", self.encoding, lacking)
            return text.encode()


def decode(data: bytes, name: str) -> str:
    return as_written(data, name).text


def as_written(data: bytes, name: str) -> Written:
    encoding = encoding_of(data, name).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if data.startswith(codecs.BOM_LE) else "-be"
    try:
        text = data.decode(encoding)
        return Written(text.removeprefix(_MARK), encoding, _MARK * text.startswith(_MARK))
    except UnicodeDecodeError as error:
        line = len(LINE_END.findall(data[: error.start].decode(encoding, "replace"))) + 1
        raise undecodable(f"{name}, line {line}", encoding) from None


def undecodable(place: str, encoding: str) -> InputError:
    return InputError(
        f"{place}: the text is not valid {encoding}. "
        "The file is cut short or mixes encodings; save it again as UTF-8."
    )

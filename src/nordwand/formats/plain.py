"""Plain text: paragraphs, or one segment a line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from nordwand.formats.decoding import LINE_END
from nordwand.formats.protocol import on_one_line
from nordwand.formats.wrapping import Line, list_numbers, unwrap
from nordwand.text.cues import cues_for
from nordwand.text.documents import Document


@dataclass(frozen=True, slots=True)
class TextFile:
    documents: tuple[Document, ...]
    # What stands before each segment and after the last: line ends, indentation, list markers.
    gaps: tuple[str, ...]

    def render(self, translations: Sequence[Sequence[str]]) -> bytes:
        (segments,) = translations
        pieces = zip(self.gaps, [*segments, ""], strict=True)
        return "".join(gap + on_one_line(segment) for gap, segment in pieces).encode()


def parse_text(
    text: str, *, lines: bool = False, name: str = "text", language: str = "de"
) -> TextFile:
    """One document. With `lines` every line is a segment, even an empty one."""
    written = LINE_END.split(text.removeprefix("\ufeff"))
    final_line_end = "\n" if len(written) > 1 and not written[-1] else ""
    if not written[-1]:
        written.pop()
    segments: list[str] = []
    gaps: list[list[str]] = [[]]
    for index, line in enumerate(map(Line.of, written) if lines else _unwrapped(written, language)):
        gaps[-1] += ["\n" if index else "", line.margin]
        if lines or line.text:
            segments.append(line.text)
            gaps.append([])
        gaps[-1].append(line.tail)
    gaps[-1].append(final_line_end)
    return TextFile((Document(name, tuple(segments)),), tuple(map("".join, gaps)))


def _unwrapped(lines: Sequence[str], language: str) -> Iterator[Line]:
    numbers = list_numbers(lines, cues_for(language))
    for has_words, group in groupby(lines, key=lambda line: any(map(str.isalnum, line))):
        if has_words:
            yield from unwrap(list(group), numbers, language)
        else:
            yield from (Line(line, "", "") for line in group)

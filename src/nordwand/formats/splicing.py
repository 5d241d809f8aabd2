"""Changing parts of a file's text, and leaving the rest as it was written."""

from collections.abc import Iterable, Iterator, Sequence

from nordwand.text.edits import Edit
from nordwand.text.spans import Span


def spliced(text: str, edits: Iterable[Edit]) -> str:
    """The edits must be disjoint. Insertions at one place keep their order."""
    pieces, done = [], 0
    for span, new in sorted(edits, key=lambda edit: edit.span):
        pieces += [text[done : span.start], new]
        done = span.end
    return "".join(pieces) + text[done:]


def narrowed(text: str, edit: Edit) -> Edit:
    """The edit, less the characters at either end that it would leave as they are."""
    (start, end), new = edit
    while start < end and new and text[start] == new[0]:
        start, new = start + 1, new[1:]
    while start < end and new and text[end - 1] == new[-1]:
        end, new = end - 1, new[:-1]
    return Edit(Span(start, end), new)


def in_file(text: str, origins: Sequence[Span], edits: Iterable[Edit]) -> Iterator[Edit]:
    """Edits to a text as edits to its file, given where each of its characters is written.

    What stands between the characters, such as a tag or a line break's indentation, stays.
    """
    for edit in edits:
        (start, end), new = narrowed(text, edit)
        if start == end:
            follows_word = start > edit.span.start or start == len(text)
            place = origins[start - 1].end if follows_word and start else origins[start].start
            yield Edit(Span(place, place), new)
        for index in range(start, end):
            yield Edit(origins[index], new if index == start else "")


def characters(start: int, length: int) -> list[Span]:
    """The origins of text that is written as it reads."""
    return [Span(place, place + 1) for place in range(start, start + length)]

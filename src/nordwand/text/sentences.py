"""Sentences, with their places in the text as it was written.

A pattern proposes each possible boundary, and yasbd judges it from the few words on either side.
So time is linear in the text's length, and a text with no such place never loads the library.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from nordwand.text.cues import cues_for
from nordwand.text.spans import Span
from nordwand.text.tokens import Kind, plain_spelling, tokenize

if TYPE_CHECKING:
    from yasbd import BoundaryDetector

_CONTEXT = 48  # characters on either side of a possible boundary

# A spaced » closes a French quotation; one that touches the next word opens a German one.
_POSSIBLE_END = re.compile(
    r"""(?P<stop>[.!?…])(?:["'“”‘’«»‹›)\]\xad\u200b]|\s[»›](?!\S)|</\w{1,12}>){0,4}+(?=\s++\S)"""
)
_OPENING = re.compile(r"""(?:["'„“‚‘«»‹›(\[¿¡–—-]\s?|<\w[^<>]*>)*""")
_WORD = re.compile(r"[\w-]*")
_LIST_NUMBER = re.compile(r"(?:\d{1,3}\.)+|[IVX]{1,5}\.|[A-Za-z]\.")


def sentence_spans(text: str, language: str) -> list[Span]:
    """Cut a text so that every visible character is in exactly one span, trimmed of white space."""
    cuts = [0]
    for end in _possible_ends(text):
        before = _plain(text[max(cuts[-1], end.start() - _CONTEXT) : end.end("stop")])
        after = _plain(text[end.end() : end.end() + _CONTEXT])
        if _is_boundary(before, after, language):
            cuts.append(end.end())
    spans = (_trimmed(text, start, end) for start, end in pairwise([*cuts, len(text)]))
    return [span for span in spans if span.start < span.end]


def _possible_ends(text: str) -> Iterator[re.Match[str]]:
    ends = _POSSIBLE_END.finditer(text)
    if "<" not in text and "{" not in text:  # only tags and placeholders can hold a space
        return ends
    protected = {
        place
        for token in tokenize(text)
        if token.kind is Kind.CODE
        for place in range(token.start + 1, token.end)
    }
    return (end for end in ends if end.end() not in protected)


def _is_boundary(before: str, after: str, language: str) -> bool:
    """`before` ends in the stop, without the quotation marks that close after it."""
    after = _OPENING.sub("", after, count=1)
    if not after or after[0].islower() or after[0] in ",;:.!?…)]&":
        return False
    if _LIST_NUMBER.fullmatch(before):
        return False
    cues = cues_for(language)
    last_word = before[:-1].rpartition(" ")[2].lstrip("([„«\"'").lower()
    next_word = _WORD.findall(after)[0]
    if last_word in cues.full_words or (next_word.istitle() and next_word.lower() in cues.openers):
        return True  # Es waren 20. Die anderen blieben zu Hause.
    if before.endswith(".") and last_word in cues.abbreviations:
        return False
    return len(before) in _detector(language).detect(f"{before} {after}")


@cache
def _detector(language: str) -> "BoundaryDetector":
    from yasbd import BoundaryDetector

    return BoundaryDetector(language, preserve_quote_and_paren=False)


def _plain(text: str) -> str:
    return " ".join(plain_spelling(text).split())


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return Span(end - len(piece.lstrip()), start + len(piece.rstrip()))

"""A sentence in brackets or quotation marks, which gets a model out of reciting another.

T5 answers *The room was small.* with a hotel review that it has learned by heart.
"""

from dataclasses import replace

from nordwand.engines.protocol import Request, Translation
from nordwand.text.spans import Span, WordLink

FRAMES = ("()", '""')
_MARKS = {"()": ("( ", ") "), '""': ('"„“« \xa0', '"“”» \xa0')}


def framed(request: Request, frame: str) -> Request:
    constraints = (replace(one, span=one.span.shifted(1)) for one in request.constraints)
    return Request(frame[0] + request.text + frame[1], tuple(constraints))


def unframed(translation: Translation, request: Request, frame: str) -> Translation:
    """`request` is the one without the frame."""
    opening, closing = _MARKS[frame]
    start = len(translation.text) - len(translation.text.lstrip(opening))
    text = translation.text[start:].rstrip(closing)
    links = (WordLink(one.shifted(-1), other.shifted(-start)) for one, other in translation.links)
    inside = (
        link for link in links if _fits(link.source, request.text) and _fits(link.target, text)
    )
    return replace(translation, text=text, links=tuple(inside))


def _fits(span: Span, text: str) -> bool:
    return span.start >= 0 and span.end <= len(text)

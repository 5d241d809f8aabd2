"""A model takes *it fills me.* for a fragment, and writes *füllt mich.* So it gets a capital."""

import re
from dataclasses import replace

from nordwand.engines.protocol import Request
from nordwand.languages.en.words import look_up

_SENTENCE = re.compile(r"""[-–— "“(]*([a-z]+)(['’][a-z]+)?(?:[ ,].*)?[.?!]["”)]?""")


def with_capital(request: Request) -> Request:
    """For English. A label has no stop, and a name such as *npm* is not in the dictionary."""
    text, match = request.text, _SENTENCE.fullmatch(request.text)
    if not match or not (match[2] or look_up(match[1])):
        return request
    first = match.start(1)
    if any(
        one.span.start <= first < one.span.end and one.protects(text) for one in request.constraints
    ):
        return request
    return replace(request, text=text[:first] + text[first].upper() + text[first + 1 :])

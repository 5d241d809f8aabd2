"""A placeholder that counts something is shown to a model as a number: %d Wege → 23 Wege.

A model knows what follows a number. After a sign that it has never seen, it may drop the noun.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from nordwand.engines import protocol
from nordwand.engines.protocol import Engine, Request, Translation, traits_of
from nordwand.languages.protocol import Language
from nordwand.text.edits import Edit, Rewrite
from nordwand.text.placeholders import is_count, placeholder_spans
from nordwand.text.spans import PackedLinks, Span, WordLink

_BEFORE_A_WORD = re.compile(r"[ \xa0][^\W\d_]")
_DIGITS = re.compile(r"\d+")
_SEVERAL = 23
_NOWHERE = Span(0, 0)


def translate(engine: Engine, requests: Sequence[Request], source: Language) -> list[Translation]:
    """A request whose number comes back as a word, or not at all, is asked again as it is."""
    counted = [_shown_to(engine, request, source) for request in requests]
    answers = engine.translate([one.request for one in counted])
    found = [one.restored(answer) for one, answer in zip(counted, answers, strict=True)]
    lost = [request for request, one in zip(requests, found, strict=True) if one is None]
    again = iter(engine.translate(lost) if lost else ())
    return [one or next(again) for one in found]


def n_best(engine: Engine, request: Request, most: int, source: Language) -> list[Translation]:
    counted = _shown_to(engine, request, source)
    return list(filter(None, map(counted.restored, protocol.n_best(engine, counted.request, most))))


def _shown_to(engine: Engine, request: Request, source: Language) -> "Counted":
    if traits_of(engine).needs_numbers and any(sign in request.text for sign in "%{#"):
        return Counted.of(request, source)
    return Counted(request, {})


@dataclass(frozen=True, slots=True)
class Counted:
    request: Request
    placeholders: dict[str, Edit]  # by their numbers, each with the number's place in the request

    @staticmethod
    def of(request: Request, source: Language) -> "Counted":
        text, spans = request.text, _counting_spans(request)
        taken, edits = set(_DIGITS.findall(text)), list[Edit]()
        for span in spans:
            is_one = source.ordinary and source.ordinary.names_one_thing(text[span.end :])
            numbers = map(str, count(1 if is_one and "1" not in taken else _SEVERAL))
            taken.add(number := next(one for one in numbers if one not in taken))
            edits.append(Edit(span, number))
        shown = Rewrite.of(text, _NOWHERE, edits)
        constraints = tuple(
            replace(one, span=shown.moved(one.span))
            for one in request.constraints
            if one.span not in spans
        )
        return Counted(
            replace(request, text=shown.text, constraints=constraints),
            {number: Edit(shown.moved(span), span.of(text)) for span, number in edits},
        )

    def restored(self, translation: Translation) -> Translation | None:
        """None unless it has each number once."""
        if not self.placeholders:
            return translation
        found = [one for one in _DIGITS.finditer(translation.text) if one[0] in self.placeholders]
        if sorted(one[0] for one in found) != sorted(self.placeholders):
            return None
        edits = [Edit(Span(*one.span()), self.placeholders[one[0]].text) for one in found]
        source = Rewrite.of(self.request.text, _NOWHERE, list(self.placeholders.values()))
        target = Rewrite.of(translation.text, _NOWHERE, edits)
        links = [WordLink(source.moved(one), target.moved(two)) for one, two in translation.links]
        return replace(translation, text=target.text, links=PackedLinks.of(links))


def _counting_spans(request: Request) -> list[Span]:
    text, constraints = request.text, request.constraints
    kept = (one.span for one in constraints if one.protects(text))
    return [
        span
        for span in sorted({*kept, *placeholder_spans(text)})
        if is_count(span.of(text))
        and not text[span.start - 1 : span.start].strip(" (")
        and _BEFORE_A_WORD.match(text, span.end)
        and not any(one.span.overlaps(span) and one.span != span for one in constraints)
    ]

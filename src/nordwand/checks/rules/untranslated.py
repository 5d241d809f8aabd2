"""untranslated: a sentence is still in the source language. Names and titles may stay."""

import re
from collections.abc import Iterator

from nordwand.checks.findings import Severity
from nordwand.checks.protocol import Bitext, Fault, Mark
from nordwand.checks.rules.placeholders import placeholders
from nordwand.text.spans import Span

_WORD = re.compile(r"[^\W\d_]+")
_SHORT = 3  # words
_STRAY = 0.15  # a text in a third language shares a few words with the source language
_COPIED = 0.8  # of the translation's words


def check(document: Bitext) -> Iterator[Fault]:
    languages = document.languages
    for _, pair in document.translated():
        source, target = set(_WORD.findall(pair.source.text)), pair.target.text
        words = _WORD.findall(target)
        if sum(word in source for word in words) < _COPIED * len(words):
            continue
        fixed = placeholders(pair.source)
        kept = {word for span in fixed for word in _WORD.findall(span.of(pair.source.text))}
        foreign = [word for word in words if word not in kept and languages.needs_translation(word)]
        if len(foreign) <= _STRAY * len(set(words) - kept):
            continue
        if not languages.function_words[1].isdisjoint(set(words) - source):
            continue
        # Capitals throughout make a name, or a title that is quoted: Neue Zürcher Zeitung.
        is_prose = any(word.islower() for word in foreign) or len(foreign) == len(words) == 1
        severity = Severity.ERROR if len(words) > _SHORT else Severity.WARNING
        yield Fault(
            severity if is_prose else Severity.NOTE,
            Mark(pair, Span(0, len(pair.source.text)), Span(0, len(target))),
            f"This is still in {languages.names[0]}.",
            "Translate it, unless it is a name.",
        )

"""A sentence's translation under its constraints, with the words around forced nouns agreeing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from nordwand.engines.protocol import Constraint, Engine, Request, Translation
from nordwand.languages.fr.agreement import agree
from nordwand.languages.fr.lexicon import Gender
from nordwand.text.segmentation import Sentence
from nordwand.text.spans import Span, WordLink


@dataclass(frozen=True, slots=True)
class Wish:
    """A constraint, and what agreement needs to know. Without a gender, the form is no noun."""

    constraint: Constraint
    gender: Gender | None = None


@dataclass(frozen=True, slots=True)
class Draft:
    sentence: Sentence
    wishes: tuple[Wish, ...]
    translation: Translation

    def is_free(self, span: Span) -> bool:
        """Whether the source text there is under no constraint yet."""
        return not any(span.overlaps(c.span) for c in _constraints(self.sentence, self.wishes))


def draft(
    engine: Engine, sentences: Sequence[Sentence], wishes: Sequence[Sequence[Wish]]
) -> list[Draft]:
    """All sentences go to the engine at once, so that its batches and threads are full."""
    requests = {
        index: Request(sentence.text, _constraints(sentence, wishes[index]))
        for index, sentence in enumerate(sentences)
        if sentence.translation is None and sentence.has_letters
    }
    translated = dict(zip(requests, engine.translate(list(requests.values())), strict=True))
    return [
        Draft(sentence, tuple(own), _agreeing(translated[index], own))
        if index in translated
        else Draft(sentence, (), _as_given(sentence))
        for index, (sentence, own) in enumerate(zip(sentences, wishes, strict=True))
    ]


def place_of(constraint: Constraint, translation: Translation) -> Span | None:
    """Where the translation has one of the forms that were asked for."""
    linked = [link.target for link in translation.links if link.source.overlaps(constraint.span)]
    forms = {_plain(form) for form in constraint.forms}
    spans = (Span(first.start, last.end) for first in linked for last in linked)
    return next((span for span in spans if _plain(span.of(translation.text)) in forms), None)


def _plain(words: str) -> str:
    return " ".join(words.casefold().replace("’", "'").split())


def _constraints(sentence: Sentence, wishes: Sequence[Wish]) -> tuple[Constraint, ...]:
    copies = [Constraint(span, (span.of(sentence.text),)) for span in sentence.protected]
    return tuple(sorted(copies + [wish.constraint for wish in wishes], key=lambda one: one.span))


def _agreeing(translation: Translation, wishes: Sequence[Wish]) -> Translation:
    for wish in wishes:
        if wish.gender and (span := place_of(wish.constraint, translation)):
            rewrite = agree(translation.text, span, gender=wish.gender)
            links = (link._replace(target=rewrite.moved(link.target)) for link in translation.links)
            translation = replace(translation, text=rewrite.text, links=tuple(links))
    return translation


def _as_given(sentence: Sentence) -> Translation:
    if sentence.translation is not None:
        return Translation(sentence.translation, (), 0.0)
    return Translation(sentence.text, tuple(WordLink(s, s) for s in sentence.protected), 0.0)

"""A sentence's translation under its constraints, with the words around forced nouns agreeing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from nordwand.alignment.words import word_links
from nordwand.engines.protocol import Constraint, Engine, Request, Translation
from nordwand.languages.fr.agreement import agree
from nordwand.languages.fr.inflection import inflect_adjective
from nordwand.languages.fr.lexicon import Gender, elides
from nordwand.languages.fr.noun_phrases import head_noun
from nordwand.text.edits import Edit, Rewrite
from nordwand.text.segmentation import Sentence
from nordwand.text.spans import Span, WordLink


@dataclass(frozen=True, slots=True)
class Wish:
    """A constraint, and what agreement needs to know. Without a gender, the form is no noun.

    An adjective agrees with the translation of the source noun that it `modifies`.
    """

    constraint: Constraint
    gender: Gender | None = None
    modifies: Span | None = None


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


def with_links(given: Draft) -> Draft:
    """An existing translation is aligned only where a link needs it."""
    sentence, translation = given.sentence, given.translation
    if sentence.translation is None or translation.links:
        return given
    links = word_links(sentence.text, translation.text)
    return replace(given, translation=replace(translation, links=links))


def place_of(constraint: Constraint, translation: Translation) -> Span | None:
    """Where the translation has one of the forms that were asked for."""
    linked = _linked(constraint.span, translation)
    forms = {_plain(form) for form in constraint.forms}
    spans = (Span(first.start, last.end) for first in linked for last in linked)
    return next((span for span in spans if _plain(span.of(translation.text)) in forms), None)


def _linked(span: Span, translation: Translation) -> list[Span]:
    return [link.target for link in translation.links if link.source.overlaps(span)]


def _plain(words: str) -> str:
    return " ".join(words.casefold().replace("’", "'").split())


def _constraints(sentence: Sentence, wishes: Sequence[Wish]) -> tuple[Constraint, ...]:
    copies = [Constraint(span, (span.of(sentence.text),)) for span in sentence.protected]
    return tuple(sorted(copies + [wish.constraint for wish in wishes], key=lambda one: one.span))


def _agreeing(translation: Translation, wishes: Sequence[Wish]) -> Translation:
    for wish in wishes:
        if wish.gender and (span := place_of(wish.constraint, translation)):
            translation = _rewritten(translation, agree(translation.text, span, gender=wish.gender))
    for wish in wishes:
        if wish.modifies and (span := place_of(wish.constraint, translation)):
            translation = _with_agreeing_adjective(translation, span, wish.modifies)
    return translation


def _with_agreeing_adjective(translation: Translation, span: Span, modified: Span) -> Translation:
    text = translation.text
    noun = head_noun(text, _linked(modified, translation))
    if noun is None or noun.span.overlaps(span):
        return translation
    words = span.of(text).split(" ")
    place = int(words[0].lower() == "plus" and len(words) > 1)
    before_vowel = noun.span.start == span.end + 1 and elides(noun.lemma)
    words[place] = inflect_adjective(
        words[place], noun.gender, noun.number, before_vowel=before_vowel
    )
    return _rewritten(translation, Rewrite.of(text, span, [Edit(span, " ".join(words))]))


def _rewritten(translation: Translation, rewrite: Rewrite) -> Translation:
    links = (link._replace(target=rewrite.moved(link.target)) for link in translation.links)
    return replace(translation, text=rewrite.text, links=tuple(links))


def _as_given(sentence: Sentence) -> Translation:
    if sentence.translation is not None:
        return Translation(sentence.translation, (), 0.0)
    return Translation(sentence.text, tuple(WordLink(s, s) for s in sentence.protected), 0.0)

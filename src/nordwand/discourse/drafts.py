"""A sentence's translation under its constraints, with the words around forced nouns agreeing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce

from nordwand.alignment.pairs import USUAL, lexicon_for
from nordwand.alignment.words import word_links
from nordwand.discourse.renaming import with_term
from nordwand.engines import counts
from nordwand.engines.patching import patched
from nordwand.engines.protocol import Constraint, Engine, Request, Translation, traits_of
from nordwand.engines.splicing import completed
from nordwand.languages.protocol import Gender, Pair
from nordwand.text.documents import Rendition
from nordwand.text.edits import Rewrite
from nordwand.text.segmentation import Sentence
from nordwand.text.spans import Span, WordLink


class Origin(StrEnum):
    """Only an engine's draft is ever changed. The others feed the cache."""

    MEMORY = "memory"
    ENGINE = "engine"
    FILE = "file"
    REVIEWER = "reviewer"


@dataclass(frozen=True, slots=True)
class Wish:
    """A constraint, and what agreement needs to know. Without a gender, the form is no noun.

    An adjective agrees with the translation of the source noun that it `modifies`. The head of a
    `compound` is not asked of the engine, but put in the place of the noun that the engine chose.
    """

    constraint: Constraint
    gender: Gender
    pair: Pair
    modifies: Span | None = None
    compound: Span | None = None


@dataclass(frozen=True, slots=True)
class Draft:
    sentence: Sentence
    wishes: tuple[Wish, ...]
    translation: Translation
    origin: Origin = Origin.ENGINE

    @property
    def rendition(self) -> Rendition:
        return Rendition(self.translation.text, self.translation.links, self.translation.doubts)

    def is_free(self, span: Span) -> bool:
        """Whether the source text there is under no constraint yet."""
        taken = (*self.sentence.protected, *(wish.constraint.span for wish in self.wishes))
        return not any(map(span.overlaps, taken))


def draft(
    engine: Engine,
    sentences: Sequence[Sentence],
    wishes: Sequence[Sequence[Wish]],
    pair: Pair,
    old: Translation | None = None,
) -> list[Draft]:
    """All sentences go to the engine at once, so that its batches and threads are full.

    A single sentence that is done again comes with its `old` translation.
    """
    requests = {
        index: _request(sentence, wishes[index], old)
        for index, sentence in enumerate(sentences)
        if sentence.translation is None and sentence.has_letters
    }
    distinct = list(dict.fromkeys(requests.values()))  # a repeated string is translated once
    found = counts.translate(engine, distinct, pair.languages[0])
    answers = {
        request: answer if answer.links else completed(request, answer, pair)
        for request, answer in zip(distinct, found, strict=True)
    }
    if not traits_of(engine).reads_examples:
        answers |= {r: patched(r, answers[r], r.example, pair) for r in distinct if r.example}
    translated = {index: answers[request] for index, request in requests.items()}
    return [
        Draft(sentence, tuple(own), _agreeing(sentence, translated[index], own))
        if index in translated
        else _as_given(sentence)
        for index, (sentence, own) in enumerate(zip(sentences, wishes, strict=True))
    ]


def with_wishes(engine: Engine, old: Draft, wishes: Sequence[Wish], pair: Pair) -> Draft:
    """The sentence once more, with each further wish whose words are still free."""
    for wish in wishes:
        if old.is_free(wish.constraint.span):
            old = replace(old, wishes=(*old.wishes, wish))
    return draft(engine, [old.sentence], [old.wishes], pair, old.translation)[0]


def hypotheses(engine: Engine, old: Draft, count: int, pair: Pair) -> Iterator[Draft]:
    """The engine's best translations of the sentence, if it keeps a list of them."""
    sentence, wishes = old.sentence, old.wishes
    request = _request(sentence, wishes, old.translation)
    for answer in counts.n_best(engine, request, count, pair.languages[0]):
        translation = answer if answer.links else completed(request, answer, pair)
        yield replace(old, translation=_agreeing(sentence, translation, wishes))


def with_links(old: Draft, pair: Pair) -> Draft:
    """Someone else's translation is aligned only where a link needs it."""
    if old.translation.links:
        return old
    links = word_links(old.sentence.text, old.translation.text, pair)
    return replace(old, translation=replace(old.translation, links=links))


def place_of(constraint: Constraint, translation: Translation) -> Span | None:
    """Where the translation has one of the forms that were asked for."""
    words = linked(constraint.span, translation)
    forms = {_plain(form) for form in constraint.forms}
    spans = (Span(first.start, last.end) for first in words for last in words)
    return next((span for span in spans if _plain(span.of(translation.text)) in forms), None)


def linked(span: Span, translation: Translation) -> tuple[Span, ...]:
    return tuple(link.target for link in translation.links if link.source.overlaps(span))


def _plain(words: str) -> str:
    return " ".join(words.casefold().replace("’", "'").split())


def _request(sentence: Sentence, wishes: Sequence[Wish], old: Translation | None) -> Request:
    constraints, segment = _constraints(sentence, wishes), sentence.surroundings
    start = sentence.span.start if segment else 0
    return Request(
        sentence.text, constraints, sentence.context, segment, start, old, sentence.match
    )


def _constraints(sentence: Sentence, wishes: Sequence[Wish]) -> tuple[Constraint, ...]:
    copies = [Constraint(span, (span.of(sentence.text),)) for span in sentence.protected]
    asked = [wish.constraint for wish in wishes if not wish.compound]
    return tuple(sorted(copies + asked, key=lambda one: one.span))


def with_head(source: str, translation: Translation, wish: Wish) -> Translation:
    """Only a usual translation of the head gives way: *office*, but not *OFS* or *hôpital*."""
    head, forms, pair = wish.constraint.span, wish.constraint.forms, wish.pair
    lexicon = lexicon_for(pair)
    if not lexicon or not wish.compound or place_of(wish.constraint, translation):
        return translation
    for span in (*linked(head, translation), *linked(wish.compound, translation)):
        noun = pair.target.head_noun(translation.text, (span,))
        if noun and lexicon.share(noun.lemma, head.of(source)) >= USUAL:
            steps = with_term(translation.text, noun.span, forms[0], wish.gender, pair)
            new = reduce(_rewritten, steps, translation)
            return replace(new, links=(*new.links, WordLink(head, steps[-1].span)))
    return translation


def _agreeing(sentence: Sentence, translation: Translation, wishes: Sequence[Wish]) -> Translation:
    for wish in wishes:
        translation = with_head(sentence.text, translation, wish)
    for wish in wishes:
        if wish.gender and (span := place_of(wish.constraint, translation)):
            rewrite = wish.pair.target.agree(translation.text, span, gender=wish.gender)
            translation = _rewritten(translation, rewrite)
    for wish in wishes:
        if wish.modifies and (span := place_of(wish.constraint, translation)):
            target, text = wish.pair.target, translation.text
            noun = target.head_noun(text, linked(wish.modifies, translation))
            if noun and not noun.span.overlaps(span):
                translation = _rewritten(translation, target.agree_adjective(text, span, noun))
    return translation


def _rewritten(translation: Translation, rewrite: Rewrite) -> Translation:
    links = translation.links
    if rewrite.edits:
        links = tuple(link._replace(target=rewrite.moved(link.target)) for link in links)
    # A new elision gets the typographic apostrophe, unless the engine writes the plain one.
    text = rewrite.text if "'" in translation.text else rewrite.text.replace("'", "’")
    return replace(translation, text=text, links=links)


def _as_given(sentence: Sentence) -> Draft:
    if sentence.translation is not None:
        origin = Origin.MEMORY if sentence.match else Origin.FILE
        return Draft(sentence, (), Translation(sentence.translation), origin)
    links = tuple(WordLink(span, span) for span in sentence.protected)
    return Draft(sentence, (), Translation(sentence.text, links))

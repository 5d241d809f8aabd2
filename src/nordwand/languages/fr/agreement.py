"""Put a noun into a French sentence, and make the words that depend on it agree."""

import re
from dataclasses import dataclass

from nordwand.languages.fr.conjugation import conjugate
from nordwand.languages.fr.determiners import Features, decline, is_declinable, shown_features
from nordwand.languages.fr.inflection import inflect_adjective, inflect_term, match_case
from nordwand.languages.fr.lexicon import Gender, Number, elides, is_epicene, noun_gender, readings
from nordwand.languages.fr.noun_phrases import (
    adjective_features,
    marked_features,
    own_features,
    phrase_start,
)
from nordwand.languages.fr.pronouns import pronouns_for, selector_of
from nordwand.languages.fr.syntax import Agreements, Controller
from nordwand.languages.fr.tagging import Word, tag_words
from nordwand.languages.fr.word_classes import LEQUEL, QUOTES, Tag
from nordwand.text.edits import Edit, Rewrite
from nordwand.text.spans import Span

__all__ = ["Edit", "Rewrite", "agree", "replace_noun"]

_ELIDED = {"de": "d'", "que": "qu'", "lorsque": "lorsqu'", "puisque": "puisqu'", "si": "s'"}
_UNELIDED = {short: full for full, short in _ELIDED.items()}
_SPACES = re.compile(r"\s*")


def replace_noun(
    sentence: str,
    span: Span,
    term: str,
    *,
    plural: bool | None = None,
    gender: Gender | None = None,
) -> Rewrite:
    """Put `term`, given in its dictionary form, in place of the noun or term at `span`.

    It takes the old noun's number unless `plural` is given, and its own usual gender unless
    `gender` is: *la tour*, not *le tour*.
    """
    if not term.strip():
        raise ValueError("The new term is empty.")
    words, noun = _read(sentence, span)
    parse = Agreements(words)
    old = parse.features[noun]
    old_text = words[noun].text
    if plural is None:
        plural = old.number is Number.PLURAL or (old.number is None and _looks_plural(words, noun))
    number = Number.PLURAL if plural else Number.SINGULAR
    form = inflect_term(term, number) if plural else term.strip()
    number = own_features(form).number or number  # les frais have no singular
    gender = gender or (old.gender if is_epicene(term) else None) or noun_gender(term)

    writer = _Writer(sentence, words)
    is_acronym = old_text.isupper() and not sentence.isupper() and not readings(old_text)
    if not is_acronym or span.start == 0:
        form = match_case(form, old_text.title() if is_acronym else old_text)
    writer.edits[noun] = Edit(span, writer.with_apostrophe(form))
    target = _Target(noun, gender, number)
    _agree_before(writer, target, vowel=elides(inflect_term(term, number)))
    repeats = pronouns_for(parse, noun)
    for place in repeats:
        writer.decline(place, gender, number)
    _agree_dependents(writer, parse, target, [noun, *repeats], verbs=number is not old.number)
    if (selector := selector_of(words, noun)) is not None:
        one = shown_features(words[selector].form).number or Number.SINGULAR
        writer.decline(selector, gender, one)
        _agree_dependents(writer, parse, _Target(selector, gender, one), [selector], verbs=False)
    return Rewrite.of(sentence, span, list(writer.edits.values()))


def agree(sentence: str, span: Span, *, gender: Gender | None = None) -> Rewrite:
    """Mend the words around the noun at `span`, trusting the noun: *ce office*, *de le hangar*.

    Where the noun does not tell its gender (*poste*, or an unknown word) and `gender` is not
    given, its determiner is believed.
    """
    words, noun = _read(sentence, span)
    own = Features(gender).otherwise(own_features(words[noun].text))
    marked = marked_features(words, noun)
    # A wrong determiner shows which gender the rest of the sentence was written for.
    written = own._replace(gender=None) if not own.fits(Features(marked.gender)) else own
    parse = Agreements(words, doubted=noun, known={noun: written.otherwise(marked)})
    gender, number = own.otherwise(marked)
    writer = _Writer(sentence, words)
    text = words[noun].text
    if gender is not None or (marked.number and not text.isupper()):
        number = number or (Number.PLURAL if _looks_plural(words, noun) else Number.SINGULAR)
        target = _Target(noun, gender or noun_gender(text), number)
        if gender is not None or (number is Number.SINGULAR and not _may_elide(text)):
            _agree_before(writer, target, vowel=elides(text))
        if own.gender is not None:
            _agree_dependents(writer, parse, target, [noun], verbs=False)
    return Rewrite.of(sentence, span, list(writer.edits.values()))


def _may_elide(word: str) -> bool:
    return elides(word) or word[:1].lower() in "hy"


def _read(sentence: str, span: Span) -> tuple[list[Word], int]:
    words = tag_words(sentence, span) if 0 <= span.start < span.end <= len(sentence) else []
    for place, word in enumerate(words):
        if word.span == span:
            return words, place
    raise ValueError(f"There is no word at {span.start}:{span.end} of {sentence!r}.")


def _looks_plural(words: list[Word], noun: int) -> bool:
    """For a noun whose number nothing marks: *trois prix*, *de hubs*."""
    before = words[noun - 1]
    if noun and before.tag is Tag.NUMERAL and before.text != "1":
        return True
    return inflect_term(words[noun].text, Number.SINGULAR) != words[noun].text


@dataclass(frozen=True, slots=True)
class _Target:
    place: int
    gender: Gender
    number: Number


class _Writer:
    """Collects new words by place, in the sentence's own capitals and apostrophe."""

    def __init__(self, sentence: str, words: list[Word]) -> None:
        self.sentence = sentence
        self.words = words
        self.edits: dict[int, Edit] = {}

    def with_apostrophe(self, text: str) -> str:
        own = re.search(r"(?<=\w)['’](?=[\w«“\"])", self.sentence)
        return re.sub("['’]", own[0], text) if own else text

    def put(self, place: int, form: str, *, last: int | None = None) -> None:
        """Write `form` over the words from `place` to `last`, and mend the space after it."""
        old = self.words[place : (last or place) + 1]
        if form.lower() == " ".join(_form(word) for word in old):
            return
        start, end = old[0].span.start, old[-1].span.end
        shouts = self.sentence.isupper() or (old[0].text.isupper() and old[0].text[1:].isalpha())
        text = form.upper() if shouts else match_case(form, old[0].text[0])
        gap = _SPACES.match(self.sentence, end)
        if form.endswith("'") and gap:
            end = gap.end()
        elif old[-1].form.endswith("'") and gap and not gap[0]:
            text += " "
        self.edits[place] = Edit(Span(start, end), self.with_apostrophe(text))

    def decline(self, place: int, gender: Gender, number: Number, *, vowel: bool = False) -> int:
        """Decline a determiner or pronoun, with the *de* or *à* it may merge with; its start."""
        form = self.words[place].form
        preposition = _form(self.words[place - 1]) if place else ""
        if is_declinable(merged := f"{preposition} {form}"):
            new = decline(merged, gender, number, before_vowel=vowel)
            if " " not in new:
                self.put(place - 1, new, last=place)
                return place - 1
        if form in ("elle", "elles") and preposition == "à":
            form = "lui"
        self.put(place, decline(form, gender, number, before_vowel=vowel))
        if preposition in ("si", "s'") and place in self.edits and form not in LEQUEL:
            self.put(place - 1, "s'" if self.edits[place].text[:2].lower() == "il" else "si")
        return place


def _form(word: Word) -> str:
    return "à" if word.text == "A" else word.form  # capitals often go without their accent


def _agree_before(writer: _Writer, noun: _Target, *, vowel: bool) -> None:
    """From the noun leftwards, since each word's form depends on the next one's first sound."""
    words, gender, number = writer.words, noun.gender, noun.number
    start = phrase_start(words, noun.place)
    for place in reversed(range(start, noun.place)):
        word = words[place]
        if word.form in QUOTES:
            continue
        if word.tag is Tag.EPITHET and word.text.isalpha():
            next_to_noun = vowel and place + 1 == noun.place
            form = inflect_adjective(word.form, gender, number, before_vowel=next_to_noun)
            writer.put(place, form)
        elif word.form == "des" and number is Number.SINGULAR and not _follows_noun(words, place):
            writer.put(place, decline("un", gender, number))
        elif word.form in ("un", "une") and number is Number.PLURAL and _is_after_de(words, place):
            writer.put(place - 1, "d'" if vowel else "de", last=place)  # never de des
            return
        elif (
            word.tag is Tag.DETERMINER
            and writer.decline(place, gender, number, vowel=vowel) < place
        ):
            return
        vowel = elides(writer.edits[place].text if place in writer.edits else word.text)
    before = words[start - 1].form if start else ""
    full = _UNELIDED.get(before, before)
    if full in _ELIDED and full != "si":
        writer.put(start - 1, _ELIDED[full] if vowel else full)


def _is_after_de(words: list[Word], place: int) -> bool:
    return place > 0 and words[place - 1].form in ("de", "d'")


def _follows_noun(words: list[Word], place: int) -> bool:
    """Whether *des* is *de les*, as in *la hauteur des murs*."""
    return place > 0 and words[place - 1].tag in (Tag.NOUN, Tag.NAME, Tag.ADJECTIVE, Tag.PRONOUN)


def _agree_dependents(
    writer: _Writer, parse: Agreements, noun: _Target, names: list[int], *, verbs: bool
) -> None:
    """`names` are the places of the noun and of the pronouns that stand for it."""
    for place, controller in parse.controllers.items():
        if not set(names) & set(controller):
            continue
        word = writer.words[place]
        gender, number = noun.gender, noun.number
        if len(controller) > 1:
            gender, number = _joint_gender(parse, controller, noun), Number.PLURAL
        if word.tag is Tag.VERB:
            if verbs:
                writer.put(place, conjugate(word.form, number))
        elif word.tag in (Tag.RELATIVE, Tag.PRONOUN):
            writer.decline(place, gender, number)
        elif not adjective_features(word.text).fits(Features(gender, number)):
            writer.put(place, inflect_adjective(word.form, gender, number))


def _joint_gender(parse: Agreements, controller: Controller, noun: _Target) -> Gender:
    """*La face et l'arête sont hautes*, but one masculine is enough for *hauts*."""
    others = {parse.features[place].gender for place in controller if place != noun.place}
    return noun.gender if others == {Gender.FEMININE} else Gender.MASCULINE

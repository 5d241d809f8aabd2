"""Put a noun into a French sentence, and make the words that depend on it agree."""

from typing import NamedTuple

from nordwand.languages.fr.concord import ALONE
from nordwand.languages.fr.conjugation import conjugate
from nordwand.languages.fr.determiners import Features, decline, is_declinable, shown_features
from nordwand.languages.fr.inflection import inflect_adjective, inflect_term, match_case, singular
from nordwand.languages.fr.lexicon import (
    Gender,
    Number,
    Pos,
    elides,
    is_epicene,
    is_prenominal,
    likelihood,
    noun_gender,
    readings,
)
from nordwand.languages.fr.neighbours import is_abbreviation, word_at
from nordwand.languages.fr.noun_phrases import (
    adjective_features,
    marked_features,
    own_features,
    phrase_start,
)
from nordwand.languages.fr.pronouns import pronouns_for, selector_of
from nordwand.languages.fr.rewording import Rewording
from nordwand.languages.fr.syntax import Agreements
from nordwand.languages.fr.tagging import Word, tag_around
from nordwand.languages.fr.word_classes import ARTICLES, ATTRIBUTES, DEGREES, Tag
from nordwand.languages.word_lists import phrase_list, word_list
from nordwand.text.edits import Edit, Rewrite
from nordwand.text.spans import Span

__all__ = ["Edit", "Rewrite", "agree", "regendered", "replace_noun"]

_OFTEN_NOUN = 0.4  # from here on, what looks like an adjective before the noun may be the head
_ELIDED = {"de": "d'", "que": "qu'", "lorsque": "lorsqu'", "puisque": "puisqu'"}
_UNELIDED = {short: full for full, short in _ELIDED.items()}
_COMPLETED = (Tag.NOUN, Tag.NAME, Tag.ADJECTIVE, Tag.PRONOUN)  # after these, des is de les


class _Target(NamedTuple):
    """The word at `place`, and what the others must agree with."""

    place: int
    gender: Gender
    number: Number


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
    if plural is None:
        number = old.number or _apparent_number(words, noun)
    else:
        number = Number.PLURAL if plural else Number.SINGULAR
    form = inflect_term(term, number) if number is Number.PLURAL else term.strip()
    number = own_features(form).number or number  # les frais have no singular
    gender = gender or (old.gender if is_epicene(term) else None) or noun_gender(term)

    rewording = Rewording(sentence, words)
    text = _in_case_of(form, words[noun], sentence)
    rewording.edits[noun] = Edit(span, rewording.with_apostrophe(text))
    target = _Target(noun, gender, number)
    _agree_before(rewording, target, vowel=elides(form))
    _agree_elsewhere(rewording, parse, target)
    return Rewrite.of(sentence, span, list(rewording.edits.values()))


def agree(sentence: str, span: Span, *, gender: Gender | None = None) -> Rewrite:
    """Mend the words around the noun at `span`, trusting the noun: *ce office*, *de le hangar*.

    Where the noun does not tell its gender (*poste*, or an unknown word) and `gender` is not
    given, its determiner is believed.
    """
    words, noun = _read(sentence, span)
    text = words[noun].text
    own = Features(gender).otherwise(own_features(text))
    marked = marked_features(words, noun)
    if _keeps_marked_number(words, noun):
        own = own._replace(number=marked.number or own.number)
    gender, number = own.otherwise(marked)
    target = _Target(noun, gender or noun_gender(text), number or _apparent_number(words, noun))

    rewording = Rewording(sentence, words)
    if not _is_apposition(words, noun):
        # The first sound of an unknown word is a guess too: l'HES, l'hinterland.
        if gender or (len(text) > 1 and readings(text)):
            _agree_before(rewording, target, vowel=elides(text))
        if own.gender:
            # A wrong determiner shows which noun the rest of the sentence was written for.
            parse = Agreements(words, doubted=(noun, marked.otherwise(own)))
            _agree_elsewhere(rewording, parse, target)
    return Rewrite.of(sentence, span, list(rewording.edits.values()))


def regendered(sentence: str, parse: Agreements, pronoun: int, gender: Gender) -> tuple[Edit, ...]:
    """The edits that give a pronoun, and the words that agree with it, another gender."""
    rewording = Rewording(sentence, parse.words)
    number = shown_features(parse.words[pronoun].form).number or Number.SINGULAR
    rewording.decline(pronoun, gender, number)
    _agree_dependents(rewording, parse, _Target(pronoun, gender, number), {pronoun}, verbs=False)
    return tuple(sorted(rewording.edits.values()))


def _read(sentence: str, span: Span) -> tuple[list[Word], int]:
    if found := tag_around(sentence, span):
        return found
    raise ValueError(f"There is no word at {span.start}:{span.end} of {sentence!r}.")


def _in_case_of(form: str, old: Word, sentence: str) -> str:
    """An acronym's capitals are its own, and pass to no other word."""
    if old.text.isupper() and not sentence.isupper() and not readings(old.text):
        return match_case(form, old.text.title()) if old.span.start == 0 else form
    return match_case(form, old.text)


def _apparent_number(words: list[Word], noun: int) -> Number:
    """For a noun whose number nothing marks: *trois prix*, *de hubs*."""
    before, text = word_at(words, noun - 1), words[noun].text
    is_counted = before.tag is Tag.NUMERAL and before.text != "1"
    return Number.PLURAL if is_counted or singular(text) != text else Number.SINGULAR


def _keeps_marked_number(words: list[Word], noun: int) -> bool:
    """As in *les art. 4 et 8*, *les père et mère*, and *les trois office*, which we cannot mend."""
    is_paired = word_at(words, noun + 1).form == "et" and word_at(words, noun + 2).tag is Tag.NOUN
    is_counted = any(
        word.tag is Tag.NUMERAL or (word.tag is Tag.DETERMINER and not is_declinable(word.form))
        for word in words[phrase_start(words, noun) : noun]
    )
    return is_paired or is_counted or is_abbreviation(words, noun)


def _is_apposition(words: list[Word], noun: int) -> bool:
    """Whether the determiner belongs to another noun, as in *le logiciel source*."""
    start = phrase_start(words, noun)
    return any(
        word.tag is Tag.EPITHET
        and likelihood(word.text, Pos.NOUN) > _OFTEN_NOUN
        and not is_prenominal(word.text)
        for word in words[start:noun]
    )


def _agree_before(rewording: Rewording, noun: _Target, *, vowel: bool) -> None:
    """From the noun leftwards, since each word's form depends on the next one's first sound."""
    words, gender, number = rewording.words, noun.gender, noun.number
    start = phrase_start(words, noun.place)
    if start <= 1 < noun.place and words[0].form in ALONE and words[1].tag is Tag.DETERMINER:
        rewording.put(0, inflect_adjective("seul", gender, number))  # Seule la face
    for place in reversed(range(start, noun.place)):
        word, before = words[place], word_at(words, place - 1)
        if word.is_markup or (word.form == "quelque" and words[place + 1].tag is Tag.NUMERAL):
            continue
        if word.tag is Tag.EPITHET and word.text.isalpha():
            touches = vowel and place + 1 == noun.place
            rewording.put(place, inflect_adjective(word.form, gender, number, before_vowel=touches))
        elif word.form == "des" and number is Number.SINGULAR and before.tag not in _COMPLETED:
            rewording.put(place, decline("un", gender, number))
        elif word.form in ("un", "une") and number is Number.PLURAL and before.form in ("de", "d'"):
            rewording.put(place - 1, "d'" if vowel else "de", last=place)  # never de des
            return
        elif word.tag is Tag.DETERMINER and rewording.decline(place, gender, number, vowel=vowel):
            return
        vowel = elides(rewording.text_at(place))
    form = word_at(words, start - 1).form
    if (full := _UNELIDED.get(form, form)) in _ELIDED:
        rewording.put(start - 1, _ELIDED[full] if vowel else full)


def _agree_elsewhere(rewording: Rewording, parse: Agreements, noun: _Target) -> None:
    """Adjectives, predicates and verbs, and the pronouns that repeat the noun or pick from it."""
    repeats = pronouns_for(parse, noun.place)
    for place in repeats:
        rewording.decline(place, noun.gender, noun.number)
    renumbered = noun.number is not (parse.features[noun.place].number or noun.number)
    _agree_dependents(rewording, parse, noun, {noun.place, *repeats}, verbs=renumbered)
    selector = selector_of(parse.words, noun.place)
    if selector is not None and noun.number is Number.PLURAL:
        number = shown_features(parse.words[selector].form).number or Number.SINGULAR
        rewording.decline(selector, noun.gender, number)
        one = _Target(selector, noun.gender, number)
        _agree_dependents(rewording, parse, one, {selector}, verbs=False)


def _agree_dependents(
    rewording: Rewording, parse: Agreements, noun: _Target, names: set[int], *, verbs: bool
) -> None:
    """`names` are the places of the noun and of the pronouns that stand for it."""
    for place, controller in parse.controllers.items():
        if names.isdisjoint(controller):
            continue
        word, gender, number = parse.words[place], noun.gender, noun.number
        if len(controller) > 1:
            # La face et l'arête sont hautes, but one masculine is enough for hauts.
            others = {parse.features[other].gender for other in controller if other not in names}
            if gender is Gender.FEMININE and gender is parse.features[noun.place].gender:
                continue  # no masculine has come or gone
            gender = gender if others == {Gender.FEMININE} else Gender.MASCULINE
            number = Number.PLURAL
        if word.tag is Tag.VERB:
            if verbs:
                rewording.put(place, conjugate(word.form, number))
        elif word.tag in (Tag.RELATIVE, Tag.PRONOUN):
            rewording.decline(place, gender, number)
        else:
            _agree_attribute(rewording, _Target(place, gender, number))


def _agree_attribute(rewording: Rewording, attribute: _Target) -> None:
    words, (place, gender, number) = rewording.words, attribute
    if _is_invariable(words, place):
        return
    if not adjective_features(words[place].text).fits(Features(gender, number)):
        rewording.put(place, inflect_adjective(words[place].form, gender, number))
    if word_at(words, place - 1).form in DEGREES and word_at(words, place - 2).form in ARTICLES:
        rewording.put(place - 2, decline("le", gender, number))  # la face la plus haute
    if word_at(words, place - 1).form in ("tout", "toute") and number is Number.SINGULAR:
        is_heard = gender is Gender.FEMININE and not elides(words[place].text)
        rewording.put(place - 1, "toute" if is_heard else "tout")  # toute neuve, tout entière


def _is_invariable(words: list[Word], place: int) -> bool:
    """As in *bon marché* and *bleu clair*, and where it serves as an adverb: *fort ancien*."""
    before, own, after = (word_at(words, place + step) for step in (-1, 0, 1))
    colours = word_list("fr", "colours")
    shades = colours | word_list("fr", "shades")
    if any(a.form in colours and b.form in shades for a, b in ((before, own), (own, after))):
        return True
    is_last = word_at(words, place + 2).tag in (Tag.STOP, Tag.COMMA, Tag.COORDINATOR)
    is_noun = after.tag is Tag.NOUN or (is_last and likelihood(after.text, Pos.NOUN) > _OFTEN_NOUN)
    if own.form in colours and is_noun and not adjective_features(after.text).gender:
        return True  # gris perle
    return (own.form in word_list("fr", "adverbial") and after.tag in ATTRIBUTES) or any(
        tuple(word.form for word in words[start : start + len(phrase)]) == phrase
        for phrase in phrase_list("fr", "invariable_phrases")
        for start in range(max(place - len(phrase) + 1, 0), place + 1)
    )

"""The slips of agreement that arise where phrases meet, and that need no parse to see.

    un fin  →  une fin        la route est bloqué  →  bloquée        nous ont  →  nous avons

A language model misses them, since it has not seen the words together.
"""

from collections.abc import Sequence
from functools import lru_cache

from nordwand.languages.fr.determiners import Features, decline, shown_features
from nordwand.languages.fr.inflection import inflect_adjective, plural
from nordwand.languages.fr.lexicon import MOSTLY, Number, Pos, elides, likelihood, noun_gender
from nordwand.languages.fr.noun_phrases import adjective_features, own_features
from nordwand.languages.fr.typography import Word
from nordwand.languages.word_lists import phrase_list, word_list

_GENDERED = word_list("fr", "concord_gendered")
_SUBJECT_OPENERS = _GENDERED | word_list("fr", "concord_ungendered")
_COPULAS = {
    **dict.fromkeys(["est", "était", "sera", "serait", "reste", "a", "avait"], Number.SINGULAR),
    **dict.fromkeys(["sont", "étaient", "seront", "seraient", "restent", "ont"], Number.PLURAL),
}
_BEFORE_PREDICATE = word_list("fr", "concord_before_predicate")
_BREAKS = word_list("fr", "concord_breaks")
_LONGEST_SUBJECT = 7  # words; in a longer one, another noun may be the head
# With no context to go by, a word must nearly always be a noun. After être, few nouns stand bare.
_SURE_NOUN, _SURE_ATTRIBUTE = 0.9, 0.4
ALONE = ("seul", "seule", "seuls", "seules")
_PERSONS = ("je", "tu", "nous", "vous")
_CONJUGATIONS = {
    third: dict(zip(_PERSONS, row[2:], strict=True))
    for row in phrase_list("fr", "concord_verbs")
    for third in row[:2]
}


def mend_concord(words: Sequence[Word]) -> None:
    texts = ["" if word.is_literal else word.text for word in words]
    for index, text in enumerate(texts[:-1]):
        # Ces père et mère are two, but ces mur is one.
        is_paired = texts[index + 2 : index + 3] in (["et"], ["ou"], [","])
        if text in _GENDERED or (text == "ces" and not is_paired):
            _mend_determiner(words[index], texts[index + 1])
    if texts and texts[0].lower() in _SUBJECT_OPENERS:
        _mend_predicate(words, texts)
    elif texts and texts[0] in ALONE:
        _mend_alone(words[0], texts[1:4])
    elif len(texts) > 2 and texts[0].lower() in _PERSONS:
        # Further on, nous and vous may be objects: ils nous ont vus.
        verb = 1 + (texts[1] in ("ne", "n'"))
        if texts[verb] in _CONJUGATIONS:
            words[verb].text = _CONJUGATIONS[texts[verb]][texts[0].lower()]


def is_finite_form(word: str) -> bool:
    """Whether the translation of a verb is conjugated: *informe*, and not *informé*."""
    return likelihood(word, Pos.VERB) > 0 and not likelihood(word, Pos.PARTICIPLE, Pos.INFINITIVE)


def make_plural(words: Sequence[Word], places: Sequence[int]) -> None:
    """The first noun at these places, and its determiner."""
    for place in places:
        noun, before = words[place], words[place - 1] if place else Word("")
        if not noun.is_literal and likelihood(noun.text, Pos.NOUN) > MOSTLY:
            noun.text, gender = plural(noun.text), noun_gender(noun.text)
            if before.text in _GENDERED or before.text == "l'":
                before.text = decline(before.text, gender, Number.PLURAL, before_vowel=False)
            return


@lru_cache(maxsize=1 << 14)
def _sure_noun(word: str) -> Features:
    return (
        own_features(word)
        if word.islower() and likelihood(word, Pos.NOUN) > _SURE_NOUN
        else Features()
    )


def _mend_determiner(determiner: Word, following: str) -> None:
    gender, number = _sure_noun(following)
    if gender and number is Number.SINGULAR:
        vowel = elides(following)
        shown = shown_features(determiner.text, before_vowel=vowel)
        if shown.gender not in (gender, None) or shown.number is Number.PLURAL:
            determiner.text = decline(determiner.text, gender, number, before_vowel=vowel)


def _mend_alone(alone: Word, following: Sequence[str]) -> None:
    """Seule la commune ..."""
    for gender, number in map(_sure_noun, following):
        if gender and number:
            alone.text = inflect_adjective("seul", gender, number)
            return


def _mend_predicate(words: Sequence[Word], texts: Sequence[str]) -> None:
    """Where the sentence opens with its subject, and nothing else can be meant."""
    verb = next((i for i, text in enumerate(texts) if text in _COPULAS or text in _BREAKS), 0)
    if not 1 < verb <= _LONGEST_SUBJECT or texts[verb] in _BREAKS:
        return
    place = verb + 1
    while place < len(texts) and texts[place] in _BEFORE_PREDICATE:
        place += 1
    is_perfect = texts[verb] in ("a", "avait", "ont") and "été" not in texts[verb:place]
    gender, number = _sure_noun(texts[1])
    if is_perfect or place == len(texts) or not gender or number is not _COPULAS[texts[verb]]:
        return
    is_attribute = likelihood(texts[place], Pos.ADJECTIVE, Pos.PARTICIPLE) > _SURE_ATTRIBUTE
    if is_attribute and not adjective_features(texts[place]).fits(Features(gender, number)):
        words[place].text = inflect_adjective(texts[place], gender, _COPULAS[texts[verb]])

"""German as a target language: the noun in *Ostwand* is *Wand*, and *es* can become *ihn*."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from nordwand.languages.de import nouns
from nordwand.languages.de.compounds import split_compound
from nordwand.languages.de.determiners import DETERMINERS, OTHER_DETERMINERS, PREPOSITIONS, word_set
from nordwand.languages.de.nouns import Gender, Reading, fold, readings
from nordwand.languages.protocol import Proform
from nordwand.text.edits import Rewrite
from nordwand.text.spans import Span
from nordwand.text.tokens import tokenize

_NO_NOUNS = word_set("ich du er sie es wir man ja nein aber wenn hier").union(
    DETERMINERS, OTHER_DETERMINERS, PREPOSITIONS
)
# The table has no names. Most feminine countries end like common nouns: Türkei, Ukraine.
_FEMININE = re.compile(r"(?:ei|ine|ung|heit|keit|schaft|tion|tät|Schweiz)$")
_MASCULINE = re.compile(r"(?:ator|ismus)$")
_Forms = dict[str, tuple[str, ...]]
_NOMINATIVE: _Forms = {"m": ("er",), "f": ("sie",), "n": ("es",)}
_ACCUSATIVE: _Forms = {"m": ("ihn",), "f": ("sie",), "n": ("es",)}
_DATIVE: _Forms = {"m": ("ihm",), "f": ("ihr",), "n": ("ihm",)}
# Where the draft does not show the case, the engine chooses.
_EITHER: _Forms = {"m": ("er", "ihn"), "f": ("sie",), "n": ("es",)}
_PERSONAL = {
    "er": ("m", _NOMINATIVE),
    "ihn": ("m", _ACCUSATIVE),
    "sie": ("f", _EITHER),
    "es": ("n", _EITHER),
    "ihm": ("n", _DATIVE),
    "ihr": ("f", _DATIVE),
}
_DEMONSTRATIVE = ("das", "dies")
# Das ist ein Weckruf, whatever the gender.
_INTRODUCTION = re.compile(r" (?:ist|war|wäre) (?:\w+ ){0,3}(?:[kmds]?eine?|der|die|das) ")
_POSSESSIVE = re.compile(r"(sein|ihr)(e[mnrs]?)?")
_ADVERB = re.compile(r"dar?(\w+)")


@dataclass(frozen=True, slots=True)
class Noun:
    """`span` is the whole word, and `pieces` its parts. The rest describes the last part."""

    span: Span
    lemma: str
    gender: Gender | None
    is_plural: bool
    pieces: tuple[str, ...]


def head_noun(sentence: str, spans: Sequence[Span]) -> Noun | None:
    """The last of the first run of nouns: *Eiger Nordwand*, but *Wand* in *Wand des Turms*."""
    tokens, found = tokenize(sentence), None
    for place, token in enumerate(tokens):
        is_linked = any(map(token.span.overlaps, spans))
        before = [earlier.text.lower() for earlier in tokens[max(0, place - 2) : place]]
        if is_linked and (noun := _noun(token.text, token.span, before)):
            found = noun
        elif found:
            break
    return found


def is_plural(noun: Noun) -> bool:
    return noun.is_plural


def repeats(noun: Noun, earlier: Noun) -> bool:
    """However it is split, *Vollversammlung* ends in *Versammlung*."""
    whole = compound("".join(earlier.pieces[:-1]), earlier.lemma)
    return fold(whole).endswith(fold(noun.lemma))


def forms(noun: Noun, *, is_plural: bool) -> tuple[str, ...]:
    """The head in each case, and the longer ends of its compound: a Bahnhof is no Hof."""
    heads = inflected(noun.lemma, noun.gender, is_plural=is_plural)
    modifiers = ["".join(noun.pieces[start:-1]) for start in reversed(range(len(noun.pieces)))]
    return tuple(dict.fromkeys(compound(first, head) for first in modifiers for head in heads))


def holds(sentence: str, noun: Noun) -> bool:
    wanted = {fold(form) for form in (noun.lemma, *nouns.forms(noun.lemma))}
    return any(fold(word) in wanted for word in re.findall(r"\b[A-ZÄÖÜ]\w+", sentence))


def proform(sentence: str, spans: Sequence[Span]) -> Proform | None:
    """Where the links reach two, *sie* is more likely *they*: dort brauchen sie es."""
    found = [one for span in spans if (one := _proform(sentence, span))]
    return min(
        found, key=lambda one: (one.lemma in _DEMONSTRATIVE, one.lemma == "sie"), default=None
    )


def agree(sentence: str, span: Span, *, gender: Gender) -> Rewrite:
    """The case is the engine's choice, so the engine has declined the words before the noun."""
    return Rewrite.of(sentence, span, [])


def agree_adjective(sentence: str, span: Span, noun: Noun) -> Rewrite:
    return Rewrite.of(sentence, span, [])


def inflected(lemma: str, gender: Gender | None, *, is_plural: bool) -> list[str]:
    """The forms of one number, the dictionary form first. Rare old datives are left out."""
    number = "pl" if is_plural else "sg"
    found = [
        form
        for form in dict.fromkeys([lemma, *nouns.forms(lemma)])
        for reading in readings(form)
        if (fold(reading.lemma), reading.gender, reading.number) == (fold(lemma), gender, number)
        and (is_plural or reading.cases != {"dat"})
    ]
    return found or [lemma]


def compound(modifier: str, head: str) -> str:
    word = modifier + (head.lower() if modifier[-1:].isalpha() else head)
    return word[0].upper() + word[1:]


@lru_cache(maxsize=4096)
def head_readings(word: str) -> tuple[tuple[str, ...], tuple[Reading, ...]]:
    """The pieces of a noun, and what its last can be. A listed compound tells its own gender."""
    pieces = split_compound(word)
    if not (found := readings(compound("", pieces[-1]))):
        return (word,), readings(word)
    whole = {(reading.gender, reading.number) for reading in readings(word)}
    fitting = tuple(reading for reading in found if (reading.gender, reading.number) in whole)
    return (pieces, fitting or found) if fitting or not whole else ((word,), readings(word))


def _noun(word: str, span: Span, before: Sequence[str]) -> Noun | None:
    if word.islower() or fold(word) in _NO_NOUNS:
        return None
    pieces, found = head_readings(word)
    if not found:
        gender = "f" if _FEMININE.search(word) else _gender_shown(before)
        gender = gender or ("m" if _MASCULINE.search(word) else None)
        return Noun(span, word, gender, False, (word,)) if gender else None
    # The article tells der See from die See, and der Lehrer from die Lehrer.
    article = next((DETERMINERS[one] for one in reversed(before) if one in DETERMINERS), None)
    fitting = [one for one in found if article and article.cases_with(one)]
    if article and not any(fold(one) in PREPOSITIONS for one in before):  # der Stift, not an der
        fitting.sort(key=lambda one: "nom" not in article.cases_with(one))
    reading = (fitting or found)[0]
    return Noun(span, reading.lemma, reading.gender, reading.number == "pl", pieces)


def _gender_shown(before: Sequence[str]) -> Gender | None:
    """For a noun that the table lacks: *einen Wendigo*. *Der* is sure only at a start."""
    *_, first, last = "", "", *before
    if last in ("der", "dieser"):
        return "f" if fold(first) in PREPOSITIONS else None if first.isalpha() else "m"
    if re.fullmatch(r"die|diese|einer|zur|[kmds]?eine", last):
        return "f"
    if re.fullmatch(r"den|diesen|[kmds]?einen", last):
        return "m"
    return "n" if last in ("das", "dieses") else None


def _proform(sentence: str, span: Span) -> Proform | None:
    word = span.of(sentence).lower()
    if span.of(sentence).istitle() and re.search(r"[\w,] $", sentence[: span.start]):
        return None  # the polite Sie or Ihr
    before_noun = re.match(r"\s+[„\"]?(?:[\w-]+e[mnrs]?\s+){0,3}[A-ZÄÖÜ\d]", sentence[span.end :])
    if (match := _POSSESSIVE.fullmatch(word)) and (before_noun or match[2]):
        sein, ihr = ((stem + (match[2] or ""),) for stem in ("sein", "ihr"))
        owner = "f" if match[1] == "ihr" else "n"
        return Proform(span, word, owner, {"m": sein, "f": ihr, "n": sein}, owner == "f")
    if word in _PERSONAL:
        gender, paradigm = _PERSONAL[word]
        return Proform(span, word, gender, paradigm, is_telling=gender != "n")
    if word in _DEMONSTRATIVE and not before_noun:
        is_introducing = _INTRODUCTION.match(sentence, span.end)
        return Proform(span, word, "n", {} if is_introducing else _EITHER)
    if (match := _ADVERB.fullmatch(word)) and fold(match[1]) in PREPOSITIONS:
        return Proform(span, word, None, {})
    return None

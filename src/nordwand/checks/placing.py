"""What a French noun's place says of the German one that it translates."""

import re
from collections.abc import Sequence

from nordwand.alignment.units import Role, french_units, german_units
from nordwand.checks.passages import Pair
from nordwand.languages.de.determiners import DETERMINERS
from nordwand.languages.fr.tables import key
from nordwand.text.spans import Span, WordLink

# The ends of phrases that work as a preposition, an adverb or a pronoun. Their nouns name nothing.
_GRAMMAR = re.compile(
    r"""\b(?:
        dans\ (?:le|ce)\ (?:but|cadre|contexte|sens) | dans\ la\ mesure | sur\ (?:la|cette)\ base
      | à\ (?:la\ suite|l'aide|l'issue|l'égard|l'heure|l'occasion|cette\ occasion|cet\ effet)
      | à\ (?:cette\ fin|ce\ titre|ce\ sujet|ce\ propos) | au\ (?:sein|cours|moyen|sujet|lieu|vu)
      | par\ (?:rapport|le\ biais) | en\ \w+ | faire\ face
      | sous\ (?:l'angle|la\ forme|l'égide) | sur\ (?:le|ce)\ plan | au\ (?:plan|titre|profit)
      | ces?\ derniers? | (?:cette|ces)\ dernières?
    )$""",
    re.VERBOSE,
)
_OPENING = re.compile(r"\W*(?:l'|(?:le|la|les|ce|cet|cette|ces) )")
_OF = re.compile(r"\s(?:de |d'|du |des )(?:l'|(?:la|ce|cet|cette|ces) )?")
_GENITIVES = ("des", "der", "dieses", "dieser")


def is_grammar(sentence: str, noun: Span) -> bool:
    """*Sur la base de* has no base in it, and *ce dernier* is a pronoun."""
    return bool(_GRAMMAR.search(key(sentence[max(0, noun.start - 20) : noun.end])))


def is_in_place(pair: Pair, word: Span, noun: Span, links: Sequence[WordLink]) -> bool:
    return (
        _follows_its_article(pair, word, noun, links)
        or _both_open(pair, word, noun)
        or _has_its_governor(pair, word, noun, links)
    )


def _follows_its_article(pair: Pair, word: Span, noun: Span, links: Sequence[WordLink]) -> bool:
    """Whether the noun touches what translates the article or adjective before the word."""
    source, target = pair.source.text, pair.target.text
    if word.start == 0:
        return len(target[: noun.start].split()) <= 1
    before = [one for _, one in german_units(source) if one.end <= word.start][-2:]
    if before and before[0].of(source).lower() not in DETERMINERS:
        before = before[-1:]
    return any(
        not target[min(other.end, noun.end) : max(other.start, noun.start)].strip()
        for own, other in links
        if own in before and other != noun
    )


def _both_open(pair: Pair, word: Span, noun: Span) -> bool:
    """*Der Besuch erfolgt*, *Cette venue s'inscrit*: the articles need not match."""
    first, *rest = pair.source.text[: word.start].split() or [""]
    is_first = first.lower() in DETERMINERS and len(rest) <= 2 and all(map(str.isalpha, rest))
    is_first = is_first and all(one.endswith(("e", "en", "er")) for one in rest)
    return is_first and bool(_OPENING.fullmatch(key(pair.target.text[: noun.start])))


def _has_its_governor(pair: Pair, word: Span, noun: Span, links: Sequence[WordLink]) -> bool:
    """*Die Dauer des Entzugs*, *la durée du retrait*: both are complements of one noun."""
    source, target = pair.source.text, pair.target.text
    german = [unit for unit in german_units(source) if unit.span.end <= word.start]
    if len(german) < 2 or german[-1].entry.key not in _GENITIVES:
        return False
    french = [s for e, s in french_units(target) if e.role is Role.NOUN and s.end < noun.start]
    if not french or not _OF.fullmatch(key(target[french[-1].end : noun.start])):
        return False
    return WordLink(german[-2].span, french[-1]) in links

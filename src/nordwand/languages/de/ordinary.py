"""German as it is ordinarily written: Jede*r Teilnehmer*in, DIE STRASSE, die 10%ige Erhöhung."""

import re
from collections.abc import Iterator

from nordwand.languages.de.capitals import ordinary_case
from nordwand.languages.de.clock import spoken_times
from nordwand.languages.de.compounds import compound_readings, split_compound
from nordwand.languages.de.inclusive import generic_forms
from nordwand.languages.de.numbers import number_word
from nordwand.languages.de.spelling import fold
from nordwand.languages.ordinary import Change
from nordwand.text.numbers import Notation
from nordwand.text.spans import Span

__all__ = ["names_one_thing", "notation_of", "ordinary_case", "ordinary_forms", "spoken_times"]

# The adjective, and the rest of its noun phrase.
_PERCENTAGE = re.compile(
    r"(?<![\w.,-])(\d{1,4}(?:[.,]\d{1,3})?)(?:\s?%-?|[-\s]?prozent)ig(?:e[mnrs]?)?\b"
    r"(\s+(?=((?:[a-zäöü]\w{1,40}e[mnrs]?\s){0,2}[A-ZÄÖÜ][\w-]{0,80})))?"
)
_AND_A_HALF = re.compile(r"\b(?:\w{3,30}ein|[aA]ndert)halb\b")
_COUNTED_NOUN = re.compile(r"(?:\s[a-zäöü]\w{1,40}e[mnrs]?){0,3}\s([A-ZÄÖÜ][\w-]{1,80})")
# They stay in the singular after any number.
_MEASURES = frozenset(
    {"Bit", "Blatt", "Byte", "Cent", "Euro", "Grad", "Gramm", "Mal", "Pixel", "Prozent", "Stück"}
)
_DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?")
_DECIMAL_POINT = re.compile(r"\d+\.\d+")
_LABEL = re.compile(
    r"(?i)\b(?:version|build|release|art|artikel|sr|nr|nummer|ziff|ziffer|kapitel|abschnitt|ip|din"
    r"|\w*motion|postulat|\w*initiative|interpellation|geschäfts?|iv|mo|po|\w*adresse)[.:]?\s?$"
)
_UNIT = re.compile(
    r"\s?(?:[%‰°]|(?:Prozent\w*|Mio|Mia|Mrd|Milli(?:on|arde)e?n?|Grad|\w*[mM]etern?|\w*[gG]ramm"
    r"|Liter|Tonnen|Stunden|Sekunden|Jahren?|[kcm]?m[²³23]?|[km]?g|m?l|[kMGT](?:Wh?|B|Hz))\b)"
)


def ordinary_forms(text: str) -> list[Change]:
    return sorted([*generic_forms(text), *_percentages(text), *_halves(text), *_times(text)])


def _percentages(text: str) -> Iterator[Change]:
    """die 10%ige Erhöhung  →  die Erhöhung von 10 %"""
    if "%" not in text and "prozentig" not in text:
        return
    for match in _PERCENTAGE.finditer(text):
        if match[3]:
            yield Change(Span(*match.span()), f" von {match[1]} %", match.end(3))
        else:
            yield Change(Span(*match.span()), f"zu {match[1]} %")


def _halves(text: str) -> Iterator[Change]:
    """zweieinhalb  →  2,5. A model knows few of these words, and rounds the others."""
    for match in _AND_A_HALF.finditer(text) if "halb" in text else ():
        if number := number_word(fold(match[0])):
            yield Change(Span(*match.span()), f"{number.value:g}".replace(".", ","))


def _times(text: str) -> Iterator[Change]:
    """um halb acht  →  um 7.30 Uhr"""
    for span, hour, minutes, _ in spoken_times(text):
        yield Change(span, f"{hour}.{minutes:02} Uhr")


def notation_of(text: str, numeral: Span) -> Notation | None:
    """Germany writes 12.500,50 and Switzerland 12'500.50. 172.010 may be the number of a law."""
    digits = numeral.of(text)
    if apostrophe := re.search("['’‘`´]", digits):
        return Notation(apostrophe[0], "," if "," in digits else ".")
    if _LABEL.search(text[max(numeral.start - 30, 0) : numeral.start]):
        return None
    is_address = digits.count(".") == 3 and not digits.endswith("000") and "," not in digits
    if _DOTTED_THOUSANDS.fullmatch(digits) and not is_address:
        return Notation(".", ",")
    if _DECIMAL_POINT.fullmatch(digits) and _UNIT.match(text, numeral.end):
        return Notation("'", ".")
    return None


def names_one_thing(counted: str) -> bool:
    if not (noun := _COUNTED_NOUN.match(counted)):
        return False
    is_measure = split_compound(noun[1])[-1].capitalize() in _MEASURES
    return {one.number for one in compound_readings(noun[1])} == {"sg"} and not is_measure

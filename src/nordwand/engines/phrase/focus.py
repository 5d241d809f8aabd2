"""*Nur das Amt hat Zahlen* restricts its subject. With *ne … que*, the office has only figures."""

import re
from collections.abc import Sequence

from nordwand.engines.phrase.symbols import NUMBER, SMALL
from nordwand.languages.de.compounds import split_compound
from nordwand.languages.de.nouns import readings

_POSSESSIVE = "(?:[mds]ein|unser|[iI]hr)"
_SINGULAR = re.compile(rf"der|das|(?:dies|jen)e[rs]|eine?|{_POSSESSIVE}")
_EITHER = re.compile(
    rf"die|diese|jene|{_POSSESSIVE}e|zwei|drei|vier|fünf|{SMALL}|{NUMBER}|[A-ZÄÖÜ]\w+"
)
_PRONOUNS = {
    "ich": ("moi seul",),
    "du": ("toi seul",),
    "er": ("lui seul",),
    "wir": ("nous seuls",),
    "Sie": ("vous seul",),
}
_LONGEST_SUBJECT = 4  # words up to its noun


def opening_restriction(symbols: Sequence[str]) -> tuple[int, tuple[str, ...]] | None:
    """How many of the first words must become which French."""
    if len(symbols) < 4 or symbols[0] != "nur":
        return None
    if symbols[1] in _PRONOUNS:
        return 2, _PRONOUNS[symbols[1]]
    noun = next((word for word in symbols[1 : _LONGEST_SUBJECT + 1] if word[0].isupper()), None)
    if not noun or not (_SINGULAR.fullmatch(symbols[1]) or _EITHER.fullmatch(symbols[1])):
        return None
    numbers = {one.number for one in readings(split_compound(noun)[-1].capitalize())}
    is_plural = "pl" in numbers and not _SINGULAR.fullmatch(symbols[1])
    return 1, ("seuls", "seules") if is_plural else ("seul", "seule")

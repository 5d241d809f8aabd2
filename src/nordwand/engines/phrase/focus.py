"""*Nur das Amt hat Zahlen* restricts its subject. With *ne … que*, the office has only figures."""

import re
from collections.abc import Sequence

from nordwand.engines.phrase.symbols import NUMBER, SMALL
from nordwand.languages.de.compounds import compound_readings
from nordwand.languages.de.determiners import DECLINABLE

# The genders, or the plural, of a subject that opens with each. Nur keine Panik is no subject.
_COLUMNS = {
    word: {cell.column for cell in determiner.cells if cell.case == "nom"}
    for word, determiner in DECLINABLE.items()
    if not word.startswith("kein")
}
_NUMERAL_OR_NOUN = re.compile(rf"zwei|drei|vier|fünf|{SMALL}|{NUMBER}|[A-ZÄÖÜ]\w+")
_PRONOUNS = {
    "ich": ("moi seul",),
    "du": ("toi seul",),
    "er": ("lui seul",),
    "wir": ("nous seuls",),
    "Sie": ("vous seul",),
}
# Nur zwei Tage später ..., Nur eine Frage: ...
_AFTER_A_MEASURE = frozenset(
    [
        "später",
        "danach",
        "darauf",
        "nach",
        "vor",
        "vorher",
        "zuvor",
        "früher",
        "lang",
        "weiter",
        ":",
    ]
)
_LONGEST_SUBJECT = 4  # words up to its noun

_Stretch = tuple[int, int, tuple[str, ...]]


def opening_restriction(symbols: Sequence[str]) -> list[_Stretch]:
    """The first and the last word of each stretch that must be translated so, and its French."""
    if len(symbols) < 4 or symbols[0] != "nur":
        return []
    if symbols[1] in _PRONOUNS:
        return [(0, 1, _PRONOUNS[symbols[1]])]
    noun = next((word for word in symbols[1 : _LONGEST_SUBJECT + 1] if word[0].isupper()), None)
    columns = _COLUMNS.get(symbols[1].lower())
    if not noun or not (columns or _NUMERAL_OR_NOUN.fullmatch(symbols[1])):
        return []
    if not _AFTER_A_MEASURE.isdisjoint(symbols[symbols.index(noun) + 1 :][:1]):
        return []
    numbers = {one.number for one in compound_readings(noun)}
    is_plural = "pl" in numbers and (not columns or "pl" in columns)
    wanted: list[_Stretch] = [(0, 0, ("seuls", "seules") if is_plural else ("seul", "seule"))]
    if symbols[1].startswith("dies"):  # seul le is so common that it would win
        wanted.append((1, 1, ("ces",) if is_plural else ("ce", "cet", "cette")))
    return wanted

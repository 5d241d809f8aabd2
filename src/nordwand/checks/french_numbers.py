"""Numbers that French gives without digits."""

import re
from collections.abc import Iterator


def _numbered(words: str, first: int, step: int = 1) -> dict[str, int]:
    """Words that are joined by a slash share a value."""
    groups = enumerate(words.split())
    return {word: first + step * place for place, group in groups for word in group.split("/")}


_CARDINALS = {
    **_numbered("zéro un/une deux trois quatre cinq six sept huit neuf dix onze douze", 0),
    **_numbered("treize quatorze quinze seize", 13),
    **_numbered("vingt/vingts trente quarante cinquante soixante", 20, 10),
    **_numbered("septante huitante nonante cent/cents", 70, 10),
    "mille": 1000,
}
_OTHERS = {
    **_numbered("premier/première/premiers/premières second/seconde/double/bi triple/tri", 1),
    **{"midi": 12, "minuit": 24, "centenaire": 100, "cinquantenaire": 50},
    **{"moitié": 50, "quart": 25, "trimestre": 3, "semestre": 6, "siècle": 100},
    **{"millier": 1000, "demie": 30, "demi-heure": 30, "cinquième": 5, "neuvième": 9},
    **{"entièrement": 100, "totalement": 100, "intégralement": 100, "complètement": 100},
    **_numbered("biennal triennal quadriennal quinquennal", 2),
    "décennal": 10,
}
_MONTHS = _numbered("janv févr mars avr mai juin juil août sept oct nov déc", 1)
_MONTH = re.compile(rf"(?i)\b({'|'.join(_MONTHS)})(?:ier|il|let|embre|obre)?\b")
_DERIVED = re.compile(r"(?:ième|aine)s?$")  # douzième, trentaine
_AGREED = re.compile(r"(?<=en)n(?:ales?|aux)$")  # quinquennale
_WORD = re.compile(r"[^\W\d]+")
_ROMAN = re.compile(r"([IVX]+)(?:e|er|ème|ᵉ)?")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10}


def spelled_numbers(text: str) -> Iterator[int]:
    """Each beginning counts too, since *deux trois* is no 5: *vingt-deux* gives 20 and 22."""
    thousands = rest = 0
    for word in _WORD.findall(text):
        form = word.lower()
        if (plain := _AGREED.sub("nal", form)) in _OTHERS:
            yield _OTHERS[plain]
        elif roman := _ROMAN.fullmatch(word):
            yield _roman(roman[1])
        stem = _DERIVED.sub("", form).replace("diz", "dix")
        value = _CARDINALS.get(stem, _CARDINALS.get(stem + "e") if stem != form else None)
        if value is None:
            if form != "et":
                thousands = rest = 0
            continue
        if value == 1000:
            thousands, rest = max(rest, 1) * 1000, 0
        elif value == 100:
            rest = max(rest % 100, 1) * 100
        else:
            rest += 76 if (value, rest % 100) == (20, 4) else value  # quatre-vingts
        yield from (value, thousands + rest)


def months(text: str) -> Iterator[int]:
    return (_MONTHS[month.casefold()] for month in _MONTH.findall(text))


def _roman(numeral: str) -> int:
    values = [_ROMAN_DIGITS[letter] for letter in numeral]
    return sum(-v if v < after else v for v, after in zip(values, [*values[1:], 0], strict=True))

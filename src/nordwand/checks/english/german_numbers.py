"""Numbers that German gives without digits."""

import re
from collections.abc import Iterator

from nordwand.languages.de.nouns import fold


def _numbered(words: str, first: int, step: int = 1) -> dict[str, int]:
    groups = enumerate(fold(words).split())
    return {word: first + step * place for place, group in groups for word in group.split("/")}


_VALUES = {
    **_numbered("null ein/eins/erst zwei/beid/doppel drei/drit vier fünf sechs/sech", 0),
    **_numbered("sieben/sieb acht neun zehn elf zwölf/dutzend", 7),
    **_numbered("zwanzig dreissig vierzig fünfzig sechzig siebzig achtzig neunzig hundert", 20, 10),
    "tausend": 1000,
}
_PIECE = re.compile(f"(?:und)?({'|'.join(sorted(_VALUES, key=len, reverse=True))})")
_MONTHS = _numbered("januar/jänner februar märz april mai juni juli august september", 1)
_MONTHS |= _numbered("oktober november dezember", 10)
_WORD = re.compile(r"[^\W\d]+")


def spelled_numbers(text: str) -> Iterator[int]:
    """What each word begins with: *zwölften*, *einundzwanzig*, *dreijährig*."""
    for word in _WORD.findall(fold(text)):
        thousands = rest = end = 0
        while piece := _PIECE.match(word, end):
            value, end = _VALUES[piece[1]], piece.end()
            if value == 1000:
                thousands, rest = max(rest, 1) * 1000, 0
            else:
                rest = max(rest, 1) * 100 if value == 100 else rest + value
        if end:
            yield thousands + rest


def months(text: str) -> Iterator[int]:
    return (_MONTHS[word] for word in _WORD.findall(fold(text)) if word in _MONTHS)

"""Numbers that German gives without digits."""

import re
from functools import lru_cache
from pathlib import Path

from nordwand.languages.numbers import Form, NumberWord, NumberWords, total
from nordwand.text.spans import Span

WORDS = NumberWords(Path(__file__).with_suffix(".toml"))

_PIECE = "|".join(sorted(WORDS.cardinals, key=len, reverse=True))
_NUMBER = re.compile(rf"((?:{_PIECE})(?:(?:und)?(?:{_PIECE}))*)(\w*)")
_ORDINAL = re.compile(r"(?:s?t|(?<=t))e(?:[mnrsl]|ns|ln)?")  # zwölften, Viertel
_MULTIPLE = re.compile(r"mal(?:ig\w*)?|fach\w*|\w{3,}ig(?:e[mnrs]?)?")  # dreimal, dreijährig
_SHORTEST_HEAD = 4  # letters: Vierjahresplan, but not Zweifel


@lru_cache(maxsize=1 << 15)
def number_word(word: str) -> NumberWord | None:
    if listed := WORDS.listed(word):
        return listed
    word = word.replace("anderthalb", "eineinhalb")
    if not (found := _NUMBER.fullmatch(word)):
        return None
    value, rest = total(WORDS.cardinals[one] for one in re.findall(_PIECE, found[1])), found[2]
    if rest in ("", "halb"):  # zweieinhalb is read as zwei, ein and a half
        return NumberWord(value - 0.5 * bool(rest), Form.CARDINAL)
    if value == 1:
        return NumberWord(1, Form.ARTICLE, rest) if _MULTIPLE.fullmatch(rest) else None
    if _ORDINAL.fullmatch(word, found.end(1)):
        return NumberWord(value, Form.ORDINAL)
    is_compound = len(rest) >= _SHORTEST_HEAD or rest in ("e", "er", "mal")  # Hunderte, Neunziger
    is_counted = is_compound and not rest.startswith("stellig")  # zweistellig is 10 to 99
    return NumberWord(value, Form.LOOSE, rest) if is_counted else None


def converted(text: str, numeral: Span, value: float) -> tuple[float, ...]:
    return ()

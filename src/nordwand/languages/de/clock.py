"""Times of day as they are spoken: halb acht, Viertel nach drei, fünf vor halb neun."""

import re
from collections.abc import Iterator

from nordwand.languages.de.numbers import number_word
from nordwand.languages.de.spelling import fold
from nordwand.languages.ordinary import SpokenTime
from nordwand.text.spans import Span

_HOUR = r"eins|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn|elf|zwölf|1[0-2]|[1-9]"
_TIME = re.compile(
    r"\b(?:(?P<distance>viertel|fünf|zehn|(?:fünfund)?zwanzig|\w{1,20}(?=\sMinuten))(?:\sMinuten)?"
    r"\s(?P<side>vor|nach|ab)\s)?"
    r"(?:(?P<part>halb|drei\s?viertel)\s)?"
    rf"(?P<hour>{_HOUR})(?P<unit>\sUhr)?(?![\w%-]|[.,:]\d|\s%)",
    re.IGNORECASE,
)
# Few sentences pass this, which spares the others the search above.
_MAY_HAVE_ONE = re.compile(rf"(?:halb|viertel|vor|nach|ab)\s(?:{_HOUR})\b", re.IGNORECASE)
_OPENER = re.compile(r"\b(?:um|gegen|ab|bis|von|seit|ist|war|es|schon|erst)\s$", re.IGNORECASE)
# After vor or nach, a number counts the noun that follows it: ein Viertel nach drei Jahren.
_DATIVE_PLURAL = re.compile(r"(?:\s[a-zäöü]\w+en)?\s(?:[A-ZÄÖÜ]\w+n|Prozent)\b")


def spoken_times(text: str) -> Iterator[SpokenTime]:
    for match in _TIME.finditer(text) if _MAY_HAVE_ONE.search(text) else ():
        if (shift := _shift(match)) and (named := _value(match["hour"])):
            hour, minutes = divmod(60 * named + shift, 60)
            yield SpokenTime(Span(*match.span()), hour or 12, minutes, named)


def _shift(match: re.Match[str]) -> int:
    """In minutes from the hour that is named. It is 0 for what is no spoken time."""
    part = {"": 0, "halb": -30}.get((match["part"] or "").lower(), -15)
    if not match["side"]:
        return part
    text, is_quarter = match.string, match["distance"].lower() == "viertel"
    is_opened = is_quarter or _OPENER.search(text, max(match.start() - 8, 0), match.start())
    is_count = not match["unit"] and _DATIVE_PLURAL.match(text, match.end())
    distance = 15 if is_quarter else _value(match["distance"])
    if not (0 < distance < 30 and (part or (is_opened and not is_count))):
        return 0
    return part + (-distance if match["side"].lower() == "vor" else distance)


def _value(word: str) -> int:
    if word.isdecimal():
        return int(word)
    return int(number.value) if (number := number_word(fold(word))) else 0

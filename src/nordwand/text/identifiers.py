"""Strings of digits that mean something only whole, though spaces or marks stand in them."""

import re

from nordwand.text.spans import Span

_SPACE = r"[ \xa0\u202f]"
_HAS_DIGIT = re.compile(r"\d")
_IDENTIFIER = re.compile(
    rf"""(?=[\dA-Zv+(−-])(?<![\w.,'’/%)-])(?:
        [A-Z]{{2}}\d\d(?:{_SPACE}[A-Z\d]{{4}}){{2,7}}(?:{_SPACE}(?=[A-Z]{{0,2}}\d)[A-Z\d]{{1,3}})?
                                                                       # an IBAN
      | (?:\+\d{{1,3}}{_SPACE}?(?:\(0\){_SPACE}?)?\d{{1,5}}|0\d{{1,4}}|\(0\d{{1,4}}\))
            (?:(?:{_SPACE}|{_SPACE}?/{_SPACE}?|-)\d{{2,8}}){{2,6}}         # a telephone number
      | \d{{4}}(?:{_SPACE}\d{{4}}){{3}}                                   # a card's number
      | \d{{1,12}}(?:-\d{{1,12}}){{2,6}}(?:-?X)?                          # 978-3-16-148410-0
      | v?\d{{1,4}}(?:\.\d{{1,4}}){{0,3}}\.[xX*]                          # 2.10.x
      | v?\d{{1,4}}(?:\.\d{{1,4}}){{1,3}}-?(?:alpha|beta|rc|dev)\.?\d{{0,3}}
      | [A-Z]{{1,5}}-?\d{{1,12}}(?:[./-]\d{{1,12}}[A-Z]?){{1,6}}          # CHE-123.456.789
      | (?<!:)(?![01]?\d:[0-5]\d\b|2[0-4]:[0-5]\d\b)\d{{1,3}}:\d{{1,2}}(?![:.,]?\d)
                                                                       # a score, and no time of day
      | (?<!\d{_SPACE})[+−-]\d{{1,9}}(?:[.,]\d{{1,2}})?(?![.,'’]?\d|{_SPACE}\d)  # -3,5
    )(?!\w|-\w)""",
    re.VERBOSE,
)


def identifier_spans(text: str) -> list[Span]:
    if not _HAS_DIGIT.search(text):
        return []
    return [Span(*match.span()) for match in _IDENTIFIER.finditer(text)]

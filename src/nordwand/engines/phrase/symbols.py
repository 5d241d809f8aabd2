"""The symbols that a model has for tokens, in either language.

Numbers and addresses are masked by a symbol for their class, and put back from the source. Only
phrase pairs with the same signatures on both sides are learned, so none can be lost or invented.
"""

import re
import unicodedata
from collections.abc import Sequence

from nordwand.text.marks import DOUBLE_QUOTES
from nordwand.text.tokens import Kind, Token

CODE, ONE, FRACTION, SMALL, YEAR, NUMBER, STOP = MASKS = (
    "<code>",
    "<1>",
    "<fraction>",
    "<small>",
    "<year>",
    "<number>",
    "<stop>",  # the full stop that ends a sentence, unlike those of ordinals and abbreviations
)
GLUE = "￭"  # on the side where a symbol touches its neighbour: 1 ￭er, et ￭/￭ ou
NEGATES = "¬"  # before a French word whose *ne* is left out: ¬pas

_NUMBER_CLASSES = re.compile(r"(1)|([01][.,]\d\d?)|([2-9]|[12]\d|3[01])|((?:1[89]|20)\d\d)|(.*)")
_DIGITS = re.compile(r"\d+")
_JOINERS = {"-": "-", "–": "-", "—": "-", "\u2010": "-", "\u2011": "-", "/": "/"}
_REPHRASABLE = frozenset([*",.;:-–—/%&", *(GLUE + joiner + GLUE for joiner in "-/")])
_CURRENCIES = frozenset({"CHF", "EUR", "USD", "GBP", "JPY", "CNY", "CAD", "AUD"})


def symbols_of(tokens: Sequence[Token]) -> list[str]:
    symbols = []
    in_quotation, last_end, word = False, -1, Kind.WORD
    for index, (text, start, end, kind) in enumerate(tokens):
        touches_left, last_end = last_end == start, end
        if kind is word:
            if touches_left and tokens[index - 1].kind is Kind.NUMBER:
                text = GLUE + text
        elif kind is Kind.NUMBER:
            text = number_class(text)
        elif kind is Kind.CODE:
            text = CODE
        elif text in DOUBLE_QUOTES:
            text = _quote(tokens, index, in_quotation)
            in_quotation = text == "«"
        elif index + 1 == len(tokens):
            text = STOP if text == "." else text
        elif text in _JOINERS and touches_left and tokens[index + 1].start == end:
            text = GLUE + _JOINERS[text] + GLUE
        symbols.append(text)
    return symbols


def number_class(number: str) -> str:
    """The classes differ in the words around them: 1er, 1,5 million, le 3 août, en 2020."""
    match = _NUMBER_CLASSES.fullmatch(number)
    return MASKS[match.lastindex] if match and match.lastindex else NUMBER


def _quote(tokens: Sequence[Token], index: int, in_quotation: bool) -> str:
    """Spacing tells which way a quotation mark faces: »so«, «so» and "so" all occur."""
    mark = tokens[index]
    before = tokens[index - 1] if index and tokens[index - 1].end == mark.start else None
    after = next((t for t in tokens[index + 1 : index + 2] if t.start == mark.end), None)
    if before and before.kind is Kind.NUMBER and mark.text == '"' and not in_quotation:
        return mark.text  # inches
    follows_text = before is not None and before.text[-1] not in "([':"
    precedes_text = after is not None and after.text not in ",.;:!?)]"
    if follows_text != precedes_text:
        return "«" if precedes_text else "»"
    if mark.text in "«»":
        return mark.text
    return "»" if in_quotation else "«"


def signature(symbol: str) -> str | None:
    """What a symbol's translation must share with it, if anything."""
    if symbol.isalpha():
        return symbol if symbol in _CURRENCIES else None
    if symbol in MASKS:
        return symbol
    if digits := _DIGITS.findall(symbol):
        return " ".join(digits)
    is_mark = not any(unicodedata.category(char).startswith("L") for char in symbol)
    return symbol if is_mark and symbol not in _REPHRASABLE else None

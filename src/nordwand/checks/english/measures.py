"""What a translator may rightly make of an English number: 30 yards, 80 degrees, 5 pm."""

import re
from collections.abc import Iterator

from nordwand.text.spans import Span

# Each unit in the metric ones that may take its place.
_FACTORS = {
    "square miles?": (2.59,),
    "square (?:feet|foot)": (0.093,),
    "miles?|mph": (1.609, 1609),
    "feet|foot|ft": (0.305, 30.5),
    "inch(?:es)?": (2.54, 25.4, 0.0254),
    "yards?": (0.914,),
    "acres?": (0.405, 4047, 0.004047),
    "pounds?|lbs?": (0.454, 454),
    "ounces?|oz": (28.3,),
    "stone": (6.35,),
    "gallons?": (3.79, 4.55),
    "pints?": (0.5,),
}
_RANGE = r"(?i)(?:\s?(?:to|and|or|-|–)\s?[0-9][0-9.,:]*)?[\s-]?"  # 1 to 4 inches
_UNITS = {re.compile(rf"{_RANGE}(?:{unit})\b"): own for unit, own in _FACTORS.items()}
_DEGREES = re.compile(rf"{_RANGE}(?:degree|fahrenheit|[°º]|F\b|s\b)(?!s? ?C)")  # in the 80s
_AFTERNOON = re.compile(rf"{_RANGE}p\.?m\b")
_HEIGHT = re.compile(r"(?i)\b([0-9])[\s-]?(?:foot|feet|ft|')[\s-]?([0-9]{1,2})")  # 6-foot-6
_SCORE = re.compile(r"[0-9][-–]0|0[-–][0-9]")
_ROUNDING = 0.1


def equivalents(source: str, number: Span) -> Iterator[tuple[float, float]]:
    """The least and the most that each conversion can give."""
    written = number.of(source).replace(",", "")
    if written == "0" and _SCORE.search(source, max(number.start - 2, 0), number.end + 2):
        yield 0, 0  # 1-0 is 0:1 for the other team
    if _AFTERNOON.match(source, number.end) and (hour := re.match("[0-9]{1,2}", written)):
        yield int(hour[0]) + 12, int(hour[0]) + 12
    if not re.fullmatch(r"[0-9]+(?:\.[0-9]+)?", written):
        return
    value = float(written)
    factors = (own for unit, own in _UNITS.items() if unit.match(source, number.end))
    metric = [value * factor for own in factors for factor in own]
    if value < 1000 and _DEGREES.match(source, number.end):
        metric += [abs(value - 32) / 1.8, value / 1.8]  # a temperature, or a difference
    for height in _HEIGHT.finditer(source):
        if number.overlaps(Span(*height.span())):
            centimetres = 30.48 * int(height[1]) + 2.54 * int(height[2])
            metric += [centimetres, centimetres / 100]
    for exact in metric:
        yield exact * (1 - _ROUNDING), exact * (1 + _ROUNDING)

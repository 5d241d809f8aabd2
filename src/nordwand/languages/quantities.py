"""The numbers of a text as values, each with its sign, magnitude and unit."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from itertools import pairwise
from math import ceil, floor

from nordwand.languages.numbers import Form, NumberWord, NumberWords, continues, total, unit
from nordwand.languages.ordinary import SpokenTime
from nordwand.languages.protocol import Language
from nordwand.text.numbers import Numeral, numerals
from nordwand.text.phrases import Words, words_of
from nordwand.text.spans import Span

_SYMBOLS_ONLY = NumberWords()
_MINUS = re.compile(r"(?:(?:^|[(\[:=]|[^\d\s%.]\s)[-–−]|[(:]\s?[-–−]\s)$")
_DIGIT = re.compile(r"[\d₀-₉⁰¹²³⁴-⁹]")
_CLOCK = re.compile(r"(\d\d?)(?:[.:](\d\d))?")
_MAYBE_SCALES = {"m": 10**6, "k": 1000}  # £5m, 5 M€
_FILLERS = 3
_ABBREVIATED = 4  # letters: Mio. and Bio. are magnitudes only after a number
_HALF = Decimal("0.5")


@dataclass(slots=True, eq=False)
class Quantity:
    """The words from `first` to before `end`. The value of the time 14:30 is 14.3."""

    first: int
    end: int
    span: Span
    form: Form
    values: frozenset[Decimal]
    numeral: Numeral | None = None
    scale: int = 1
    is_negative: bool = False
    is_time: bool = False
    is_fraction: bool = False
    units: frozenset[str] = frozenset()  # several, if its word is ambiguous: pound
    unit_span: Span | None = None


@lru_cache(maxsize=4096)
def quantities(text: str, language: Language) -> tuple[Quantity, ...]:
    """In reading order. An article counts only before a unit or a magnitude: ein Monat."""
    return tuple(_Reader(words_of(text), language).read())


def number_words(language: Language) -> NumberWords:
    return language.numbers.WORDS if language.numbers else _SYMBOLS_ONLY


class _Reader:
    def __init__(self, words: Words, language: Language) -> None:
        self.words, self.own = words, number_words(language)
        self.spelled = (
            list(map(language.numbers.number_word, words.folded)) if language.numbers else []
        )
        times = language.ordinary.spoken_times(words.text) if language.ordinary else ()
        self.times = {bisect_left(words.starts, time.span.start): time for time in times}

    def read(self) -> list[Quantity]:
        words, found, free = self.words, [], 0
        has_digits = _DIGIT.search(words.text)
        digits = {
            bisect_left(words.starts, one.span.start): one
            for one in (numerals(words.text) if has_digits else ())
        }
        places = {index for index, word in enumerate(self.spelled) if word}
        if not self.own.scales.keys().isdisjoint(words.folded):
            whole = (i for i, word in enumerate(words.folded) if len(word) > _ABBREVIATED)
            places |= {index for index in whole if words[index] in self.own.scales}
        for index in sorted(places | digits.keys() | self.times.keys()):
            if index < free or index == len(words):
                continue
            if index in self.times:
                found.append(self._spoken_time(index, self.times[index]))
                free = found[-1].end
                continue
            one = self._digits(index, digits[index]) if index in digits else self._words(index)
            if not one.is_time:
                self._add_scale(one)
            free = self._add_unit(one)
            if one.form is not Form.ARTICLE or one.units:
                found.append(one)
        for one, following in reversed(list(pairwise(found))):
            self._share(one, following)
        return found

    def _spoken_time(self, first: int, time: SpokenTime) -> Quantity:
        """Its hour alone will do, for *huit heures moins le quart*."""
        hour, end = Decimal(time.hour), bisect_left(self.words.starts, time.span.end)
        early = {hour + Decimal(time.minutes) / 100, hour, Decimal(time.named_hour)}
        values = frozenset(early | {(value + 12) % 24 for value in early})
        return Quantity(first, end, time.span, Form.LOOSE, values, is_time=True)

    def _digits(self, first: int, numeral: Numeral) -> Quantity:
        words, span = self.words, numeral.span
        end = bisect_left(words.starts, span.end)
        one = Quantity(first, end, span, Form.DIGITS, self._values(numeral, end), numeral)
        if _MINUS.search(words.text, max(span.start - 4, 0), span.start):
            one.is_negative = True
            one.span = Span(words.starts[first - 1], span.end)
        elif words[first - 1] in self.own.role("minus") and words[first - 2] not in self.own.role(
            "before_no_minus"
        ):
            one.is_negative = True
        if clock := _CLOCK.fullmatch(span.of(words.text)):
            self._add_time(one, int(clock[1]), clock[2])
        return one

    def _values(self, numeral: Numeral, end: int) -> frozenset[Decimal]:
        """1.500 is 1500 where the dot sets off thousands, and 1,500 is 1.5."""
        if len(numeral.values) == 1:
            return numeral.values
        if (hit := self.own.units.at(self.words, end)) and "per_cent" in hit.labels:
            return numeral.values  # Switzerland writes a rate of 1.125 Prozent
        written, (group, point) = numeral.span.of(self.words.text), self.own.notation
        if written[0] != "0" and group and group in written:
            return frozenset([max(numeral.values)])
        if written[0] == "0" or (point and point in written):
            return frozenset([min(numeral.values)])
        return numeral.values

    def _add_time(self, one: Quantity, hour: int, minutes: str | None) -> None:
        """14.30 Uhr, 14 h 30, 2:30 p.m."""
        words, end = self.words, one.end
        dotted = words[end] + words[end + 2] if words[end + 1] == "." else ""
        half_day = {words[end], dotted} & (self.own.role("morning") | self.own.role("afternoon"))
        has_word = words[end] in self.own.role("hours")
        if hour > 24 or not (has_word or half_day or ":" in one.span.of(words.text)):
            return
        if has_word and not minutes and re.fullmatch(r"[0-5]\d", words[end + 1]):
            minutes, one.end = words[end + 1], end + 2
            one.span = words.span(one.first, one.end)
        hours = {hour, (hour + 12) % 24, hour % 24}
        if half_day:
            hours = {hour, hour % 12 + 12 * bool(half_day & self.own.role("afternoon"))}
        past = int(minutes or 0)
        values = {own + Decimal(past) / 100 for own in hours}
        if past:  # or a length of time: 1 h 30
            values |= {hour + Decimal(past) / 60, Decimal(hour * 60 + past)}
        one.values, one.is_time = frozenset(values), True

    def _words(self, first: int) -> Quantity:
        words, own = self.words, self.own
        if (word := self.spelled[first]) is None:  # Millionen von Menschen
            scale = _decimal(own.scales[words[first]])
            values = {scale, scale / 2} if self._follows_half(first) else {scale}
            span = words.span(first)
            return Quantity(
                first, first + 1, span, Form.CARDINAL, frozenset(values), None, int(scale)
            )
        parts, end = [word.value], first + 1
        while word.form in (Form.CARDINAL, Form.ARTICLE) and (step := self._next_part(end, parts)):
            word, end = step
            parts.append(word.value)
        form = Form.CARDINAL if parts[1:] and word.form is Form.ARTICLE else word.form
        value = _decimal(total(parts))
        one = Quantity(first, end, words.span(first, end), form, frozenset([value]))
        self._add_denominator(one)
        if word.rest and (hit := own.units.at(Words(word.rest), 0)):
            one.units = hit.labels
        return one

    def _add_denominator(self, one: Quantity) -> None:
        """Two thirds are 66 or 67 per cent."""
        words, fractions = self.words, self.own.role("fractions")
        one.is_fraction = words[one.first] in fractions
        place, (count,) = one.end + (words[one.end] == "-"), one.values
        below = self.spelled[place] if words[place] in fractions else None
        if below and below.form is Form.ORDINAL and 1 < count < below.value:
            share = 100 * count / _decimal(below.value)
            one.values = frozenset(map(Decimal, (floor(share), ceil(share))))
            one.end, one.span, one.is_fraction = place + 1, words.span(one.first, place + 1), True

    def _follows_half(self, index: int) -> bool:
        return self.words[index - 1 - (self.words[index - 1] == "-")] in self.own.role("half")

    def _next_part(self, index: int, parts: list[float]) -> tuple[NumberWord, int] | None:
        words, so_far = self.words, total(parts)
        index += words[index] == "-"
        if is_joined := words[index] in self.own.role("and"):
            index += 1 + (words[index + 1] == "-")
        word = self.spelled[index] if index < len(words) else None
        if not word or word.form is Form.LOOSE or not continues(so_far, word.value):
            return None
        # vingt et un, two hundred and five, but not: entre vingt et trente, a second
        if is_joined and word.value not in (1, 11) and so_far % 100:
            return None
        is_part = word.value > 6 or (len(words[index]) > 1 and so_far != 10)  # dix-sept
        return (word, index + 1) if is_part else None

    def _add_scale(self, one: Quantity) -> None:
        words, scales = self.words, self.own.scales
        end = one.end + (words[one.end] in self.own.role("half") | self.own.role("fillers"))
        if words[end - 1] in self.own.role("of") and one.form is Form.DIGITS:
            return  # en 2020 de millions, unlike des dizaines de millions
        while words[end] in scales and one.form is not Form.ORDINAL:
            scale = int(scales[words[end]])
            factor = Decimal(scale) / (2 if self._follows_half(end) else 1)
            one.values = frozenset(value * factor for value in one.values)
            one.scale, one.end = one.scale * scale, end + 1
            one.span = Span(one.span.start, words.span(end).end)
            one.form = Form.CARDINAL if one.form is Form.ARTICLE else one.form
            end += 1
        if one.numeral and words[one.end] in _MAYBE_SCALES:
            one.values |= {value * _MAYBE_SCALES[words[one.end]] for value in one.values}
        # trois ans et demi, two and a half
        following = words.folded[one.end : one.end + 4]
        if set(following[:2]) & self.own.role("and") and set(following) & self.own.role("half"):
            one.values |= {value + _HALF * one.scale for value in one.values}

    def _add_unit(self, one: Quantity) -> int:
        """Gives the place after the unit."""
        words, units, fillers = self.words, self.own.units, self.own.role("fillers")
        for start in (one.first - 1, one.first - 2):  # CHF 5, Fr. 5
            hit = units.at(words, start) if one.numeral and words[one.first - 1] != ")" else None
            # Without its dot, Fr is also Friday.
            is_before = hit and not one.is_time and hit.end + (words[start] == "fr") == one.first
            if (
                hit
                and is_before
                and _is_prefix(words[start], hit.labels)
                and not words[start - 1].isdigit()
            ):
                one.units, one.unit_span = hit.labels, words.span(hit.first, hit.end)
                return one.end
        index = one.end + (one.scale > 1 and words[one.end] == ".")  # 3 Mio. Franken
        if is_half := one.form is Form.ARTICLE and words[index] in self.own.role("half"):
            one.span = Span(one.span.start, words.span(index).end)
            one.values, index = frozenset([_HALF]), index + 1
        for _ in range(_FILLERS if one.form is not Form.ARTICLE or is_half else 0):
            is_bound = words[index] in self.own.role("of") and one.scale == 1 and one.numeral
            index += words[index] in fillers and not is_bound
        if one.form is not Form.ORDINAL and (hit := units.at(words, index)):
            one.units, one.unit_span = hit.labels, words.span(hit.first, hit.end)
            return hit.end
        return one.end

    def _share(self, one: Quantity, following: Quantity) -> None:
        """In *3 bis 5 Millionen Franken*, the last two words serve both numbers."""
        between = self.words.folded[one.end : following.first]
        if len(between) == 1 and between[0] in self.own.role("ranges") and not one.units:
            if one.scale == 1:
                one.values |= {value * following.scale for value in one.values}
            if following.is_time and one.numeral:
                one.values |= {(value + 12) % 24 for value in one.values if value <= 24}
            if one.form is following.form and max(one.values) <= 20 * max(following.values):
                one.units = following.units


@cache
def _is_prefix(word: str, units: frozenset[str]) -> bool:
    """A currency's sign or code may come first, but not its name."""
    return len(word) <= 3 and all(unit(name).is_currency for name in units)


def _decimal(value: float) -> Decimal:
    return Decimal(str(value))

"""number: a number of the source is lost or changed. Its notation may change freely."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from difflib import SequenceMatcher
from typing import NamedTuple

from nordwand.checks.findings import Severity
from nordwand.checks.passages import Pair, Passage
from nordwand.checks.protocol import Bitext, Fault, Mark
from nordwand.checks.rules.placeholders import placeholders
from nordwand.text.edits import Edit
from nordwand.text.spans import Span

_DIGIT = re.compile("[0-9]")
_NUMBER = re.compile(
    r"(?:[0-9]{1,3}(?>(?:(?:[ \xa0\u202f\u2009'’‘`´]\s?| \.)[0-9]{3})+)(?![0-9])|[0-9]+)"
    r"(?:[.,:'’‘`´][0-9]+)*"
)
_GROUPED = re.compile(r"([0-9]{1,3}(?:[.,][0-9]{3})+)(?:[.,]([0-9]{1,2}))?")  # 1.500.000,50
_DECIMAL = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
_DATE_OR_TIME = re.compile(r"[0-9]{1,2}(?:\.[0-9]{1,2})+(?:\.[0-9]{4})?|[0-9]+(?::[0-9]+)+")
_YEAR = re.compile(r"\b(?:19|20)[0-9]{2}\b")
_HOUR = re.compile(r"\s?(?:Uhr|h\b|[ap]\.?m\b)")
_KILOMETRES = re.compile(r"(?i)\s?(?:km|kilomet)")
_MILES = re.compile(r"\s?mill?es?\b")
_SCALE = re.compile(r"(?i)\.?\s?(?:(mio|million)|mia\b|mrd|milliard|billion)")
_SMALL_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789" * 2)


class _Number(NamedTuple):
    span: Span
    values: frozenset[Decimal]  # all that it can mean
    fields: tuple[Decimal, ...]  # its runs of digits
    is_divisible: bool  # a date, a time or a telephone number, which each language cuts its way
    is_in_word: bool  # CO2, A380


def check(document: Bitext) -> Iterator[Fault]:
    years = {year for pair in document.pairs for year in _YEAR.findall(pair.target.text)}
    for index, pair in document.translated():
        if not _DIGIT.search(pair.source.text):
            continue
        lost, added = _differences(document, index)
        for number in lost:
            written = number.span.of(pair.source.text)
            rivals = {other: other.span.of(pair.target.text) for other in added}
            rival = max(rivals, key=lambda one: _likeness(written, rivals[one]), default=None)
            is_paired = len(lost) == len(added)
            if rival and _may_become(written, rivals[rival], is_paired=is_paired):
                added.remove(rival)
                yield Fault(
                    Severity.NOTE if _is_converted(pair, number, rival) else Severity.ERROR,
                    Mark(pair, number.span, rival.span),
                    f"The number {written} has become {rivals[rival]}.",
                    f"Write {written}, unless the unit was converted.",
                    (Edit(rival.span, written),),
                )
            elif not number.is_in_word and not _is_given_once(number, pair.target):
                # Translators drop a year that the reader knows: le 7 octobre dernier.
                is_known = written in years or _is_year_of_date(document, pair, written)
                severity = Severity.NOTE if is_known else Severity.WARNING
                message = f"The number {written} is not in the translation."
                yield Fault(severity, Mark(pair, number.span), message, f"Add {written}.")


def _may_become(old: str, new: str, *, is_paired: bool) -> bool:
    """A lost year and a stray digit are two things."""
    is_stray = _YEAR.fullmatch(old) and len(new) < 3
    return not is_stray and (is_paired or _likeness(old, new) >= 0.5)


def _is_converted(pair: Pair, old: _Number, new: _Number) -> bool:
    """320 Kilometer are 200 milles."""
    metric = _KILOMETRES.match(pair.source.text, old.span.end)
    if not metric or not _MILES.match(pair.target.text, new.span.end):
        return False
    return any(15 * b <= 10 * a <= 17 * b for a in old.values for b in new.values)


def _is_year_of_date(document: Bitext, pair: Pair, written: str) -> bool:
    return bool(_YEAR.fullmatch(written)) and any(document.languages.months(pair.target.text))


def _differences(document: Bitext, index: int) -> tuple[list[_Number], list[_Number]]:
    """The numbers that only the source has, and those that only the translation has."""
    pair, languages = document.pairs[index], document.languages
    source, target = _numbers(pair.source), _numbers(pair.target)
    lost, added = _unmatched(source, target), _unmatched(target, source)
    if not lost:
        return [], []
    spelled = set(map(Decimal, languages.spelled_numbers(pair.target.text)))
    for neighbour in document.neighbours(index):
        moved = _unmatched(_numbers(neighbour.target), _numbers(neighbour.source))
        spelled.update(value for number in moved for value in number.values)
    given = spelled.union(*({*one.values, one.fields[0]} for one in target))
    lost = [
        one
        for one in lost
        if not any(
            low <= value <= high
            for low, high in languages.equivalents(pair.source.text, one.span)
            for value in map(float, given)
        )
    ]
    named = spelled | set(map(Decimal, languages.months(pair.target.text)))
    return (
        [one for one in lost if not (one.values & spelled or _is_recast(one, added, named))],
        [one for one in added if not (_is_recast(one, lost, set()) or _is_full_hour(one))],
    )


def _is_full_hour(number: _Number) -> bool:
    """The end of 22h00."""
    return number.is_in_word and number.values == {0}


def _is_given_once(number: _Number, target: Passage) -> bool:
    """A translation need not repeat a number as often as its source does."""
    return any(number.values & other.values for other in _numbers(target))


def _numbers(passage: Passage) -> list[_Number]:
    text, skipped = passage.text.translate(_SMALL_DIGITS), placeholders(passage)
    return [
        _read(match)
        for match in _NUMBER.finditer(text)
        if not any(span.overlaps(Span(*match.span())) for span in skipped)
    ]


def _read(match: re.Match[str]) -> _Number:
    bare = re.sub("[^0-9.,:]", "", match[0])
    values = set()
    if _DECIMAL.fullmatch(bare):
        values.add(Decimal(bare.replace(",", ".")))
    if grouped := _GROUPED.fullmatch(bare):
        values.add(Decimal(f"{re.sub('[.,]', '', grouped[1])}.{grouped[2] or 0}"))
    fields = tuple(map(Decimal, re.findall("[0-9]+", match[0])))
    values = values or {Decimal(re.sub("[^0-9]", "", bare))}
    if scale := _SCALE.match(match.string, match.end()):
        values |= {value * 10 ** (6 if scale[1] else 9) for value in values}
    if _HOUR.match(match.string, match.end()) and 12 < fields[0] <= 24 and not any(fields[1:]):
        values.add(fields[0] - 12)
    return _Number(
        Span(*match.span()),
        frozenset(values),
        fields,
        is_divisible=bool(_DATE_OR_TIME.fullmatch(bare)) or bare[0] == "0" or " " in match[0],
        is_in_word=match.string[: match.start()][-2:].rstrip("-")[-1:].isalpha(),
    )


def _unmatched(numbers: Sequence[_Number], others: Iterable[_Number]) -> list[_Number]:
    free, unmatched = list(others), []
    for number in numbers:
        if partner := next((other for other in free if other.values & number.values), None):
            free.remove(partner)
        else:
            unmatched.append(number)
    return unmatched


def _is_recast(number: _Number, others: Sequence[_Number], named: set[Decimal]) -> bool:
    """14.30 Uhr as 14 h 30, 1.3.24 as 1er mars 2024, 2023/24 as 2023-2024."""
    fields = {field for other in others for field in other.fields}
    short_years = {field % 100 for field in fields if 1900 <= field < 2100}
    if number.fields[1:]:
        return number.is_divisible and {0, *fields, *named, *short_years} >= set(number.fields)
    (value,) = number.fields
    if any(value in other.fields for other in others if other.is_divisible and other.fields[1:]):
        return True
    if 1900 <= value < 2100:
        return value % 100 in fields
    return value in short_years and number.span.end - number.span.start == 2


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:40], other[:40]).ratio()

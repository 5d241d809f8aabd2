"""number: a number of the source is lost or changed. Its notation may change freely."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from difflib import SequenceMatcher
from typing import NamedTuple

from nordwand.checks.findings import Severity
from nordwand.checks.passages import Passage
from nordwand.checks.protocol import Bitext, Fault, Mark
from nordwand.checks.rules.placeholders import placeholders
from nordwand.text.edits import Edit
from nordwand.text.spans import Span

_DIGIT = re.compile("[0-9]")
_NUMBER = re.compile(
    r"(?:[0-9]{1,3}(?:[ \xa0\u202f\u2009'’‘`´]\s?[0-9]{3})++(?![0-9])|[0-9]+)"
    r"(?:[.,:'’‘`´][0-9]+)*"
)
_GROUPED = re.compile(r"([0-9]{1,3}(?:[.,][0-9]{3})+)(?:[.,]([0-9]{1,2}))?")  # 1.500.000,50
_DECIMAL = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
_DATE_OR_TIME = re.compile(r"[0-9]{1,2}(?:[.:][0-9]{1,2})+(?:\.[0-9]{4})?")
_HOUR = re.compile(r"\s?(?:Uhr|h\b|[ap]\.?m\b)")
_SCALE = re.compile(r"(?i)\.?\s?(?:(mio|million)|mia\b|mrd|milliard|billion)")
_SMALL_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789" * 2)


class _Number(NamedTuple):
    span: Span
    values: frozenset[Decimal]  # all that it can mean
    fields: tuple[Decimal, ...]  # its runs of digits
    is_divisible: bool  # a date, a time or a telephone number, which each language cuts its way
    is_in_word: bool  # CO2, A380


def check(document: Bitext) -> Iterator[Fault]:
    for index, pair in document.translated():
        if not _DIGIT.search(pair.source.text):
            continue
        source, target = _numbers(pair.source), _numbers(pair.target)
        lost, added = _unmatched(source, target), _unmatched(target, source)
        if not lost:
            continue
        known = {Decimal(value) for value in document.languages.spelled_numbers(pair.target.text)}
        for neighbour in document.neighbours(index):
            moved = _unmatched(_numbers(neighbour.target), _numbers(neighbour.source))
            known.update(value for number in moved for value in number.values)
        lost = [number for number in lost if not _is_recast(number, target, known)]
        added = [number for number in added if not _is_recast(number, source, set())]
        for number in lost:
            written = number.span.of(pair.source.text)
            is_repeated = any(number.values & other.values for other in target)
            rivals = {other: other.span.of(pair.target.text) for other in added}
            rival = max(rivals, key=lambda one: _likeness(written, rivals[one]), default=None)
            if rival and (len(lost) == len(added) or _likeness(written, rivals[rival]) >= 0.5):
                added.remove(rival)
                yield Fault(
                    Severity.ERROR,
                    Mark(pair, number.span, rival.span),
                    f"The number {written} has become {rivals[rival]}.",
                    f"Write {written}, unless the unit was converted.",
                    (Edit(rival.span, written),),
                )
            elif not is_repeated and not number.is_in_word:
                message = f"The number {written} is not in the translation."
                yield Fault(Severity.WARNING, Mark(pair, number.span), message, f"Add {written}.")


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


def _is_recast(number: _Number, others: Sequence[_Number], spelled: set[Decimal]) -> bool:
    """3 as trois, 14.30 Uhr as 14 h 30, 1.3.2024 as 1er mars 2024, 2023/24 as 2023-2024."""
    if number.values & spelled:
        return True
    fields = {field for other in others for field in other.fields} | spelled | {Decimal(0)}
    if number.is_divisible and len(number.fields) > 1 and fields.issuperset(number.fields):
        return True
    if len(number.fields) > 1:
        return False
    (value,) = number.fields
    if any(value in other.fields for other in others if other.is_divisible and other.fields[1:]):
        return True
    width = number.span.end - number.span.start
    years = {field % 100 for field in fields if 1900 <= field < 2100}
    return (width == 2 and value in years) or (1900 <= value < 2100 and value % 100 in fields - {0})


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:40], other[:40]).ratio()

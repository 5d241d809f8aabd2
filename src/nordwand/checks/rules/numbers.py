"""A number is lost, or its value, sign or place has changed. Its notation may change freely."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import pairwise

from nordwand.checks.findings import Severity
from nordwand.checks.passages import SentencePair
from nordwand.checks.protocol import Bitext, Fault, Mark, Rule
from nordwand.checks.quantities import Comparison, compare
from nordwand.languages.dates import dates
from nordwand.languages.numbers import Form
from nordwand.languages.protocol import Language
from nordwand.languages.quantities import Quantity, number_words
from nordwand.text.edits import Edit
from nordwand.text.phrases import words_of
from nordwand.text.spans import Span

_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
# An account, a telephone number or a version, whose pieces must stay together.
_SERIAL = re.compile(
    r"(?:\b[A-Z]{2}|\+|\b)\d{2,4}(?:[ \xa0]\d{1,4}){3,12}\b|\b\d{1,3}(?:\.\d{1,3}){0,3}\.x\b"
)
_ALIKE = 0.5  # the share of digits from which one number is taken for a slip of another
_NEAR = 0.35  # of the sentence, between a number in words and what has taken its place
_THOUSAND = 1000
_STEM = 5  # letters that show a magnitude inside a compound: Millionenhöhe
_RIVALS = 30
_BETWEEN = 4  # words between two numbers that have an order


def check(document: Bitext) -> Iterator[Fault]:
    years = {year for pair in document.pairs for year in _YEAR.findall(pair.target.text)}
    for index, pair in document.translated():
        found = compare(pair, document.languages)
        if found.kept:
            yield from _signs(document, pair, found)
        if found.kept[1:] and not found.lost:
            yield from _exchanges(document, pair, found)
            yield from _broken_serials(pair)
        if found.lost or found.added:
            yield from _differences(document, index, found, years)


def _differences(
    document: Bitext, index: int, found: Comparison, years: set[str]
) -> Iterator[Fault]:
    pair = document.pairs[index]
    source, target = pair.source.text, pair.target.text
    lost, added = _unexplained(document, index, found)
    is_paired = sum(bool(one.numeral) for one in lost) == sum(bool(one.numeral) for one in added)
    for one in sorted(lost, key=lambda one: (not one.numeral, one.form is not Form.CARDINAL)):
        written = one.span.of(source)
        rivals = [o for o in added[:_RIVALS] if _may_become(pair, one, o, is_paired=is_paired)]
        if len(lost) == len(added) == 1 and _are_of_a_kind(one, added[0]):
            rivals = added[:]
        if rivals:
            rival = max(rivals, key=lambda other: _kinship(pair, one, other))
            added.remove(rival)
            yield _changed(document, pair, one, rival)
        elif _counts(document, one, written) and not any(
            one.values & o.values for o in found.target
        ):
            # Translators drop a year that the reader knows: le 7 octobre dernier.
            is_dated = _YEAR.fullmatch(written) and dates(target, document.target)
            is_whole = one.values == {100} and "per_cent" in one.units  # entièrement
            is_slight = written in years or is_dated or is_whole or not (one.numeral or one.units)
            severity = Severity.NOTE if is_slight else Severity.WARNING
            message = f"The number {written} is not in the translation."
            yield Fault(severity, Mark(pair, one.span), message, f"Add {written}.")
    for one in added:
        written = one.span.of(target)
        is_new = not any(one.values & other.values for other in found.source)
        is_huge = one.scale >= _THOUSAND and written[:_STEM] not in source.casefold()
        is_plain = _must_stay(one) if one.numeral else document.is_literal and is_huge
        if is_plain and is_new and written not in source:
            message, mark = (
                f"The number {written} is not in the source.",
                Mark(pair, None, one.span),
            )
            yield Fault(Severity.NOTE, mark, message, "Remove it, unless you know it to be right.")


def _are_of_a_kind(one: Quantity, other: Quantity) -> bool:
    """Hälfte and tiers, Tausende and centaines."""
    if one.is_fraction and other.is_fraction:
        return True
    return one.form is other.form is Form.LOOSE and (one.values | other.values) == {100, 1000}


def _counts(document: Bitext, one: Quantity, written: str) -> bool:
    """A translator may say *le suivant* for *der zweite*, but a literal engine would not."""
    is_rank = one.form is Form.ORDINAL and written.islower() and max(one.values) > 1
    return _must_stay(one) or (document.is_literal and is_rank)


def _must_stay(one: Quantity) -> bool:
    if one.numeral:
        return not one.numeral.is_in_word
    return one.form is Form.CARDINAL and (bool(one.units) or max(one.values) > 2)


def _changed(document: Bitext, pair: SentencePair, one: Quantity, rival: Quantity) -> Fault:
    old, new = one.span.of(pair.source.text), rival.span.of(pair.target.text)
    message, mark = f"The number {old} has become {new}.", Mark(pair, one.span, rival.span)
    if one.scale != rival.scale or not one.numeral or one.is_time or rival.is_time:
        return Fault(Severity.ERROR, mark, message, f"Write what “{old}” says.")
    if rival.numeral and rival.numeral.fields == one.numeral.fields:
        names = document.source.name, document.target.name
        advice = "{} and {} read its separator differently.".format(*names)
        return Fault(Severity.ERROR, mark, f"The number {old} has another value as {new}.", advice)
    advice = f"Write {old}, unless the unit was converted."
    if rival.scale > 1 and rival.numeral:
        edit = Edit(rival.numeral.span, one.numeral.span.of(pair.source.text))
        return Fault(Severity.ERROR, mark, message, advice, (edit,))
    return Fault(Severity.ERROR, mark, message, advice, (Edit(rival.span, old),) * (one.scale == 1))


def _may_become(pair: SentencePair, one: Quantity, other: Quantity, *, is_paired: bool) -> bool:
    old, new = one.span.of(pair.source.text), other.span.of(pair.target.text)
    forms, has_one_unit = {one.form, other.form}, bool(one.units & other.units)
    if forms == {Form.DIGITS}:
        is_stray = _YEAR.fullmatch(old) and len(new) < 3  # a lost year and a digit are two things
        return not is_stray and (is_paired or has_one_unit or _likeness(old, new) >= _ALIKE)
    if one.is_time and (other.is_time or "hour" in other.units):
        return True
    if has_one_unit or min(one.scale, other.scale) > 1:
        return Form.LOOSE not in forms or has_one_unit
    if Form.ARTICLE in forms or other.form is Form.LOOSE or (one.units and other.units):
        return False
    if _distance(pair, one, other) > _NEAR or _YEAR.fullmatch(old) or _YEAR.fullmatch(new):
        return False
    if one.form is Form.DIGITS:
        is_ordinal = pair.source.text.startswith(".", one.span.end) or not one.units
        return _must_stay(one) and (other.form is Form.CARDINAL or is_ordinal)
    if other.form is Form.DIGITS:
        return _must_stay(other) and one.form is Form.CARDINAL and not other.units
    return one.form is other.form or (one.form, other.form) == (Form.LOOSE, Form.CARDINAL)


def _kinship(pair: SentencePair, one: Quantity, other: Quantity) -> float:
    likeness = _likeness(one.span.of(pair.source.text), other.span.of(pair.target.text))
    return (
        (one.units == other.units)
        + (one.form is other.form)
        + likeness
        - _distance(pair, one, other)
    )


def _distance(pair: SentencePair, one: Quantity, other: Quantity) -> float:
    """As a share of the sentence. In a short one, nothing is far."""
    left, right = (len(side.text) + 40 for side in pair)
    return abs(one.span.start / left - other.span.start / right)


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:40], other[:40]).ratio()


def _unexplained(
    document: Bitext, index: int, found: Comparison
) -> tuple[list[Quantity], list[Quantity]]:
    """Those that have not gone to a neighbouring sentence, nor been cut in another way."""
    pair, others = document.pairs[index], document.neighbours(index)
    beside = [compare(one, document.languages) for one in others]
    lost, added = found.lost, found.added
    gone = {v for one in beside for other in one.added if other.numeral for v in other.values}
    come = {v for one in beside for other in one.lost if other.numeral for v in other.values}
    parts = [*added, *filter(_is_divisible, found.target)]
    return (
        _not_recast(
            [o for o in lost if not o.values & gone], parts, pair.target.text, document.target
        ),
        _not_recast(
            [o for o in added if not o.values & come], lost, pair.source.text, document.source
        ),
    )


def _not_recast(
    own: Sequence[Quantity], others: Sequence[Quantity], text: str, language: Language
) -> list[Quantity]:
    """`others` stand in the `text`: 1.3.24 as 1er mars 2024, 2023/24 as 2023-2024, 3:2 as 3 à 2."""
    if not own:
        return []
    months = {Decimal(month) for one in dates(text, language) for month in one.months}
    whole = [one for one in others if _is_divisible(one) or len(_fields(one)) == 1]
    fields = {field for one in whole for field in _fields(one)}
    short_years = {field % 100 for field in fields if 1000 < field < 2100}
    pieces = {field for one in others if _is_divisible(one) for field in _fields(one)}
    has_one = not number_words(language).role("articles").isdisjoint(words_of(text).folded)
    timed = any(one.is_time for one in others)

    def is_recast(one: Quantity) -> bool:
        if one.is_time and timed:
            return False
        if _is_divisible(one):
            return {0, *fields, *months, *short_years} >= set(_fields(one))
        if not one.numeral or one.scale > 1 or one.numeral.fields[1:]:
            return one.scale == 1 and not one.numeral and bool(one.values & pieces)
        (value,) = one.numeral.fields
        if value in pieces or (value == 1 and has_one and not _has_rival(one, others)):
            return True
        if 1900 <= value < 2100:
            return value % 100 in fields
        is_short = one.span.end - one.span.start == 2
        return (is_short and value in short_years) or (value in months and not others)

    return [one for one in own if not is_recast(one)]


def _has_rival(one: Quantity, others: Iterable[Quantity]) -> bool:
    return any(other.form is Form.DIGITS or one.units & other.units for other in others)


def _fields(one: Quantity) -> Collection[Decimal]:
    return one.numeral.fields if one.numeral else one.values


def _is_divisible(one: Quantity) -> bool:
    numeral = one.numeral
    return bool(numeral and numeral.is_divisible and numeral.fields[1:] and one.scale == 1)


def _signs(document: Bitext, pair: SentencePair, found: Comparison) -> Iterator[Fault]:
    for one, other in found.kept:
        if one.is_negative == other.is_negative:
            continue
        old, new = one.span.of(pair.source.text), other.span.of(pair.target.text)
        plain, side, language = (
            (other, pair.target, document.target)
            if one.is_negative
            else (one, pair.source, document.source)
        )
        words = words_of(side.text)
        if words[plain.first - 1] in ("-", "–", "−") or _YEAR.fullmatch(plain.span.of(side.text)):
            continue
        # Une baisse de 5 % is -5 %.
        hits = language.facts.WORDS.find("opposites", words) if language.facts else ()
        if not any(
            label.startswith(("fall", "less", "below")) for hit in hits for label in hit.labels
        ):
            message = f"The number {old} has become {new}."
            edits = (Edit(other.span, old),) if one.scale == 1 else ()
            yield Fault(
                Severity.ERROR, Mark(pair, one.span, other.span), message, "Keep the sign.", edits
            )


def _exchanges(document: Bitext, pair: SentencePair, found: Comparison) -> Iterator[Fault]:
    """Von 100 auf 200, and de 200 à 100."""
    partners = dict(found.kept)
    if list(partners.values()) == list(found.target) and list(partners) == list(found.source):
        return
    ordered = {
        (one.values, other.values): Span(one.span.start, other.span.end)
        for one, other in _sequences(found.target, pair.target.text, document.target)
    }
    for one, other in _sequences(found.source, pair.source.text, document.source):
        if one in partners and other in partners:
            first, second = partners[one].values, partners[other].values
            if (first, second) not in ordered and (span := ordered.get((second, first))):
                old, new = one.span.of(pair.source.text), other.span.of(pair.source.text)
                mark = Mark(pair, Span(one.span.start, other.span.end), span)
                message = f"The numbers {old} and {new} have changed places."
                yield Fault(Severity.ERROR, mark, message, f"Put {old} first.")


def _sequences(
    own: Sequence[Quantity], text: str, language: Language
) -> Iterator[tuple[Quantity, Quantity]]:
    words, joiners = words_of(text), number_words(language).role("sequences")
    for one, other in pairwise(own):
        between = words.folded[one.end : other.first]
        if between and between[-1] in joiners and len(between) <= _BETWEEN and "," not in between:
            yield one, other


def _broken_serials(pair: SentencePair) -> Iterator[Fault]:
    for serial in _SERIAL.finditer(pair.source.text):
        pieces = re.findall(r"\d|x", serial[0])
        if not re.search(r"[\W_]{0,2}".join(pieces), pair.target.text):
            message = f"The number {serial[0]} is no longer in one piece."
            yield Fault(Severity.ERROR, Mark(pair, Span(*serial.span())), message, "Copy it whole.")


RULE = Rule(
    "number", "A number is lost, or has another value, sign or place.", check, verifies=True
)

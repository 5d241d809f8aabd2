"""What neural models get wrong without saying so."""

import re
from enum import Enum
from itertools import groupby
from typing import NamedTuple

from nordwand.engines.neural.amounts import lost_amounts
from nordwand.engines.neural.drafts import Draft, Matrix
from nordwand.engines.neural.masks import Source
from nordwand.engines.neural.unknowns import LOST
from nordwand.text.edits import Edit
from nordwand.text.spans import Span

_SEEN = 0.2  # the attention from one piece that shows a word to be translated
_RELATED = 0.4  # a translation by T5 looks at least this much at one of its words
_LONGEST_GAP = 3  # words in a row that a free translation may pass over
_REPEATED = re.compile(r"\b(\w.{0,80}?)(?:\W{1,2}\1\b){2,}|(\S{1,12}?)\2{7,}", re.IGNORECASE)


class Kind(Enum):
    DROPPED = "may leave out"
    LOOP = "repeats itself on"
    INVENTED = "is far longer than"
    UNRELATED = "may have nothing to do with"
    UNTRANSLATED = "only copies"
    AMOUNT = "may change"
    LABEL = "may misplace"
    CHARACTER = "lacks a character for"


class Fault(NamedTuple):
    kind: Kind
    span: Span  # in the source


def find_faults(source: Source, draft: Draft, *, may_recite: bool = False) -> list[Fault]:
    whole = Span(0, len(source.text))
    masked = [mask.span for mask in source.masks]
    faults = [Fault(Kind.DROPPED, span) for span in _dropped(source, draft)]
    if not draft.is_finished or (
        _REPEATED.search(draft.text) and not _REPEATED.search(source.text)
    ):
        faults.append(Fault(Kind.LOOP, whole))
    elif len(draft.text) > 2 * len(source.text) + 25:
        faults.append(Fault(Kind.INVENTED, whole))
    if may_recite and len(source.words) > 1 and _peaks(source, draft).max() < _RELATED:
        faults.append(Fault(Kind.UNRELATED, whole))
    if _is_copied(source, draft):
        faults.append(Fault(Kind.UNTRANSLATED, whole))
    faults += [Fault(Kind.AMOUNT, span) for span in lost_amounts(draft, masked)]
    faults += [Fault(Kind.LABEL, m.span) for m in source.masks if len(m.occurrences(draft)) != 1]
    if LOST in draft.text:
        faults.append(Fault(Kind.CHARACTER, whole))
    return faults


def weight(faults: list[Fault]) -> int:
    """How much of the source is in doubt. One missing character counts for little."""
    return sum(1 if kind is Kind.CHARACTER else 10 + span.end - span.start for kind, span in faults)


def without_loops(draft: Draft) -> Draft:
    repeats = _REPEATED.finditer(draft.text)
    return draft.edited([Edit(Span(*match.span()), match[1] or match[2]) for match in repeats])


def unseen_words(source: Source, draft: Draft) -> set[Span]:
    """The source words that no piece looks at."""
    peaks = zip(source.words, _peaks(source, draft), strict=True)
    return {word.span for word, peak in peaks if peak < _SEEN}


def _peaks(source: Source, draft: Draft) -> Matrix:
    peaks: Matrix = draft.piece_looks([word.span for word in source.words]).max(axis=0, initial=0)
    return peaks


def _is_copied(source: Source, draft: Draft) -> bool:
    """Names are the same in every language, so only words in lower case count."""
    words = [word.text for word in source.words if word.text.islower()]
    written = set(re.findall(r"[\w'-]+", draft.text))
    return len(set(words)) >= 4 and sum(word in written for word in words) > 0.6 * len(words)


def _dropped(source: Source, draft: Draft) -> list[Span]:
    """Runs of words that nothing looked at, in a translation short enough to lack them."""
    words = [word.span for word in source.words]
    if not words:
        return []
    if not draft.spans or not any(char.isalnum() for char in draft.text):
        return [Span(words[0].start, words[-1].end)]
    unseen = unseen_words(source, draft)
    length = len(source.text) - sum(len(mask.text) - 2 for mask in source.masks)
    gaps = []
    for seen, group in groupby(words, key=lambda word: word not in unseen):
        run = list(group)
        gap = Span(run[0].start, run[-1].end)
        is_long = len(run) > _LONGEST_GAP or _is_clause(source.text, gap)
        if (
            not seen
            and is_long
            and len(draft.text) < 1.25 * (length - len(gap.of(source.text)) / 2)
        ):
            gaps.append(gap)
    return gaps


def _is_clause(text: str, gap: Span) -> bool:
    """Whether it is all there is between two marks, as in *..., he said.*"""
    before, after = text[: gap.start].rstrip(), text[gap.end :].lstrip()
    return not before[-1:].isalnum() and not after[:1].isalnum() and len(gap.of(text)) > 3

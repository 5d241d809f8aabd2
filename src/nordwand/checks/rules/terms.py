"""inconsistent-term: one compound has different translations across a document."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nordwand.alignment.units import Role, german_units
from nordwand.checks.findings import Severity
from nordwand.checks.naming import (
    USUAL,
    Name,
    are_alike,
    can_be_one_word,
    is_under_glossary,
    listed_in,
    name_of,
)
from nordwand.checks.passages import Pair
from nordwand.checks.protocol import Bitext, Fault
from nordwand.text.spans import Span

_ROOT = 6  # letters


class _Occurrence(NamedTuple):
    pair: Pair
    word: Span
    head: Span


def check(document: Bitext) -> Iterator[Fault]:
    for keys, occurrences in _compounds(document).items():
        if len(occurrences) < 2 or _is_uniform(document, keys, occurrences):
            continue
        found = (name_of(document, *occurrence) for occurrence in occurrences)
        names = [name for name in found if name and _is_credible(name)]
        counts = Counter(name.noun.lemma for name in names)
        if len(counts) < 2:
            continue
        usual = max(names, key=lambda name: counts[name.noun.lemma])
        for name in names:
            if _differs(name, usual):
                yield _fault(name, usual, counts[usual.noun.lemma])


def _compounds(document: Bitext) -> dict[tuple[str, str], list[_Occurrence]]:
    """By the keys of the whole word and of its head."""
    found = defaultdict(list)
    for _, pair in document.translated():
        units = german_units(pair.source.text)
        for place, (entry, head) in enumerate(units):
            if entry.compounds and entry.role is Role.NOUN:
                word = Span(units[place + len(entry.compounds)].span.start, head.end)
                if not is_under_glossary(document, pair, word):
                    found[entry.compounds[0], entry.key].append(_Occurrence(pair, word, head))
    return found


def _is_uniform(
    document: Bitext, keys: tuple[str, str], occurrences: Sequence[_Occurrence]
) -> bool:
    """Word links are made only where a sentence lacks the likeliest noun and may have another."""
    whole, head = keys
    listed = [listed_in(one.pair, head) or listed_in(one.pair, whole) for one in occurrences]
    counts = Counter(key for own in listed for key in own)
    likeliest = max(counts, key=counts.__getitem__, default=None)
    doubtful = (
        name_of(document, *one)
        for one, own in zip(occurrences, listed, strict=True)
        if likeliest not in own and (own or can_be_one_word(whole, head))
    )
    return not any(name and _is_credible(name) for name in doubtful)


def _is_credible(name: Name) -> bool:
    if name.translates_modifier:
        return False
    if not name.stands_alone:
        return name.share_of_head >= USUAL
    return name.translates_word or (name.can_be_one_word and name.is_credible)


def _differs(name: Name, usual: Name) -> bool:
    """Words of one family mark a true difference: a Bundesrat is *conseil* or *conseiller*."""
    is_kin = name.noun.lemma[:_ROOT] == usual.noun.lemma[:_ROOT]
    return not (is_kin or are_alike(name.noun, usual.noun) or name.has_spare(usual.noun.lemma))


def _is_swappable(name: Name, usual: Name) -> bool:
    """A noun with modifiers may be a set phrase: *assurance sociale* cannot take *sécurité*."""
    is_whole = name.stands_alone and usual.stands_alone and name.can_be_one_word
    is_synonym = all(one.translates_word or one.is_near_translation for one in (name, usual))
    return is_whole and is_synonym and not (name.is_bound or usual.is_proper)


def _fault(name: Name, usual: Name, count: int) -> Fault:
    old, new = name.noun.lemma, usual.noun.lemma
    is_listed = all(one.share_of_head >= USUAL or one.translates_word for one in (name, usual))
    elsewhere = f"in {count} other places" if count > 1 else "earlier"
    return Fault(
        # With other modifiers it may be a paraphrase, which the sentence called for.
        Severity.WARNING if name.modifiers == usual.modifiers or is_listed else Severity.NOTE,
        name.mark,
        f"“{name.german}” is “{old}” here, and “{new}” {elsewhere}.",
        f"Write “{new}” for “{old}”.",
        name.renamed(usual.noun),
        is_sure=_is_swappable(name, usual),
        earlier=usual.mark,
    )

"""inconsistent-term: one compound has different translations across a document."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nordwand.alignment.lexicon import odds_of
from nordwand.alignment.units import Role, french_units, german_units
from nordwand.checks.findings import Severity
from nordwand.checks.naming import LISTED, Name, are_alike, is_under_glossary, name_of
from nordwand.checks.passages import Pair
from nordwand.checks.protocol import Bitext, Fault
from nordwand.text.spans import Span


class _Occurrence(NamedTuple):
    pair: Pair
    word: Span
    head: Span


def check(document: Bitext) -> Iterator[Fault]:
    for keys, occurrences in _compounds(document).items():
        if len(occurrences) < 2 or _share_a_noun(keys, occurrences):
            continue
        found = (name_of(document, *occurrence) for occurrence in occurrences)
        names = [name for name in found if name and _is_credible(name)]
        counts = Counter(name.noun.lemma for name in names)
        if len(counts) < 2:
            continue
        usual = max(names, key=lambda name: counts[name.noun.lemma])
        for name in names:
            if not are_alike(name.noun, usual.noun) and not name.has_spare(usual.noun.lemma):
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


def _share_a_noun(keys: tuple[str, str], occurrences: Sequence[_Occurrence]) -> bool:
    """Most compounds are settled here, with no word links."""
    shared = {french for french, odds in odds_of(keys[1]).items() if odds.forward >= LISTED}
    shared |= {french for french, odds in odds_of(keys[0]).items() if odds.forward >= 0.6}
    for occurrence in occurrences:
        shared &= {unit.entry.key for unit in french_units(occurrence.pair.target.text)}
    return bool(shared)


def _is_credible(name: Name) -> bool:
    if name.translates_head:
        return True
    return name.stands_alone and name.is_credible


def _is_swappable(name: Name, usual: Name) -> bool:
    """*Délai de livraison* can take *temps*, but *date limite* cannot take *délai*."""
    is_synonym = name.translates_head or name.translates_word or name.is_near_translation
    return is_synonym and name.modifiers == usual.modifiers and not name.is_proper


def _fault(name: Name, usual: Name, count: int) -> Fault:
    old, new = name.noun.lemma, usual.noun.lemma
    elsewhere = f"in {count} other places" if count > 1 else "earlier"
    return Fault(
        Severity.WARNING,
        name.mark,
        f"“{name.german}” is “{old}” here, and “{new}” {elsewhere}.",
        f"Write “{new}” for “{old}”.",
        name.renamed(usual.noun),
        is_sure=_is_swappable(name, usual),
        earlier=usual.mark,
    )

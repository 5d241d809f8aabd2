"""inconsistent-term: one compound has different translations across a document."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nordwand.alignment.units import french_key, german_pieces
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
from nordwand.languages.de.compounds import split_compound
from nordwand.text.spans import Span
from nordwand.text.tokens import Kind, tokenize, written_offset

_ROOT = 6  # letters


class _Occurrence(NamedTuple):
    pair: Pair
    word: Span
    head: Span


def check(document: Bitext) -> Iterator[Fault]:
    for keys, occurrences in _compounds(document).items():
        names = _telling_names(document, keys, occurrences) if len(occurrences) > 1 else []
        counts = Counter(name.noun.lemma for name in names)
        if len(counts) < 2:
            continue
        usual = max(names, key=lambda name: counts[name.noun.lemma])
        for name in names:
            if _differs(name, usual):
                yield _fault(name, usual)


def _compounds(document: Bitext) -> dict[tuple[str, str], list[_Occurrence]]:
    """By the keys of the whole word and of its head."""
    found = defaultdict(list)
    for _, pair in document.translated():
        text = pair.source.text
        for token in tokenize(text):
            if token.text.islower() or token.kind is not Kind.WORD:
                continue
            if len(split_compound(token.text)) < 2 or is_under_glossary(document, pair, token.span):
                continue
            entry, (start, _) = german_pieces(token.text)[0]
            head = Span(written_offset(text, token, start), token.end)
            found[entry.compounds[0], entry.key].append(_Occurrence(pair, token.span, head))
    return found


def _telling_names(
    document: Bitext, keys: tuple[str, str], occurrences: Sequence[_Occurrence]
) -> list[Name]:
    """Those that may be odd, and enough of the rest to outvote them: word links are costly."""
    whole, head = keys
    listed = [listed_in(one.pair, head) or listed_in(one.pair, whole) for one in occurrences]
    counts = Counter(key for own in listed for key in own)
    likeliest = max(counts, key=counts.__getitem__, default=None)
    is_one_word = can_be_one_word(whole, head)

    def names(places: Iterable[int]) -> Iterator[tuple[int, Name]]:
        found = ((place, name_of(document, *occurrences[place])) for place in places)
        return ((place, name) for place, name in found if name and _is_credible(name))

    doubtful = (i for i, own in enumerate(listed) if likeliest not in own and (own or is_one_word))
    if not (chosen := dict(names(doubtful))):
        return []
    lead = -len(chosen)
    for place, name in names(i for i, own in enumerate(listed) if likeliest in own):
        chosen[place] = name
        lead += 1 if french_key(name.noun.lemma) == likeliest else -1
        if lead > 0 and len(listed[place]) == 1:
            break
    return [chosen[place] for place in sorted(chosen)]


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
    both = name, usual
    is_synonym = all(one.translates_word or one.is_near_translation for one in both)
    is_listed = any(one.translates_word and one.translates_head for one in both)
    return is_whole and is_synonym and is_listed and not (name.is_bound or usual.is_proper)


def _fault(name: Name, usual: Name) -> Fault:
    old, new = name.noun.lemma, usual.noun.lemma
    is_listed = all(one.share_of_head >= USUAL or one.translates_word for one in (name, usual))
    # With other modifiers it may be a paraphrase, which the sentence called for.
    is_plain = name.modifiers == usual.modifiers or is_listed
    # Or it is only a part of one: *commerce de détail*, *détenteur de volailles*.
    is_part = any(one.is_bound and not one.translates_head for one in (name, usual))
    return Fault(
        Severity.WARNING if is_plain and not is_part else Severity.NOTE,
        name.mark,
        f"“{name.german}” is “{old}” here, and “{new}” elsewhere.",
        f"Write “{new}” for “{old}”.",
        name.renamed(usual.noun),
        is_sure=_is_swappable(name, usual),
        earlier=usual.mark,
    )

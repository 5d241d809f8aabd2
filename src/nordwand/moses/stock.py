"""From the tokens of a stock Moses model to our symbols.

    am 3. Mai .         le 3 mai .       →   am <small> . Mai <stop>     le <small> mai .
    das Gesetz Projekt  le projet de loi →   das Projekt <of> Gesetz     le projet de loi

A source token may become several symbols. A target token becomes exactly one, so that the
language model can follow.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import cycle, groupby

from nordwand.engines.phrase.symbols import GLUE, MASKS, ONE, STOP, number_class, signature
from nordwand.engines.phrase.units import OF, source_symbols
from nordwand.languages.de.related_forms import modifier_base, swiss_spelling
from nordwand.languages.fr.lexicon import Pos, likelihood
from nordwand.moses.tables import Entry
from nordwand.text.tokens import Kind, plain_spelling, tokenize

_HYPHEN, _APOSTROPHE = GLUE + "-" + GLUE, GLUE + "'" + GLUE
_GLUED = {"@-@": _HYPHEN, "@/@": GLUE + "/" + GLUE}
_STRAIGHT = '"'
_SOURCE_QUOTES = {"«": "«", "„": "«", "»": "»", "“": "»", "”": "»", _STRAIGHT: _STRAIGHT}
_TARGET_QUOTES = _SOURCE_QUOTES | {"“": "«"}
_QUOTES = frozenset(_SOURCE_QUOTES.values())
_DIGITS = re.compile(r"\d+")

# How French joins the parts of a compound. The language model chooses among them.
_LINKING = {("de",): 0.4, ("d'",): 0.15, ("du",): 0.1, ("des",): 0.1, ("de", "la"): 0.1}
_LINKING |= {("de", "l'"): 0.1, ("à",): 0.03}
_PREPOSITIONS = frozenset(words[0] for words in _LINKING)
_COPYING = 1e-5


def target_symbols(token: str) -> tuple[str, ...]:
    """The symbols that a token can stand for."""
    symbol = _target_symbol(token)
    return ("«", "»") if symbol == _STRAIGHT else (symbol,)


def adapted(entries: Iterable[Entry], score_count: int) -> Iterator[Entry]:
    """The pairs in our symbols. Those that would lose or invent a number or a mark are left out."""
    seen, seen_alone = set[str](), {OF}
    for pair in _rewritten(entries):
        (seen if len(pair.source) > 1 else seen_alone).update(pair.source)
        yield pair
    for words, probability in _LINKING.items():
        yield Entry([OF], words, [1] * len(words), [probability] * score_count, 1, 0)
    # As in Moses, a word known only inside longer phrases is copied where none of them fits.
    for word in sorted(seen - seen_alone):
        yield Entry([word], [word], [1], [_COPYING] * score_count, 1, 0)


def _rewritten(entries: Iterable[Entry]) -> Iterator[Entry]:
    for entry in entries:
        pair = _in_symbols(entry)
        if not _is_faithful(entry, pair):
            continue
        for quoted in _with_oriented_quotes(pair):
            for ordered in (quoted, *_head_first(quoted)):
                yield ordered
                if entry.source[-1] == entry.target[-1] == ".":
                    yield ordered._replace(source=[*ordered.source[:-1], STOP])


@lru_cache(maxsize=1 << 18)
def _source_symbols(token: str) -> tuple[str, ...]:
    if symbol := _GLUED.get(token) or _SOURCE_QUOTES.get(token):
        return (symbol,)
    # Before another word, the stop of "3." or "z.B." is not read as the end of a sentence.
    return tuple(source_symbols(tokenize(f"{token} x"))[:-1]) or (token,)


@lru_cache(maxsize=1 << 18)
def _target_symbol(token: str) -> str:
    if symbol := _GLUED.get(token) or _TARGET_QUOTES.get(token):
        return symbol
    if token == "’":  # Moses's tokeniser makes three tokens of l’office
        return _APOSTROPHE
    if token[0].isdigit() and [found.kind for found in tokenize(token)] == [Kind.NUMBER]:
        return number_class(token)
    return plain_spelling(token) or token


def _in_symbols(entry: Entry) -> Entry:
    parts = list(map(_source_symbols, entry.source))
    source = [symbol for part in parts for symbol in part]
    links = entry.links
    if not any(links):  # a table without word links
        links = [(1 << len(source)) - 1] * len(links)
    elif len(source) > len(parts):
        links = _relinked(links, [old for old, part in enumerate(parts) for _ in part])
    return Entry(source, list(map(_target_symbol, entry.target)), links, *entry[3:])


def _relinked(links: Sequence[int], origins: Sequence[int | None]) -> list[int]:
    """`origins` has the old place of each new source symbol."""
    moves = [(old, new) for new, old in enumerate(origins) if old is not None]
    return [sum((bits >> old & 1) << new for old, new in moves) for bits in links]


def _is_faithful(entry: Entry, pair: Entry) -> bool:
    source, target = (list(filter(None, map(_signature, side))) for side in pair[:2])
    if source != target or not source:
        return source == target
    unused = iter(pair.source)  # the writer fills each mask from the next one of its kind
    written, translated = (_DIGITS.findall(" ".join(side)) for side in entry[:2])
    return written == translated and all(mask in unused for mask in _masks(pair.target))


@lru_cache(maxsize=1 << 18)
def _signature(symbol: str) -> str | None:
    if symbol in _QUOTES:
        return _STRAIGHT
    if symbol == ONE:
        return "1"  # which lets it become 1er
    return None if symbol == _APOSTROPHE else signature(symbol)


def _with_oriented_quotes(pair: Entry) -> Iterator[Entry]:
    """Where neither side says which way a quotation mark faces, it may face either."""
    if _QUOTES.isdisjoint(pair.source):
        yield pair
        return
    marks = ([word for word in side if word in _QUOTES] for side in (pair.target, pair.source))
    known = next((side for side in marks if _STRAIGHT not in side), None)
    for order in [known] if known else ["«»", "»«"]:
        source, target = (_requoted(side, cycle(order)) for side in pair[:2])
        yield pair._replace(source=source, target=target)


def _requoted(words: Sequence[str], marks: Iterator[str]) -> list[str]:
    return [next(marks) if word in _QUOTES else word for word in words]


def _head_first(pair: Entry) -> Iterator[Entry]:
    """The pair as it reads if its adjacent nouns, and words around a hyphen, are compounds."""
    words = pair.source
    if len(words) == 1 and _is_noun(words[0]) and _can_follow_a_head(pair.target[0]):
        links = [bits << 1 for bits in pair.links]
        yield pair._replace(source=[OF, _base(words[0])], links=links)
    if len(words) == 1 or _HYPHEN in (words[0], words[-1]):
        return
    in_compound = [
        _is_noun(word) or _HYPHEN in words[max(place - 1, 0) : place + 2]
        for place, word in enumerate(words)
    ]
    source: list[str] = []
    origins: list[int | None] = []
    for is_compound, run in groupby(range(len(words)), in_compound.__getitem__):
        places = [place for place in run if words[place] != _HYPHEN]
        if is_compound and len(places) > 1:
            head, *modifiers = reversed(places)
            source += [words[head], *(word for i in modifiers for word in (OF, _base(words[i])))]
            origins += [head, *(origin for place in modifiers for origin in (None, place))]
        else:
            source += [words[place] for place in places]
            origins += places
    if OF in source and len(_masks(source)) < 2:  # masks must keep their order
        yield pair._replace(source=source, links=_relinked(pair.links, origins))


def _masks(words: Sequence[str]) -> list[str]:
    return [word for word in words if word in MASKS]


def _is_noun(word: str) -> bool:
    return word[0].isupper()


def _can_follow_a_head(word: str) -> bool:
    """office fédéral, office du tourisme, commission UE"""
    return word in _PREPOSITIONS or word[0].isupper() or likelihood(word, Pos.ADJECTIVE) > 0.2


@lru_cache(maxsize=1 << 18)
def _base(modifier: str) -> str:
    return swiss_spelling(modifier_base(modifier))

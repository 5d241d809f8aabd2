"""From the decoder's phrases to French text with word links."""

from collections.abc import Iterator
from itertools import pairwise

from nordwand.engines.phrase.decoder import Derivation, Phrase
from nordwand.engines.phrase.model import Model
from nordwand.engines.phrase.options import FREE
from nordwand.engines.phrase.phrase_table import MAX_PHRASE
from nordwand.engines.phrase.reader import Sentence
from nordwand.engines.phrase.symbols import GLUE, MASKS
from nordwand.engines.protocol import Translation
from nordwand.languages.fr.typography import SPACED_MARKS, Word, compose, mend_junctions
from nordwand.text.spans import Span, WordLink
from nordwand.text.tokens import Kind

_MASKS = frozenset(MASKS)
_PLACES = [[i for i in range(MAX_PHRASE) if bits >> i & 1] for bits in range(1 << MAX_PHRASE)]
_SHORTEST_SHOUTED_WORD = 4


class Writer:
    def __init__(self, model: Model) -> None:
        self._words = model.target_words.words
        # Indexing a memoryview gives plain integers, several times faster than an array does.
        self._starts = model.table.target_starts.data
        self._targets = model.table.target_words.data
        self._links = model.table.links.data

    def write(self, sentence: Sentence, derivation: Derivation) -> Translation:
        words: list[Word] = []
        origins: list[list[int]] = []  # for each word, the units that it translates
        for phrase in derivation.phrases:
            for word, units in self._spell(sentence, phrase):
                words.append(word)
                origins.append(units)
        _keep_spacing(sentence, words, origins)
        mend_junctions(words)
        _keep_capitals(sentence, words, origins)
        text, targets = compose(words)
        sources = [Span(start, end) for _, start, end in sentence.units]
        links = [
            WordLink(sources[unit], target)
            for target, units in zip(targets, origins, strict=True)
            for unit in units
            if target.start < target.end and sources[unit].start < sources[unit].end
        ]
        return Translation(text, tuple(links), derivation.score)

    def _spell(self, sentence: Sentence, phrase: Phrase) -> Iterator[tuple[Word, list[int]]]:
        start, end, pair, form = phrase
        if form != FREE:
            yield Word(*sentence.forms[form]), list(range(start, end))
            return
        masked = start
        for place in range(self._starts[pair], self._starts[pair + 1]):
            symbol = self._words[self._targets[place]]
            if symbol in _MASKS:
                while sentence.units[masked].symbol != symbol:
                    masked += 1
                unit = sentence.units[masked]
                yield Word(sentence.text[unit.start : unit.end], True), [masked]
                masked += 1
                continue
            word = Word(symbol)
            if GLUE in symbol and len(symbol) > 1:
                word = Word(symbol.strip(GLUE), False, symbol[0] == GLUE, symbol[-1] == GLUE)
            yield word, [start + offset for offset in _PLACES[self._links[place]]]


def _keep_spacing(sentence: Sentence, words: list[Word], origins: list[list[int]]) -> None:
    """Where French has no rule, what touched in the source still does: <b>so</b>, C++, 5km."""
    tokens = sentence.tokens
    joints = {
        left.end: (left, right)
        for left, right in pairwise(tokens)
        if left.end == right.start and _is_free(right.text) and _is_free(left.text)
    }
    if not joints:
        return
    for word, units in zip(words, origins, strict=True):
        for _, start, end in (sentence.units[unit] for unit in units):
            if word.text != sentence.text[start:end]:
                continue
            if start in joints:
                left, right = joints[start]
                word.tight_left |= _clings(right.kind) or (left.kind is Kind.NUMBER)
            if end in joints:
                word.tight_right |= _clings(joints[end][0].kind)


def _is_free(mark: str) -> bool:
    return mark not in SPACED_MARKS and mark not in '„“”"'


def _clings(kind: Kind) -> bool:
    return kind is Kind.MARK or kind is Kind.CODE


def _keep_capitals(sentence: Sentence, words: list[Word], origins: list[list[int]]) -> None:
    """Undo truecasing: at the start, at the start of a quoted sentence, and for SHOUTED words."""
    text = sentence.text
    shouted = {
        index
        for index, (symbol, start, end) in enumerate(sentence.units)
        if end - start >= _SHORTEST_SHOUTED_WORD and text[start:end].isupper()
        if symbol not in _MASKS and not symbol.isupper()
    }
    if shouted:
        for word, units in zip(words, origins, strict=True):
            if not word.is_literal and (text.isupper() or not shouted.isdisjoint(units)):
                word.text = word.text.upper()
    first = next((token for token in sentence.tokens if token.kind is not Kind.MARK), None)
    is_due = first is not None and not first.text[0].islower()
    for word, units in zip(words, origins, strict=True):
        if is_due and word.text[:1].isalnum():
            if not word.is_literal:
                word.text = word.text[0].upper() + word.text[1:]
            is_due = False
        elif word.text == "«" and units and units[0] + 1 < len(sentence.units):
            symbol, start, _ = sentence.units[units[0] + 1]
            is_due = is_due or (symbol[0].islower() and text[start : start + 1].isupper())

"""From the decoder's phrases to French text with word links."""

from functools import lru_cache
from itertools import pairwise

from nordwand.engines.phrase.decoder import Derivation, Phrase
from nordwand.engines.phrase.model import Model
from nordwand.engines.phrase.options import FREE
from nordwand.engines.phrase.phrase_table import MAX_PHRASE
from nordwand.engines.phrase.reader import Sentence
from nordwand.engines.phrase.symbols import GLUE, MASKS
from nordwand.engines.protocol import Translation
from nordwand.languages.fr.concord import mend_concord
from nordwand.languages.fr.typography import SPACED_MARKS, Word, compose, mend_junctions
from nordwand.text.spans import PackedLinks
from nordwand.text.tokens import Kind

_MASKS = frozenset(MASKS)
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
            self._spell(sentence, phrase, words, origins)
        _keep_spacing(sentence, words, origins)
        mend_concord(words)
        mend_junctions(words)
        _keep_capitals(sentence, words, origins)
        text, targets = compose(words)
        offsets: list[int] = []
        for target, units in zip(targets, origins, strict=True):
            for unit in units:
                _, start, end = sentence.units[unit]
                if start < end and target[0] < target[1]:
                    offsets += (start, end, *target)
        return Translation(text, PackedLinks(offsets), derivation.score)

    def _spell(
        self, sentence: Sentence, phrase: Phrase, words: list[Word], origins: list[list[int]]
    ) -> None:
        start, end, pair, form = phrase
        if form != FREE:
            words.append(Word(*sentence.forms[form]))
            origins.append(list(range(start, end)))
            return
        masked = start
        for place in range(self._starts[pair], self._starts[pair + 1]):
            symbol = self._words[self._targets[place]]
            if symbol in _MASKS:
                while sentence.units[masked].symbol != symbol:
                    masked += 1
                unit = sentence.units[masked]
                words.append(Word(sentence.text[unit.start : unit.end], True))
                origins.append([masked])
                masked += 1
                continue
            if GLUE in symbol and len(symbol) > 1:
                words.append(Word(symbol.strip(GLUE), False, symbol[0] == GLUE, symbol[-1] == GLUE))
            else:
                words.append(Word(symbol))
            origins.append(_units_at(start, self._links[place]))


@lru_cache(maxsize=1 << 12)
def _units_at(start: int, bits: int) -> list[int]:
    return [start + offset for offset in range(MAX_PHRASE) if bits >> offset & 1]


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

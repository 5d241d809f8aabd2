"""From the decoder's phrases to French text with word links."""

from functools import lru_cache
from itertools import pairwise

from nordwand.engines.phrase.decoder import Derivation, Phrase
from nordwand.engines.phrase.model import Model
from nordwand.engines.phrase.options import FREE
from nordwand.engines.phrase.phrase_table import MAX_PHRASE
from nordwand.engines.phrase.reader import Sentence
from nordwand.engines.phrase.symbols import GLUE, MASKS, NEGATES
from nordwand.engines.protocol import Translation
from nordwand.languages.de.word_classes import VERB, class_of
from nordwand.languages.fr.concord import ALONE, is_finite_form, make_plural, mend_concord
from nordwand.languages.fr.lexicon import MOSTLY, Pos, likelihood
from nordwand.languages.fr.ne import ne_between, places_of_ne
from nordwand.languages.fr.typography import SPACED_MARKS, Word, compose, mend_junctions
from nordwand.text.spans import PackedLinks
from nordwand.text.tokens import Kind

_MASKS = frozenset(MASKS)
_DEFINITE = frozenset(["ce", "cet", "cette", "ces", "la", "l'"])


class Writer:
    def __init__(self, model: Model) -> None:
        self._word = model.target_words.word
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
        for unit in sentence.plurals:
            make_plural(words, [place for place, own in enumerate(origins) if unit in own])
        _ask(sentence, words, origins)
        _drop_loose_de(sentence, words, origins)
        _restore_ne(words, origins)
        mend_concord(words)
        mend_junctions(words)
        _drop_stray_capitals(sentence, words, origins)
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
            symbol = self._word(self._targets[place])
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


def _ask(sentence: Sentence, words: list[Word], origins: list[list[int]]) -> None:
    """*Kommen Sie* is mostly a request, *venez*. In a question it is *venez-vous*."""
    tokens = sentence.tokens
    if tokens[-1].text != "?" or [token.text for token in tokens[1:2]] != ["Sie"] or not words:
        return
    if words[0].text.endswith(("ez", "tes")) and not any("vous" in word.text for word in words):
        words.insert(1, Word("-vous", tight_left=True))
        origins.insert(1, [])


def _drop_loose_de(sentence: Sentence, words: list[Word], origins: list[list[int]]) -> None:
    """A phrase such as *la commune de* expects a name, and may be followed by the verb.

    And *de cet office* is a genitive, which no subject after *seul* is.
    """
    if (
        words[2:]
        and words[0].text in ALONE
        and words[1].text == "de"
        and words[2].text in _DEFINITE
    ):
        del words[1], origins[1]
    for place in range(len(words) - 2, 0, -1):
        if words[place].text in ("de", "d'") and not origins[place] and origins[place + 1]:
            is_verb = class_of(sentence.units[origins[place + 1][0]].symbol) == VERB
            following = words[place + 1].text
            if is_verb and is_finite_form(following) and likelihood(following, Pos.NOUN) < MOSTLY:
                del words[place], origins[place]


def _restore_ne(words: list[Word], origins: list[list[int]]) -> None:
    partners = [
        place
        for place, word in enumerate(words)
        if word.text[:1] == NEGATES and word.text[1:] and not word.is_literal
    ]
    if not partners:
        return
    for place in partners:
        words[place].text = words[place].text[1:]
    for place in reversed(places_of_ne([word.text for word in words], partners)):
        before = words[place - 1] if place and not words[place - 1].is_literal else Word("")
        before.text, ne = ne_between(before.text, words[place].text)
        words.insert(place, Word(ne))
        origins.insert(place, [])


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


def _drop_stray_capitals(sentence: Sentence, words: list[Word], origins: list[list[int]]) -> None:
    """A phrase may come from a name or from the start of a sentence: *cet Office*, *et Lancez*."""
    for place, word in enumerate(words[1:], 1):
        if word.is_literal or not word.text.istitle() or len(origins[place]) != 1:
            continue
        lower, (_, start, end) = word.text.lower(), sentence.units[origins[place][0]]
        if sentence.text[start:end].islower():
            is_stray = likelihood(lower, Pos.VERB) > MOSTLY and words[place - 1].text not in ":«"
        else:
            is_stray = (lower, False) in sentence.forms
        if is_stray and any(token[1:3] == (start, end) for token in sentence.tokens):
            word.text = lower


def _keep_capitals(sentence: Sentence, words: list[Word], origins: list[list[int]]) -> None:
    """Undo truecasing, at the start of the sentence and of a quoted one."""
    text = sentence.text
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

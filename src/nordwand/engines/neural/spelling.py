"""A small network slips when it spells a rare word from its pieces: *silcieux*, *lesordres*.

The word that it meant is mostly in what it has read, which is the source, a hint and the draft.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from nordwand.engines.hypotheses import Hypothesis
from nordwand.languages.known_names import known_names
from nordwand.languages.protocol import Pair
from nordwand.languages.wording import Wording, wording_of
from nordwand.text.edits import Edit
from nordwand.text.phrases import words_of
from nordwand.text.spans import Span

_LIKENESS = 0.8
_KEPT_ENDING = 2  # letters; they carry the inflection, which the network gets right
_LONGEST_ENDING = 5
_SHORTEST_STEM = 4
_LOOSE_ELISION = re.compile(r"(?i)\b(?:[cdjlmnst]|qu)' \w+")  # it began another word: l' Haus


def garbled_words(read: str, written: str, pair: Pair) -> list[Span]:
    """Those that are neither words of the language, nor known names, nor copied."""
    wording, words, copies = wording_of(pair.target_code), words_of(written), read.casefold()
    names = known_names(pair).find(words, False)
    named = {at for one in names for at in range(one.first, one.end)}
    return [
        words.span(at)
        for at, word in enumerate(words.written)
        if word[1:].isalpha() and word[1:].islower() and words[at + 1] != "'" and at not in named
        if not _is_copy(word, copies) and not _is_word(word, wording)
    ]


def respelled(draft: Hypothesis, read: str, pair: Pair) -> tuple[Hypothesis, int]:
    """With it comes the number of words that stay garbled."""
    wording, garbled = wording_of(pair.target_code), garbled_words(read, draft.text, pair)
    edits = [
        Edit(span, meant)
        for span in garbled
        if (meant := meant_by(span.of(draft.text), read, wording))
    ]
    loose = sum(words not in read for words in _LOOSE_ELISION.findall(draft.text))
    return draft.edited(edits) if edits else draft, len(garbled) - len(edits) + loose


def meant_by(word: str, read: str, wording: Wording) -> str:
    for cut in range(2, len(word) - _SHORTEST_STEM + 1):
        first, second = word[:cut], word[cut:]
        if wording.is_function_word(first) and wording.is_word(second) and second in read:
            return f"{first} {second}"
    options = {one for seen in words_of(read).written for one in _like(word, seen, wording)}
    options = {one for one in options if one.endswith(word[-_KEPT_ENDING:])}
    return "".join(get_close_matches(word, sorted(options), 1, _LIKENESS))


def _like(word: str, seen: str, wording: Wording) -> Iterator[str]:
    """A name as it was `seen`, and any other word with the ending of `word`."""
    if seen[0] != word[0] or len(seen) < _SHORTEST_STEM:
        return
    if seen.istitle():
        yield seen
    for stem in range(max(_SHORTEST_STEM, len(seen) - _LONGEST_ENDING), len(seen) + 1):
        forms = (seen[:stem] + word[len(word) - ending :] for ending in range(_LONGEST_ENDING + 1))
        yield from filter(wording.is_word, forms)


def _is_copy(word: str, read: str) -> bool:
    """A name may be cut out of a compound. Any other word must be whole: not *ungelesen|e*."""
    own = word.casefold()
    return own in read and (word.istitle() or bool(re.search(rf"\b{own}\b", read)))


def _is_word(word: str, wording: Wording) -> bool:
    return wording.is_word(word) or wording.is_function_word(word)

"""New forms for a sentence's words, in its own capitals and apostrophe."""

import re

from nordwand.languages.fr.determiners import decline, is_declinable
from nordwand.languages.fr.inflection import match_case
from nordwand.languages.fr.lexicon import Gender, Number
from nordwand.languages.fr.neighbours import word_at
from nordwand.languages.fr.tagging import Word
from nordwand.languages.fr.word_classes import LEQUEL
from nordwand.text.edits import Edit
from nordwand.text.spans import Span

_APOSTROPHE = re.compile(r"(?<=\w)['’](?=[\w«“\"])")
_SPACES = re.compile(r"\s*")


class Rewording:
    """`edits` holds what has changed so far, by the place of the first word it covers."""

    def __init__(self, sentence: str, words: list[Word]) -> None:
        self.sentence = sentence
        self.words = words
        self.edits: dict[int, Edit] = {}

    def text_at(self, place: int) -> str:
        return self.edits[place].text if place in self.edits else self.words[place].text

    def with_apostrophe(self, text: str) -> str:
        own = _APOSTROPHE.search(self.sentence)
        return re.sub("['’]", own[0], text) if own else text

    def put(self, place: int, form: str, *, last: int | None = None) -> None:
        """Write `form` over the words from `place` to `last`, and mend the space after it."""
        old = self.words[place : (last or place) + 1]
        if form.lower() == " ".join(_accented(word) for word in old):
            return
        start, end = old[0].span.start, old[-1].span.end
        shouts = self.sentence.isupper() or (old[0].text.isupper() and old[0].text[1:].isalpha())
        text = form.upper() if shouts else match_case(form, old[0].text[0])
        gap = _SPACES.match(self.sentence, end)
        if form.endswith("'") and gap:
            end = gap.end()
        elif old[-1].form.endswith("'") and gap and not gap[0]:
            text += " "
        self.edits[place] = Edit(Span(start, end), self.with_apostrophe(text))

    def decline(self, place: int, gender: Gender, number: Number, *, vowel: bool = False) -> bool:
        """Decline a determiner or pronoun; True if it merged with the *de* or *à* before it."""
        form, before = self.words[place].form, _accented(word_at(self.words, place - 1))
        if is_declinable(pair := f"{before} {form}"):
            merged = decline(pair, gender, number, before_vowel=vowel)
            if " " not in merged:
                self.put(place - 1, merged, last=place)
                return True
        if form in ("elle", "elles") and before == "à":
            form = "lui"
        self.put(place, decline(form, gender, number, before_vowel=vowel))
        if before in ("si", "s'") and place in self.edits and form not in LEQUEL:
            self.put(place - 1, "s'" if self.text_at(place)[:2].lower() == "il" else "si")
        return False


def _accented(word: Word) -> str:
    return "à" if word.text == "A" else word.form  # capitals often go without their accent

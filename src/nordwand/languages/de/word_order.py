"""German clauses with subject, verbs and the rest in the order of French (Collins et al. 2005).

    Heute hat der Rat das Gesetz nicht beraten  →  Heute der Rat hat nicht beraten das Gesetz

The verbs at the end of a clause are too far from their French place for a phrase-based decoder,
which would mostly drop them. There is no parser: each clause that opens leaves a slot for its
verbs, and the next verbs that end a clause fill the innermost slot.
"""

from collections.abc import Sequence
from typing import NamedTuple

from nordwand.languages.de.verbs import PARTICLES, ZU_INFINITIVE
from nordwand.languages.de.word_classes import (
    ADJECTIVE,
    AFTER_COMMA,
    AUXILIARY,
    BOUNDARIES,
    COMMA,
    COORDINATOR,
    DETERMINER,
    GENITIVES,
    INFINITIVE_OPENERS,
    NON_FINITE,
    NOUN,
    OTHER,
    PREPOSITION,
    PRONOUN,
    RELATIVE_SUBJECTS,
    RELATIVES,
    STOP,
    SUBJECTS,
    SUBORDINATOR,
    VERB,
    VERB_OR_ADJECTIVE,
    VERBS,
    class_of,
)

_LONGEST_PHRASE = 14  # a subject, or what stands in brackets
_LONGEST_CLAUSE = 60
_ATTRIBUTES = (ADJECTIVE, VERB_OR_ADJECTIVE)
_NEVER_MOVING = frozenset({NOUN, PRONOUN, ADJECTIVE})


class _Slot(NamedTuple):
    """A clause's verbs belong before word `place`. A main clause has its `finite` verb already."""

    place: int
    finite: int | None = None
    is_infinitive: bool = False


def french_order(words: Sequence[str]) -> list[int]:
    """The places of the words in their new order. They are truecased, in Swiss spelling."""
    ranks = _Scan(words).run()
    return sorted(range(len(words)), key=ranks.__getitem__)


class _Scan:
    """One pass from left to right. A word moves by taking a rank between two others'."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = [*words, "", "", ""]
        self.classes = [*map(class_of, words), STOP, STOP, STOP]
        self.ranks: list[float] = list(range(len(words)))
        self.slots: list[_Slot] = []
        self.clause = 0  # where the present stretch between commas or coordinators began
        self.is_inverted = self._is_fronted(0)

    def run(self) -> list[float]:
        place = 0
        while place < len(self.ranks):
            place = place + 1 if self.classes[place] in _NEVER_MOVING else self._step(place)
        return self.ranks

    def _step(self, place: int) -> int:
        words, classes, after = self.words, self.classes, place + 1
        word, kind = words[place], classes[place]
        if word == "(" and ")" in words[place : place + _LONGEST_PHRASE]:
            return words.index(")", place) + 1
        if kind == STOP:
            self.slots, self.clause, self.is_inverted = [], after, self._is_fronted(after)
        elif kind == COMMA or (
            kind == COORDINATOR and (classes[place - 1] in VERBS or words[place - 1] in PARTICLES)
        ):
            self.clause = after
        elif slot := self._opened(place):
            self.slots.append(slot)
        elif (end := self._final_verbs(place)) > place:
            self._place_verbs(range(place, end))
            return end
        elif word in PARTICLES and classes[after] in BOUNDARIES:
            # mit und ohne
            if (
                self.slots
                and self.slots[-1].finite is not None
                and classes[after + 1] != PREPOSITION
            ):
                self.ranks[place] = self.slots.pop().place - 0.4
        elif self._is_finite(place) and not self._is_subordinate():
            self._open_main_clause(place)
        return after

    def _is_fronted(self, start: int) -> bool:
        """Whether a sentence begins with something other than its subject."""
        start += self.words[start] == "«"
        if self.classes[start] == OTHER:
            return self.words[start] not in ("auch", "rund", "nur", "mehr")
        return self.classes[start] in (PREPOSITION, SUBORDINATOR)

    def _is_subordinate(self) -> bool:
        return (
            bool(self.slots)
            and self.slots[-1].finite is None
            and self.slots[-1].place > self.clause
        )

    def _open_main_clause(self, finite: int) -> None:
        after = finite + 1
        precedes_subject = finite > 0 and (self.is_inverted or self.words[after] in SUBJECTS)
        slot = _Slot(self._after_subject(after) if precedes_subject else after, finite)
        self.ranks[finite] = slot.place - 0.8
        if self.words[after] == "sich":
            self.ranks[after] = slot.place - 0.9
        self.slots.append(slot)
        self.is_inverted = False

    def _opened(self, place: int) -> _Slot | None:
        """The slot of the subordinate clause that this word opens, if it does."""
        words, classes, after = self.words, self.classes, place + 1
        word, is_first = words[place], place == self.clause
        if classes[place] != SUBORDINATOR and place > self.clause + 1:
            return None
        if classes[after] == AUXILIARY and classes[after + 1] not in BOUNDARIES:
            return None  # Wo ist die Wand?
        if classes[place] == SUBORDINATOR:
            return _Slot(self._after_subject(after))
        follows_comma = is_first and classes[place - 1] == COMMA
        follows_preposition = not is_first and self.clause > 0 and classes[place - 1] == PREPOSITION
        if is_first and word in INFINITIVE_OPENERS:
            slot = _Slot(after, is_infinitive=True)
        elif follows_comma and word in RELATIVE_SUBJECTS:
            slot = _Slot(after + (words[after] in SUBJECTS or words[after] in ("sie", "Sie")))
        elif (follows_comma and word in AFTER_COMMA) or (
            word in RELATIVES and (follows_comma or follows_preposition)
        ):
            slot = _Slot(self._after_subject(after))
        else:
            return None
        return slot if self._is_verb_final(after, slot) else None

    def _is_verb_final(self, start: int, slot: _Slot) -> bool:
        """The small words have other uses, so the first verb after one must end its clause."""
        for place in range(start, start + _LONGEST_CLAUSE):
            if self.classes[place] == STOP:
                break
            if self.classes[place] == AUXILIARY and self.classes[place + 1] == VERB:
                break  # die Wand ist vereist
            if self._is_finite(place):
                is_infinitive = self._has_infinitive(range(place - 1, place + 1))
                return is_infinitive == slot.is_infinitive and self._final_verbs(place) > place
        return False

    def _has_infinitive(self, places: range) -> bool:
        return any(self.words[p] == "zu" or ZU_INFINITIVE.fullmatch(self.words[p]) for p in places)

    def _is_finite(self, place: int) -> bool:
        before, kind, after = (self.classes[place + step] for step in (-1, 0, 1))
        if kind == VERB_OR_ADJECTIVE:
            return before not in (DETERMINER, PREPOSITION, ADJECTIVE) and after != NOUN
        if kind == VERB:  # not: die umfassend erneuerte Strasse
            return after not in _ATTRIBUTES or before in (NOUN, PRONOUN)
        return kind == AUXILIARY

    def _final_verbs(self, start: int, *, may_join: bool = True) -> int:
        """The end of the verbs that begin here and close a clause; `start` if there are none."""
        words, classes, end = self.words, self.classes, start
        while end < start + _LONGEST_PHRASE and (
            self._is_verb(end) or (words[end] == "zu" and self._is_verb(end + 1))
        ):
            end += 1
        if end == start:
            return start
        if classes[end] == COORDINATOR and may_join:  # anerkannt und angerechnet werden
            last = self._final_verbs(end + 1, may_join=False)
            if last > end + 1:
                return last
        if classes[end] == COORDINATOR and classes[end + 1] in _ATTRIBUTES:
            return start if classes[end - 1] == VERB_OR_ADJECTIVE else end  # geprüfte und neue
        return end if classes[end] in BOUNDARIES or words[end] in ("»", "(", ".", "als") else start

    def _is_verb(self, place: int) -> bool:
        return self.classes[place] in VERBS or self.words[place] in NON_FINITE

    def _after_subject(self, start: int) -> int:
        """The end of the noun phrase that begins at about `start`, or `start` if none does."""
        words, classes = self.words, self.classes
        place = start + (words[start] == "sich")
        if classes[place] == PRONOUN:
            return place + 1
        while classes[place] == OTHER and words[place].islower() and place < start + 2:
            place += 1
        end = start
        while place < start + _LONGEST_PHRASE:
            place += classes[place] == DETERMINER
            while classes[place] in _ATTRIBUTES:
                place += 1
            if classes[place] != NOUN:
                break
            while classes[place] == NOUN:
                place += 1
            if words[place] == "(" and words[place + 2] == ")":
                place += 3
            end = place
            if words[place] not in GENITIVES and classes[place] != COORDINATOR:
                break
            place += 1
        return end

    def _place_verbs(self, verbs: range) -> None:
        slot = self.slots[-1] if self.slots else None
        if slot and slot.finite is not None and self.classes[slot.finite] != AUXILIARY:
            slot = None
        is_infinitive = self.clause > 0 and self._has_infinitive(verbs)
        if slot and (not is_infinitive or slot.is_infinitive or slot.place > self.clause):
            self._move(verbs, self.slots.pop())
        elif is_infinitive or self.classes[self.clause - 1] == COORDINATOR:
            self._move(verbs, _Slot(self.clause))

    def _move(self, verbs: range, slot: _Slot) -> None:
        """Last verb first, but *zu* and coordinated verbs keep their order."""
        groups: list[list[int]] = []
        for place in verbs:
            is_coordinated = COORDINATOR in self.classes[place - 1 : place + 1]
            if groups and (self.words[place - 1] == "zu" or is_coordinated):
                groups[0].append(place)
            else:
                groups.insert(0, [place])
        if self.words[verbs.start - 1] == "nicht":
            groups.insert(slot.finite is None, [verbs.start - 1])
        for rank, place in enumerate(place for group in groups for place in group):
            self.ranks[place] = min(slot.place, verbs.start) - 0.7 + rank / (4 * len(verbs))

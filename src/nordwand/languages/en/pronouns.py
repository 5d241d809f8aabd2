"""What *it* and *its* stand for.

A log-linear model ranks the singular nouns before the pronoun, the pronouns before it, and the
choice of none. tools/fit_pronouns.py fits its weights.
"""

import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nordwand.languages.en import pronoun_cues as cues
from nordwand.languages.en.noun_phrases import Phrase, noun_phrases
from nordwand.languages.en.tagging import Word, tag_words
from nordwand.languages.en.words import Meaning, Tag, look_up
from nordwand.languages.links import Antecedent, Candidate, Mention, Pronoun

WEIGHTS = Path(__file__).with_name("data") / "pronoun_weights.json"

_REACH = 2  # sentences
_MOST_CANDIDATES = 16
_CROWD = 6


class Option(NamedTuple):
    """Without an antecedent, the choice of none."""

    antecedent: Antecedent | None
    cues: set[str]


class _Seen(NamedTuple):
    sentence: int
    words: Sequence[Word]
    phrase: Phrase

    @property
    def head(self) -> Word:
        return self.words[self.phrase.head]


def find_pronouns(sentences: Sequence[str], *, window: int = 4) -> list[Pronoun]:
    return [Pronoun(mention, _ranked(options)) for mention, options in choices(sentences, window)]


def choices(sentences: Sequence[str], window: int) -> Iterator[tuple[Mention, list[Option]]]:
    """Each pronoun that is not plainly impersonal, with what it may stand for."""
    seen: list[_Seen] = []
    for index, sentence in enumerate(sentences):
        words = tag_words(sentence)
        # What looks like a modifier may be the head: keep this [envelope] safe.
        nouns = {
            place: phrase._replace(head=place)
            for phrase in noun_phrases(words)
            for place in range(phrase.start, phrase.head + 1)
            if words[place].tag is Tag.NOUN
            and (place == phrase.head or not words[place + 1].has_capital)
        }
        seen = [one for one in seen if index - one.sentence <= min(window, _REACH)]
        for place, word in enumerate(words):
            if place in nouns and not _is_person(word):
                seen.append(_Seen(index, words, nouns[place]))
            elif _may_refer_back(words, place):
                own = _Seen(index, words, Phrase(place, place, ""))
                mention = Mention(index, word.span, word.form, "sg")
                yield mention, _options(own, seen[-_MOST_CANDIDATES:])
                seen.append(own)


def _is_person(word: Word) -> bool:
    """What is named after its work may be a machine: a printer, a decoder."""
    stems = (look_up(word.form[:-cut]) for cut in (1, 2, 3) if word.form.endswith(("er", "or")))
    is_worker = any(Tag.BASE in stem.tags for stem in stems if stem)
    return word.meaning is Meaning.PERSON and not is_worker


def _may_refer_back(words: Sequence[Word], place: int) -> bool:
    """In *At its meeting, the council ...* the noun is still to come, and the engine sees it."""
    word = words[place]
    if word.form == "its":
        return (
            place != 1 or words[0].tag is not Tag.PREPOSITION or any(w.form == "it" for w in words)
        )
    return word.form == "it" and word.tag is Tag.PRONOUN and not cues.is_impersonal(words, place)


def _options(pronoun: _Seen, seen: Sequence[_Seen]) -> list[Option]:
    words, place = pronoun.words, pronoun.phrase.head
    role = cues.role_of(words, pronoun.phrase)
    acts = role is cues.Role.POSSESSIVE or (
        role is cues.Role.SUBJECT and cues.is_agent(words, place)
    )
    counts = Counter(one.head.lemma for one in seen if one.head.lemma)
    options = [Option(None, cues.cues_for_no_noun(words, place))]
    if len(seen) >= _CROWD:  # in prose, the right noun is more often missed
        options[0].cues.add("none: many candidates")
    has_newer_topic = any(one.sentence == pronoun.sentence - 1 for one in seen)
    for rank, one in enumerate(reversed(seen)):
        own = cues.cues_for_noun(one.words, one.phrase, role, acts=acts)
        distance = pronoun.sentence - one.sentence
        if distance > 1 and has_newer_topic:
            own = {cue for cue in own if not cue.startswith(cues.OF_PROMINENCE)}
        own.add(f"rank {min(rank.bit_length(), 3)}")
        if distance:
            own.add(f"{distance} back")
        else:
            own |= cues.cues_within_sentence(words[one.phrase.head + 1 : place], role)
        if len(seen) == 1:
            own.add("only candidate")
        if counts[one.head.lemma] > 1:
            own.add("repeated")
        options.append(Option(Antecedent(one.sentence, one.head.span, one.head.span, "sg"), own))
    return options


def _ranked(options: Sequence[Option]) -> tuple[Candidate, ...]:
    weights = _weights()
    odds = [math.exp(math.fsum(weights.get(cue, 0) for cue in one.cues)) for one in options]
    found = (
        Candidate(option.antecedent, own / sum(odds), "pronoun" in option.cues)
        for option, own in zip(options, odds, strict=True)
        if option.antecedent
    )
    return tuple(sorted(found, key=lambda candidate: -candidate.probability))


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
    return weights

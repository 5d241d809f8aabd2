"""Which French noun names a German one, how far that can be trusted, and how to change it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from nordwand.alignment.lexicon import is_near_translation, odds_of, probability
from nordwand.alignment.matches import matches
from nordwand.alignment.units import (
    Role,
    french_entry,
    french_key,
    french_units,
    german_key,
    german_units,
)
from nordwand.checks.passages import Pair
from nordwand.checks.placing import is_grammar, is_in_place
from nordwand.checks.protocol import Bitext, Mark
from nordwand.discourse.cache import noun_for
from nordwand.languages.fr import tables
from nordwand.languages.fr.agreement import replace_noun
from nordwand.languages.fr.inflection import BEARINGS
from nordwand.languages.fr.lexicon import Gender, Pos, is_epicene, likelihood, noun_reading
from nordwand.languages.fr.noun_phrases import Noun, noun_at
from nordwand.languages.fr.tagging import tag_words
from nordwand.languages.fr.word_classes import Tag
from nordwand.text.edits import Edit
from nordwand.text.spans import Span, WordLink

LISTED = 0.008  # the least p(French | German) that is more than an aligner's slip
USUAL = 0.02  # and the least that needs no special context
_WORD = re.compile(r"\w+(?:-\w+)*")
# Grammar chooses between these, and not the translator: deux ans, but les années passées.
_DURATIONS = {("an", "année"), ("jour", "journée"), ("matin", "matinée"), ("soir", "soirée")}


@dataclass(frozen=True, slots=True)
class Name:
    """The noun that translates the `head` of a `word`. For a simple word the two are the same."""

    pair: Pair
    word: Span
    head: Span
    noun: Noun
    links: Sequence[WordLink]

    @property
    def mark(self) -> Mark:
        return Mark(self.pair, self.word, self.noun.span)

    @property
    def german(self) -> str:
        return self.word.of(self.pair.source.text)

    @property
    def share_of_head(self) -> float:
        return probability(self.noun.lemma, self._head)

    @property
    def translates_head(self) -> bool:
        return self.share_of_head >= LISTED

    @property
    def translates_word(self) -> bool:
        return probability(self.noun.lemma, self.german) >= LISTED

    @property
    def translates_modifier(self) -> bool:
        """*Frontière* for Grenzschutz shows only that the head was left out."""
        pieces = german_units(self.german)[1:]
        key = french_key(self.noun.lemma)
        known = (odds_of(entry.key).get(key) for entry, _ in pieces)
        return any(odds and odds.forward > max(self.share_of_head, USUAL) for odds in known)

    @property
    def modifiers(self) -> frozenset[str]:
        """The lemmas of the other words that translate the word."""
        spans = {link.target for link in self.links if self._is_own(link)} - {self.noun.span}
        units = (unit for span in spans for unit in french_units(span.of(self.pair.target.text)))
        return frozenset(entry.key for entry, _ in units if entry.role is not Role.FUNCTION)

    @property
    def stands_alone(self) -> bool:
        """*Garde-robe* is all of Kleiderschrank, but *projet* is only half of Gesetzesentwurf."""
        return not self.modifiers

    @property
    def has_apposition(self) -> bool:
        """A noun beside it only narrows its sense: the *face nord* is a *face*."""
        text = self.pair.target.text
        own = (link.target for link in self.links if self._is_own(link))
        following = [span.of(text) for span in own if span.start == self.noun.span.end + 1]
        return any(word in BEARINGS or likelihood(word, Pos.NOUN) > 0.9 for word in following)

    @property
    def is_paraphrased(self) -> bool:
        """Another word translates the head: *la situation pandémique* for die Pandemie."""
        text = self.pair.target.text
        spans = {link.target for link in self.links if self._is_own(link)} - {self.noun.span}
        french = [unit.entry for span in spans for unit in french_units(span.of(text))]
        french = [entry for entry in french if entry.role is not Role.FUNCTION]
        head = [unit.entry for unit in german_units(self._head)][:1]
        return any(match.forward >= LISTED for match in matches(head, french))

    @property
    def can_be_one_word(self) -> bool:
        return can_be_one_word(german_key(self.german), german_key(self._head))

    @property
    def is_near_translation(self) -> bool:
        words = (self._head, self.german)
        return any(is_near_translation(self.noun.lemma, word) for word in words)

    @property
    def is_anchored(self) -> bool:
        """Whether its place shows what it translates, where the lexicon cannot.

        It stands where the German word does, and no other German word claims it.
        """
        if not is_in_place(self.pair, self.word, self.noun.span, self.links):
            return False
        source, target = self.pair.source.text, self.pair.target.text
        linked = (link.source for link in self.links if link.target == self.noun.span)
        rivals = {span for span in linked if not span.overlaps(self.head)}
        others = [e for e, span in german_units(source) if span in rivals]
        own = [unit.entry for unit in french_units(self.noun.span.of(target))]
        is_claimed = any(match.forward >= LISTED for match in matches(others, own))
        return not is_claimed and noun_reading(self.noun.lemma) is not None

    @property
    def is_credible(self) -> bool:
        return self.translates_word or self.is_near_translation or self.is_anchored

    @property
    def is_proper(self) -> bool:
        """A capital in mid-sentence: *le Conseil* is not for a checker to rename."""
        target, start = self.pair.target.text, self.noun.span.start
        return target[start].isupper() and any(map(str.islower, target[:start]))

    @property
    def is_bound(self) -> bool:
        """Part of a name, or of a set phrase: *analyse d'impact*, *la mise à disposition*."""
        words = tag_words(self.pair.target.text)
        place = next(i for i, word in enumerate(words) if word.span.overlaps(self.noun.span))
        before, after = words[place - 1 : place], words[place + 1 : place + 3]
        is_complement = [word.tag for word in before] == [Tag.PREPOSITION]
        leads = len(after) == 2 and after[0].form in ("à", "en") and after[1].tag is Tag.NOUN
        is_set = is_complement or leads or is_grammar(self.pair.target.text, self.noun.span)
        return self.is_proper or is_set

    def has_spare(self, lemma: str) -> bool:
        """Whether the sentence has that noun too, with no German noun to account for it."""
        german = german_units(self.pair.source.text)
        nouns = {span for entry, span in german if entry.role is Role.NOUN}
        taken = {
            link.target for link in self.links if link.source in nouns and not self._is_own(link)
        }
        key = french_key(lemma)
        return any(
            entry.key == key and span not in taken
            for entry, span in french_units(self.pair.target.text)
        )

    def renamed(self, model: Noun) -> tuple[Edit, ...]:
        """The edits that put the model's noun here, with everything agreeing."""
        gender: Gender | None = None if is_epicene(model.lemma) else model.gender
        return replace_noun(self.pair.target.text, self.noun.span, model.lemma, gender=gender).edits

    @property
    def _head(self) -> str:
        return self.head.of(self.pair.source.text).capitalize()

    def _is_own(self, link: WordLink) -> bool:
        return link.source.overlaps(self.word)


def name_of(document: Bitext, pair: Pair, word: Span, head: Span | None = None) -> Name | None:
    """Nothing for a pronoun or an ellipsis, which are good style."""
    if not pair.target.text:
        return None
    translation = document.aligned(pair)
    noun = noun_for(translation, word, head)
    name = Name(pair, word, head or word, noun, translation.links) if noun else None
    if name and (name.translates_head or not is_grammar(pair.target.text, name.noun.span)):
        return name
    noun = _unlinked_noun(pair, word, translation.links)
    return Name(pair, word, head or word, noun, translation.links) if noun else None


def _unlinked_noun(pair: Pair, word: Span, links: Sequence[WordLink]) -> Noun | None:
    """A noun that the lexicon lacks may get no link: find it among those that are left over."""
    text, german = pair.target.text, word.of(pair.source.text)
    taken = {link.target for link in links if not link.source.overlaps(word)}
    nouns = [one for one in tag_words(text) if one.tag is Tag.NOUN and one.span not in taken]
    nouns = [one for one in nouns if not is_grammar(text, one.span)]
    placed = [one for one in nouns if is_in_place(pair, word, one.span, links)]
    near = [one for one in placed or nouns if is_near_translation(one.form, german)]
    chosen = near or placed
    return noun_at(text, chosen[0].span) if len(chosen) == 1 else None


def can_be_one_word(whole: str, head: str) -> bool:
    """By their keys. Kleiderschrank and Schrank are both *armoire*, so one word serves both."""
    of_whole, of_head = odds_of(whole), odds_of(head)
    shared = of_whole.keys() & of_head.keys()
    return any(min(of_whole[key].forward, of_head[key].forward) > 0.2 for key in shared)


def listed_in(pair: Pair, key: str) -> Counter[str]:
    """The nouns of the translation that the lexicon lists for a German key."""
    listed, text = _listed(key), tables.key(pair.target.text)
    # Most of a check is spent here unless only the words that begin right are looked up.
    stems = tuple(stem for stem in listed.values() if stem in text)
    words = (word for word in _WORD.findall(text) if word.startswith(stems)) if stems else ()
    entries = map(french_entry, words)
    return Counter(one.key for one in entries if one.role is Role.NOUN and one.key in listed)


@lru_cache(maxsize=1 << 12)
def _listed(key: str) -> dict[str, str]:
    """Each translation, with the letters that all its forms begin with: *trava* for *travail*."""
    known = (french for french, odds in odds_of(key).items() if odds.forward >= LISTED)
    return {french: french.partition("-")[0][: max(3, len(french) - 2)] for french in known}


def are_alike(one: Noun, other: Noun) -> bool:
    """*Accord* may take up *accord-cadre*, and *particule* *nanoparticule*."""
    lemmas = (noun.lemma.removesuffix("-là").removesuffix("-ci") for noun in (one, other))
    keys = (french_key(lemma).replace("è", "é") for lemma in lemmas)
    short, long = sorted(keys, key=len)
    is_clipped = long.endswith(short) and min(len(short), len(long) - len(short)) > 3
    is_part = short in (long.replace("-", ""), long, *long.split("-"))
    return is_clipped or is_part or (short, long) in _DURATIONS


def is_under_glossary(document: Bitext, pair: Pair, word: Span) -> bool:
    return any(term.span.overlaps(word) for term in document.terms(pair))

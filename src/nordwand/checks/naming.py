"""Which French noun names a German one, how far that can be trusted, and how to change it."""

from dataclasses import dataclass

from nordwand.alignment.lexicon import probability, translations
from nordwand.alignment.matches import matches
from nordwand.alignment.units import Role, french_key, french_units, german_units
from nordwand.checks.passages import Pair
from nordwand.checks.protocol import Bitext, Mark
from nordwand.discourse.cache import noun_for
from nordwand.languages.fr.agreement import replace_noun
from nordwand.languages.fr.lexicon import Gender, is_epicene, noun_reading
from nordwand.languages.fr.noun_phrases import Noun
from nordwand.text.edits import Edit
from nordwand.text.spans import Span, WordLink

LISTED = 0.008  # the least p(French | German) that is more than an aligner's slip
_NEAR = 24  # characters


@dataclass(frozen=True, slots=True)
class Name:
    """The noun that translates the `head` of a `word`. For a simple word the two are the same."""

    pair: Pair
    word: Span
    head: Span
    noun: Noun
    links: tuple[WordLink, ...]

    @property
    def mark(self) -> Mark:
        return Mark(self.pair, self.word, self.noun.span)

    @property
    def german(self) -> str:
        return self.word.of(self.pair.source.text)

    @property
    def translates_head(self) -> bool:
        return probability(self.noun.lemma, self._head) >= LISTED

    @property
    def translates_word(self) -> bool:
        return probability(self.noun.lemma, self.german) >= LISTED

    @property
    def stands_alone(self) -> bool:
        """*Garde-robe* is all of Kleiderschrank, but *projet* is only half of Gesetzesentwurf."""
        return all(link.target == self.noun.span for link in self.links if self._is_own(link))

    @property
    def can_be_one_word(self) -> bool:
        """Kleiderschrank and Schrank are both *armoire*, so any word for one serves the other."""
        whole, head = translations(self.german), translations(self._head)
        return any(min(share, head.get(french, 0)) > 0.2 for french, share in whole.items())

    @property
    def is_anchored(self) -> bool:
        """Whether its place alone shows what it translates, where the lexicon cannot.

        The word before it translates the word before the German one, and it translates nothing else.
        """
        source, target = self.pair.source.text, self.pair.target.text
        follows = any(
            0 <= self.word.start - link.source.end <= 1
            and abs(self.noun.span.start - link.target.end) <= _NEAR
            and len(
                target[
                    min(link.target.end, self.noun.span.end) : max(
                        link.target.start, self.noun.span.start
                    )
                ].split()
            )
            == 0
            for link in self.links
        )
        if not follows or noun_reading(self.noun.lemma) is None:
            return False
        others = [entry for entry, span in german_units(source) if not span.overlaps(self.head)]
        own = [unit.entry for unit in french_units(self.noun.span.of(target))]
        return not any(match.forward >= LISTED for match in matches(others, own))

    @property
    def is_proper(self) -> bool:
        """A capital in mid-sentence: *le Conseil* is not for a checker to rename."""
        target, start = self.pair.target.text, self.noun.span.start
        return target[start].isupper() and any(map(str.islower, target[:start]))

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
    return noun and Name(pair, word, head or word, noun, translation.links)


def are_alike(one: Noun, other: Noun) -> bool:
    """*Accord* may take up *accord-cadre*, and *particule* *nanoparticule*."""
    short, long = sorted(
        (french_key(noun.lemma).replace("è", "é") for noun in (one, other)), key=len
    )
    return long.startswith(short) or long.endswith(short) or long.replace("-", "") == short


def is_under_glossary(document: Bitext, pair: Pair, word: Span) -> bool:
    return any(term.span.overlaps(word) for term in document.terms(pair))

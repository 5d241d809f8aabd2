"""Is this the same thing? The one answer, on which `translate` acts and which `check` reports."""

from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import cached_property
from typing import NamedTuple

from nordwand.alignment.pairs import USUAL, lexicon_for
from nordwand.discourse.cache import head_of, wish_for
from nordwand.discourse.drafts import Wish
from nordwand.languages.links import Link, Sign
from nordwand.languages.protocol import Noun, Pair
from nordwand.languages.revision import Standing


class Clue(Enum):
    """What the judge sees beyond the source language's signs. Each value is a reason."""

    OTHER = "an adjective says that another one is meant"
    PART_OF_NAME = "the mention is part of a name"
    ONE_OF_A_KIND = "the mention is plural, and the compound is one of a kind"
    REPEATED = "the sentence has the cached noun already, for another word"
    RARER = "another thing of the kind would have had the usual noun"
    COMMONER = "the simple word has a commoner noun than the compound's"
    COMPOUND = "the mention is a compound itself"
    UNLISTED = "the compound was not translated head for head"
    NO_NOUN = "the draft has no noun for the mention"
    DRAFT_UNLISTED = "the draft's noun is no usual translation of the mention"
    DRAFT_SEEN = "the draft's noun stands in the antecedent's sentence too"
    CACHED_USED = "the document has used the cached noun for this word before"
    DRAFT_USED = "the document has used the draft's noun for this word before"


class Answer(IntEnum):
    NO = 0
    DOUBTFUL = 1
    LIKELY = 2
    PLAINLY = 3  # a demonstrative or a bare article points back, and nothing speaks against it


class Judgement(NamedTuple):
    """`reasons` speak for the answer, the strongest first."""

    answer: Answer
    doubt: int
    reasons: list[str]


_VETOES = (Sign.FIXED_PHRASE, Clue.PART_OF_NAME, Clue.ONE_OF_A_KIND)
# How much each says that another thing is meant. One slight doubt leaves the same thing likelier.
_DOUBTS: dict[Sign | Clue, int] = {
    Clue.OTHER: 4,
    Clue.REPEATED: 2,
    Sign.NOW_PLURAL: 1,
    Sign.NOW_SINGULAR: 1,
    Sign.CONTRAST: 1,
    Sign.GENITIVE: 1,
    Sign.COMPLEMENT: 1,
    Sign.NAME: 1,
    Sign.SAME_SENTENCE: 1,
    Clue.COMMONER: 1,
    Clue.RARER: -1,
    Sign.DEMONSTRATIVE: -2,
}
# In the compound's own sentence, these come of the compound. Only a further sign raises doubt.
_OWN_SENTENCE = {Sign.SAME_SENTENCE, Clue.REPEATED, Clue.COMMONER, Clue.RARER, Clue.CACHED_USED}
_DOUBTFUL = 2
_RARER = 0.2  # of the cached noun's share among the translations of the head
_BARE = "a bare noun takes up the compound"


@dataclass(frozen=True)
class Case:
    """A mention in the sentence `source`, whose noun is `drafted` and not the `cached` one.

    `before` and `after` are the translations of the antecedent's sentence and of the mention's.
    `precedents` are the lemmas that the document's earlier links had for the same word.
    The cached noun `is_chosen` if a person wrote it, and no engine.
    """

    link: Link
    source: str
    before: str
    after: str
    cached: Noun
    drafted: Noun | None
    pair: Pair
    precedents: frozenset[str] = frozenset()
    is_chosen: bool = False

    @cached_property
    def wish(self) -> Wish:
        """For the cached noun in the mention's place."""
        mention = self.link.mention
        head = head_of(self.source, mention.span, self.pair)
        return wish_for(self.cached, head, self.pair, is_plural=mention.number == "pl")

    @cached_property
    def signs(self) -> frozenset[Sign | Clue]:
        mention, cached, drafted = self.link.mention, self.cached, self.drafted
        head, target = head_of(self.source, mention.span, self.pair), self.pair.target
        attribute = "".join(mention.between[-1:])
        others = self.pair.languages[0].word_list("others")
        clues = {
            Clue.OTHER: not others.isdisjoint(map(str.lower, mention.between)),
            Clue.PART_OF_NAME: attribute.istitle()
            and f"{attribute} {mention.span.of(self.source)}" in self.after,
            Clue.COMPOUND: head != mention.span,
            Clue.REPEATED: target.holds(self.after, cached),
            Clue.NO_NOUN: drafted is None,
            Clue.CACHED_USED: cached.lemma in self.precedents,
            Clue.DRAFT_USED: drafted and drafted.lemma in self.precedents,
            Clue.DRAFT_SEEN: self.link.distance and drafted and target.holds(self.before, drafted),
        }
        signs = self.pair.source.signs_of(self.link, self.source)
        if lexicon := lexicon_for(self.pair):
            old = lexicon.share(cached.lemma, head.of(self.source))
            clues[Clue.UNLISTED] = old < USUAL
            if drafted:
                new = lexicon.share(drafted.lemma, head.of(self.source))
                clues[Clue.DRAFT_UNLISTED] = new < USUAL
                clues[Clue.RARER] = new < _RARER * old
                # A compound often has a noun of its own: exercice for Geschäftsjahr, but année.
                clues[Clue.COMMONER] = new > old
        if target.is_plural(cached):  # Talträger does not show its number, but porteurs does
            signs -= {Sign.NOW_PLURAL}
        if Sign.NOW_PLURAL in signs and (revision := self.pair.languages[1].revision):
            # There is one Conseil fédéral, so die Räte are something else.
            clues[Clue.ONE_OF_A_KIND] = revision.standing(self.before, cached.span) is Standing.NAME
        return frozenset([*signs, *(clue for clue, is_so in clues.items() if is_so)])


def judge(case: Case) -> Judgement:
    signs = case.signs
    if vetoes := [sign.value for sign in _VETOES if sign in signs]:
        return Judgement(Answer.NO, _DOUBTFUL, vetoes)
    if Sign.SAME_SENTENCE in signs and signs <= _OWN_SENTENCE:
        return Judgement(Answer.PLAINLY, 0, [_BARE])
    doubt = sum(_DOUBTS.get(sign, 0) for sign in signs)
    against = [sign for sign, weight in _DOUBTS.items() if weight > 0 and sign in signs]
    if Clue.COMMONER in signs and not signs.isdisjoint({Sign.ADJECTIVE, Sign.FAR}):
        doubt += 1  # the reader has had time or cause to think of the simple word's own sense
    if doubt >= _DOUBTFUL:
        return Judgement(Answer.DOUBTFUL, doubt, [sign.value for sign in against])
    points_back = Sign.DEMONSTRATIVE in signs
    reasons = [Sign.DEMONSTRATIVE.value] if points_back else []
    # An adjective may have chosen the noun: les transports publics.
    if {*against} <= {Clue.COMMONER} and (points_back or Sign.ADJECTIVE not in signs):
        return Judgement(Answer.PLAINLY, doubt, reasons or [_BARE])
    return Judgement(Answer.LIKELY, doubt, reasons)

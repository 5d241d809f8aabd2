"""Signs that a mention means the thing its antecedent does, or another."""

import re
from enum import Enum

from nordwand.discourse.links import Link
from nordwand.languages.de.determiners import DeterminerKind
from nordwand.languages.de.fixed_phrases import is_fixed_phrase

_CONTRAST = re.compile(
    r"(?:ander|übrig|weiter|neu|alt|früher|bisherig|künftig|nächst|letzt|erst|zweit|dritt|eigen"
    r"|jeweilig|einzeln|meist|beid)en?",
    re.IGNORECASE,
)
_GENITIVE = re.compile(
    r"\s+(?:des|der|eines|einer|diese[sr]|(?:sein|ihr|unser)e[sr]|aller|vo[nm])\s"
)
_PREPOSITION = re.compile(r"\s+(?:für|zu[mr]?|über|an|gegen|zwischen|nach)\s")
_NAME = re.compile(r"\s+[«„“\"»]?\s?[A-ZÄÖÜ\d]")
_WORD_BEFORE = re.compile(r"(\w*)\W+\w+\W+$")


class Sign(Enum):
    """Each value is the reason that a report gives."""

    FIXED_PHRASE = "the noun is part of a fixed phrase"
    DEMONSTRATIVE = "a demonstrative points back at the compound"
    CONTRACTION = "the article is merged with a preposition"
    NOW_PLURAL = "the mention is plural and its antecedent singular"
    NOW_SINGULAR = "the mention is singular and its antecedent plural"
    GENITIVE = "a genitive of its own tells what the mention means"
    COMPLEMENT = "a complement of its own tells what the mention means"
    NAME = "a name or number follows the mention"
    ADJECTIVE = "the mention has an adjective of its own"
    CONTRAST = "an adjective sets the mention apart"
    SAME_SENTENCE = "the antecedent is in the same sentence"
    FAR = "the antecedent is three or more sentences back"
    CHAIN = "the mention takes up an earlier mention"
    # The rest need the drafts.
    COMPOUND = "the mention is a compound itself"
    UNLISTED = "the compound was not translated head for head"
    REPEATED = "the sentence has the cached noun already, for another word"
    NO_NOUN = "the draft has no noun for the mention"
    DRAFT_UNLISTED = "the draft's noun is no usual translation of the mention"
    DRAFT_SEEN = "the draft's noun stands in the antecedent's sentence too"


def signs_of(link: Link, sentence: str) -> frozenset[Sign]:
    """`sentence` is the one that holds the mention."""
    mention, (start, end) = link.mention, link.mention.span
    before = _WORD_BEFORE.search(sentence[max(0, start - 40) : start])
    numbers = (link.antecedent.number, mention.number)
    found = {
        Sign.FIXED_PHRASE: not mention.between
        and is_fixed_phrase(before[1] if before else "", mention.determiner, sentence[start:end]),
        Sign.DEMONSTRATIVE: mention.determiner_kind is DeterminerKind.DEMONSTRATIVE,
        Sign.CONTRACTION: mention.determiner_kind is DeterminerKind.CONTRACTION,
        Sign.NOW_PLURAL: numbers == ("sg", "pl"),
        Sign.NOW_SINGULAR: numbers == ("pl", "sg"),
        Sign.GENITIVE: _GENITIVE.match(sentence, end),
        Sign.COMPLEMENT: _PREPOSITION.match(sentence, end),
        Sign.NAME: _NAME.match(sentence, end),
        Sign.ADJECTIVE: mention.between,
        Sign.CONTRAST: any(map(_CONTRAST.fullmatch, mention.between)),
        Sign.SAME_SENTENCE: link.distance == 0,
        Sign.FAR: link.distance >= 3,
        Sign.CHAIN: link.antecedent != link.compound,
    }
    return frozenset(sign for sign, holds in found.items() if holds)

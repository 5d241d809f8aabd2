"""Rough word classes, told without context: enough to find a clause's subject and verbs."""

from functools import lru_cache

from nordwand.languages.de import determiners
from nordwand.languages.de.determiners import word_set
from nordwand.languages.de.verbs import PARTICLES, is_verb
from nordwand.languages.de.vocabulary import DECLINED, look_up

NOUN, PRONOUN, DETERMINER, ADJECTIVE, PREPOSITION, SUBORDINATOR, OTHER = range(7)
VERB, VERB_OR_ADJECTIVE, AUXILIARY = VERBS = (7, 8, 9)  # beantragte can be either
COORDINATOR, COMMA, STOP = BOUNDARIES = (10, 11, 12)

SUBJECTS = word_set("ich du er wir man")
NON_FINITE = word_set("sein worden gewesen geworden lassen")
INFINITIVE_OPENERS = word_set("um ohne statt anstatt")
# These open a subordinate clause only after a comma: Damit will der Rat sparen.
AFTER_COMMA = word_set("da damit wie als während bis seit")
RELATIVE_SUBJECTS = word_set("der die das welcher welche welches was wer")
RELATIVES = RELATIVE_SUBJECTS | word_set("den dem denen deren dessen welchen welchem")
GENITIVES = word_set("des der eines einer dieses dieser seines seiner ihres ihrer aller von vom")

_MORE_AUXILIARIES = word_set(
    """bin bist seid warst hab hast habt wirst werdet kannst könnt musst müsst müsste müssten sollst
    willst wollt wollten wolle darfst dürfe durfte dürfte dürften möchte möchten lässt liess"""
)
_MORE_SUBORDINATORS = word_set(
    """sofern soweit solange sodass obschon zumal wobei wonach wodurch womit worauf weshalb warum
    wieso inwiefern inwieweit wo wann"""
)
# Their endings would pass for those of verbs or adjectives.
_ADVERBS = word_set(
    """insgesamt erneut selten überhaupt meisten dagegen hingegen draussen gerne trotzdem gerade
    inzwischen ansonsten übermorgen gleich"""
)
_CLOSED_CLASSES = {
    word: word_class
    for word_class, words in [
        (OTHER, PARTICLES | _ADVERBS),
        (PRONOUN, SUBJECTS | word_set("es sie Sie dies jemand niemand")),
        (DETERMINER, {*determiners.DETERMINERS, *determiners.OTHER_DETERMINERS}),
        (PREPOSITION, determiners.PREPOSITIONS | word_set("am beim im vom zum zur ins")),
        (AUXILIARY, determiners.AUXILIARIES | _MORE_AUXILIARIES),
        (SUBORDINATOR, determiners.SUBORDINATORS - {"denn", "damit"} | _MORE_SUBORDINATORS),
        (COORDINATOR, determiners.CONJUNCTIONS - {"aber"}),
        (COMMA, word_set(", - –")),
        (STOP, word_set(": ; ! ? <stop>")),
    ]
    for word in words
}


@lru_cache(maxsize=50_000)
def class_of(word: str) -> int:
    """A number, which a model sees as <number> or the like, counts as an adjective."""
    if word in _CLOSED_CLASSES:
        return _CLOSED_CLASSES[word]
    if word[0] == "<" and len(word) > 1:
        return ADJECTIVE
    if not word.islower():
        return NOUN if word[0].isalnum() else OTHER
    classes = look_up(word).classes
    if is_verb(word):
        return VERB_OR_ADJECTIVE if DECLINED in classes else VERB
    if not classes and word.endswith("en") and len(word) > 6:
        return VERB_OR_ADJECTIVE
    return ADJECTIVE if DECLINED in classes else OTHER

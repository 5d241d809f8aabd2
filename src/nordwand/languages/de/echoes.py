"""A quick sieve for link finding: the words whose stem stands inside a word shortly before.

Splitting every noun would cost a tenth of the time of a translation, and few are ever linked.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from nordwand.languages.de.determiners import DETERMINERS, OTHER_DETERMINERS, PREPOSITIONS
from nordwand.languages.de.spelling import fold

_WORD = re.compile(r"\w[\w\u0300-\u036f\xad\u200b\u2060\ufeff\u2010\u2011-]*")
_PLAIN = str.maketrans("äöü", "aou", "-")
_ENDING_LETTERS = "aeimnorsu"  # Zentrum and Zentren, Thema and Themen
_SHORTEST_STEM = 3
_OPENERS = frozenset(
    map(str.title, [*DETERMINERS, *OTHER_DETERMINERS, *PREPOSITIONS, "es", "er", "sie"])
)
_has_letters = re.compile(r"[^\W\d]{2}").search


def echoes(sentences: Sequence[str], window: int) -> list[set[str]]:
    """For each sentence, the keys of its words that may be a mention or an antecedent."""
    keys = [
        [key(word) for word in _WORD.findall(text) if not word.islower() and word not in _OPENERS]
        for text in sentences
    ]
    tails = ["\n".join(word[1:] for word in words) for words in keys]
    stems, compounds = set[str](), set[str]()
    for index, words in enumerate(keys):
        first = max(0, index - window)
        recent = "\n".join(tails[first : index + 1])
        for stem in filter(recent.__contains__, set(map(_stem, filter(_has_letters, words)))):
            stems.add(stem)
            compounds.update(w for own in keys[first : index + 1] for w in own if stem in w)
    return [{w for w in words if w in compounds or _stem(w) in stems} for words in keys]


@lru_cache(maxsize=30_000)
def key(word: str) -> str:
    """A token can reach further than a word does here: Lehrer*innen."""
    return fold(match[0]).translate(_PLAIN) if (match := _WORD.match(word)) else ""


@lru_cache(maxsize=30_000)
def _stem(word: str) -> str:
    return word[: max(_SHORTEST_STEM, len(word.rstrip(_ENDING_LETTERS)))]

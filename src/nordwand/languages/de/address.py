"""*Sie haben* at the start of a sentence is *you have* or *they have*. The text before tells."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from nordwand.languages.de.compounds import compound_readings
from nordwand.languages.de.determiners import is_function_word
from nordwand.languages.de.noun_phrases import dependents
from nordwand.text.placeholders import placeholder_spans
from nordwand.text.spans import Span
from nordwand.text.tokens import Kind, Token, tokenize

_WITH_PLURAL_VERB = re.compile(r"\W{0,4}(Sie) (?:sind|[a-zäöüß]{2,40}n)\b")
_POLITE = re.compile(r"[\w,] (?:Sie|Ihnen|Ihre?[mnrs]?)\b")
_PLURAL_WORDS = frozenset({"alle", "andere", "beide", "einige", "manche", "viele"})
_REACH, _POLITE_REACH = 2, 4  # sentences
_SUBJECT = 4  # the tokens at the start of a sentence among which its subject mostly is


def find_polite_subjects(sentences: Sequence[str]) -> Iterator[tuple[int, Span]]:
    """Each such *Sie* that has no plural before it for which it could stand.

    In a text that speaks to its reader, only the subject of the last sentence is a rival. A message
    with a placeholder is a program's, and has nothing to do with the one before it.
    """
    they = set[int]()
    for index, sentence in enumerate(sentences):
        if not (found := _WITH_PLURAL_VERB.match(sentence)):
            continue
        nearby = sentences[max(index - _POLITE_REACH, 0) : index + _POLITE_REACH + 1]
        reach, length = (1, _SUBJECT) if any(map(_POLITE.search, nearby)) else (_REACH, None)
        before = range(max(index - reach, 0), index)
        rivals = (at in they or _has_plural(tokenize(sentences[at])[:length]) for at in before)
        if not placeholder_spans(sentence) and any(rivals):
            they.add(index)
        else:
            yield index, Span(*found.span(1))


def _has_plural(tokens: Sequence[Token]) -> bool:
    """Two nouns that *und* joins are one too. A word alone is a label: *Speichern*."""
    if len(tokens) == 1:
        return False
    if any(a.text in ("und", "sowie") and not b.text.islower() for a, b in pairwise(tokens)):
        return True
    for place, token in enumerate(tokens):
        if token.text == "sie" or token.text.lower() in _PLURAL_WORDS:
            return True
        if token.kind is not Kind.WORD or token.text.islower() or is_function_word(token.text):
            continue
        if token.text == "Sie" or (not place and tokens[1:] and tokens[1].text == "Sie"):
            continue  # Schalten Sie
        nouns = compound_readings(token.text)
        determiner = dependents(tokens, place).determiner
        if any(one.number == "pl" and determiner.cases_with(one) for one in nouns):
            return True
    return False

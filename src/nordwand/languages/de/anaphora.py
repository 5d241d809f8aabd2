"""German pronouns: which nouns one may take up, and when it needs none.

No coreference is resolved. Every noun nearby that has the pronoun's gender is as likely.
"""

import re
from collections.abc import Iterator, Sequence

from nordwand.languages.de.compounds import compound_readings
from nordwand.languages.de.determiners import column_of
from nordwand.languages.links import Antecedent, Candidate, Mention, Pronoun
from nordwand.text.spans import Span
from nordwand.text.tokens import Kind, tokenize

# The genders, or the plural, that each can stand for.
_COLUMNS = {
    "er": "m",
    "ihn": "m",
    "ihm": "m n",
    "sie": "f pl",
    "ihr": "f",
    "es": "n",
    "ihnen": "pl",
}
_DEMONSTRATIVES = {
    "dieser": "m f",
    "diesen": "m pl",
    "diesem": "m n",
    "diese": "f pl",
    "dieses": "n",
}
_PRONOUN = re.compile(r"\b(?:[Ee][rs]|[Ss]ie|ih(?:[nm]|nen)|ihr(?! [A-ZÄÖÜ]))\b")
_CHAIN = 2  # sentences, after which a pronoun no longer continues an earlier one
_NEARBY = 0.75  # the chance that the noun is in this sentence or the last: likely, and never sure
# Es ist wichtig, dass …; hier geht es um.
_EMPTY_ES = re.compile(
    r"\b(?:dass|ob|wenn|wie|zu|\w+zu\w+en|gibt|gab|geht|ging|gilt|handelt|Uhr)\b"
)
_IMPERSONAL = re.compile(
    r"(?i)\b(?:es (?:gibt|gab|gäbe|hei(?:ss|ß)t|hie(?:ss|ß))|(?:gibt|gab|gäbe|hei(?:ss|ß)t) es)\b"
    r"|\b(?:es (?:geht|ging|handelte?)|(?:geht|ging|handelte?) es)\b(?=[^,.;:]{0,80}? (?:dar)?um\b)"
    r"|\b(?:es (?:kommt|kam)|(?:kommt|kam) es)\b(?=[^,.;:]{0,80}? (?:dar)?auf\b[^,.;:]{0,80}? an\b)"
)


def find_gendered_pronouns(sentences: Sequence[str]) -> Iterator[Pronoun]:
    for index, sentence in enumerate(sentences):
        for found in _PRONOUN.finditer(sentence):
            word, span = found[0].lower(), Span(*found.span())
            is_polite = found[0] == "Sie" and span.start > 1
            if is_polite or (word == "es" and _EMPTY_ES.search(sentence)):
                continue
            earlier = _PRONOUN.findall(" ".join(sentences[max(0, index - _CHAIN) : index]))
            # A chain of pronouns may have begun with any noun, long before.
            chained = {column for one in earlier for column in _COLUMNS[one.lower()].split()}
            for column in (one for one in _COLUMNS[word].split() if one not in chained):
                nouns = [*_nouns(index - 1, sentences[index - 1], column)] if index else []
                nouns += _nouns(index, sentence[: span.start], column)
                candidates = (Candidate(noun, _NEARBY / len(nouns), False) for noun in nouns[::-1])
                mention = Mention(index, span, word, "pl" if column == "pl" else "sg")
                yield Pronoun(mention, tuple(candidates))


def can_stand_for(pronoun: str, noun: str) -> bool | None:
    """A word that the tables lack may be a name, of any gender."""
    if (columns := (_COLUMNS | _DEMONSTRATIVES).get(pronoun.lower())) is None:
        return None
    found = compound_readings(noun.split()[-1])
    return not found or any(column_of(reading) in columns.split() for reading in found)


def is_impersonal(sentence: str, pronoun: Span) -> bool:
    return any(pronoun.overlaps(Span(*found.span())) for found in _IMPERSONAL.finditer(sentence))


def _nouns(index: int, text: str, column: str) -> Iterator[Antecedent]:
    """A name can be of any gender."""
    for place, token in enumerate(tokenize(text)):
        if token.kind is Kind.WORD and token.text[0].isupper():
            found = compound_readings(token.text)
            if any(column_of(reading) == column for reading in found) or (place and not found):
                yield Antecedent(index, token.span, token.span, "pl" if column == "pl" else "sg")

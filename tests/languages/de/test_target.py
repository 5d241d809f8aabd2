"""German as a target: the gender of a noun, and the pronoun that translates *it*."""

import re

import pytest

from nordwand.languages.de.target import head_noun, proform
from nordwand.text.spans import Span


def linked(marked):
    """The sentence, and the spans of its words in brackets."""
    found = enumerate(re.finditer(r"\[\w+\]", marked))
    spans = [Span(word.start() - 2 * n, word.end() - 2 * (n + 1)) for n, word in found]
    return re.sub(r"[][]", "", marked), spans


@pytest.mark.parametrize(
    ("marked", "gender"),
    [
        ("Wo ist der [Stift]?", "m"),
        ("Wo ist das [Stift]?", "n"),
        ("Dort liegt der [See].", "m"),
        ("Wir lieben die [See].", "f"),
        ("Mein [Fluxator] ist kaputt.", "m"),
    ],
)
def test_gender(marked, gender):
    assert head_noun(*linked(marked)).gender == gender


@pytest.mark.parametrize(
    ("marked", "lemma"),
    [
        ("[Sie] war hell.", "sie"),
        ("Dort brauchen [sie] [es].", "es"),
        ("Nehmen [Sie] [ihn].", "ihn"),
        ("Nehmen [Sie] Platz.", None),
    ],
)
def test_the_pronoun_among_the_linked_words(marked, lemma):
    found = proform(*linked(marked))
    assert (found and found.lemma) == lemma

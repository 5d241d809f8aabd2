"""German as a target: the gender of a noun, and the pronoun that translates *it*."""

import pytest

from nordwand.languages.de.target import head_noun, proform


def linked(request):
    return request.text, [constraint.span for constraint in request.constraints]


@pytest.mark.parametrize(
    ("markup", "gender"),
    [
        ("Wo ist der [Stift]?", "m"),
        ("Wo ist das [Stift]?", "n"),
        ("Dort liegt der [See].", "m"),
        ("Wir lieben die [See].", "f"),
        ("Mein [Fluxator] ist kaputt.", "m"),
    ],
)
def test_gender(marked, markup, gender):
    assert head_noun(*linked(marked(markup))).gender == gender


@pytest.mark.parametrize(
    ("markup", "lemma"),
    [
        ("[Sie] war hell.", "sie"),
        ("Dort brauchen [sie] [es].", "es"),
        ("Nehmen [Sie] [ihn].", "ihn"),
        ("Nehmen [Sie] Platz.", None),
    ],
)
def test_the_pronoun_among_the_linked_words(marked, markup, lemma):
    found = proform(*linked(marked(markup)))
    assert (found and found.lemma) == lemma

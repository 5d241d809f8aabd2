import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nordwand.languages.de.word_order import french_order

CASES = [
    ("der Rat hat das Gesetz nicht beraten", "der Rat hat nicht beraten das Gesetz"),
    ("heute hat der Rat das Gesetz beraten", "heute der Rat hat beraten das Gesetz"),
    ("die Wand soll im Mai erstiegen werden", "die Wand soll werden erstiegen im Mai"),
    ("sie gab die Karte ab", "sie gab ab die Karte"),
    ("er sagt , dass der Weg zum Gipfel führt", "er sagt , dass der Weg führt zum Gipfel"),
    ("ein Weg , der zum Gipfel führt", "ein Weg , der führt zum Gipfel"),
    ("ein Weg , auf dem wir zum Gipfel stiegen", "ein Weg , auf dem wir stiegen zum Gipfel"),
    ("er kam , um Brot , Käse und Tee zu kaufen", "er kam , um zu kaufen Brot , Käse und Tee"),
    ("sie plant , den Grat abzusichern", "sie plant , abzusichern den Grat"),
    ("er hat Tee gekocht und Brot gekauft", "er hat gekocht Tee und gekauft Brot"),
    (
        "sie hat den Weg , der dort beginnt , gefunden",
        "sie hat gefunden den Weg , der beginnt dort ,",
    ),
    ("die Wand ist steil", "die Wand ist steil"),
    ("die geprüften und ersetzten Seile", "die geprüften und ersetzten Seile"),
    ("es schneit , die Wand ist vereist", "es schneit , die Wand ist vereist"),
]
WORDS = sorted({word for sentence, _ in CASES for word in sentence.split()} | {*"():«", "sich"})


@pytest.mark.parametrize(("sentence", "expected"), CASES)
def test_verbs_move_to_their_french_places(sentence, expected):
    words = sentence.split()
    assert " ".join(words[place] for place in french_order(words)) == expected


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=25))
def test_any_words_come_back_once_each_and_nouns_keep_their_order(words):
    order = french_order(words)
    assert sorted(order) == list(range(len(words)))
    nouns = [place for place in order if words[place].istitle()]
    assert nouns == sorted(nouns)

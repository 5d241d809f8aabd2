import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nordwand.languages.de.compounds import LONGEST_WORD, split_compound

COMPOUNDS = [
    "Nord+ost+wand",
    "Nord+wand",
    "Eiger+nord+wand",
    "Bundes+amt",
    "Bundes+ämtern",
    "Fels+wände",
    "Haupt+strasse",
    "Haupt+straße",
    "Kletter+tage",
    "Seil+winde",
    "Schul+haus",
    "Heiz+öl",
    "Bundes+statistik+verordnung",
    "Spiel+banken+konzessionen",
    "Steuer+rückerstattung",
    "Segel+flugzeug",
    "EU-+Projekt",
    "Corona-+Schutz+konzept",
    "Berg+führer*innen",
    "Nord+korea",
    "NORD+WAND",
    "nord+wand",
]
SIMPLE = [
    *("Aufwand", "Vorwand", "Einwand", "Gesamt", "Mannschaft", "Vermieter", "Lehrerinnen"),
    *("Hochzeit", "Hochzeiten", "Donnerstag", "Donnerstags", "Handschuhe"),
    *("Steinmeier", "Deutschland", "Keller-Sutter", "Baden-Württemberg", "Covid-19", "Know-how"),
    *("Wand", "vielleicht", "", "-", "2024", "🙂", "https://example.org/nordwand"),
]


@pytest.mark.parametrize("label", COMPOUNDS)
def test_compounds_are_split(label):
    assert "+".join(split_compound(label.replace("+", ""))) == label


@pytest.mark.parametrize("word", SIMPLE)
def test_other_words_stay_whole(word):
    assert split_compound(word) == (word,)


def test_a_word_beyond_the_limit_stays_whole():
    longest = "Felswand-" * 10 + "Bergspitze"
    assert len(longest) == LONGEST_WORD
    assert split_compound(longest)[-1] == "spitze"
    assert split_compound("A" + longest) == ("A" + longest,)


fragments = st.sampled_from(
    ["Nord", "wand", "Fuß", "straße", "wände", "İ", "ﬁ", "s", "-", "\u2011", "\xad", "\u0308"]
)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(fragments | st.text(max_size=2), min_size=1, max_size=6).map("".join))
def test_the_pieces_joined_are_the_word(word):
    pieces = split_compound(word)
    assert "".join(pieces) == word
    assert all(pieces) or not word


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["Fels+wände", "Fuß+böden", "Süd+wand", "Öl+preis"]), st.data())
def test_soft_hyphens_and_loose_accents_move_no_cut(label, data):
    word = label.replace("+", "")
    place = data.draw(st.integers(1, len(word) - 1))
    written = unicodedata.normalize("NFD", word[:place] + "\xad" + word[place:])
    pieces = split_compound(written)
    assert "".join(pieces) == written
    assert unicodedata.normalize("NFC", "+".join(pieces)).replace("\xad", "") == label

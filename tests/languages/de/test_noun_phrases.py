import pytest

from nordwand.languages.de.noun_phrases import definite_phrase
from nordwand.languages.de.nouns import readings
from nordwand.text.tokens import tokenize


def phrase_of(marked):
    """The determiner and the number of the noun that follows the caret."""
    tokens = tokenize(marked.replace("^", ""))
    noun = [token.start for token in tokens].index(marked.index("^"))
    phrase = definite_phrase(tokens, noun, readings(tokens[noun].text))
    return phrase and (tokens[phrase.start].text, phrase.readings[0].number)


@pytest.mark.parametrize(
    ("marked", "determiner", "number"),
    [
        ("Die ^Wand ist hoch.", "Die", "sg"),
        ("Sie gehen zur ^Wand.", "zur", "sg"),
        ("Dieselbe ^Wand ist vereist.", "Dieselbe", "sg"),
        ("Die steile, vereiste ^Wand ist hoch.", "Die", "sg"),
        ("Die von der Stadt geplante ^Strasse ist teuer.", "Die", "sg"),
        ("Die rund 30 ^Wände sind hoch.", "Die", "pl"),
        ("Das 2. ^Lager steht.", "Das", "sg"),
        ("Die ^Lager stehen.", "Die", "pl"),
        ("Das (dritte) ^Lager steht.", "Das", "sg"),
        ("Die Zürcher ^Strasse ist gesperrt.", "Die", "sg"),
        ("Der Grosse ^Rat tagt.", "Der", "sg"),
        ("Es schneit am Heiligen ^Abend.", "am", "sg"),
        ("Er hat den Auftrag, die ^Stellen zu besetzen.", "die", "pl"),
    ],
)
def test_definite_phrases(marked, determiner, number):
    assert phrase_of(marked) == (determiner, number)


@pytest.mark.parametrize(
    "marked",
    [
        "^Wand",
        "Die Hütte hat eine feuchte ^Wand.",
        "Die Einführung neuer ^Steuern ist strittig.",
        "Das sind ^Gebiete im Norden.",
        "Es gibt Firmen, die ^Stellen schaffen.",
        "Er lobt die Anlage, die alte ^Batterien zerlegt.",
        "Gemeint ist die andere (reale ^Welt).",
    ],
)
def test_other_phrases(marked):
    assert phrase_of(marked) is None

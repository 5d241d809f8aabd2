import pytest

from nordwand.languages.fr.typography import Word, compose, mend_junctions


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("au pied de la arête", "au pied de l’arête"),
        ("près de le sommet", "près du sommet"),
        ("à les guides", "aux guides"),
        ("le toit du hôtel", "le toit de l’hôtel"),
        ("l' hangar", "le hangar"),
        ("l' face", "la face"),
        ("afin de le voir", "afin de le voir"),
        ("qu' nous", "que nous"),
        ("il dit : « oui » ( enfin ) !", "il dit\xa0: «\xa0oui\xa0» (enfin)\xa0!"),
    ],
)
def test_words_are_set_as_french_is(words, expected):
    words = [Word(word) for word in words.split()]
    mend_junctions(words)
    text, spans = compose(words)
    assert text == expected
    assert [text[slice(*span)] for span in spans] == [word.text.replace("'", "’") for word in words]

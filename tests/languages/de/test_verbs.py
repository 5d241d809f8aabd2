import pytest

from nordwand.languages.de.verbs import is_verb, principal_parts


@pytest.mark.parametrize(
    "parts",
    [
        "liefern liefert lieferte geliefert",
        "öffnen öffnet öffnete geöffnet",
        "antworten antwortet antwortete geantwortet",
        "reparieren repariert reparierte repariert",
        "abbestellen bestellt bestellte abbestellt ab",
        "verstehen versteht verstand verstanden",
        "anfangen fängt fing angefangen an",
    ],
)
def test_principal_parts(parts):
    assert " ".join(principal_parts(parts.split()[0])).strip() == parts


@pytest.mark.parametrize("word", ["nahm", "überwies", "aufgenommen", "teilzunehmen", "zeigt"])
def test_verbs(word):
    assert is_verb(word)


@pytest.mark.parametrize("word", ["steil", "heute", "oben", "damals"])
def test_other_words(word):
    assert not is_verb(word)

import pytest

from nordwand import Translator
from nordwand.languages.de.address import find_polite_subjects


@pytest.mark.parametrize(
    ("before", "is_polite"),
    [
        ([], True),
        (["Der Auftrag ist bestätigt."], True),
        (["Schalten Sie das Gerät ein."], True),
        (["Wir danken Ihnen für die beiden Bestellungen."], True),
        (["Speichern"], True),
        (["Sie haben bestellt."], True),
        (["Die Mieter ziehen aus."], False),
        (["Anna und Reto ziehen aus."], False),
        (["Wir danken Ihnen.", "Die Lieferanten sind informiert."], False),
        (["Die Mieter ziehen aus.", "Das ist schade."], False),
        (["Die Mieter ziehen aus.", "Sie packen.", "Sie putzen."], False),
    ],
)
def test_sie_is_the_reader_where_no_plural_stands_before_it(before, is_polite):
    found = dict(find_polite_subjects([*before, "Sie erhalten die Rechnung."]))
    assert (len(before) in found) is is_polite


def test_a_programs_message_speaks_to_its_user():
    assert list(find_polite_subjects(["Alle Dateien", "Sie haben {count} neue Nachrichten."]))


def test_a_singular_is_never_the_reader():
    assert not list(find_polite_subjects(["Sie erhält die Rechnung."]))


def test_the_verb_follows_the_pronoun():
    translator, last = Translator("builtin"), "Sie erhalten die Rechnung in den nächsten Tagen."
    assert "Vous recevrez" in translator.translate(f"Der Auftrag ist bestätigt. {last}").text
    assert "Ils recevront" in translator.translate(f"Die Kunden haben bestellt. {last}").text

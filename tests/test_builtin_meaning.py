"""What the built-in model must not lose, invent or garble, straight from the engine."""

import re

import pytest

from nordwand.engines.loading import load_engine
from nordwand.engines.protocol import Request

NEGATED = r"\b(ne |n’)(\S+ ){1,2}(pas|plus|jamais|aucune?)\b"


@pytest.fixture(scope="module")
def french():
    engine = load_engine("builtin", source="de", target="fr")
    return lambda text: engine.translate([Request(text)])[0].text.replace("\xa0", " ")


@pytest.mark.parametrize(
    "text",
    [
        "Der Regierungsrat teilt diese Auffassung nicht.",
        "Die Sitzung findet heute nicht statt.",
        "Das Medikament wird nicht mehr empfohlen.",
        "Der Zug nach Genf fährt heute nicht.",
        "Die Gemeinde unterstützt das Vorhaben des Vereins nicht.",
        "Wir haben keine Antwort erhalten.",
        "Er raucht nie.",
        "Der Mieter darf die Wohnung nicht ohne Zustimmung untervermieten.",
    ],
)
def test_a_negation_is_kept(french, text):
    assert re.search(NEGATED, french(text))


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("Die Temperatur sank von +5 auf -3,5 °C.", r"\+5 .*-3,5 ?°C", r"\b(ne|n’|jamais|pas)\b"),
        ("Homeoffice ist an höchstens zwei Tagen möglich.", "maxim|au plus", "à plus de"),
        ("Die Reparatur dauert mindestens drei Tage.", "au moins|minim", "moins de"),
        ("Das kostet 2 Billionen Franken.", "2 billions", "milliard"),
        ("Das Konto CH93 0076 2011 6238 5295 7 ist gesperrt.", "CH93 0076 2011 6238 5295 7", None),
        ("Der Fehler tritt in Version 2.10.x auf.", r"2\.10\.x", None),
        ("Die Stadt zählt 12.500 Einwohner.", "12 500 habitants", None),
        ("Frau Zimmermann verlässt uns.", "^(Mme|Madame) Zimmermann", None),
        ("Frau Dr. Muster kommt morgen.", "Muster", None),
        ("Das Verwaltungsgericht entscheidet.", "(?i)tribunal administratif", "fédéral"),
        ("Das Amt für Umwelt", "environnement", "fédéral|OFEV"),
        ("Die Steuerverwaltung", "(?i)administration|fisc", "fédéral|AFC"),
        ("Das Bundesamt informiert.", "fédéral inform", None),
        ("Die Gemeinde informiert.", r"^La commune \w+e\.$", None),
        ("Wählen Sie eine Datei aus.", "^(Sélectionnez|Choisissez) un fichier", None),
    ],
)
def test_a_fact_stays_as_it_is(french, text, wanted, unwanted):
    result = french(text)
    assert re.search(wanted, result)
    assert not (unwanted and re.search(unwanted, result))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Vielen Dank.", "(?i)merci"),
        ("Sehr geehrte Frau Keller", "^(Chère )?Madame(,| Keller,?)?$"),
        ("Liebe Mitarbeiterinnen und Mitarbeiter", "^Ch[eè]re?s "),
        ("Kommst du mit?", r"(?i)\btu\b"),
        ("Kommen Sie auch, Frau Frei?", r"(?i)\bvous\b.*Frei"),
        ("Kommen Sie morgen?", "(?i)vous"),
        ("Das Wasser ist kalt.", "froide"),
        ("Das haben Sofie Gnannt und Nick Cáceres erreicht.", "Sofie Gnannt"),
        ("Wir brechen morgen um vier Uhr auf.", "^Nous part(ir)?ons"),
        ("Sie kauft das rote Seil.", "la corde rouge"),
        ("Nur die Gemeinde hat die Zahlen.", "^Seule la commune (?!.*que)"),
        ("Nur zwei Kantone haben ein Gesetz.", "^Seuls deux cantons ont"),
        ("Nur zwei Tage später kam die Antwort.", "^(?!Seule?s? )"),
        ("Nur ich habe einen Schlüssel.", "^Moi seul (?!.*qu)"),
        ("Der Hüttenwart öffnet um sechs.", "gardien"),
        ("Alle Hüttenwarte funken täglich.", "gardiens"),
        ("Die Feier fällt dieses Jahr aus.", "annul|supprim"),
        ("Es ist schwierig, geben sie zu.", "admettent|avouent|reconnaissent"),
        ("Er blieb dreieinhalb Jahre.", "3,5 ans"),
        ("OK", "^OK$"),
        ("Datei", "^Fichier$"),
        ("Einstellungen", "^Paramètres$"),
        ("Die 10%ige Erhöhung", "^(La hausse|L’augmentation) de 10 %$"),
    ],
)
def test_everyday_german_gives_everyday_french(french, text, wanted):
    assert re.search(wanted, french(text))


def test_capitals_give_the_same_words_in_capitals(french):
    text = "Die Strasse ist wegen Bauarbeiten gesperrt"
    assert french(text.upper()) == french(text).upper()
    stressed = french("Das Gerät darf NICHT geöffnet werden.")
    assert stressed == french("Das Gerät darf nicht geöffnet werden.").replace("pas", "PAS")


@pytest.mark.parametrize(
    ("inclusive", "generic"),
    [
        ("Jede*r Teilnehmer*in zahlt.", "Jeder Teilnehmer zahlt."),
        ("Wir suchen eine/n Mitarbeiter/-in.", "Wir suchen einen Mitarbeiter."),
        ("Die Lehrer:innen streiken.", "Die Lehrer streiken."),
    ],
)
def test_an_inclusive_form_gives_the_generic_french(french, inclusive, generic):
    assert french(inclusive) == french(generic)


def test_one_thing_stays_one_unless_french_counts_it_as_several(french):
    assert "la carte" in french("Lies die Karte und starte das Programm.")
    assert "bagages" in french("Das Gepäck bleibt im Hotel.")

"""Each row is a source, a translation, and the rules that must give an error or a warning."""

import random
import re
from contextlib import suppress
from functools import cache

import pytest

from nordwand.checker import Checker, File
from nordwand.errors import InputError


@cache
def checker(languages):
    source, target = languages.split("-")
    return Checker(source=source, target=target)


def findings(*rows, languages="de-fr", notes=False):
    found = checker(languages).check_segments(rows)
    return [one for one in found if (one.severity == "note") == notes]


def rules(*rows, **options):
    return " ".join(one.rule for one in findings(*rows, **options))


def table(text):
    """Rows of `source | translation | rules`, after a line with their languages."""
    rows = []
    for line in text.strip().splitlines():
        if "|" not in line:
            languages = line.strip()
        else:
            rows.append((languages, *(cell.strip() for cell in line.split("|"))))
    return pytest.mark.parametrize(("languages", "source", "translation", "expected"), rows)


@table("""
de-fr
Das Amt prüft das Gesuch nicht. | L'office examine la demande. | negation
Das Amt prüft das Gesuch nicht. | L'office n'examine la demande. | negation
Das Amt prüft das Gesuch nicht. | L’office n’examine pas la demande. |
Das Amt prüft das Gesuch. | L'office n'examine pas la demande. | negation
Die Sitzung findet heute nicht statt. | La séance a lieu aujourd'hui. | negation
Wir haben keine Zeit. | Nous avons le temps. | negation
Niemand hat angerufen. | Personne n'a appelé. |
DIE TÜR DARF NICHT GEÖFFNET WERDEN | LA PORTE NE DOIT PAS ÊTRE OUVERTE |
Das Rauchen ist nicht zulässig. | Il est interdit de fumer. |
Das ist nicht möglich. | C'est impossible. |
Das ist unklar. | Ce n'est pas clair. |
Rauchen ist nicht verboten. | Fumer est interdit. | negation
Geh, bevor er kommt. | Pars avant qu'il ne vienne. |
Er trinkt nur Wasser. | Il ne boit que de l'eau. |
Er trinkt weder Bier noch Wein. | Il ne boit ni bière ni vin. |
Er kommt nicht nur heute. | Il ne vient pas seulement aujourd'hui. |
Das ist der erste Schritt. | C'est le premier pas. |
Er kam ohne Seil. | Il est venu avec une corde. | negation
Sie ist nicht da, weil niemand sie rief. | Elle n'est pas là, car personne ne l'a appelée. |
Wir waren nicht da, weder hier noch dort. | Nous n'étions pas là, ni ici ni là-bas. |
Tu das nie, nie wieder! | Ne refais jamais, jamais cela ! |
Du bist nicht allein. | Tu n'es pas seul. |
Das Kabel passt problemlos. | Le câble passe sans aucun problème. |
Die Lieferung kommt erst im März. | La livraison n'arrive pas avant mars. |
Es kostet nur noch fünf Franken. | Cela ne coûte plus que cinq francs. |
Das Mittel wird nicht mehr empfohlen. | Le produit n'est plus recommandé. |
Das Mittel wird nicht mehr empfohlen. | Le produit est recommandé. | negation
Die Zahlung ist möglich. | Le paiement est impossible. | negation
Die Lösung ist ungültig. | La solution est valable. | negation
Die Lösung ist ungültig. | La solution est invalide. |
Datei nicht gefunden | Fichier introuvable |
Verbindung fehlgeschlagen | La connexion n'a pas pu être établie |
Schreiben Sie uns gerne. | N'hésitez pas à nous écrire. |
Es dauerte nicht einmal drei Tage. | Cela a duré moins de trois jours. |
Er hat nicht einmal angerufen. | Il a même téléphoné. | negation
Die Folge: kein Wasser und auch kein Gas. | Conséquence : plus d'eau, et plus de gaz non plus. |
Das Dorf ist ohne Strom. | Les maisons du village sont privées d'électricité. |
Sie singt „Das ist kein Spiel“ im Radio. | Elle chante « Das ist kein Spiel » à la radio. |
Wer fit ist (keine Grippe), hat nie Mühe. | Qui est sain (aucune grippe) n'a jamais de mal. |
fr-de
L'office n'examine pas la demande. | Das Amt prüft das Gesuch. | negation
en-de
The office doesn't check the form. | Das Amt prüft das Formular. | negation
The office doesn’t check the form. | Das Amt prüft das Formular nicht. |
This is not possible. | Das ist unmöglich. |
The door is open. | Die Tür ist nicht offen. | negation
This is impossible. | Das ist möglich. | negation
We have no time. | Wir haben Zeit. | negation
de-en
Das Amt prüft das Gesuch nicht. | The office checks the request. | negation
Das Amt prüft das Gesuch nicht. | The office does not check the request. |
Das Amt prüft das Gesuch. | The office won't check the request. | negation
Das Rauchen ist nicht zulässig. | Smoking is prohibited. |
en-fr
The door is open. | La porte n'est pas ouverte. | negation
""")
def test_negations(languages, source, translation, expected):
    assert rules((source, translation), languages=languages) == expected


@table("""
de-fr
Es sind höchstens zwei Tage. | Ce sont au moins deux jours. | opposite
Es sind höchstens zwei Tage. | Ce sont deux jours au maximum. |
Es sind höchstens zwei Tage. | C'est plus de deux jours. | opposite
Zahlen Sie vor dem 1. Mai. | Payez après le 1er mai. | opposite
Zahlen Sie vor dem 1. Mai. | Payez avant le 1er mai. |
Vor dem Essen und nach der Arbeit. | Après le travail et avant le repas. |
Der Vermieter schreibt dem Mieter. | Le locataire écrit au locataire. | opposite
Der Vermieter schreibt dem Mieter. | Le locataire écrit au bailleur. | opposite
Der Vermieter schreibt dem Mieter. | Le bailleur écrit au locataire. |
Dem Mieter schreibt der Vermieter. | Le bailleur écrit au locataire. |
Die Preise sind gestiegen. | Les prix ont baissé. | opposite
Es kamen mehr als 45 Gäste. | Moins de 45 invités sont venus. | opposite
Der Preis gilt ab dem 1. Mai. | Le prix vaut jusqu'au 1er mai. | opposite
Der Preis gilt vom 1. bis 3. Mai. | Le prix vaut du 1er au 3 mai. |
Er ass und ging danach. | Il a mangé avant de partir. |
Der Arbeitgeber kündigt dem Arbeitnehmer. | L'employé licencie l'employeur. | opposite
Der Arbeitgeber kündigt dem Arbeitnehmer. | L'employé est licencié par l'employeur. |
Kinder ab 12 Jahren zahlen. | Les enfants jusqu'à 12 ans paient. | opposite
Es kostet 25 Franken pro Monat. | Cela coûte 25 francs par an. | opposite
Herr Müller ruft an. | Mme Müller appelle. | opposite
Die Teilnahme ist freiwillig. | La participation est obligatoire. | opposite
en-de
Wait at least five days. | Warten Sie höchstens fünf Tage. | opposite
Pay before the meeting. | Zahlen Sie nach der Sitzung. | opposite
Pay before the meeting. | Zahlen Sie vor der Sitzung. |
He flew to Rome before the meeting. | Er flog vor der Sitzung nach Rom. |
The landlord writes to the tenant. | Der Mieter schreibt dem Vermieter. | opposite
de-en
Es sind höchstens zwei Tage. | It is at least two days. | opposite
Zahlen Sie vor dem 1. Mai. | Pay after 1 May. | opposite
Der Vermieter schreibt dem Mieter. | The tenant writes to the tenant. | opposite
""")
def test_opposites(languages, source, translation, expected):
    assert rules((source, translation), languages=languages) == expected


@table("""
de-fr
5 Millionen Franken | 5 milliards de francs | number
3 Mio. Franken | 3 francs | number
3 Mio. Franken | 3 000 000 de francs |
2 Billionen Franken | 2 milliards de francs | number
2 Billionen Franken | 2000 milliards de francs |
3 bis 5 Millionen Euro | de 3 millions à 5 millions d'euros |
eine halbe Million Menschen | 500 000 personnes |
Es steigt um anderthalb Prozent. | Cela augmente un peu. | number
seit anderthalb Jahren | depuis un an et demi |
seit anderthalb Jahren | depuis 18 mois |
Er kam um halb 5 Uhr. | Il est venu à 4 h 30. |
Er kam um halb 5 Uhr. | Il est venu à 11 h 30. | number
Millionen von Menschen | des milliards de personnes | number
am 3. März | le 3 mai | date
am 01.04.2026 | le 04.01.2026 | date
am 01.04.2026 | le 1er avril 2026 |
am Montag | mardi | date
am Montagabend | lundi soir |
um 14 Uhr | à 14 h 30 | number
um 14 Uhr | à 14h00 |
um 14 Uhr | à deux heures |
um halb drei | à deux heures et demie |
um halb drei | à 14 h 30 |
um halb Drei | à 14 h 30 |
UM HALB DREI | à deux heures et demie |
um Viertel vor acht | à huit heures moins le quart |
um Viertel vor acht | à 7 h 45 |
um Viertel vor acht | à 8 h 15 | number
um zehn nach neun | à 9 h 10 |
um zehn nach neun | à dix heures | number
zehn Tage | 20 jours | number
zehn Tage | 10 jours |
zwei Wochen | quinze jours |
drei Türen | quatre portes | number
einundzwanzig Türen | vingt et une portes |
eine Frist von 1 Monat | un délai de 3 mois | number
eine Frist von 1 Monat | un délai d'un mois |
eine dreijährige Frist | un délai de cinq ans | number
100 Prozent | 80 pour cent | number
100 Prozent | cent pour cent |
zwei Drittel | les trois quarts | number
zwei Drittel | les deux tiers |
zwei Drittel | 67 % |
die Hälfte der Kosten | un tiers des frais | number
Tausende kamen. | Des centaines sont venues. | number
Geöffnet Mo-Fr 8-12 Uhr | Ouvert lu-ve 8h-12h |
100 Seile | cordes totalement usées | number
zu 100 % aus Wolle | entièrement en laine |
weitere sechs Millionen Menschen | six autres millions de personnes |
-5 °C | 5 °C | number
-5 °C | moins 5 degrés |
5-10 °C | 5 à 10 °C |
10.00 | 10,90 | number
1.500 Euro | 1,5 euros | number
1.500 Euro | 1,500 euros | number
ein Zins von 1.125 Prozent | un taux de 1,125 % |
von 100 auf 200 | de 200 à 100 | number
auf 200 von zuvor 100 | de 100 à 200 |
28 zu 14 Stimmen | 14 voix contre 28 | number
Konto CH93 0076 2011 6238 5295 7 | compte 2011 CH93 0076 6238 5295 7 | number
Konto CH93 0076 2011 6238 5295 7 | compte CH93 0076 2011 6238 5295 7 |
5 kg | 5 g | unit
1,5 km | 1500 mètres |
zehn Tage | dix semaines | unit
40 Franken | 40 euros | unit
CHF 40 | 40 francs |
Preise in Franken | prix en euros | unit
en-de
It costs $5m. | Es kostet 5 Millionen Dollar. |
It costs 5 billion dollars. | Es kostet 5 Billionen Dollar. | number
You may come in May. | Sie können im Mai kommen. |
We meet on 4/1/2026. | Wir treffen uns am 1.4.2026. |
on 3 March | am 3. Mai | date
on Monday | am Dienstag | date
at 2 pm | um 14 Uhr |
at 2 pm | um 14.30 Uhr | number
ten days | 20 Tage | number
three doors | vier Türen | number
from 100 to 200 | von 200 auf 100 | number
1,500 euros | 1,5 Euro | number
40 francs | 40 Euro | unit
de-en
5 Millionen Franken | 5 billion francs | number
2 Milliarden Franken | CHF 2 billion |
3 Mio. Franken | 3 francs | number
am 3. März | on 3 May | date
am 01.04.2026 | on 4 January 2026 | date
am Montag | on Tuesday | date
um 14 Uhr | at 2.30 p.m. | number
zehn Tage | twenty days | number
-5 °C | 5 °C | number
1.500 Euro | 1.5 euros | number
28 zu 14 Stimmen | 14 votes to 28 | number
5 kg | 5 g | unit
de-it
Es wiegt 5 kg. | Pesa 5 g. | unit
""")
def test_quantities(languages, source, translation, expected):
    assert rules((source, translation), languages=languages) == expected


@table("""
de-fr
Frau Keller kommt. | Mme Koller vient. | name
Frau Keller kommt. | Mme Keller vient. |
Wir danken Anna Huber. | Nous remercions Anna Rochat. | name
Frau Zimmermann verlässt uns. | Petra Zimmermann nous quitte. | name
Präsident Putin reist nach Charkiw. | Le président Poutine se rend à Kharkiv. |
Das BAFU prüft. | L'OFSP examine. | name
Das BAFU prüft. | L'OFEV examine. |
Das Bundesamt für Umwelt prüft. | L'OFEV examine. |
Wir arbeiten mit Nestlé zusammen. | Nous collaborons avec Novartis. | name
Wir danken Marc Prensky. | Nous remercions Marc Martin. | name
Er wohnt in Kalifornien. | Il habite en Californie. |
Er wohnt in Genf. | Il habite à Genève. |
Er wohnt in Genf. | Il habite à Lausanne. | name
Er wohnt in Österreich. | Il habite en Australie. | name
en-de
We thank Anna Huber. | Wir danken Anna Hober. | name
The WHO is in Geneva. | Die WTO ist in Genf. | name
The FOEN checks it. | Das BAG prüft es. | name
The FOEN checks it. | Das BAFU prüft es. |
Ms Keller is coming. | Frau Koller kommt. | name
We thank Thomas Bjørn. | Wir danken Thomas Bjorn. |
de-en
Frau Keller kommt. | Ms Koller is coming. | name
Das BAFU prüft es. | The FOPH checks it. | name
""")
def test_names(languages, source, translation, expected):
    assert rules((source, translation), languages=languages) == expected


@table("""
de-fr
Vielen Dank für Ihre Bestellung. | Vielen Dank für votre commande. | untranslated
Vielen Dank für Ihre Bestellung. | Thank you for your order. | untranslated
Vielen Dank für Ihre Bestellung. | Grazie mille per il suo ordine. | untranslated
Die Tür ist geschlossen. | La porte est geschlossen. | untranslated
Wir sind im Haus der Kantone. | Nous sommes à la Haus der Kantone. |
Er singt „Ich bin wieder hier“. | Il chante « Ich bin wieder hier ». |
Die Zeiten waren okay. | Les temps étaient okay. |
Nur noch bis Wochenende. | Seulement jusqu'au week-end. |
en-de
Thank you for your order. | Thank you for Ihre Bestellung. | untranslated
Thank you for your order. | Merci beaucoup pour votre commande. | untranslated
de-en
Vielen Dank für Ihre Bestellung. | Vielen Dank für your order. | untranslated
Vielen Dank für Ihre Bestellung. | Grazie mille per il suo ordine. | untranslated
Die Tür ist geschlossen. | The door is geschlossen. | untranslated
""")
def test_languages(languages, source, translation, expected):
    assert rules((source, translation), languages=languages) == expected


@pytest.mark.parametrize(
    ("languages", "group"), [("de-fr", "\xa0"), ("de-en", ","), ("en-de", "'")]
)
def test_a_sum_is_found_changed_if_and_only_if_its_value_is(languages, group):
    chance = random.Random(languages)
    for _ in range(20):
        old = chance.randrange(10_000, 10**8)
        new = old + chance.choice((0, 10 ** chance.randrange(5)))
        row = f"CHF {old}", f"CHF {new:,}".replace(",", group)
        assert rules(row, languages=languages) == ("number" if new != old else ""), row


JUMBLE = """nicht ne n' pas plus que no not sans ohne unklar impossible , . - ' 3 1.500 14:30 zwei
deux two tiers Drittel Mio. Fr. % h Mai vor après Frau Keller New York BAFU OFSP dem Mieter
Vermieter au bailleur locataire tu vous Sie"""


@pytest.mark.parametrize("languages", ["de-fr", "fr-de", "en-de", "de-en", "en-fr"])
def test_any_jumble_of_facts_gives_findings_within_its_text(languages):
    chance = random.Random(languages)
    for _ in range(60):
        row = [" ".join(chance.choices(JUMBLE.split(), k=chance.randrange(1, 7))) for _ in range(2)]
        with suppress(InputError):
            for found in checker(languages).check_segments([row]):
                for side in filter(None, (found.source, found.translation)):
                    assert 0 <= side.start <= side.end <= len(side.text), row


def test_an_abbreviation_is_given_its_official_partner():
    (found,) = findings(("Das BAFU prüft.", "L'OFSP examine."))
    assert found.suggestion == "L'OFEV examine."


def test_a_number_that_the_source_lacks_is_noted():
    (found,) = findings(("Es gibt 12 Plätze.", "Il y a 12 places et 4 tables."), notes=True)
    assert (found.rule, found.translation.words) == ("number", "4")


def test_a_third_language_is_named():
    (found,) = findings(("Die Tür ist zu.", "The door is shut and locked."))
    assert "English" in found.message


every_pair = pytest.mark.parametrize("languages", ["de-fr", "en-de", "de-en"])
CLAUSES = {
    "de": "Die Hütte bleibt im Winter geschlossen, weil der Weg durch das Tal von Lawinen "
    "bedroht ist.",
    "fr": "La cabane reste fermée en hiver, car le chemin de la vallée est menacé "
    "par des avalanches.",
    "en": "The hut stays closed in winter, because the path through the valley is "
    "threatened by avalanches.",
}
PARAGRAPHS = {
    "de": [
        "Der Mieter zahlt die Miete jeden Monat.",
        "Hunde sind erlaubt.",
        "Der Vertrag endet nach einem Jahr.",
    ],
    "fr": [
        "Le locataire paie le loyer chaque mois.",
        "Les chiens sont autorisés.",
        "Le contrat prend fin après un an.",
    ],
    "en": [
        "The tenant pays the rent every month.",
        "Dogs are allowed.",
        "The contract ends after a year.",
    ],
}
STRANGERS = {
    "de": "Es regnet auf die Stadt. Mein Bruder liebt Schokolade. Der Zug fährt früh ab.",
    "fr": "Il pleut sur la ville. Mon frère aime le chocolat. Le train part tôt.",
    "en": "It is raining on the town. My brother loves chocolate. The train leaves early.",
}


def texts_in(languages, texts):
    return [texts[code] for code in languages.split("-")]


@every_pair
@pytest.mark.parametrize(("side", "rule"), [(1, "omission"), (0, "addition")])
def test_a_clause_that_is_left_out_or_added(languages, side, rule):
    texts = texts_in(languages, CLAUSES)
    assert not rules(texts, languages=languages)
    texts[side] = texts[side].split(",")[0] + "."
    (found,) = findings(texts, languages=languages)
    marked = found.source if side else found.translation
    assert found.rule == rule
    assert marked.start > marked.text.index(",")


@every_pair
@pytest.mark.parametrize(("side", "rule"), [(1, "omission"), (0, "addition")])
def test_a_short_paragraph_that_is_left_out_or_added(languages, side, rule):
    texts = texts_in(languages, PARAGRAPHS)
    texts[side] = texts[side][::2]
    (found,) = checker(languages).check(*map("\n\n".join, texts))
    marked = found.source if side else found.translation
    assert (found.rule, marked.words) == (rule, texts[1 - side][1])


@every_pair
def test_sentences_that_are_swapped(languages):
    (one, _, other), (first, _, second) = texts_in(languages, PARAGRAPHS)
    assert rules((one, second), (other, first), languages=languages) == "mismatch mismatch"


@every_pair
def test_sentences_that_are_unrelated(languages):
    source, target = texts_in(languages, PARAGRAPHS)[0], texts_in(languages, STRANGERS)[1]
    rows = zip(source, re.split(r"(?<=\.) ", target), strict=True)
    right = list(zip(*texts_in(languages, PARAGRAPHS), strict=True))
    found = findings(*right, texts_in(languages, CLAUSES), *rows, languages=languages)
    assert {one.row for one in found if one.rule == "mismatch"} == {4, 5, 6}


def test_forms_of_address():
    polite = ("Haben Sie Ihren Pass?", "Avez-vous votre passeport ?")
    (found,) = findings(polite, ("Hier ist Ihr Zimmer.", "Voici ta chambre."))
    assert (found.rule, found.row, found.translation.words) == ("address", 1, "ta")
    assert not findings(polite, ("Hier ist dein Zimmer.", "Voici ta chambre."))
    rows = ("Do you have a key?", "Haben Sie einen Schlüssel?"), ("Your room.", "Dein Zimmer.")
    assert rules(*rows, languages="en-de") == "address"


@table("""
de-fr
Es sind 12.500 Einwohner. | Il y a 12.500 habitants. | typography
Es sind 12.500 Einwohner. | Il y a 12'500 habitants. |
Es kostet 3.50 Franken! | Cela coûte 3.50 francs! |
Es kostet 3.50 Franken! | Cela coûte 3,50 francs ! |
Er sagt „ja“. | Il dit „oui“. | typography
Er kommt am 3. Mai. | Il vient le 3. mai. | typography
""")
def test_typography_is_only_noted(languages, source, translation, expected):
    assert (rules((source, translation), notes=True), rules((source, translation))) == (
        expected,
        "",
    )


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        ("%zu Dateien", "fichiers", "%zu is not"),
        ("%s hat %d Dateien", "%d fichiers pour %s", "%d stands where"),
        ("%s hat %d Dateien", "%2$d fichiers pour %1$s", None),
        ("Fertig\\n", "Terminé", "line break"),
        ("Fertig\\n", "Terminé\\n", None),
        ("&Datei", "Fichier", "access key"),
        ("&Datei", "&Fichier", None),
    ],
)
def test_a_message_of_a_program(source, translation, expected):
    entry = f'#, c-format\nmsgid "{source}"\nmsgstr "{translation}"\n'
    found = checker("de-fr").check_file(File("app.po", entry.encode()))
    assert [(one.rule, expected in one.message) for one in found] == [("placeholder", True)] * bool(
        expected
    )

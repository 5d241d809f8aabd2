import random

import pytest

from nordwand.engines.protocol import Constraint, Request, Translation
from nordwand.engines.rewording import Rewording
from nordwand.languages.protocol import language
from nordwand.text.spans import Span, WordLink
from nordwand.text.tokens import Kind, tokenize


def reworded(request, source="de", target="fr"):
    request = Request(request) if isinstance(request, str) else request
    return Rewording.of(request, language(source), language(target))


def echoed(rewording):
    """What comes back from an engine that copies each word, and links it."""
    text = rewording.request.text
    links = [WordLink(token.span, token.span) for token in tokenize(text)]
    return rewording.restored(Translation(text, links))


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (
            "DIE STRASSE IST WEGEN BAUARBEITEN GESPERRT",
            "Die Strasse ist wegen Bauarbeiten gesperrt",
        ),
        ("BITTE SCHLIESSEN SIE DIE TÜR!", "Bitte schliessen Sie die Tür!"),
        (
            "DER KUNDE HAFTET FÜR DIE GEMIETETE WOHNUNG.",
            "Der Kunde haftet für die gemietete Wohnung.",
        ),
        ("GESCHÄFTSBEDINGUNGEN DER SBB AG", "Geschäftsbedingungen der SBB AG"),
        ("Man darf es NICHT öffnen, sagt die NATO.", "Man darf es nicht öffnen, sagt die NATO."),
        ("Herr MÜLLER leitet das EU-PROJEKT.", "Herr Müller leitet das EU-Projekt."),
        ("Jede*r Teilnehmer*in", "Jeder Teilnehmer"),
        ("eine/n Mitarbeiter/-in", "einen Mitarbeiter"),
        ("ein(e) erfahrene(r) Hausärzt:in", "ein erfahrener Hausarzt"),
        ("Lehrer:innen, Kund_innen und StudentInnen", "Lehrer, Kunden und Studenten"),
        ("der*die Chef*in (im Lehrer*innenzimmer)", "der Chef (im Lehrerzimmer)"),
        ("Die 10%ige Erhöhung der Preise", "Die Erhöhung von 10 % der Preise"),
        ("eine 2,5-prozentige lineare Kürzung", "eine lineare Kürzung von 2,5 %"),
        ("Das ist 100%ig sicher.", "Das ist zu 100 % sicher."),
        ("Anderthalb oder zwölfeinhalb Jahre", "1,5 oder 12,5 Jahre"),
        ("Von halb eins bis halb 5 Uhr", "Von 12.30 Uhr bis 4.30 Uhr"),
        ("Um Viertel nach drei, um Viertel vor eins", "Um 3.15 Uhr, um 12.45 Uhr"),
        ("Es ist fünf vor zwölf.", "Es ist 11.55 Uhr."),
        ("gegen zwanzig ab sieben", "gegen 7.20 Uhr"),
        ("um drei Minuten nach 9 Uhr", "um 9.03 Uhr"),
        ("fünf vor halb neun oder dreiviertel neun", "8.25 Uhr oder 8.45 Uhr"),
    ],
)
def test_unusual_writing_is_read_as_ordinary_words(written, read):
    assert reworded(written).request.text == read


@pytest.mark.parametrize(
    "text",
    [
        "Die USA, die UNO, das SECO und die EU- oder EFTA-Staaten forschen am MIT.",
        "Auf LinkedIn fährt er/sie 3 km/s, mit Datei(en) und/oder Innenminister.",
        "Siehe https://example.org/Lehrer/innen und Kund_in@example.org.",
        "Ein Viertel nach drei Jahren, um zehn nach zwei weiteren Runden, Platz fünf vor acht.",
        "Er kam wenige Minuten nach acht, und sie drei viertel Stunden später.",
    ],
)
def test_what_only_looks_so_is_left_alone(text):
    assert reworded(text).request.text == text


@pytest.mark.parametrize(
    "text",
    ["DIE STRASSE IST GESPERRT", "Man darf es NICHT öffnen.", "ACHTUNG, SIEHE www.example.org"],
)
def test_capitals_are_put_back(text):
    assert echoed(reworded(text)).text == text


@pytest.mark.parametrize(
    "identifier",
    [
        "CH93 0076 2011 6238 5295 7",
        "DE89 3704 0044 0532 0130 00",
        "2.10.x",
        "1.4.0-beta2",
        "+41 58 000 11 11",
        "031 000 45 67",
        "978-3-16-148410-0",
        "CHE-123.456.789",
        "-3,5",
        "8:2",
        "31:28",
    ],
)
def test_an_identifier_is_protected_in_any_language(identifier):
    for source in ("de", "it"):
        request = reworded(f"Es gilt {identifier} ab 10-20 Uhr oder 14:30.", source).request
        assert [constraint.forms for constraint in request.constraints] == [(identifier,)]


@pytest.mark.parametrize(
    ("german", "french"),
    [
        ("12.500 Einwohner", "12\xa0500 Einwohner"),
        ("1.000-2.000 oder 1.500,50 €", "1\xa0000-2\xa0000 oder 1\xa0500,50 €"),
        ("CHF 2'200'112.50", "CHF 2\xa0200\xa0112,50"),
        ("um 3.5 Prozent", "um 3,5 Prozent"),
        *((same, same) for same in ("SR 172.010", "Version 3.5", "192.168.100.200", "0.125")),
        *((same, same) for same in ("am 1.10.2020", "um 14.30 Uhr", "Nr. 1.200 wiegt 1.200 kg")),
    ],
)
def test_amounts_are_written_as_french_reads_them(german, french):
    assert echoed(reworded(german)).text == french


def test_protected_text_stays_as_it_is(marked):
    request = marked("[ACHTUNG] für [Lehrer*innen] mit [12.500] Punkten")
    assert echoed(reworded(request)).text == request.text


def test_constraints_and_links_keep_their_places():
    rng = random.Random(0)
    words = "Die 10%ige NEUE Erhöhung jede*r Ärzt:innen Lehrer*innenzimmer STRASSE 2.10.x , für"
    for _ in range(300):
        text = " ".join(rng.choices(words.split(), k=rng.randint(1, 9))) + " Wand"
        word = rng.choice([t for t in tokenize(text) if t.kind is Kind.WORD and t.text.istitle()])
        rewording = reworded(Request(text, (Constraint(word.span, ("x",)),)))
        (moved,) = [one.span for one in rewording.request.constraints if one.forms == ("x",)]
        (link,) = rewording.restored(Translation("x", [WordLink(moved, Span(0, 1))])).links
        assert link.source == word.span
        assert all(source.of(text).strip() for source, _ in echoed(rewording).links)

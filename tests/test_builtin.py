"""The product from end to end, with the built-in model."""

import random
import re
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

import nordwand
from nordwand.engines.loading import load_engine
from nordwand.engines.protocol import Constraint, Request
from nordwand.text.spans import Span
from nordwand.text.tokens import Kind, tokenize

POSTER_OFFICE = (
    "Die Originalauswertung wurde in den Zwischenmassstab 1:20000 reduziert, worauf das Bundesamt "
    "für Landestopographie in Aktion trat. Nur dieses Amt war in der Lage, die Karte zu drucken."
)
POSTER_FACE = (
    "Am 6. September versuchten Ridgeway und Roskelley den Gipfel direkt über die Nordostwand "
    "anzugehen, überzeugt, dass die Wand bei diesen Bedingungen eine sehr grosse Lawinengefahr "
    "barg."
)


@pytest.fixture(scope="module")
def translator():
    return nordwand.Translator("builtin")


@pytest.mark.parametrize("enforce", ["auto", "always"])
@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        (POSTER_OFFICE, 1),
        (POSTER_FACE, 1),
        ("Sie stiegen über die Nordostwand. Die Wand war vereist.", 1),
        ("Wir stiegen durch die Südwand. Die Wand war nass.", 1),
        ("Die Eigernordwand ist berühmt. Die Nordwand liegt im Schatten. Diese Wand ist hoch.", 2),
        ("Das EU-Projekt beginnt im Mai. Das dreijährige Projekt kostet wenig.", 1),
        ("Die Hauptstrasse ist gesperrt. Die Straße wird saniert.", 1),
    ],
)
def test_a_thing_keeps_its_name(enforce, text, mentions):
    links = nordwand.Translator("builtin", enforce=enforce).translate(text).links
    assert len(links) == mentions
    for link in links:
        assert link.mention.translation.lower() == link.compound.translation.lower()


def test_a_plural_mention_stays_plural():
    text = "Die Felswände sind steil. Am Fuss der Wände liegt Schnee."
    (link,) = nordwand.Translator("builtin", enforce="always").translate(text).links
    assert link.mention.translation == link.compound.translation == link.cached + "s"


def test_only_still_restricts_a_subject_that_has_changed(translator):
    text = "Das Bundesamt prüft das Gesuch. Nur dieses Amt hat die Zahlen."
    assert "Seul cet office a les chiffres" in translator.translate(text).text


def test_the_federal_office_stays_an_office(translator):
    text = (
        "Das Bundesamt für Landestopographie trat in Aktion. Nur dieses Amt war dazu in der Lage."
    )
    assert re.search(r"[Oo]ffice fédéral.*\. .*\b[Cc]et office\b", translator.translate(text).text)


@pytest.mark.parametrize(
    "text",
    [
        "Das Bundesamt informiert. Die Ministerin ist seit Mai im Amt.",
        "Der Bundesrat hat entschieden. Die Räte beraten im Herbst.",
        "Der Aufwand war gross. Die Wand war steil.",
        "Die Nordwand ist hoch. Eine Wand der Hütte ist feucht.",
    ],
)
def test_another_thing_is_left_alone(translator, text):
    plain = nordwand.Translator("builtin", enforce="off")
    assert translator.translate(text).text == plain.translate(text).text


@pytest.mark.parametrize(
    ("text", "glossary", "pattern"),
    [
        (
            "Dieses Amt prüft die Berichte der Ämter.",
            {"Amt": "office"},
            "^Cet office .* des offices",
        ),
        (
            "Der Grosse Rat tagt.",
            {"Rat": "conseil", "Grosser Rat": "parlement cantonal"},
            "^Le parlement cantonal ",
        ),
        (
            "Das Bundesamt für Statistik",
            {"Amt": "agence"},
            "^L’Agence fédérale de la statistique$",
        ),
        (
            "Die Bundesämter tagen.",
            {"Amt": "autorité fédérale"},
            "^Les autorités fédérales (?!fédérales)",
        ),
        ("Der VERMIETER kündigt.", {"Vermieter": "bailleur"}, "(?i)^Le bailleur"),
    ],
)
def test_the_glossary_is_applied(text, glossary, pattern):
    assert re.search(
        pattern, nordwand.Translator("builtin", glossary=glossary).translate(text).text
    )


def test_a_head_from_the_glossary_outlasts_a_second_translation():
    translator = nordwand.Translator("builtin", glossary={"Amt": "tour (f)"}, enforce="always")
    result = translator.translate(
        "Das Bundesamt für Umwelt prüft die Nordwand und sichert diese Wand."
    )
    assert [link.outcome for link in result.links] == ["changed"]
    assert result.text.startswith("La Tour fédérale de l’environnement ")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (
            "Rechnung 5550008881 beträgt CHF 2'200'112.50, Massstab 1:20000.",
            ["5550008881", "CHF", "2\xa0200\xa0112,50", "1:20000"],
        ),
        (
            "Hallo %1$s, du hast {count} neue Touren auf https://example.org/a_b?x=1.",
            ["%1$s", "{count}", "https://example.org/a_b?x=1"],
        ),
        ("Frau Koch wohnt an der Bahnhofstrasse 12.", ["Koch", "Bahnhofstrasse 12"]),
    ],
)
def test_numbers_names_and_addresses_survive(translator, text, kept):
    french = translator.translate(text).text
    assert [french.count(piece) for piece in kept] == [1] * len(kept)


@pytest.mark.parametrize("text", ["", " \n-\n* * *\n🙂\n", "1:20000\n"])
def test_lines_without_words_are_unchanged(translator, text):
    assert translator.translate(text).text == translator.translate(text, lines=True).text == text


def test_a_sentence_of_400_words_is_translated_to_its_end(translator):
    french = translator.translate("Der Kanton prüft die Kosten und " * 67 + "den Gletscher.").text
    assert french.lower().count("canton") == 67
    assert re.search(r"glaciers?\.$", french)


@pytest.mark.parametrize(
    "variant",
    [
        "Die große Straße führt über die Nordostwand zur Hütte.",
        "Die grosse Strasse führt über die Nordost-\nwand zur\nHütte.",
        "Die grosse Stras\xadse führt\xa0über die Nord\xadost\xadwand zur Hütte.",
        unicodedata.normalize("NFD", "Die grosse Strasse führt über die Nordostwand zur Hütte."),
    ],
)
def test_other_ways_to_type_a_text_give_the_same_french(translator, variant):
    plain = "Die grosse Strasse führt über die Nordostwand zur Hütte."
    assert translator.translate(variant).text == translator.translate(plain).text


def test_french_typography(translator):
    french = translator.translate('Er fragte: "Wo ist die Schule?"').text
    assert re.search("\xa0: «\xa0.*l’école.*\xa0\\?\xa0»$", french)


def test_constraints_are_always_met_and_links_stay_inside_both_texts():
    rng, engine = random.Random(0), load_engine("builtin", source="de", target="fr")
    words = f"{POSTER_OFFICE} {POSTER_FACE} Nord- und EU-Projekt (50%) {{x}} «so» #".split()
    for _ in range(150):
        text = " ".join(rng.choices(words, k=rng.randint(1, 25))) + " Wand"
        tokens = [token for token in tokenize(text) if token.kind is Kind.WORD]
        chosen = sorted(rng.sample(tokens, min(2, len(tokens))), key=lambda token: token.start)
        forms = [rng.choice(["office", "xyzzy", "face nord", token.text]) for token in chosen]
        constraints = tuple(Constraint(t.span, (f,)) for t, f in zip(chosen, forms, strict=True))
        (result,) = engine.translate([Request(text, constraints)])
        for source, target in result.links:
            assert source.of(text).strip() and target.of(result.text).strip()
        for constraint, form in zip(constraints, forms, strict=True):
            spans = [link.target for link in result.links if link.source == constraint.span]
            assert result.text[spans[0].start : spans[-1].end].lower() == form.lower()


def test_constraints_may_cut_a_compound_anywhere():
    engine, dice = load_engine("builtin", source="de", target="fr"), random.Random(0)
    text = "Die Datenbanktabelle der Bundesamtsleitung hat landesspezifische Zahlzeichen"
    for _ in range(200):
        spans = pairwise(sorted(dice.sample(range(len(text)), 4)))
        constraints = tuple(
            Constraint(Span(start, end), (form,))
            for (start, end), form in zip(spans, ("chat", "loup", "ours"), strict=True)
            if " " not in (text[start], text[end - 1])
        )
        (result,) = engine.translate([Request(text, constraints)])
        assert all(one.forms[0] in result.text.lower() for one in constraints)


def test_threads_change_nothing(translator):
    text = "\n\n".join(f"{POSTER_OFFICE} Es kostet {n} Franken. {POSTER_FACE}" for n in range(30))
    threaded = nordwand.Translator("builtin", threads=3)
    with ThreadPoolExecutor(3) as executor:
        assert (
            list(executor.map(threaded.translate, [text] * 3)) == [translator.translate(text)] * 3
        )


def test_alternatives_begin_with_the_best_translation():
    engine, request = (
        load_engine("builtin", source="de", target="fr"),
        Request("Die Wand ist hoch."),
    )
    alternatives = engine.n_best(request, 5)
    assert alternatives[0].text == engine.translate([request])[0].text
    assert len({one.text for one in alternatives}) > 2

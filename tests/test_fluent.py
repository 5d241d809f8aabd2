"""The product from end to end, with the built-in neural model."""

import random
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

import nordwand
from nordwand.cli import main, progress
from nordwand.discourse.policy import second_cost
from nordwand.engines.hypotheses import Hypothesis
from nordwand.engines.loading import load_engine
from nordwand.engines.neural.hints import MARKS
from nordwand.engines.neural.spelling import garbled_words, meant_by, respelled
from nordwand.engines.neural.support import drops_article, lost_plurals, unsupported
from nordwand.engines.protocol import Constraint, Request, n_best
from nordwand.languages.protocol import GERMAN_FRENCH
from nordwand.languages.wording import wording_of
from nordwand.text.spans import Span

pytest.importorskip("ctranslate2")


@pytest.fixture(scope="module")
def translator():
    return nordwand.Translator("fluent")


@pytest.fixture(scope="module")
def engine():
    return load_engine("fluent", source="de", target="fr")


def plain(result):
    return result.text.replace("’", "'").replace("\xa0", " ")


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        (
            "Der Zug nach Genf fährt heute nicht.",
            r"^Le train .*Genève ne (circule|roule) pas aujourd'hui",
        ),
        ("Der Regierungsrat teilt diese Auffassung nicht.", "ne partage pas"),
        ("Die Sitzung findet heute nicht statt.", r"n'a\w* pas lieu|ne se \w+ pas"),
        ("Das wird nicht mehr empfohlen.", "n'est plus recommandé"),
        ("Die Temperatur sank von +5 auf -3,5 °C.", r"^(?!.*\bn[e'] ?).*\+5 à -3,5 °C"),
        ("Homeoffice ist an höchstens zwei Tagen möglich.", r"maximum|au plus|pas .*plus de"),
        ("Das kostet 2 Billionen Franken.", "2 billions|2 ?000 milliards"),
        ("Das Konto CH93 0076 2011 6238 5295 7 ist gesperrt.", "CH93 0076 2011 6238 5295 7 est"),
        ("Installieren Sie Version 2.10.x.", r"version 2\.10\.x"),
        ("Die Stadt zählt 12.500 Einwohner.", r"12\s500 habitants"),
        ("Frau Zimmermann verlässt uns.", r"^(Madame|Mme) Zimmermann nous quitte"),
        ("Frau Dr. Muster kommt morgen.", "Muster"),
        ("Das Verwaltungsgericht entscheidet.", "(?i)^Le tribunal administratif (?!fédéral)"),
        ("Das Amt für Umwelt", "(?i)^(?!.*fédéral).*de l'environnement"),
        ("Die Steuerverwaltung", "^(?!.*(fédéral|AFC))L'"),
        ("Das Bundesamt informiert.", r"(?i)^L'office fédéral .*inform"),
        ("Wählen Sie eine Datei aus.", "^(Sélectionnez|Choisissez) un fichier"),
        ("Vielen Dank.", "Merci|remercie"),
        ("Sehr geehrte Frau Keller", "^(Chère )?(Madame|Mme)( Keller)?,?$"),
        ("Liebe Mitarbeiterinnen und Mitarbeiter", "^Ch[eè]re?s .*(collaborateurs|collègues)"),
        ("Kommst du mit? Kommen Sie auch, Frau Frei?", r"(?i)\btu\b.*\?.*\bvous\b.*Frei"),
        ("Wir brechen morgen um vier Uhr auf.", "part(ons|irons) demain"),
        ("Sie kauft das rote Seil.", "la corde rouge"),
        ("OK", "^OK$"),
        ("Datei", "^Fichier$"),
        ("Einstellungen", "^(Paramètres|Réglages)$"),
        ("DIE STRASSE IST WEGEN BAUARBEITEN GESPERRT", "^LA (ROUTE|RUE) EST .* TRAVAUX"),
        ("Das Gerät darf NICHT nass werden.", "ne doit PAS|NE doit PAS"),
        ("Jede*r Teilnehmer*in erhält ein Heft.", "^(Chaque participant|Tous les participants) re"),
        ("Die Lehrer:innen streiken.", r"^Les (enseignants|professeurs)\b"),
        ("Die 10%ige Erhöhung", "(hausse|augmentation) de 10 ?%"),
        ("Die Schweiz gewann mit 8:2.", "8:2"),
        ("%d Datei wurde gelöscht", "^%d fichier (a été )?supprimé$"),
        ("{count} Dateien wurden gelöscht", "^{count} fichiers (ont été )?supprimés$"),
        ("Sie erhalten die Rechnung morgen.", "^Vous recev"),
        ("Der Kanton unterstützt zudem ein Forschungsprojekt über die Gletscher.", "les glaciers"),
        ("Der Bus kommt um Viertel vor acht.", "à 7 ?h ?45"),
    ],
)
def test_the_meaning_is_kept(translator, text, pattern):
    assert re.search(pattern, plain(translator.translate(text)))


@pytest.mark.parametrize(
    "text",
    [
        "Die Originalauswertung wurde in den Zwischenmassstab 1:20000 reduziert, worauf das "
        "Bundesamt für Landestopographie in Aktion trat. Nur dieses Amt war in der Lage, die "
        "Karte zu drucken.",
        "Am 6. September versuchten Ridgeway und Roskelley den Gipfel direkt über die Nordostwand "
        "anzugehen, überzeugt, dass die Wand bei diesen Bedingungen eine sehr grosse "
        "Lawinengefahr barg.",
        "Wir stiegen durch die Nordwand. Die Wand war vereist.",
        "Das Bundesamt prüft das Gesuch. Dieses Amt ist zuständig.",
    ],
)
def test_a_thing_keeps_its_name(translator, text):
    (link,) = translator.translate(text).links
    assert link.mention.translation.lower() == link.compound.translation.lower()


@pytest.mark.parametrize(
    ("text", "glossary", "pattern"),
    [
        ("Dieses Amt prüft die Berichte der Ämter.", {"Amt": "agence"}, "^Cette agence .* agences"),
        ("Die Maschine muss entkalkt werden.", {"entkalken": "détartrer"}, "être détartrée"),
        ("Das Bundesamt für Statistik", {"Amt": "agence"}, "Agence fédérale de la statistique$"),
        ("Der alte Vertrag ist gültig.", {"Vertrag": "convention"}, "^L'ancienne convention est"),
    ],
)
def test_a_term_is_inflected(text, glossary, pattern):
    assert re.search(
        pattern, plain(nordwand.Translator("fluent", glossary=glossary).translate(text))
    )


def test_the_typography_is_french_but_for_protected_text(engine, marked):
    (result,) = engine.translate([marked("Ist das der Befehl [echo l'ami ; ls] des Kindes?")])
    assert "echo l'ami ; ls" in result.text
    assert result.text.endswith("l’enfant\xa0?")


def test_the_marks_of_hints_are_text_like_any_other(translator):
    assert all(mark in translator.translate(f"Das Haus {mark} ist alt.").text for mark in MARKS)


@pytest.mark.parametrize("seed", range(6))
def test_constraints_are_always_met(engine, seed):
    dice = random.Random(seed)
    text = "Der Mieter meldet jeden Schaden am Dach sofort der Verwaltung in Bern."
    words = dice.sample(list(re.finditer(r"\w{4,}", text)), 3)
    terms = dice.sample(["œuvre", "garde-fou", "pomme de terre", "Zürich", "vite", "XK 9"], 3)
    asked = sorted((Span(*word.span()), (term,)) for word, term in zip(words, terms, strict=True))
    (result,) = engine.translate([Request(text, tuple(Constraint(*one) for one in asked))])
    for span, (term,) in asked:
        (target,) = [target for source, target in result.links if source == span]
        assert target.of(result.text).lower() == term.lower()


def test_other_hypotheses_keep_the_constraints(engine, marked):
    found = n_best(engine, marked("Der [Vertrag=accord] endet am [%(day)s]."), 6)
    assert len({one.text for one in found}) > 2
    assert all("accord" in one.text and one.text.count("%(day)s") == 1 for one in found)


def test_invented_words_are_counted():
    targets = ["L'armoire ne convenait pas.", "La maladie ne fit pas partie."]
    faithful, invented = unsupported("Der Schrank passte nicht.", targets, GERMAN_FRENCH)
    assert faithful == (0, 0)
    assert min(invented) >= 2


def test_a_verb_that_looks_like_a_noun_is_supported():
    assert unsupported("Er teilt die Freude.", ["Il partage la joie."], GERMAN_FRENCH) == [(0, 0)]


@pytest.mark.parametrize(
    ("source", "target", "is_dropped"),
    [
        ("Der Umbau der Schule", "Transformation de l'école", True),
        ("Der Umbau der Schule", "La transformation de l'école", False),
        ("Umbau der Schule", "Transformation de l'école", False),
        ("Die Wahl war gestern.", "Hier, c'était l'élection.", False),
        ("Der Pierre kommt.", "Pierre vient.", False),
        ("Das Wallis", "", False),
    ],
)
def test_a_bare_noun_has_dropped_its_article(source, target, is_dropped):
    assert drops_article(source, target, GERMAN_FRENCH) is is_dropped


@pytest.mark.parametrize(
    ("source", "targets", "lost"),
    [
        ("Sie sieht die Lehrer.", ["Elle voit le professeur.", "Elle voit les maîtres."], [1, 0]),
        ("Sie sieht den Lehrer.", ["Elle voit le professeur."], [0]),
        ("die Häuser und Strassen", ["la maison et la rue", "les maisons et la rue"], [2, 1]),
        ("Ein Haus ist wie alle Häuser.", ["Une maison est comme toutes les maisons."], [0]),
        ("Die Kosten steigen.", ["Le coût augmente."], [0]),
    ],
)
def test_a_plural_that_became_a_singular_is_counted(source, targets, lost):
    assert lost_plurals(source, targets, GERMAN_FRENCH) == lost


def test_every_hypothesis_of_a_sentence_opens_with_a_capital(engine):
    for text in ("Umbau der Schule", "Müde, aber zufrieden kamen wir an.", "Neue Regelung"):
        assert all(one.text[0].isupper() for one in n_best(engine, Request(text), 8))


def test_the_drafting_model_is_asked_what_a_cached_noun_costs(engine):
    def cost(noun, engine):
        source, span = "Die Wand war vereist.", Span(4, 8)
        wish = SimpleNamespace(constraint=Constraint(span, (noun,)))
        return second_cost(SimpleNamespace(source=source, wish=wish), engine)

    assert cost("paroi", engine) < cost("banque", engine)
    assert cost("banque", SimpleNamespace(name="another")) == 0


def test_what_is_neither_a_word_nor_a_name_is_garbled():
    source = "Minttu fährt heute leise nach Genf."
    assert garbled_words(source, "Aujourd'hui, Minttu va à Genève.", GERMAN_FRENCH) == []
    assert garbled_words(source, "Mintu roule silcieux.", GERMAN_FRENCH) == [(0, 5), (12, 20)]
    assert garbled_words("ungelesene Post", "courrier ungelesen", GERMAN_FRENCH) == [(9, 18)]


@pytest.mark.parametrize(
    ("written", "garbled"), [("Voici l' Haus.", 1), ("Voici l'hôtel.", 0), ("Taste 'd' Haus", 0)]
)
def test_an_elision_before_a_space_is_garbled(written, garbled):
    read = "Taste 'd' Haus"
    assert respelled(Hypothesis.linked(read, written, []), read, GERMAN_FRENCH)[1] == garbled


@pytest.mark.parametrize(
    ("word", "read", "meant"),
    [
        ("silcieuse", "un moteur silencieux", "silencieuse"),
        ("Mintu", "seine Frau Minttu", "Minttu"),
        ("lesordres", "donner des ordres", "les ordres"),
        ("configurable", "configurer la configuration", ""),
        ("Californie", "in Kalifornien", ""),
    ],
)
def test_a_slip_is_mended_from_what_the_model_has_read(word, read, meant):
    assert meant_by(word, read, wording_of("fr")) == meant


def test_a_long_run_shows_progress_and_names_the_faster_model(tmp_path, monkeypatch, capsys):
    (file := tmp_path / "a.txt").write_text("Das Haus ist alt. Der Garten ist gross.")
    for least, is_shown in ((9, False), (8, True)):
        monkeypatch.setattr(progress, "_LONG", least)
        assert main(["translate", str(file), "--model", "fluent"]) == 0
        notices = capsys.readouterr().err
        assert ("100%" in notices) is ("--model builtin" in notices) is is_shown


def test_it_is_the_default_without_the_extra_and_needs_no_torch():
    program = (
        "import sys; sys.modules.update(torch=None, transformers=None, huggingface_hub=None);"
        "import nordwand; own = nordwand.Translator(); print(own.model, own.translate('Danke.'))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout[:12], done.stderr) == ("fluent Merci", "")

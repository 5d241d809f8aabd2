import gzip

import pytest

from nordwand.errors import ModelError
from nordwand.languages.fr import tables
from nordwand.languages.fr.inflection import inflect_adjective, plural, singular
from nordwand.languages.fr.lexicon import (
    Gender,
    Number,
    Pos,
    elides,
    has_two_genders,
    noun_gender,
    readings,
)


@pytest.mark.parametrize(
    ("word", "lemma", "pos"),
    [
        ("porte", "porte", Pos.NOUN),
        ("Faces", "face", Pos.NOUN),
        ("yeux", "œil", Pos.NOUN),
        ("est", "être", Pos.VERB),
        ("contre", "contre", Pos.PREPOSITION),
        ("mises", "mis", Pos.PARTICIPLE),
        ("fe\u0301de\u0301rales", "fédéral", Pos.ADJECTIVE),
    ],
)
def test_likeliest_reading(word, lemma, pos):
    assert readings(word)[0][:2] == (lemma, pos)
    assert sum(reading.probability for reading in readings(word)) == pytest.approx(1)


@pytest.mark.parametrize("word", ["", "\n", "zzzz", "!", "\ud800"])
def test_no_reading(word):
    assert readings(word) == ()


@pytest.mark.parametrize("table", ["lefff", "lexique"])
def test_search_finds_rows_from_first_to_last(table):
    lines = gzip.decompress((tables.FOLDER / f"{table}.tsv.gz").read_bytes()).decode().split("\n")
    for line in [*lines[1:-1:997], lines[-2]]:
        row = tables.Row(*line.split("\t"))
        assert row in tables.look_up(table, row.form)


def test_table_of_another_format_is_refused(tmp_path, monkeypatch):
    (tmp_path / "newer.tsv.gz").write_bytes(gzip.compress(b"# nordwand french forms, format 2\n"))
    monkeypatch.setattr(tables, "FOLDER", tmp_path)
    with pytest.raises(ModelError, match="another version"):
        tables.look_up("newer", "mur")


@pytest.mark.parametrize(
    ("term", "gender", "two"),
    [
        ("office", "m", False),
        ("voiture", "f", False),
        ("part", "f", False),
        ("ordonnance", "f", False),
        ("haute école", "f", False),
        ("moyen de paiement", "m", False),
        ("sous-commission", "f", False),
        ("uberisation", "f", False),
        ("covoiturage", "m", False),
        ("poste", "m", True),
        ("tour", "m", True),
        ("mémoire", "f", True),
        ("ministre", "m", True),
        ("journalistes", "m", True),
    ],
)
def test_gender(term, gender, two):
    assert (noun_gender(term), has_two_genders(term)) == (Gender(gender), two)


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("parlement cantonal", "parlements cantonaux"),
        ("Office fédéral", "Offices fédéraux"),
        ("projet de loi fédérale", "projets de loi fédérale"),
        ("haute école spécialisée", "hautes écoles spécialisées"),
        ("nouvel élève", "nouveaux élèves"),
        ("face nord", "faces nord"),
        ("garde-robe", "garde-robes"),
        ("chef-lieu", "chefs-lieux"),
        ("arc-en-ciel", "arcs-en-ciel"),
        ("porte-parole", "porte-parole"),
        ("œil", "yeux"),
        ("travail", "travaux"),
        ("détail", "détails"),
        ("festival", "festivals"),
        ("pneu", "pneus"),
        ("prix", "prix"),
        ("frais", "frais"),
        ("PME", "PME"),
        ("", ""),
    ],
)
def test_number(one, many):
    assert (plural(one), plural(many)) == (many, many)
    assert (singular(many), singular(one)) == (one, one)


@pytest.mark.parametrize(
    "paradigm",
    [
        "beau belle beaux belles",
        "vieux vieille vieux vieilles",
        "public publique publics publiques",
        "complet complète complets complètes",
        "porteur porteuse porteurs porteuses",
        "mis mise mis mises",
        "dû due dus dues",
        "rouge rouge rouges rouges",
        "intercantonal intercantonale intercantonaux intercantonales",
    ],
)
def test_any_form_of_an_adjective_gives_the_others(paradigm):
    for form in paradigm.split():
        forms = [inflect_adjective(form, gender, number) for number in Number for gender in Gender]
        assert forms == paradigm.split()


def test_adjective_before_a_vowel():
    form = inflect_adjective("Vieilles", Gender.MASCULINE, Number.SINGULAR, before_vowel=True)
    assert form == "Vieil"


@pytest.mark.parametrize("word", ["arête", "Hôtel", "héroïne", "œil", "yeux", "OFEV", "huile"])
def test_elides(word):
    assert elides(word)


@pytest.mark.parametrize("word", ["mur", "hangar", "héros", "huit", "onze", "yaourt", "HES", ""])
def test_does_not_elide(word):
    assert not elides(word)

"""Brackets mark the noun, or the words that an aligner linked."""

import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nordwand.languages.fr.agreement import agree, replace_noun
from nordwand.languages.fr.lexicon import Gender
from nordwand.languages.fr.noun_phrases import head_noun, noun_at
from nordwand.text.spans import Span


def unmark(marked):
    text, spans = "", []
    for place, piece in enumerate(re.split(r"[\[\]]", marked)):
        if place % 2:
            spans.append(Span(len(text), len(text) + len(piece)))
        text += piece
    return text, *spans


def table(rows):
    return [[cell.strip() for cell in row.split("|")] for row in rows.strip().splitlines()]


DETERMINERS = """
    ce [poste] | office | cet office
    seule cette [fonction] | office | seul cet office
    cet [office] | face | cette face
    un [mur] | face | une face
    ma [cabane] | arête | mon arête
    son [arête] | face | sa face
    tous les [murs] | face | toutes les faces
    aucun autre [mur] | face | aucune autre face
    quel [mur] ? | face | quelle face ?
    ledit [mur] | face | ladite face
    l'un des [murs] | face | l'une des faces
    le « [mur] » | face | la « face »
    les trois [murs] | face | les trois faces
"""
CONTRACTIONS = """
    du [mur] | face | de la face
    au [mur] | arête | à l'arête
    de la [cabane] | hangar | du hangar
    à la [cabane] | hangar | au hangar
    de l'[arête] | mur | du mur
    A la [cabane], il neige. | refuge | Au refuge, il neige.
    jusqu'au [sommet] | cime | jusqu'à la cime
    le [mur] auquel il pense | face | la face à laquelle il pense
    la [face] à laquelle il pense | mur | le mur auquel il pense
"""
ELISION = """
    le [mur] | office | l'office
    l'[office] | poste | le poste
    l' [arête] nord | face | la face nord
    pas de [mur] | arête | pas d'arête
    pas d’[arête] | mur | pas de mur
    C’est le [mur]. | arête | C’est l’arête.
    la [cabane] | hôtel | l'hôtel
    l'[hôtel] | halle | la halle
    cet [hôtel] | hangar | ce hangar
    ce [mur] | héros | ce héros
    la [femme] | héroïne | l'héroïne
"""
PLURALS = """
    les [tâches] | travail | les travaux
    les [regards] | œil | les yeux
    des [pierres] | caillou | des cailloux
    les [fêtes] | festival | les festivals
    le [coût] est élevé | frais | les frais sont élevés
"""
ADJECTIVES = """
    un beau [mur] | hôtel | un bel hôtel
    la nouvelle [loi] | accord | le nouvel accord
    le vieux [mur] blanc | face | la vieille face blanche
    la présente [loi] | accord | le présent accord
    un très haut [mur] | face | une très haute face
    les [lois] cantonales et fédérales | accord | les accords cantonaux et fédéraux
    le [mur] le plus proche du lac | face | la face la plus proche du lac
    Ce [mur] est le plus haut. | face | Cette face est la plus haute.
    le plus haut [mur] | face | la plus haute face
    le [projet] de loi adopté | révision | la révision de loi adoptée
    le [mur] de la ville voisine | face | la face de la ville voisine
    une [facture] en bonne et due forme | reçu | un reçu en bonne et due forme
"""
PREDICATES = """
    → Le [mur] est haut. | face | → La face est haute.
    {0} Ce [mur] est haut. | face | {0} Cette face est haute.
    <b>Le [mur]</b> est haut. | face | <b>La face</b> est haute.
    Le <i>[mur]</i> est haut. | face | La <i>face</i> est haute.
    Le [mur] est haut et couvert de glace. | face | La face est haute et couverte de glace.
    La [loi] a été mise en vigueur. | accord | L'accord a été mis en vigueur.
    La [loi] doit être révisée. | accord | L'accord doit être révisé.
    Le [mur] a tenu. | face | La face a tenu.
    le [mur] qu'il a gravi | face | la face qu'il a gravie
    Le [mur] qui borde le lac est haut. | face | La face qui borde le lac est haute.
    Le toit du [mur] est haut. | face | Le toit de la face est haut.
    Construit en 1900, le [mur] tient. | halle | Construite en 1900, la halle tient.
    Le [mur] et l'arête sont hauts. | face | La face et l'arête sont hautes.
    Le [mur] et le toit sont hauts. | face | La face et le toit sont hauts.
    Le [conseil] s'est réuni. | commission | La commission s'est réunie.
    Le [conseil] s'est fixé un but. | commission | La commission s'est fixé un but.
    Le [mur] est-il haut ? | face | La face est-elle haute ?
    Le [mur] tient parce qu'il est épais. | face | La face tient parce qu'elle est épaisse.
    Le [mur] tient, mais il faut partir. | face | La face tient, mais il faut partir.
    Est réservé le [droit] des cantons. | loi | Est réservée la loi des cantons.
    C'est à mon [avis] très abusif. | idée | C'est à mon idée très abusif.
    Les [autorités] vaudoises ont agi. | office | Les offices vaudois ont agi.
    Cette fois le [mur] fut gravi. | face | Cette fois la face fut gravie.
"""
TERMS = """
    Les [conseils] siègent. | parlement cantonal | Les parlements cantonaux siègent.
    Le [Grand Conseil] est élu. | assemblée cantonale | L'Assemblée cantonale est élue.
    les [lois] adoptées | projet de loi | les projets de loi adoptés
    de l'[institut] | haute école | de la haute école
    LE [MUR] EST HAUT | face | LA FACE EST HAUTE
    selon l'[OFEV] | service | selon le service
    la [conseillère] est élue | ministre | la ministre est élue
"""
REPLACEMENTS = [
    row
    for rows in (DETERMINERS, CONTRACTIONS, ELISION, PLURALS, ADJECTIVES, PREDICATES, TERMS)
    for row in table(rows)
]


@pytest.mark.parametrize(("marked", "term", "expected"), REPLACEMENTS)
def test_replace_noun(marked, term, expected):
    rewrite = replace_noun(*unmark(marked), term)
    assert rewrite.text == expected
    assert agree(rewrite.text, rewrite.span).edits == ()


@pytest.mark.parametrize(
    ("marked", "term", "options", "expected"),
    [
        ("Ce [mur] est haut.", "face", {"plural": True}, "Ces faces sont hautes."),
        ("Il voit des [murs].", "face", {"plural": False}, "Il voit une face."),
        ("le pied des [murs]", "face", {"plural": False}, "le pied de la face"),
        ("le pied d'un [mur]", "arête", {"plural": True}, "le pied d'arêtes"),
        ("le haut [mur]", "tour", {"gender": Gender.FEMININE}, "la haute tour"),
    ],
)
def test_number_and_gender_can_be_given(marked, term, options, expected):
    assert replace_noun(*unmark(marked), term, **options).text == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    table("""
        ce [office] examine | cet office examine
        le [face] est haut | la face est haute
        la [face] est haut et couvert de glace | la face est haute et couverte de glace
        l'[office] est compétente | l'office est compétent
        l' [hangar] est vide | le hangar est vide
        de le [hangar] | du hangar
        à les [offices] fédérales | aux offices fédéraux
        les [offices] fédéral | les offices fédéraux
        les [office] sont ouverts | l'office est ouvert
        de [office] | d'office
        l'[poste] | le poste
        un des [faces] | une des faces
        Ce [commission] a le rapport examiné | Cette commission a le rapport examiné
        le présent [loi] sur les armes est adopté | la présente loi sur les armes est adoptée
        la [projet de loi] est adoptée | le projet de loi est adopté
        Le [commission] dit qu'il est prêt | La commission dit qu'elle est prête
    """),
)
def test_agree_mends_rough_output(marked, expected):
    assert agree(*unmark(marked)).text == expected


@pytest.mark.parametrize(
    "marked",
    [
        "La [poste] est fermée.",
        "selon les [art]. 4 et 8",
        "les [père] et mère",
        "les [secteurs] agricole et forestier",
        "le [domaine] Produits thérapeutiques",
        "La [recherche] conduit à tout.",
        "La [date] prévue était fin janvier.",
        "l'[accès] de personnes non autorisées",
        "Les [cours] réunies sont présidées par un juge.",
        "Une [fois] que le vent a tourné, il neige.",
        "l'[HES] et l'hinterland",
    ],
)
def test_agree_leaves_correct_french_alone(marked):
    assert agree(*unmark(marked)).edits == ()


@pytest.mark.parametrize("span", [Span(2, 2), Span(2, 3), Span(3, 99), Span(-1, 2)])
def test_a_span_without_a_word_is_refused(span):
    assert noun_at("le mur", span) is None
    with pytest.raises(ValueError, match="no word"):
        agree("le mur", span)


def test_an_empty_term_is_refused():
    with pytest.raises(ValueError, match="empty"):
        replace_noun("le mur", Span(3, 6), " ")


def described(noun):
    return f"{noun.lemma} {noun.gender.value}{noun.number.value}" if noun else "none"


@pytest.mark.parametrize(
    ("marked", "expected"),
    table("""
        le [projet de loi] est adopté | projet ms
        les [hautes écoles] | école fp
        le [fédéral] [office] a | office ms
        la [nord] [face] | face fs
        la [face] [nord] de | face fs
        [projet] [loi] adopté | projet ms
        qui [demande] [d'asile] déposé | demande fs
        le [rapport] sur les [travaux] [de] [construction] publics, dit-il | rapport ms
        la [ville] dit que les [travaux] [de] [construction] | travail mp
        la [tour] [de] [contrôle] | tour fs
        [les] [est] [sont] | none
        le [Bundesamt] a | none
    """),
)
def test_head_noun(marked, expected):
    text, *spans = unmark(marked)
    assert described(head_noun(text, spans)) == expected


seeded = settings(derandomize=True, max_examples=300, deadline=None)
NOUNS = st.sampled_from(["mur", "face", "office", "arête", "hangar", "halle", "projet de loi"])
WORDS = st.lists(
    st.sampled_from(
        re.findall(r"\w+'?|[.,«»()]", " ".join(row[2] for row in REPLACEMENTS) + " ( ) A")
    ),
    max_size=7,
)


def word_salad(before, noun, after):
    return unmark(" ".join([*before, f"[{noun}]", *after]))


@seeded
@given(WORDS, NOUNS, WORDS, NOUNS)
def test_edits_reproduce_the_text_and_the_span_holds_the_noun(before, noun, after, term):
    text, span = word_salad(before, noun, after)
    replaced = replace_noun(text, span, term, plural=False)
    for rewrite, word in ((replaced, term), (agree(text, span), noun)):
        assert rewrite.span.of(rewrite.text) == word
        assert rewrite.moved(span) == rewrite.span
        assert all(a.span.end <= b.span.start for a, b in pairwise(rewrite.edits))
        rebuilt = text
        for (start, end), new in reversed(rewrite.edits):
            rebuilt = rebuilt[:start] + new + rebuilt[end:]
        assert rebuilt == rewrite.text


FRAMES = st.sampled_from(
    [
        "Le [mur] est haut et couvert de glace.",
        "Il va au vieux [mur] qu'il a gravi.",
        "Ce [mur], construit en 1900, doit être détruit.",
        "La base du [mur] extérieur est large.",
        "Son nouveau [mur] tient parce qu'il est épais.",
        "Un beau [mur] a été bâti.",
    ]
)


@seeded
@given(FRAMES, NOUNS, st.booleans())
def test_replacing_back_restores_the_sentence(frame, term, plural):
    text, span = unmark(frame)
    there = replace_noun(text, span, term, plural=plural)
    assert replace_noun(there.text, there.span, "mur", plural=False).text == text


@seeded
@given(FRAMES, NOUNS)
def test_agree_finishes_a_bare_replacement_and_is_idempotent(frame, term):
    once = agree(*unmark(frame.replace("mur", term)))
    assert once.text == replace_noun(*unmark(frame), term).text
    assert agree(once.text, once.span).edits == ()

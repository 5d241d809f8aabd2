import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nordwand.alignment.sentences import align_sentences

GERMAN = [
    "Wir verliessen das Dorf am Morgen.",
    "Der Weg führte durch einen dunklen Wald.",
    "Die Kinder assen Brot und tranken Milch.",
    "Am Abend begann es zu regnen.",
    "Das Hotel war leider geschlossen.",
]
FRENCH = [
    "Nous avons quitté le village le matin.",
    "Le chemin menait à travers une forêt sombre.",
    "Les enfants mangeaient du pain et buvaient du lait.",
    "Le soir, il a commencé à pleuvoir.",
    "L'hôtel était malheureusement fermé.",
]


def merged(sentences, place):
    joined = f"{sentences[place][:-1]}; {sentences[place + 1]}"
    return [*sentences[:place], joined, *sentences[place + 2 :]]


def shapes(source, target):
    return " ".join(f"{len(left)}-{len(right)}" for left, right in align_sentences(source, target))


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        (GERMAN, FRENCH, "1-1 1-1 1-1 1-1 1-1"),
        (GERMAN, merged(FRENCH, 1), "1-1 2-1 1-1 1-1"),
        (merged(GERMAN, 3), FRENCH, "1-1 1-1 1-1 1-2"),
        (merged(GERMAN, 1), merged(FRENCH, 2), "1-1 2-2 1-1"),
        (GERMAN, FRENCH[:2] + FRENCH[3:], "1-1 1-1 1-0 1-1 1-1"),
        (GERMAN[1:], FRENCH, "0-1 1-1 1-1 1-1 1-1"),
        (GERMAN[:2], [], "1-0 1-0"),
        ([], [], ""),
    ],
)
def test_shapes(source, target, expected):
    assert shapes(source, target) == expected


def test_the_band_follows_a_lost_chapter():
    order = random.Random(0).choices(range(5), k=600)
    source = [f"{GERMAN[kind][:-1]} ({1000 + n})." for n, kind in enumerate(order)]
    target = [f"{FRENCH[kind][:-1]} ({1000 + n})." for n, kind in enumerate(order)]
    beads = align_sentences(source, target[:100] + target[400:])
    assert [i for left, right in beads if not right for i in left] == list(range(100, 400))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.sampled_from([*GERMAN, "", "-"]), max_size=60),
    st.lists(st.sampled_from([*FRENCH, "", "-"]), max_size=60),
)
def test_every_sentence_is_in_one_bead(source, target):
    beads = align_sentences(source, target)
    assert [i for bead in beads for i in bead.source] == list(range(len(source)))
    assert [j for bead in beads for j in bead.target] == list(range(len(target)))

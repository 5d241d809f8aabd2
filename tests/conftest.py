import signal
from itertools import product

import pytest

from nordwand.engines.phrase.training.recipe import train

NOUNS = [("Hütte", "cabane"), ("Wand", "face"), ("Karte", "carte"), ("Route", "voie")]
COLOURS = [("rote", "rouge"), ("gelbe", "jaune"), ("steile", "raide")]
VERBS = [("sieht", "voit"), ("sucht", "cherche"), ("findet", "trouve")]
PEOPLE = [("Er", "Il"), ("Sie", "Elle"), ("Man", "On")]


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and the processes that tests interrupt inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def pairs():
    """Every combination but those of a steep hut, which is left for testing."""
    return [
        (
            f"{person[0]} {verb[0]} die {colour[0]} {noun[0]}.",
            f"{person[1]} {verb[1]} la {noun[1]} {colour[1]}.",
        )
        for person, verb, colour, noun in product(PEOPLE, VERBS, COLOURS, NOUNS)
        if (colour[0], noun[0]) != ("steile", "Hütte")
    ]


@pytest.fixture(scope="session")
def model_folder(pairs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    train(pairs, folder, tuning_pairs=pairs[::7])
    return folder

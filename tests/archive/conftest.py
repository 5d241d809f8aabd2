import random
from concurrent.futures import Future
from itertools import product

import pytest

from nordwand.engines.phrase.training.recipe import train

NOUNS = [("Hütte", "cabane"), ("Wand", "face"), ("Karte", "carte"), ("Route", "voie")]
VERBS = [("sieht", "voit"), ("sucht", "cherche"), ("findet", "trouve")]
PEOPLE = [("Er", "Il"), ("Sie", "Elle"), ("Man", "On")]
PAIRS = [
    (f"{person[0]} {verb[0]} die {noun[0]}.", f"{person[1]} {verb[1]} la {noun[1]}.")
    for person, verb, noun in product(PEOPLE, VERBS, NOUNS)
]


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    train(PAIRS, folder)
    return folder


@pytest.fixture(scope="session")
def large_archive(tmp_path_factory):
    """Its folder, and what each file must become. It takes long enough to be interrupted."""
    folder, rng, expected = tmp_path_factory.mktemp("archive"), random.Random(1), {}
    for number in range(60):
        name = f"{1990 + number % 4}/{number}.txt"
        pairs = rng.choices(PAIRS, k=100)
        german, french = ("\n\n".join(side) + "\n" for side in zip(*pairs, strict=True))
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(german, encoding="utf-8")
        expected[name] = french
    return folder, expected


@pytest.fixture(scope="session")
def contents():
    def read(folder):
        """Every file but the resume record."""
        return {
            path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
            for path in folder.rglob("*")
            if path.is_file() and path.name != ".nordwand-archive.db"
        }

    return read


class Inline:
    """Workers that are this very thread."""

    threads = 1

    def capacity(self):
        return 1

    def submit(self, task):
        future = Future()
        try:
            future.set_result(task())
        except Exception as error:
            future.set_exception(error)
        return future


@pytest.fixture
def inline():
    return Inline()

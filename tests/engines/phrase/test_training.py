import logging
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, product

import numpy as np
import pytest

from nordwand import InputError, Translator
from nordwand.engines.phrase import packing
from nordwand.engines.phrase.arrays import Ragged
from nordwand.engines.phrase.model import load
from nordwand.engines.phrase.phrase_table import MAX_PHRASE
from nordwand.engines.phrase.training import recipe
from nordwand.engines.phrase.training.aligner import NULL, Links, align
from nordwand.engines.phrase.training.extraction import extract
from nordwand.engines.phrase.training.symmetrisation import Alignment, symmetrise


def test_a_model_translates_a_phrase_that_it_has_not_seen(model_folder):
    result = Translator(model_folder).translate("Man sucht die steile Hütte.")
    assert result.text == "On cherche la cabane raide."


def test_the_aligner_recovers_a_word_for_word_code_with_swaps():
    rng = random.Random(0)
    sources = [rng.sample(range(3, 60), 8) for _ in range(300)]
    orders = [rng.choice([[0, 1, 2, 3, 4, 5, 6, 7], [0, 2, 1, 3, 7, 4, 5, 6]]) for _ in sources]
    targets = [[s[place] for place in order] for s, order in zip(sources, orders, strict=True)]
    with ThreadPoolExecutor(2) as executor:
        links = align(Ragged.of(sources), Ragged.of(targets), executor)
    assert np.mean(links.of_target == np.ravel(orders)) > 0.99


def test_symmetrisation_grows_beside_agreed_links_and_drops_strays():
    text = Ragged.of([[3, 4, 5, 6]])
    links = Links(np.array([0, 1, NULL, 0], np.int8), np.array([0, 1, 1, NULL], np.int8))
    assert sorted(symmetrise(text, text, links).points.tolist()) == [[0, 0], [1, 1], [1, 2]]


@pytest.mark.parametrize("seed", range(20))
def test_extraction_finds_exactly_the_consistent_pairs(seed):
    rng = random.Random(seed)
    rows, columns = rng.randint(1, 10), rng.randint(1, 10)
    points = {(rng.randrange(rows), rng.randrange(columns)) for _ in range(rng.randint(1, 6))}

    def spans(size):
        return [range(a, b) for a, b in combinations(range(size + 1), 2) if b - a <= MAX_PHRASE]

    expected = [
        (source.start, len(source), target.start, len(target))
        for source, target in product(spans(rows), spans(columns))
        if any(i in source for i, _ in points)
        and all((i in source) == (j in target) for i, j in points)
    ]
    alignment = Alignment(np.array(list(points), np.int8), np.array([0, len(points)]))
    found = extract(Ragged.of([[3] * rows]), Ragged.of([[3] * columns]), alignment)
    fields = found[["source", "source_length", "target", "target_length"]].tolist()
    assert sorted(fields) == sorted(expected)


def test_an_interrupted_run_resumes_to_the_same_model(pairs, model_folder, tmp_path, caplog):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(recipe, "estimate", interrupt)
        recipe.train(pairs, tmp_path, tuning_pairs=pairs[::7])
    with pytest.MonkeyPatch.context() as patch, caplog.at_level(logging.INFO, "nordwand"):
        patch.setattr(recipe, "align", interrupt)
        recipe.train(pairs, tmp_path, tuning_pairs=pairs[::7], threads=2)
    assert "Resuming" in caplog.text
    contents = [{p.name: p.read_bytes() for p in f.iterdir()} for f in (tmp_path, model_folder)]
    assert contents[0] == contents[1]


def test_training_never_overwrites(pairs, model_folder, tmp_path):
    with pytest.raises(InputError, match="already holds a model"):
        recipe.train(pairs, model_folder)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="not an empty folder"):
        recipe.train(pairs, tmp_path)


@pytest.mark.parametrize("corpus", [[], [("", "Bonjour")], [("Wort " * 200, "mot " * 200)]])
def test_a_corpus_without_a_usable_pair_is_refused(corpus, tmp_path):
    with pytest.raises(InputError, match=r"no usable|longer than"):
        recipe.train(corpus, tmp_path)


@pytest.mark.parametrize("pair", [("Gipfel", "sommet"), ("Danke.", "Merci.")])
def test_one_pair_is_enough_for_a_model(pair, tmp_path):
    recipe.train([pair], tmp_path)
    assert Translator(tmp_path).translate(pair[0]).text.lower() == pair[1].lower()


def test_packing_keeps_the_phrases_and_rounds_their_costs(model_folder):
    table = load(model_folder).table
    unpacked = packing.unpack_table(packing.pack_table(table))
    for before, after in zip(table[:-1], unpacked[:-1], strict=True):
        assert np.array_equal(before, after)
    assert np.abs(table.costs.astype(int) - unpacked.costs).max() <= 3

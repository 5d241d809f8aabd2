"""A Moses model, ours or anyone's, as a model of ours."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice
from pathlib import Path

import numpy as np

from nordwand.engines.phrase import trie
from nordwand.engines.phrase.arrays import Array, Ragged, offsets
from nordwand.engines.phrase.features import PHRASES, TABLE, untuned_weights
from nordwand.engines.phrase.model import Description, Model, save
from nordwand.engines.phrase.phrase_table import (
    MAX_PHRASE,
    NATS_PER_COST,
    SCORES,
    STANDARD_SCORES,
    PhrasePairs,
    index_pairs,
)
from nordwand.engines.phrase.vocabulary import Vocabulary
from nordwand.moses import configuration, stock, supplement
from nordwand.moses.arpa import read_arpa
from nordwand.moses.folders import new_folder
from nordwand.moses.tables import (
    NO_ORIENTATIONS,
    Entry,
    Orientations,
    read_orientations,
    read_phrases,
)
from nordwand.moses.text_files import LINES_AT_ONCE
from nordwand.moses.word_classes import over_classes

_log = logging.getLogger(__name__)

_TRANSLATIONS_KEPT = 50
_LEAST_PROBABILITY = 1e-30


def import_model(ini: Path, folder: Path) -> None:
    """`ini` is a moses.ini or its folder."""
    ini = ini / configuration.NAME if ini.is_dir() else ini
    files = configuration.read_ini(ini)
    beside = (place.parent / supplement.NAME for place in (files.phrase_table, ini))
    ours = next((supplement.read_supplement(path) for path in beside if path.exists()), None)
    with new_folder(folder) as draft:
        save(_convert(files, ours), draft)


def _convert(files: configuration.Configuration, ours: supplement.Supplement | None) -> Model:
    weights = list(files.weights)
    score_weights = np.array(weights[TABLE + SCORES :])
    _log.info("Reading %s.", files.language_model)
    ngrams, target_words = read_arpa(files.language_model)
    source_words = Vocabulary()
    entries = read_phrases(files.phrase_table, len(score_weights))
    if ours:
        source_words.add_all(ours.source_counts)
    else:
        ngrams, target_words = over_classes(ngrams, target_words, stock.target_symbols)
        entries = stock.adapted(_best_translations(entries, score_weights), len(score_weights))
    reordering = files.reordering_table
    orientations = read_orientations(reordering) if reordering else NO_ORIENTATIONS
    pairs, occurrences = _numbered(entries, orientations, source_words, target_words)

    # A cost cannot be negative, so what scores have above 1 goes to the phrase penalty.
    surplus = np.minimum(pairs.costs.min(axis=0), 0)
    weights[PHRASES] -= NATS_PER_COST * float(surplus[SCORES:] @ score_weights)
    pairs = pairs._replace(costs=np.minimum(pairs.costs - surplus, 255).astype(np.uint8))
    if ours:
        counts = np.array([ours.source_counts.get(word, 0) for word in source_words.words])
    else:
        counts = _word_counts(pairs, occurrences, len(source_words))
        pairs = _distinct(pairs, occurrences)
    _log.info("%s phrase pairs and %s n-grams.", f"{len(pairs.costs):,}", f"{len(ngrams) - 2:,}")
    description = ours.description if ours else Description()
    return Model(
        description=replace(description, weights=_named(weights, list(description.weights))),
        source_words=source_words,
        target_words=target_words,
        source_counts=counts.astype(np.int32),
        name_cues=ours.name_cues if ours else frozenset(),
        table=index_pairs(pairs),
        ngrams=ngrams,
    )


def _best_translations(entries: Iterable[Entry], weights: Array) -> Iterator[Entry]:
    """A stock table has thousands for a comma, and a decoder tries twenty."""
    for _, group in groupby(entries, lambda entry: entry.source):
        rivals = list(group)
        if len(rivals) > _TRANSLATIONS_KEPT:
            best = np.argsort(_nats(rivals) @ weights, kind="stable")[:_TRANSLATIONS_KEPT]
            rivals = [rivals[index] for index in best]
        yield from rivals


def _nats(entries: Sequence[Entry]) -> Array:
    costs: Array = -np.log(np.maximum([entry.scores for entry in entries], _LEAST_PROBABILITY))
    return costs


def _numbered(
    entries: Iterable[Entry], orientations: Orientations, source: Vocabulary, target: Vocabulary
) -> tuple[PhrasePairs, Array]:
    """The pairs, with costs that may lie outside a byte's range, and how often each occurred."""
    parts, occurrences = [], []
    usable = (entry for entry in entries if len(entry.source) <= MAX_PHRASE)
    while batch := list(islice(usable, LINES_AT_ONCE)):
        sources, targets, links, _, counts, keys = zip(*batch, strict=True)
        scores = np.rint(_nats(batch) / NATS_PER_COST).astype(np.int16)
        parts.append(
            PhrasePairs(
                _phrases(sources, source),
                _phrases(targets, target),
                np.fromiter(chain.from_iterable(links), np.uint8),
                np.hstack([orientations.of(np.array(keys)), scores]),
            )
        )
        occurrences.append(np.array(counts, np.float32))
    return PhrasePairs.joined(parts), np.concatenate(occurrences)


def _phrases(phrases: Sequence[Sequence[str]], vocabulary: Vocabulary) -> Ragged:
    words = vocabulary.add_all(chain.from_iterable(phrases))
    return Ragged(words, offsets(list(map(len, phrases))))


def _word_counts(pairs: PhrasePairs, occurrences: Array, size: int) -> Array:
    """Enough to truecase by: how often each word was extracted alone."""
    alone = np.flatnonzero(pairs.sources.lengths == 1)
    return np.bincount(pairs.sources.values[pairs.sources.starts[alone]], occurrences[alone], size)


def _distinct(pairs: PhrasePairs, occurrences: Array) -> PhrasePairs:
    """Of the pairs that have become equal, such as "en 1999" and "en 2020", keep the commonest."""
    sources, targets = (trie.from_sequences(side, np.dtype(trie.FIELDS))[1] for side in pairs[:2])
    order = np.argsort(-occurrences, kind="stable")
    keys = sources.astype(np.int64) << 32 | targets
    return pairs.take(order[np.unique(keys[order], return_index=True)[1]])


def _named(weights: Sequence[float], names: Sequence[str]) -> dict[str, float]:
    if len(names) != len(weights):
        count = len(weights) - TABLE - SCORES
        further = (f"score {number + 1}" for number in range(len(STANDARD_SCORES), count))
        names = list(untuned_weights([*STANDARD_SCORES[:count], *further]))
    return dict(zip(names, weights, strict=True))

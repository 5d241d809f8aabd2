"""The built-in model: shipped as one pack for each licence, and put together on first use."""

import json
import logging
import secrets
import shutil
import zipfile
from lzma import LZMAError
from pathlib import Path

import numpy as np
import platformdirs

from nordwand.engines.phrase import model as models
from nordwand.engines.phrase.arrays import Array
from nordwand.engines.phrase.model import Description, Model
from nordwand.engines.phrase.packing import (
    Pack,
    read_pack,
    unpack_ngrams,
    unpack_numbers,
    unpack_table,
)
from nordwand.engines.phrase.phrase_table import PhrasePairs, index_pairs, list_pairs, to_costs
from nordwand.engines.phrase.vocabulary import Vocabulary
from nordwand.errors import ModelError

_log = logging.getLogger(__name__)

FOLDER = Path(__file__).parent
INDEX = "builtin.json"
MAIN, *BACK_OFFS = PARTS = ("press", "libreoffice", "handbook", "dictionary")
# The columns that tell where a pair comes from, after those that it was trained with.
ORIGIN_SCORES = ("back-off", "dictionary", "back-off for familiar words")


def load_builtin() -> Model:
    index = json.loads((FOLDER / INDEX).read_bytes())
    cache = platformdirs.user_cache_path("nordwand") / f"builtin-{models.VERSION}-{index['id']}"
    try:
        return models.load(cache)
    except ModelError:
        _log.info("Unpacking the built-in model into %s. This happens once.", cache)
    model = assemble(FOLDER, index["weights"])
    # Several processes may do this at once, and any of them may be killed.
    draft = cache.with_name(f"{cache.name}.{secrets.token_hex(4)}.tmp")
    try:
        models.save(model, draft)
        return _installed(draft, cache)
    except (OSError, ModelError) as error:
        _log.warning("The unpacked model cannot be kept (%s), so each start is slow.", error)
        return model
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _installed(draft: Path, cache: Path) -> Model:
    cache.mkdir(exist_ok=True)
    for file in sorted(draft.iterdir(), key=lambda file: file.name == models.MANIFEST):
        file.replace(cache / file.name)
    return models.load(cache)


def assemble(folder: Path, weights: dict[str, float]) -> Model:
    """The back-off tables hold only pairs that the main table lacks (Bisazza et al. 2011)."""
    main = _read(folder, MAIN)
    ngrams, name_cues = unpack_ngrams(main), frozenset(main["name cues"].split("\n"))
    counts = unpack_numbers(main["source counts"])
    source_words, target_words = Vocabulary(), Vocabulary()
    parts = {MAIN: _pairs(main, source_words, target_words)}
    del main
    parts |= {name: _pairs(_read(folder, name), source_words, target_words) for name in BACK_OFFS}
    counts = np.pad(counts, (0, len(source_words) - len(counts)))
    pairs = PhrasePairs.joined([_with_origin(name, parts.pop(name), counts) for name in PARTS])
    return Model(
        description=Description(moves_verbs=True, weights=weights),
        source_words=source_words,
        target_words=target_words,
        source_counts=counts,
        name_cues=name_cues,
        table=index_pairs(pairs),
        ngrams=ngrams,
    )


def _pairs(pack: Pack, source_words: Vocabulary, target_words: Vocabulary) -> PhrasePairs:
    return list_pairs(unpack_table(pack)).renumbered(
        source_words.add_all(pack["source vocabulary"].split("\n")),
        target_words.add_all(pack["target vocabulary"].split("\n")),
    )


def _with_origin(name: str, pairs: PhrasePairs, counts: Array) -> PhrasePairs:
    """A back-off pair is trusted less, the better the main corpus knows its rarest word."""
    origin = np.zeros((pairs.sources.rows, len(ORIGIN_SCORES)), np.uint8)
    if name != MAIN:
        rarest = np.minimum.reduceat(counts[pairs.sources.values], pairs.sources.starts[:-1])
        origin[:, :2] = to_costs(np.exp([-1, -(name == "dictionary")]))
        origin[:, 2] = to_costs(1 / (1 + rarest))
    return pairs._replace(costs=np.hstack([pairs.costs, origin]))


def _read(folder: Path, name: str) -> Pack:
    path = folder / f"{name}.zip"
    try:
        return read_pack(path)
    except (OSError, EOFError, LZMAError, zipfile.BadZipFile) as error:
        raise ModelError(f"{path} is damaged ({error}). Install Nordwand again.") from None

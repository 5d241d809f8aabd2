"""Phrase-based models that have not seen the sentences which they draft for training.

A model that has seen a sentence translates it too well, and the network would learn to copy.
"""

import json
import re
import shutil
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import build_model
import model_packs
import model_texts
import numpy as np

from nordwand.engines.phrase import builtin, packing
from nordwand.engines.phrase.builtin.assembly import Register, assemble
from nordwand.engines.phrase.engine import PhraseEngine
from nordwand.engines.phrase.training.checkpoints import Checkpoints
from nordwand.engines.phrase.training.recipe import Settings, fingerprint
from nordwand.engines.phrase.training.scoring import phrase_pairs

FOLDS = 4


def fold_of(german: str) -> int:
    return zlib.crc32(re.sub(r"\W", "", german).encode()) % FOLDS


def engines(data: Path, strings: Path, work: Path) -> Callable[[int], PhraseEngine]:
    """`builtin`, each time without one fold of its smaller texts. `work` is that of its build."""
    pairs = model_texts.press(data)
    support = [*pairs[-build_model.SUPPORT :], *model_texts.dictionary(data)]
    press, _ = build_model.tokenised(pairs, work / "press")
    texts = model_texts.smaller(data, strings)
    pairs = [*chain(*texts.values()), *support]
    together, stages = build_model.tokenised(pairs, work / "smaller", press)
    with ThreadPoolExecutor(1) as executor:
        alignment = build_model.aligned(together, stages, executor)
    owners = np.searchsorted(np.cumsum(list(map(len, texts.values()))), together.origins, "right")
    folds = np.array([fold_of(german) for german, _ in pairs])[together.origins]

    def write_without(fold: int, packs: Path) -> None:
        for number, name in enumerate(texts):
            rows = np.flatnonzero((owners == number) & (folds != fold))
            scored = phrase_pairs(together, alignment, build_model.MIN_PHRASE_COUNTS, rows)
            pack = model_packs.corpus_pack(together.take(rows), scored, is_large=False)
            packing.write_pack(packs / f"{name}.zip", pack)

    return lambda fold: with_other_packs(partial(write_without, fold))


def earlier_engine(data: Path, work: Path, unseen: int) -> PhraseEngine:
    """`builtin` as it would have been before the last `unseen` pairs of the press."""
    pairs = model_texts.press(data)
    press, _ = build_model.tokenised(pairs, work / "press")
    earlier = press.take(np.flatnonzero(press.origins < len(pairs) - unseen))
    stages = Checkpoints(work / "earlier", fingerprint(pairs[:-unseen], [], Settings()))
    with ThreadPoolExecutor(2) as executor:
        return with_other_packs(
            lambda packs: build_model.write_press(earlier, stages, packs, executor)
        )


def with_other_packs(overwrite: Callable[[Path], None]) -> PhraseEngine:
    index = json.loads((builtin.FOLDER / builtin.INDEX).read_bytes())
    registers = {name: Register(**register) for name, register in index["registers"].items()}
    with TemporaryDirectory() as packs:
        shutil.copytree(builtin.FOLDER, packs, dirs_exist_ok=True)
        overwrite(Path(packs))
        return PhraseEngine(assemble(Path(packs), registers), "draft")

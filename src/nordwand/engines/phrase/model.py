"""A trained model, and the versioned folder that holds it."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from nordwand.engines.phrase.arrays import Array
from nordwand.engines.phrase.features import TABLE
from nordwand.engines.phrase.phrase_table import PhraseTable
from nordwand.engines.phrase.vocabulary import StoredVocabulary, Vocabulary
from nordwand.errors import ModelError

FORMAT = "nordwand-phrase-model"
VERSION = 2
MANIFEST = "model.json"

_ARRAYS = ("source_counts", "ngrams", *(f"table_{name}" for name in PhraseTable._fields))
_WORD_LISTS = ("source_words", "target_words", "name_cues")


@dataclass(frozen=True, slots=True, kw_only=True)
class Description:
    """`weights` is in the order of the feature vector.

    A register is a kind of text. A model may have other `registers` than its first, each with
    weights of its own.
    """

    source_language: str = "de"
    target_language: str = "fr"
    splits_compounds: bool = True
    moves_verbs: bool = False  # to their French places, before decoding
    moves_phrases: bool = False  # negations, pronouns and attributes too
    weights: dict[str, float] = field(default_factory=dict)
    registers: dict[str, dict[str, float]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class Model:
    """`source_counts` says how often each word stood inside a sentence, for truecasing.

    `name_cues` are the words that are mostly followed by a surname. Each further register has
    its language model in `other_ngrams`, and then `affinities[word, register]` is the logarithm of
    a source word's probability there.
    """

    description: Description
    source_words: Vocabulary | StoredVocabulary
    target_words: Vocabulary | StoredVocabulary
    source_counts: Array
    name_cues: frozenset[str]
    table: PhraseTable
    ngrams: Array
    other_ngrams: tuple[Array, ...] = ()
    affinities: Array | None = None

    def register_of(self, words: Sequence[int]) -> int:
        """The register in which these source words are likeliest."""
        if self.affinities is None:
            return 0
        return int(self.affinities.take(words, axis=0).sum(axis=0).argmax())

    def in_register(self, register: int) -> "Model":
        """The model with that register alone."""
        weights = [self.description.weights, *self.description.registers.values()][register]
        return replace(
            self,
            description=replace(self.description, weights=weights, registers={}),
            ngrams=(self.ngrams, *self.other_ngrams)[register],
            other_ngrams=(),
            affinities=None,
        )


def _array_names(description: Description) -> list[str]:
    others = [f"ngrams_{number + 1}" for number in range(len(description.registers))]
    return [*_ARRAYS, *others, *["affinities"] * bool(others)]


def _file_names(description: Description) -> list[str]:
    arrays = (f"{name}.npy" for name in _array_names(description))
    return [*arrays, *(f"{name}.txt" for name in _WORD_LISTS)]


def save(model: Model, folder: Path) -> None:
    """The manifest comes last, so a folder that has one is complete."""
    folder.mkdir(parents=True, exist_ok=True)
    arrays = [model.source_counts, model.ngrams, *model.table, *model.other_ngrams]
    arrays += [] if model.affinities is None else [model.affinities]
    for name, array in zip(_array_names(model.description), arrays, strict=True):
        np.save(folder / f"{name}.npy", array, allow_pickle=False)
    lists = (model.source_words.words, model.target_words.words, sorted(model.name_cues))
    for name, words in zip(_WORD_LISTS, lists, strict=True):
        (folder / f"{name}.txt").write_bytes("".join(f"{word}\n" for word in words).encode())
    manifest = {
        "format": FORMAT,
        "version": VERSION,
        **asdict(model.description),
        "crc32": {name: checksum(folder / name) for name in _file_names(model.description)},
    }
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def load(folder: Path) -> Model:
    """Arrays are memory-mapped. Compiled code checks no bounds, so every file is verified."""
    manifest = read_manifest(folder)
    try:
        description = Description(
            **{key: manifest[key] for key in Description.__annotations__ if key in manifest}
        )
        for name in _file_names(description):
            if checksum(folder / name) != manifest["crc32"][name]:
                raise damaged(folder, f"{name} has changed since it was written")
        weights = [
            [float(weight) for weight in register.values()]
            for register in (description.weights, *description.registers.values())
        ]
        counts, ngrams, *rest = (
            np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
            for name in _array_names(description)
        )
        source, target, cues = (
            StoredVocabulary((folder / f"{name}.txt").read_bytes()) for name in _WORD_LISTS
        )
    except OSError as error:
        raise damaged(folder, f"{Path(error.filename).name}: {error.strerror}") from None
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise damaged(folder, f"{MANIFEST} has a missing or wrong entry ({error})") from None
    table, others = PhraseTable(*rest[: len(PhraseTable._fields)]), rest[len(PhraseTable._fields) :]
    features = TABLE + table.costs.shape[1]
    if any(len(row) != features or not np.isfinite(row).all() for row in weights):
        raise damaged(folder, f"{MANIFEST} needs one finite weight for each feature")
    return Model(
        description=description,
        source_words=source,
        target_words=target,
        source_counts=counts,
        name_cues=frozenset(cues.words),
        table=table,
        ngrams=ngrams,
        other_ngrams=tuple(others[:-1]),
        affinities=others[-1] if others else None,
    )


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        problem = f"has no {MANIFEST}" if folder.is_dir() else "is not a folder"
        raise ModelError(
            f"The model {folder} {problem}. Name a folder that `nordwand train` has finished, "
            "or 'builtin'."
        )
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        is_ours, is_newer = manifest["format"] == FORMAT, manifest["version"] > VERSION
    except (OSError, KeyError, TypeError, ValueError) as error:
        raise damaged(folder, f"{MANIFEST} cannot be read ({error})") from None
    if not is_ours:
        raise damaged(folder, f"{MANIFEST} does not describe a phrase-based model")
    if is_newer:
        raise ModelError(
            f"The model {folder} is from a newer version of Nordwand: it has format "
            f"{manifest['version']}, and this version reads up to {VERSION}. Upgrade Nordwand."
        )
    return manifest


def checksum(path: Path) -> int:
    crc = 0
    with path.open("rb") as stream:
        while block := stream.read(1 << 18):
            crc = zlib.crc32(block, crc)
    return crc


def damaged(folder: Path, cause: str) -> ModelError:
    return ModelError(f"The model {folder} is damaged: {cause}. Copy or train it again.")

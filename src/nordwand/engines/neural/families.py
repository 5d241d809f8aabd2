"""How each family of models is told what to translate, read from the model's own files."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sentencepiece import SentencePieceProcessor

from nordwand.engines.loading import PAIRS
from nordwand.errors import ModelError

_T5_PIECES = "spiece.model"
_THREE_LETTERS = {"de": "deu", "en": "eng", "fr": "fra"}
# The OPUS-MT models that read many languages are named after a family that holds them.
_GROUPS = {"de": {"mul", "ine", "gem", "gmw"}, "en": {"mul", "ine", "gem", "gmw"}}


@dataclass(frozen=True, slots=True)
class Prompt:
    """The pieces that stand before a sentence and before its translation."""

    source: tuple[str, ...] = ()
    target: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Family:
    source_pieces: str  # the SentencePiece files
    target_pieces: str
    prompts: dict[str, Prompt]  # by pair, such as "en-de"; only those that the model translates
    languages: str = "other languages"  # what it translates if it has none of our pairs

    @property
    def may_recite(self) -> bool:
        """T5 was pretrained on web pages, and at times writes one in place of a translation."""
        return self.source_pieces == _T5_PIECES

    def prompt(self, name: str, source: str, target: str) -> Prompt:
        if prompt := self.prompts.get(f"{source}-{target}"):
            return prompt
        known = " and ".join(pair.replace("-", " to ") for pair in self.prompts) or self.languages
        raise ModelError(
            f"The model {name} translates {known}, not {source} to {target}. "
            "Set --from and --to, or name another model."
        )


def read_family(folder: Path, name: str) -> Family:
    config = _read_json(folder / "config.json", name)
    match config.get("model_type"):
        case "marian":
            return _marian(folder, name)
        case "m2m_100":
            return _m2m100(folder, name)
        case "t5":
            return _t5(folder, name, config)
        case other:
            raise ModelError(
                f"The model {name} is of the type {other or 'unknown'}. Name a Marian, M2M100, "
                "NLLB or T5 model as transformers saves it; Nordwand does the conversion."
            )


def _marian(folder: Path, name: str) -> Family:
    settings = _read_json(folder / "tokenizer_config.json", name)
    vocabulary = _read_json(folder / "vocab.json", name)
    if settings.get("separate_vocabs"):
        raise ModelError(
            f"The model {name} has two vocabularies, which CTranslate2 cannot convert."
        )
    reads, writes = settings.get("source_lang"), settings.get("target_lang")
    prompts = {}
    for source, target in PAIRS:
        if not _covers(reads, {source, _THREE_LETTERS[source], *_GROUPS[source]}):
            continue
        codes = (target, _THREE_LETTERS[target])
        labels = tuple(f">>{code}<<" for code in codes if f">>{code}<<" in vocabulary)
        if labels or _covers(writes, set(codes)):
            prompts[f"{source}-{target}"] = Prompt(labels[:1])
    files = (_pieces_file(folder, file, name) for file in ("source.spm", "target.spm"))
    return Family(next(files), next(files), prompts, f"{reads} to {writes}")


def _covers(declared: str | None, codes: set[str]) -> bool:
    """A model that does not say what it translates is taken on the user's word."""
    return not declared or not codes.isdisjoint(re.split(r"[+_-]", declared))


def _m2m100(folder: Path, name: str) -> Family:
    tokenizer = _read_json(folder / "tokenizer_config.json", name).get("tokenizer_class", "")
    if tokenizer.startswith("Nllb"):
        labels = {language: f"{code}_Latn" for language, code in _THREE_LETTERS.items()}
    else:
        labels = {language: f"__{language}__" for language in _THREE_LETTERS}
    prompts = {f"{a}-{b}": Prompt((labels[a],), (labels[b],)) for a, b in PAIRS}
    file = _pieces_file(folder, "sentencepiece.bpe.model", name)
    return Family(file, file, prompts)


def _t5(folder: Path, name: str, config: dict[str, Any]) -> Family:
    file = _pieces_file(folder, _T5_PIECES, name)
    pieces = SentencePieceProcessor(model_file=str(folder / file))
    tasks = config.get("task_specific_params") or {}
    prompts = {
        f"{source}-{target}": Prompt(tuple(pieces.encode(task.get("prefix", ""), out_type=str)))
        for source, target in PAIRS
        if (task := tasks.get(f"translation_{source}_to_{target}")) is not None
    }
    return Family(file, file, prompts, "only what task_specific_params in its config.json lists")


def _pieces_file(folder: Path, file: str, name: str) -> str:
    try:
        SentencePieceProcessor(model_file=str(folder / file))
    except (OSError, RuntimeError) as error:
        raise ModelError(
            f"The model {name} has no readable {file}. Copy it from the model it was trained from."
        ) from error
    return file


def _read_json(path: Path, name: str) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(
            f"The model {name} has no readable {path.name}. Name a folder that transformers "
            "saved a model and its tokenizer in, or one that `nordwand train` wrote."
        ) from error

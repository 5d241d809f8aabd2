"""The results of finished stages, kept on disk so that an interrupted run resumes."""

import logging
import shutil
import typing
import zipfile
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from nordwand.engines.phrase.arrays import Array
from nordwand.engines.phrase.vocabulary import Vocabulary

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


class Checkpoints:
    """`fingerprint` names the input and settings: results for any others are not used."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        self._folder, self._fingerprint = folder, fingerprint

    def run(self, stage: str, kind: type[Result], compute: Callable[[], Result]) -> Result:
        """A result is an array, a vocabulary, or a named tuple of such results."""
        path = self._folder / f"{stage}.{self._fingerprint}.npz"
        if zipfile.is_zipfile(path):
            _log.info("Resuming: the stage '%s' is done.", stage)
            with np.load(path) as stored:
                return typing.cast(Result, _restored(kind, stage, stored))
        result = compute()
        self._folder.mkdir(parents=True, exist_ok=True)
        draft = self._folder / f"{stage}.draft.npz"
        np.savez(draft, allow_pickle=False, **dict(_flattened(stage, result)))
        draft.replace(path)
        return result

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def _flattened(name: str, value: Any) -> Iterator[tuple[str, Array]]:
    if isinstance(value, Vocabulary):
        yield name, np.frombuffer("".join(f"{word}\n" for word in value.words).encode(), np.uint8)
    elif isinstance(value, np.ndarray):
        yield name, value
    else:
        for field, part in value._asdict().items():
            yield from _flattened(f"{name}.{field}", part)


def _restored(kind: Any, name: str, stored: Mapping[str, Array]) -> Any:
    if kind is Vocabulary:
        return Vocabulary(stored[name].tobytes().decode().split("\n")[:-1])
    if name in stored:
        return stored[name]
    fields = typing.get_type_hints(kind).items()
    return kind(*(_restored(part, f"{name}.{field}", stored) for field, part in fields))

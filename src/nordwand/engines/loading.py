"""From what the user named, or left unnamed, to an engine."""

import logging
import os
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import TypeVar

from nordwand.engines.chat import ChatOptions
from nordwand.engines.neural import FLUENT, FLUENT_FOLDER, INSTALL_NEURAL
from nordwand.engines.neural.hub import UnavailableError
from nordwand.engines.protocol import Engine
from nordwand.engines.workplace import WORK
from nordwand.errors import ModelError
from nordwand.languages.protocol import GERMAN_FRENCH, Pair

_log = logging.getLogger(__name__)
_T = TypeVar("_T")
_LOADING = Lock()

BUILTIN = "builtin"
# The models that ship, the best first, each with a file that changes with the model.
BUILT_IN = {
    FLUENT: FLUENT_FOLDER / "model.bin",
    BUILTIN: Path(__file__).parent / "phrase/builtin/builtin.json",
}
# The default for any pair is OPUS-MT. These serve where it cannot be had.
_OPUS_MT = "Helsinki-NLP/opus-mt-{}-{}"
FALLBACKS = {
    ("de", "en"): "google/flan-t5-base",
    ("de", "fr"): FLUENT,
    ("en", "de"): "google-t5/t5-base",
    ("en", "fr"): "google-t5/t5-base",
}
_RUNTIME = ("ctranslate2", "sentencepiece")  # in the base install, wherever they have wheels
_EXTRA = (*_RUNTIME, "huggingface_hub")
_PUBLISHED, _CONVERTED = "config.json", "nordwand.json"  # what describes a neural model


def load_engine(
    model: str | Path | None,
    *,
    source: str,
    target: str,
    threads: int = 1,
    device: str = "cpu",
    chat: ChatOptions | None = None,
) -> Engine:
    """Open a built-in model, a folder, a Hugging Face name, or with `chat` a server's model.

    None asks for the best model at hand.
    """
    if source == target:
        raise ModelError(f"Nordwand cannot translate {source} to {target}. Name two languages.")
    pair = Pair(source, target)
    if chat:
        from nordwand.engines.chat.engine import ChatEngine

        return ChatEngine(chat, None if model is None else str(model), pair)
    if model is None:
        return _with_default(pair, lambda name: _named_engine(name, pair, threads, device))
    return _named_engine(model, pair, threads, device)


def check_model(model: str | Path | None, pair: Pair) -> None:
    """Refuse what `load_engine` is sure to refuse, without loading any weights."""
    if model is None:
        _with_default(pair, lambda name: check_model(name, pair))
    elif not _is_phrase_based(model, pair):
        from nordwand.engines.neural.store import family_of

        family_of(model).prompt(str(model), *pair)


def _with_default(pair: Pair, use: Callable[[str], _T]) -> _T:
    """Whatever goes wrong with a model that the user did not name, the fallback takes over."""
    best, fallback, named = _OPUS_MT.format(*pair), FALLBACKS.get(pair), " to ".join(pair)
    if _has_neural_extra():
        try:
            return use(best)
        except Exception as error:
            if isinstance(error, UnavailableError):
                why = f"{best} cannot be had ({error.reason})"
            else:
                why = f"{best} cannot be used ({_cause(error)})"
            if fallback is None:
                remedy = f"Name a model for {named} with --model or --llm."
                raise ModelError(f"{why}. {remedy}") from error
            instead = f"the built-in model {FLUENT}" if fallback == FLUENT else fallback
            _log.warning("%s, so %s is used.", why, instead)
    elif fallback != FLUENT:
        raise ModelError(f"Translating {named} needs --llm, or a neural model. {INSTALL_NEURAL}")
    if fallback != FLUENT:
        return use(fallback)
    try:
        return use(FLUENT)
    except Exception as error:  # no wheel for this platform, or one that it cannot run
        _log.warning("%s cannot be used (%s), so %s is used.", FLUENT, _cause(error), BUILTIN)
        return use(BUILTIN)


def _cause(error: Exception) -> str:
    return " ".join(str(error).split()).rstrip(".") or type(error).__name__


def _named_engine(model: str | Path, pair: Pair, threads: int, device: str) -> Engine:
    if _is_phrase_based(model, pair):
        return _phrase_engine(model, threads, device)
    return _neural_engine(model, pair, threads, device)


def _is_phrase_based(model: str | Path, pair: Pair) -> bool:
    """Otherwise it is neural. What can be neither here is refused."""
    if model == BUILTIN or (Path(model) / "model.json").is_file():
        if pair != GERMAN_FRENCH:
            raise ModelError(
                f"The model {model} translates de to fr, not {' to '.join(pair)}. "
                "Leave out --model, or name a neural model for this pair."
            )
        return True
    if model != FLUENT and Path(model).exists():
        _check_neural_folder(Path(model))
    if model == FLUENT or (Path(model) / _CONVERTED).is_file():
        if not _has(_RUNTIME):
            raise ModelError(
                f"The model {model} runs on CTranslate2, which is not installed and may have no "
                f"wheel for this platform. Use --model {BUILTIN}."
            )
    elif not _has_neural_extra():
        doubt = "" if Path(model).exists() else f"There is no folder {model}: check the name. "
        raise ModelError(f"{doubt}As a neural model, {model} needs an extra. {INSTALL_NEURAL}")
    return False


def _check_neural_folder(path: Path) -> None:
    """Say what else it is, since installing the neural extra would not help."""
    if not path.is_dir():
        raise ModelError(f"The model {path} is a file. Name a model's folder, or {BUILTIN}.")
    if (path / WORK).is_dir():
        raise ModelError(
            f"The model {path} is unfinished. Run the same `nordwand train` again to resume."
        )
    if (path / "moses.ini").is_file():
        raise ModelError(f"{path} holds a Moses model. Convert it with `nordwand moses import`.")
    if not any((path / name).is_file() for name in (_PUBLISHED, _CONVERTED)):
        raise ModelError(
            f"{path} holds no model: it has no model.json or config.json. Name a folder that "
            f"`nordwand train` has finished, a neural model's folder, or {BUILTIN}."
        )


def _phrase_engine(model: str | Path, threads: int, device: str) -> Engine:
    if device != "cpu":
        _log.warning("Phrase-based models run on the CPU, so --device %s has no effect.", device)

    from nordwand.engines.phrase.engine import open_engine

    return open_engine(model, threads=threads)


def _neural_engine(model: str | Path, pair: Pair, threads: int, device: str) -> Engine:
    from nordwand.engines.neural.engine import open_engine

    return open_engine(model, source=pair[0], target=pair[1], threads=threads, device=device)


def _has_neural_extra() -> bool:
    return _has(_EXTRA)


def _has(packages: tuple[str, ...]) -> bool:
    return all(map(find_spec, packages))


def other_builtin(name: str) -> Engine | None:
    """A second opinion on what a built-in model got wrong. It is loaded when first asked for."""
    with _LOADING:  # or each of a server's threads would load its own
        return _other_builtin(name, os.getpid())


@cache
def _other_builtin(name: str, process: int) -> Engine | None:
    """A forked process needs its own, since it has none of CTranslate2's threads."""
    others = [one for one in BUILT_IN if one != name and name in BUILT_IN]
    try:
        return load_engine(others[0], source="de", target="fr") if others else None
    except ModelError:  # this platform cannot run it
        return None

"""From what the user named, or left unnamed, to an engine."""

import logging
from importlib.util import find_spec
from pathlib import Path

from nordwand.engines.protocol import Engine
from nordwand.errors import ModelError

_log = logging.getLogger(__name__)

PAIRS = (("de", "fr"), ("en", "de"), ("en", "fr"))
BUILTIN = "builtin"
BUILTIN_INDEX = Path(__file__).parent / "phrase/builtin/builtin.json"  # changes with the model
_PHRASE_PAIR = ("de", "fr")
_ENGLISH_FALLBACK = "google-t5/t5-base"
_NEURAL_PACKAGES = ("ctranslate2", "huggingface_hub", "sentencepiece")
_NEURAL_DESCRIPTIONS = ("config.json", "nordwand.json")  # as published, and as converted
INSTALL_NEURAL = 'Install the extra with `pip install ".[neural]"` in Nordwand\'s folder.'


def load_engine(
    model: str | Path | None, *, source: str, target: str, threads: int = 1, device: str = "cpu"
) -> Engine:
    """Open "builtin", a folder or a Hugging Face name. None asks for the best model at hand."""
    if (source, target) not in PAIRS:
        known = ", ".join(f"{first} to {second}" for first, second in PAIRS)
        raise ModelError(f"Nordwand cannot translate {source} to {target}. It translates {known}.")
    if model is None:
        return _default_engine(source, target, threads, device)
    if model == BUILTIN or (Path(model) / "model.json").is_file():
        return _phrase_engine(model, source, target, threads, device)
    if Path(model).exists():
        _check_neural_folder(Path(model))
    if not _has_neural_extra():
        doubt = "" if Path(model).exists() else f"There is no folder {model}: check the name. "
        raise ModelError(f"{doubt}As a neural model, {model} needs an extra. {INSTALL_NEURAL}")
    return _neural_engine(model, source, target, threads, device)


def _check_neural_folder(path: Path) -> None:
    """Say what else it is, since installing the neural extra would not help."""
    if not path.is_dir():
        raise ModelError(f"The model {path} is a file. Name a model's folder, or {BUILTIN}.")
    if (path / "unfinished").is_dir():
        raise ModelError(
            f"The model {path} is unfinished. Run the same `nordwand train` again to resume."
        )
    if (path / "moses.ini").is_file():
        raise ModelError(f"{path} holds a Moses model. Convert it with `nordwand moses import`.")
    if not any((path / name).is_file() for name in _NEURAL_DESCRIPTIONS):
        raise ModelError(
            f"{path} holds no model: it has no model.json or config.json. Name a folder that "
            f"`nordwand train` has finished, a neural model's folder, or {BUILTIN}."
        )


def _default_engine(source: str, target: str, threads: int, device: str) -> Engine:
    has_builtin = (source, target) == _PHRASE_PAIR
    if not _has_neural_extra():
        if has_builtin:
            return _phrase_engine(BUILTIN, source, target, threads, device)
        raise ModelError(f"Translating {source} to {target} needs a neural model. {INSTALL_NEURAL}")

    from nordwand.engines.neural.hub import UnavailableError

    opus_mt = f"Helsinki-NLP/opus-mt-{source}-{target}"
    try:
        return _neural_engine(opus_mt, source, target, threads, device)
    except UnavailableError as error:
        instead = "the built-in model" if has_builtin else _ENGLISH_FALLBACK
        _log.warning("%s cannot be had (%s), so %s is used.", opus_mt, error.reason, instead)
    if has_builtin:
        return _phrase_engine(BUILTIN, source, target, threads, device)
    return _neural_engine(_ENGLISH_FALLBACK, source, target, threads, device)


def _phrase_engine(
    model: str | Path, source: str, target: str, threads: int, device: str
) -> Engine:
    if (source, target) != _PHRASE_PAIR:
        raise ModelError(
            f"The model {model} translates de to fr, not {source} to {target}. "
            "Leave out --model, or name a neural model for this pair."
        )
    if device != "cpu":
        _log.warning("Phrase-based models run on the CPU, so --device %s has no effect.", device)

    from nordwand.engines.phrase.engine import open_engine

    return open_engine(model, threads=threads)


def _neural_engine(
    model: str | Path, source: str, target: str, threads: int, device: str
) -> Engine:
    from nordwand.engines.neural.engine import open_engine

    return open_engine(model, source=source, target=target, threads=threads, device=device)


def _has_neural_extra() -> bool:
    return all(find_spec(package) for package in _NEURAL_PACKAGES)

"""From transformers to CTranslate2. Only this module and `heads` import torch."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from ctranslate2.converters import TransformersConverter

from nordwand.engines.neural.families import Family
from nordwand.engines.neural.heads import Heads, choose_heads, move_to_front
from nordwand.errors import ModelError

_log = logging.getLogger(__name__)

_RELIABLE = 0.8


def convert(name: str, original: Path, family: Family, folder: Path) -> int:
    """Write the model with 8-bit weights, and return the lag of its alignment heads."""
    converter = _AligningConverter(original, family)
    try:
        with _quietly_on_one_thread():
            converter.convert(str(folder), quantization="int8", force=True)
    except Exception as error:  # each library has its own errors for a bad file
        if isinstance(error, ImportError) or (isinstance(error, OSError) and folder.exists()):
            raise  # not the model's fault
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise ModelError(
            f"The model {name} cannot be converted: {cause}. "
            f"Check that the files in {original} are whole."
        ) from error
    if (accuracy := converter.heads.accuracy) < _RELIABLE:
        _log.warning(
            "The attention of %s finds only %.0f%% of the test links, so terms and markup may "
            "land on the wrong words.",
            name,
            100 * accuracy,
        )
    return converter.heads.lag


@contextmanager
def _quietly_on_one_thread() -> Iterator[None]:
    """The libraries' advice is not for our users, and torch's threads stall on a busy machine."""
    threads, advice = torch.get_num_threads(), logging.getLogger("transformers")
    level = advice.level
    torch.set_num_threads(1)
    advice.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        torch.set_num_threads(threads)
        advice.setLevel(level)


class _AligningConverter(TransformersConverter):  # type: ignore[misc]
    """CTranslate2 reports the mean of one layer's first heads, so the best ones are put there."""

    heads: Heads

    def __init__(self, original: Path, family: Family) -> None:
        super().__init__(str(original))
        self._original, self._family = original, family

    def load_model(self, model_class: Any, path: str, **options: Any) -> Any:
        options["dtype"] = "float32"
        model, report = model_class.from_pretrained(
            path,
            attn_implementation="eager",
            weights_only=True,
            output_loading_info=True,
            **options,
        )
        # Sinusoidal positions are computed. Any other missing weight would be left random.
        if missing := sorted(key for key in report["missing_keys"] if "positions" not in key):
            raise ValueError(f"its weights lack {missing[0]}")
        tokenizer = self.load_tokenizer(transformers.AutoTokenizer, path)
        self.heads = choose_heads(model, tokenizer, self._original, self._family)
        move_to_front(model, self.heads)
        return model

    def load_tokenizer(self, tokenizer_class: Any, path: str, **options: Any) -> Any:
        """Under transformers 5, the converter misses M2M100's language labels."""
        tokenizer = super().load_tokenizer(tokenizer_class, path, **options)
        vocabulary = tokenizer.get_vocab() | getattr(tokenizer, "lang_token_to_id", {})
        tokenizer.get_vocab = vocabulary.copy
        return tokenizer

    def _load(self) -> Any:
        spec = super()._load()
        integer = type(spec.decoder.alignment_layer)
        spec.decoder.alignment_layer = integer(self.heads.layer)
        spec.decoder.alignment_heads = integer(len(self.heads.numbers))
        return spec

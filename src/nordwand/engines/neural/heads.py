"""Find the attention heads that link words, by trying each on sentences whose links are known.

Most heads look at the end mark or all over the sentence. A few look at the source of the piece
being written, and others do so one step later, when they read that piece (Chen et al. 2020).
"""

from collections.abc import Callable, Iterator
from itertools import permutations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from nordwand.engines.hypotheses import Pieces
from nordwand.engines.neural.drafting import Drafted, drafter
from nordwand.engines.neural.families import Family, Prompt
from nordwand.engines.neural.pieces import END, Cutter
from nordwand.engines.neural.probes import LANGUAGES, LINKED_WORD, probes
from nordwand.text.spans import Span

_MOST_PAIRS = 3
_MOST_HEADS = 4


class Heads(NamedTuple):
    layer: int
    numbers: tuple[int, ...]
    lag: int
    accuracy: float


class _Trial(NamedTuple):
    """Where one target word looks: [lag, layer, head, source piece]; and which pieces are right."""

    attention: NDArray[np.float32]
    right: NDArray[np.bool_]


def choose_heads(model: Any, tokenizer: Any, folder: Path, family: Family) -> Heads:
    cutters = Cutter(folder / family.source_pieces), Cutter(folder / family.target_pieces)
    read = drafter(cutters[0])
    tried = [
        (family.prompt("", *pair), probe) for pair in _pairs(family) for probe in probes(*pair)
    ]
    trials = [
        trial
        for prompt, probe in tqdm(tried, "Finding alignment heads", leave=False, disable=None)
        for trial in _trials(model, tokenizer, cutters, read, prompt, probe)
    ]
    width = max(len(trial.right) for trial in trials)
    attention = np.stack([_padded(trial.attention, width) for trial in trials], axis=-2)
    right = np.stack([_padded(trial.right, width) for trial in trials])
    choices = [
        (*_best_in_layer(attention[lag, layer], right), layer, lag)
        for lag, layer in np.ndindex(attention.shape[:2])
    ]
    (accuracy, _), numbers, layer, lag = max(choices)
    return Heads(layer, numbers, lag, accuracy)


def move_to_front(model: Any, heads: Heads) -> None:
    """Renumber the heads of one layer. What the model computes stays the same."""
    if model.config.model_type == "t5":
        block = model.decoder.block[heads.layer].layer[1].EncDecAttention
        inputs, output, count = (block.q, block.k, block.v), block.o, block.n_heads
    else:
        block = model.model.decoder.layers[heads.layer].encoder_attn
        inputs, output = (block.q_proj, block.k_proj, block.v_proj), block.out_proj
        count = block.num_heads
    order = [*heads.numbers, *(head for head in range(count) if head not in heads.numbers)]
    rows = torch.arange(output.weight.shape[1]).view(count, -1)[order].flatten()
    for linear in inputs:
        for parameter in linear.parameters():
            parameter.data = parameter.data[rows]
    output.weight.data = output.weight.data[:, rows].contiguous()


def _best_in_layer(
    attention: NDArray[np.float32], right: NDArray[np.bool_]
) -> tuple[tuple[float, float], tuple[int, ...]]:
    """Add heads while that finds more links. `attention` is [head, trial, source piece]."""

    def merit(numbers: tuple[int, ...]) -> tuple[float, float]:
        mean = attention[list(numbers)].mean(axis=0)
        found = right[np.arange(len(right)), mean.argmax(axis=1)]
        return float(found.mean()), float((mean * right).sum())

    best: tuple[tuple[float, float], tuple[int, ...]] = ((-1.0, 0.0), ())
    for _ in range(min(_MOST_HEADS, len(attention))):
        larger = [(*best[1], head) for head in range(len(attention)) if head not in best[1]]
        best = max(best, *((merit(numbers), numbers) for numbers in larger))
    return best


def _trials(
    model: Any,
    tokenizer: Any,
    cutters: tuple[Cutter, Cutter],
    read: Callable[[tuple[str, ...]], Drafted],
    prompt: Prompt,
    probe: tuple[str, str],
) -> Iterator[_Trial]:
    source, source_words = _read_probe(probe[0], cutters[0])
    target, target_words = _read_probe(probe[1], cutters[1])
    drafted = read(source.pieces)
    ids = tokenizer.convert_tokens_to_ids
    written = [model.config.decoder_start_token_id, *ids([*prompt.target, *target.pieces])]
    output = model(
        input_ids=torch.tensor([ids([*prompt.source, *drafted.pieces, END])]),
        decoder_input_ids=torch.tensor([written]),
        output_attentions=True,
    )
    steps = torch.cat(output.cross_attentions).numpy()  # [layer, head, step, source piece]
    steps = drafted.on_source(steps[:, :, len(prompt.target) :, len(prompt.source) : -1])
    for number in source_words.keys() & target_words.keys():
        rows = np.flatnonzero(target_words[number])
        lagged = np.stack([steps[:, :, rows + lag].mean(axis=2) for lag in (0, 1)])
        yield _Trial(lagged, source_words[number])


def _read_probe(marked: str, cutter: Cutter) -> tuple[Pieces, dict[str, NDArray[np.bool_]]]:
    """`Die Wand#1` gives the pieces of `Die Wand`, and those that belong to word 1."""
    sentence = cutter.cut(LINKED_WORD.sub(r"\1", marked))
    words = {}
    for earlier, match in enumerate(LINKED_WORD.finditer(marked)):
        word = Span(match.start(1) - 2 * earlier, match.end(1) - 2 * earlier)
        words[match[2]] = np.array([span.overlaps(word) for span in sentence.spans])
    return sentence, words


def _pairs(family: Family) -> list[tuple[str, str]]:
    """The model's first few pairs, and of those that have probes if it has any."""
    probed = [pair for pair in permutations(LANGUAGES, 2) if family.translates(*pair)]
    return probed[:_MOST_PAIRS] or family.pairs()[:1]


def _padded(array: NDArray[Any], width: int) -> NDArray[Any]:
    return np.pad(array, [(0, 0)] * (array.ndim - 1) + [(0, width - array.shape[-1])])

"""Refusing input on which every sentence would be a finding."""

import re
from collections.abc import Sequence
from math import sqrt

from nordwand.checks.passages import Pair
from nordwand.checks.protocol import Languages
from nordwand.errors import InputError

_SAMPLE = 200  # segments, from all over the text
_FEW = 3  # so many untranslated sentences are no flood
_FEWEST_WORDS = 10
_WORD = re.compile(r"[^\W\d]+")


def check_languages(
    source: Sequence[str], target: Sequence[str], languages: Languages, files: tuple[str, str]
) -> None:
    first, second = languages.names
    if _language(source, languages) != second:
        return
    if _language(target, languages) != first:
        raise InputError(f"{files[0]}: the source is in {second}, and it must be in {first}.")
    remedy = "Swap them in the file" if files[0] == files[1] else f"Give {files[1]} first"
    raise InputError(
        f"{_both(files)}: the languages are swapped. The source is in {second} and the "
        f"translation in {first}. {remedy}."
    )


def check_pairs(pairs: Sequence[Pair], languages: Languages, files: tuple[str, str]) -> None:
    targets = [pair.target.text for pair in pairs if pair.target.text]
    copies = sum(pair.source.text == pair.target.text for pair in pairs)
    if len(targets) > _FEW and copies > 0.9 * len(targets):
        if _language(targets, languages) != languages.names[1]:
            raise InputError(
                f"{files[1]} has no translations: it only repeats the source. Translate it first."
            )
        return
    # What the translation adds counts against it. What it lacks does not: it may be unfinished.
    sample = [pair for pair in pairs if pair.target.text]
    found, words = 0, 0.0
    for source, target in sample[:: len(sample) // languages.sample + 1]:
        translated, total = languages.translated_words(source.text, target.text)
        found += translated
        words += total if source.text else len(target.text.split()) / 2
    # A short text is allowed more bad luck.
    if words >= _FEWEST_WORDS and found / words < languages.least_translated - 0.9 / sqrt(words):
        raise InputError(
            f"{_both(files)}: the two texts are not translations of each other. Only "
            f"{found / words:.0%} of the words match. Check that they are the same document, in "
            f"{languages.names[0]} and in {languages.names[1]}."
        )


def _language(texts: Sequence[str], languages: Languages) -> str | None:
    words = _WORD.findall(" ".join(texts[:: len(texts) // _SAMPLE + 1]).lower())
    counts = [sum(word in own for word in words) for own in languages.function_words]
    if max(counts) < max(2, 3 * min(counts), len(words) / 20):
        return None
    return languages.names[counts.index(max(counts))]


def _both(files: tuple[str, str]) -> str:
    return " and ".join(dict.fromkeys(files))

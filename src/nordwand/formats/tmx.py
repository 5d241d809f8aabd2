"""Translation memories in TMX."""

from collections.abc import Iterator
from pathlib import Path

from nordwand.errors import InputError
from nordwand.formats.markup import language_of_element, stream_elements, text_of

_NATIVE_CODE = {"bpt", "ept", "it", "ph", "ut"}  # they hold the original file's markup, not text


def read_tmx(path: Path, source: str, target: str) -> Iterator[tuple[str, str]]:
    """The units that have both languages."""
    languages: set[str] = set()
    has_pairs = False
    for unit in stream_elements(path, "tu"):
        texts: dict[str, str] = {}
        for variant in unit.iterfind("{*}tuv"):
            if (segment := variant.find("{*}seg")) is not None:
                language = language_of_element(variant)
                texts[language] = texts.get(language) or text_of(segment, without=_NATIVE_CODE)
        languages.update(texts)
        if source in texts and target in texts:
            has_pairs = True
            yield texts[source], texts[target]
    if not has_pairs:
        raise InputError(
            f"{path} has no translation unit in both {source} and {target} (it holds: "
            f"{', '.join(sorted(languages)) or 'none'}). Export it with both languages."
        )

"""What a file holds once its format is set aside."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Document:
    """Paragraphs, lines or rows in reading order. Nothing is cached across documents."""

    name: str
    segments: tuple[str, ...]

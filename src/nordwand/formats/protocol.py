"""What every format offers."""

from collections.abc import Sequence
from typing import Protocol

from nordwand.text.documents import Document


class SourceFile(Protocol):
    """A file that has been read, and remembers how to write itself back."""

    @property
    def documents(self) -> tuple[Document, ...]: ...

    def render(self, translations: Sequence[Sequence[str]]) -> bytes:
        """The file in UTF-8, given one string for each segment of each document."""
        ...


def on_one_line(text: str) -> str:
    """Whatever an engine returns, it must not add a line or a column."""
    return " ".join(text.splitlines()).replace("\t", " ")

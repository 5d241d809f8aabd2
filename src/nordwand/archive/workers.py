"""What a run needs of the processes or machines that translate for it."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol

from nordwand.archive.work import Product


class Workers(Protocol):
    @property
    def threads(self) -> int:
        """How many threads one file may use."""
        ...

    def capacity(self) -> int:
        """How many files can be translated at once, now."""
        ...

    def submit(self, task: Callable[[], Product]) -> Future[Product]:
        """A task whose worker dies is run again. If it keeps killing them, it fails."""
        ...


class WorkersDiedError(Exception):
    """Every worker that took up one task died."""

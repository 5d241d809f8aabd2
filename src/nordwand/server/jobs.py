"""Work that runs beside the event loop, so that the server answers meanwhile."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from starlette.exceptions import HTTPException

from nordwand.engines.protocol import Engine, Request, Translation
from nordwand.server.batching import Batcher

_T = TypeVar("_T")

_JOBS_AT_ONCE = 32


class Job:
    """The engine as one piece of work has it: it counts what is done, and can be stopped."""

    def __init__(self, engine: Batcher) -> None:
        self.name = engine.name
        self.stopped = Event()
        self.characters = self.expected_characters = 0
        self._engine = engine

    @property
    def progress(self) -> float | None:
        """Sentences that are translated again count twice, so 1 is left for the very end."""
        expected = self.expected_characters
        return min(self.characters / expected, 0.99) if expected else None

    def translate(self, requests: Sequence[Request]) -> list[Translation]:
        translations = []
        for start in range(0, len(requests), self._engine.size):
            if self.stopped.is_set():
                raise CancelledError
            batch = requests[start : start + self._engine.size]
            translations += self._engine.translate(batch)
            self.characters += sum(len(request.text) for request in batch)
        return translations


class Queue:
    """Jobs take turns at the engine, so that short ones get past a long one."""

    def __init__(self, engine: Engine, *, threads: int, length: int) -> None:
        self._engine, self._length = Batcher(engine, threads), length
        self._workers = ThreadPoolExecutor(_JOBS_AT_ONCE, thread_name_prefix="nordwand-job")
        self._jobs: set[Job] = set()

    def start(self, work: Callable[[Job], _T]) -> tuple[Job, Future[_T]]:
        if len(self._jobs) >= self._length:
            message = f"The server has {self._length} jobs already. Try again in a moment."
            raise HTTPException(429, message, {"Retry-After": "2"})
        job = Job(self._engine)
        self._jobs.add(job)
        future = self._workers.submit(work, job)
        future.add_done_callback(lambda _: self._jobs.discard(job))
        return job, future

    async def run(self, work: Callable[[Job], _T]) -> _T:
        _, future = self.start(work)
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        for job in self._jobs.copy():
            job.stopped.set()
        self._workers.shutdown(cancel_futures=True)
        self._engine.close()

"""Workers on a Dask cluster. Documents travel with their tasks, so no folder need be shared."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, Self

from nordwand.archive.work import Product
from nordwand.archive.workers import WorkersDiedError
from nordwand.errors import NordwandError

_log = logging.getLogger(__name__)


class Cluster:
    threads = 1  # a Dask worker fills its own threads with files

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise NordwandError(
                '--scheduler needs Dask. Install the extra with `pip install ".[cluster]"` in '
                "Nordwand's folder."
            ) from None
        # Dask would log a traceback for a scheduler that goes while it sends.
        logging.getLogger("distributed.batched").setLevel(logging.WARNING)
        self._dask: Any = distributed
        self._address = address
        try:
            self._client = self._dask.Client(address, set_as_default=False)
        except (OSError, ValueError) as error:
            raise NordwandError(
                f"No Dask scheduler answers at {address} ({error}). Start `dask scheduler`, and "
                "pass the address that it prints."
            ) from None
        if not self._client.nthreads():
            _log.warning("Waiting for a worker. Start one with `dask worker %s`.", address)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Closing a client that is trying to reconnect makes Dask log a traceback.
        logging.getLogger("distributed.client").disabled = self._client.status != "running"
        self._client.close()

    def capacity(self) -> int:
        with self._connection():
            return max(1, sum(self._client.nthreads().values()))

    def submit(self, task: Callable[[], Product]) -> Future[Product]:
        result: Future[Product] = Future()
        with self._connection():
            remote = self._client.submit(task, pure=False)
        remote.add_done_callback(lambda _: self._fetch(remote, result))
        return result

    def _fetch(self, remote: Any, result: Future[Product]) -> None:
        try:
            result.set_result(remote.result())
        except self._dask.KilledWorker:
            result.set_exception(WorkersDiedError())
        except BaseException as error:  # Dask's CancelledError is no Exception
            is_lost = remote.cancelled() or self._client.status != "running"
            result.set_exception(self._lost() if is_lost else error)
        finally:
            remote.release()

    @contextmanager
    def _connection(self) -> Iterator[None]:
        """Dask's error depends on how long ago the scheduler went."""
        try:
            yield
        except Exception as error:
            if isinstance(error, OSError) or self._client.status != "running":
                raise self._lost() from None
            raise

    def _lost(self) -> NordwandError:
        return NordwandError(
            f"The scheduler at {self._address} is gone. Start it, and run the command again."
        )

"""Progress bars, shown only to a caller who listens to the library's notices."""

import logging
import sys
from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterable[Item]:
    is_wanted = logging.getLogger("nordwand").isEnabledFor(logging.INFO)
    interval = 0.2 if sys.stderr.isatty() else 10  # a log file keeps every redraw
    return tqdm(items, label, total, disable=not is_wanted, mininterval=interval, unit="")

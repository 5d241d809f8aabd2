"""A folder that appears whole or not at all."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nordwand.errors import InputError


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """Gives a draft to fill, which then takes the folder's name."""
    final = folder.resolve()
    draft = final.parent / f".nordwand-{secrets.token_hex(6)}.tmp"
    try:
        if final.exists() and not (final.is_dir() and not any(final.iterdir())):
            raise InputError(f"{folder} exists and is not an empty folder. Choose another name.")
        draft.mkdir(parents=True)
        yield draft
        if final.exists():
            final.rmdir()
        draft.rename(final)
    except OSError as error:
        raise InputError(
            f"{folder} cannot be written: {error.strerror}. Choose another place for the output."
        ) from None
    finally:
        shutil.rmtree(draft, ignore_errors=True)

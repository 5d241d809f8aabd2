import bz2
import gzip
import lzma

import pytest

PACKERS = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


@pytest.fixture
def save(tmp_path):
    """Write a file, compressed if its name says so, and return its path."""

    def save(name, content, encoding="utf-8"):
        path = tmp_path / name
        data = content if isinstance(content, bytes) else content.encode(encoding)
        path.write_bytes(PACKERS.get(path.suffix, bytes)(data))
        return path

    return save


@pytest.fixture(params=["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac-roman"])
def encoding(request):
    return request.param


@pytest.fixture(params=["\n", "\r\n", "\r"], ids=["lf", "crlf", "cr"])
def line_end(request):
    return request.param

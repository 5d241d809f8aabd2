import io
import json
from pathlib import Path

import pytest

from nordwand.cli import main

TEXT = (
    "Es war kalt. Sie stiegen über die Nordostwand.\n\n"
    "Es schneite. Die steile, vereiste Wand glänzte. Diese Wand ist hoch.\n"
)
OUTPUT = [
    "tour.txt, line 3: Nord+ost+wand ← Die steile, vereiste Wand (2 sentences later)",
    "tour.txt, line 3: Nord+ost+wand ← Wand ← Diese Wand (next sentence)",
    "2 links.",
]


@pytest.fixture
def links(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(text, *options, name="tour.txt", encoding="utf-8"):
        Path(name).write_bytes(text.encode(encoding))
        assert main(["links", name, *options]) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_one_line_a_link(links, encoding, line_end):
    assert links(TEXT.replace("\n", line_end), encoding=encoding).splitlines() == OUTPUT


def test_json_has_a_version_and_spans_into_segments(links):
    result = json.loads(links(TEXT, "--json"))
    assert (result["format"], result["version"], result["window"]) == ("nordwand-links", 1, 4)
    (document,) = result["documents"]
    first, second = document["links"]
    assert first["pieces"] == ["Nord", "ost", "wand"]
    assert first["phrase"] == "Die steile, vereiste Wand"
    assert second["determiner_kind"] == "demonstrative"
    assert second["antecedent"] == first["mention"]
    segments = TEXT.split("\n\n")
    words = [first["compound"], first["mention"], second["mention"]]
    found = [segments[word["segment"]][slice(*word["span"])] for word in words]
    assert found == [word["text"] for word in words] == ["Nordostwand", "Wand", "Wand"]


def test_the_window(links):
    assert links(TEXT, "--window", "1") == "No links.\n"


def test_lines_are_joined_unless_asked(links):
    wrapped = "Sie stiegen über die Nordwand, und am Abend war die\nganze Wand vereist.\n"
    assert "Nord+wand ← die ganze Wand (same sentence)\n1 link.\n" in links(wrapped)
    assert links(wrapped, "--lines") == "No links.\n"


@pytest.mark.parametrize(("name", "options"), [("a.tsv", []), ("a.txt", ["--format", "tsv"])])
def test_no_link_crosses_documents(links, name, options):
    rows = "a\tDie Nordwand ist hoch.\na\tDie Wand ist kalt.\nb\tDie Wand ist feucht.\n"
    output = links(rows, *options, name=name)
    assert output == "a, line 2: Nord+wand ← Die Wand (next sentence)\n1 link.\n"


def test_an_empty_file(links):
    assert links("") == "No links.\n"
    assert not any(one["links"] for one in json.loads(links("", "--json"))["documents"])


def test_standard_input(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode())))
    assert main(["links", "-"]) == 0
    expected = [line.replace("tour.txt", "standard input") for line in OUTPUT]
    assert capsys.readouterr().out.splitlines() == expected


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("missing.txt", None, "does not exist"),
        ("image.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        ("rows.tsv", b"a\tDie Wand.\nDie Wand ohne Dokument.\n", "line 2"),
    ],
)
def test_bad_input_is_named(tmp_path, capsys, name, data, cause):
    if data is not None:
        (tmp_path / name).write_bytes(data)
    assert main(["links", str(tmp_path / name)]) == 2
    output = capsys.readouterr()
    assert output.out == ""
    assert name in output.err
    assert cause in output.err


@pytest.mark.parametrize("window", ["-1", "four"])
def test_a_bad_window_is_refused(capsys, window):
    with pytest.raises(SystemExit, match="2"):
        main(["links", "-", "--window", window])
    assert "whole number" in capsys.readouterr().err

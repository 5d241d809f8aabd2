import io

import pytest

from nordwand.cli import main


def feed(monkeypatch, data):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))


def test_words_as_arguments(capsys):
    assert main(["split", "Bundesamt", "Aufwand Nordostwand"]) == 0
    lines = ["Bundesamt\tBundes+amt", "Aufwand\tAufwand", "Nordostwand\tNord+ost+wand"]
    assert capsys.readouterr().out.splitlines() == lines


@pytest.mark.parametrize("arguments", [[], ["-"]])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_words_on_standard_input(capsys, monkeypatch, arguments, encoding):
    feed(monkeypatch, "Felswände\r\n\r\n  Hauptstraße\r\n".encode(encoding))
    assert main(["split", *arguments]) == 0
    assert capsys.readouterr().out == "Felswände\tFels+wände\nHauptstraße\tHaupt+straße\n"


def test_no_words_give_no_lines(capsys, monkeypatch):
    feed(monkeypatch, b"")
    assert main(["split"]) == 0
    assert capsys.readouterr().out == ""


def test_binary_input_is_refused(capsys, monkeypatch):
    feed(monkeypatch, b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    assert main(["split"]) == 2
    output = capsys.readouterr()
    assert output.out == ""
    assert "standard input" in output.err
    assert "not text" in output.err

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pytest

from nordwand.cli import main

TEXT = "Das Bundesamt für Energie informiert. Nur dieses Amt kennt die Zahlen.\n"
EXAMPLE = Path(__file__).parents[2] / "examples" / "tour.txt"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text(TEXT, encoding="utf-8")


def translate(*arguments):
    return main(["translate", "--model", "builtin", *arguments])


def test_the_example_from_standard_input():
    command = [sys.executable, "-m", "nordwand", "translate", "-", "--model", "builtin"]
    done = subprocess.run(command, input=EXAMPLE.read_bytes(), capture_output=True, check=True)
    assert "cet office" in done.stdout.decode().lower()
    assert done.stdout.count(b"\n") == EXAMPLE.read_bytes().count(b"\n")
    assert "Model: builtin" in done.stderr.decode()
    assert "Kept consistent: Bundesamt … Amt → office" in done.stderr.decode()


def test_the_report_points_into_source_and_translation():
    assert translate("in.txt", "-o", "out.txt", "--report", "report.json") == 0
    report = json.loads(Path("report.json").read_bytes())
    assert (report["version"], report["model"], report["enforce"]) == (1, "builtin", "auto")
    ((link,),) = (document["links"] for document in report["documents"])
    assert (link["pieces"], link["cached"]) == (["Bundes", "amt"], "office")
    assert TEXT[slice(*link["mention"]["span"])] == "Amt"
    french = Path("out.txt").read_text(encoding="utf-8")
    assert french[slice(*link["mention"]["translation_span"])] == "office"


def test_a_tsv_comes_back_row_for_row_with_no_link_across_documents():
    first, second = TEXT.split(". ")
    Path("in.tsv").write_text(f"a\t{first}.\told\nb\t{second}", encoding="utf-8")
    assert translate("in.tsv", "-o", "out.tsv", "--report", "report.json") == 0
    rows = [row.split("\t") for row in Path("out.tsv").read_text(encoding="utf-8").splitlines()]
    assert [row[:2] for row in rows] == [["a", f"{first}."], ["b", second.strip()]]
    assert "Office fédéral" in rows[0][2]
    assert not any(d["links"] for d in json.loads(Path("report.json").read_bytes())["documents"])


def test_an_output_named_as_compressed_is_compressed():
    assert translate("in.txt", "-o", "out.txt.gz") == 0
    assert b"office" in gzip.decompress(Path("out.txt.gz").read_bytes())


@pytest.mark.parametrize(("name", "warns"), [("a.docx", True), ("a.pdf", True), ("a.fr", False)])
def test_an_extension_that_promises_a_conversion_gets_a_notice(name, warns, capsys):
    assert translate("in.txt", "-o", name) == 0
    assert ("in its source's format, text" in capsys.readouterr().err) == warns


def test_an_empty_file_gives_an_empty_translation():
    Path("in.txt").write_bytes(b"")
    assert translate("in.txt", "-o", "out.txt") == 0
    assert Path("out.txt").read_bytes() == b""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt does not exist"),
        (["binary.txt"], "binary.txt is"),
        (["rows.tsv"], "rows.tsv, line 2"),
        (["in.txt", "--from", "it"], "it to fr"),
        (["in.txt", "--from", "fr", "--to", "de"], "fr to de"),
        (["in.txt", "-o", "in.txt"], "overwrite the input"),
        (["-", "-o", "."], "Standard input has no name"),
        (["in.txt", "in.txt", "-o", "out.txt"], "-o names a folder"),
    ],
)
def test_bad_input_gets_a_message_and_status_2(arguments, message, capsys):
    Path("binary.txt").write_bytes(bytes(range(256)) * 8)
    Path("rows.tsv").write_text("a\tEin Satz.\nkeine Spalten\na\tNoch ein Satz.\n")
    assert translate(*arguments) == 2
    assert message in capsys.readouterr().err
    assert Path("in.txt").read_text(encoding="utf-8") == TEXT

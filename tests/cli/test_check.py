import json
import subprocess
import sys
from pathlib import Path

import pytest

from nordwand.cli import main

TABLE = (
    "d\tDer Kleiderschrank ist schön.\tLa garde-robe est belle.\r\n"
    "d\tDer Schrank ist alt.\tLe placard est vieux.\r\n"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.tsv").write_bytes(TABLE.encode())
    Path("bare.tsv").write_text("d\tDer Schrank ist alt.\n")
    Path("de.txt").write_text("Der Schrank ist alt.\n")


def test_a_finding_shows_its_place_its_words_and_a_repair(capsys):
    assert main(["check", "in.tsv"]) == 1
    out, err = capsys.readouterr()
    assert out.startswith("warning[inconsistent-head]")
    assert "--> in.tsv, line 2\n" in out
    assert "| Le placard est vieux.\n   |    ^^^^^^^\n" in out
    assert "+ La garde-robe est vieille." in out
    assert "1 warning" in err


def test_json(capsys):
    assert main(["check", "in.tsv", "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    (finding,) = report["findings"]
    assert report["version"] == 1
    assert (finding["rule"], finding["severity"], finding["row"]) == (
        "inconsistent-head",
        "warning",
        1,
    )
    assert "placard" in finding["message"]


def test_a_rule_can_be_switched_off():
    assert main(["check", "in.tsv", "--ignore", "number,inconsistent-head"]) == 0


def test_an_accepted_finding_does_not_return(capsys):
    main(["check", "in.tsv", "--json"])
    (finding,) = json.loads(capsys.readouterr().out)["findings"]
    assert main(["check", "in.tsv", "--accept", finding["id"]]) == 0
    assert main(["check", "in.tsv"]) == 0


def test_fix_twice():
    assert main(["check", "in.tsv", "--fix", "-o", "once.tsv"]) == 0
    assert main(["check", "once.tsv", "--fix", "-o", "twice.tsv"]) == 0
    wanted = TABLE.replace("Le placard est vieux", "La garde-robe est vieille").encode()
    assert Path("once.tsv").read_bytes() == Path("twice.tsv").read_bytes() == wanted


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bare.tsv", "no translations"),
        ("de.txt", "second file"),
        ("de.txt de.txt", "same file"),
        ("in.tsv --fix", "needs -o"),
        ("in.tsv -o out.tsv", "Add --fix"),
        ("in.tsv --fix -o in.tsv", "overwrite"),
        ("in.tsv --accept 0123456789", "No finding has"),
        ("in.tsv --accepted missing.json", "missing.json"),
    ],
)
def test_refusals(arguments, message, capsys):
    assert main(["check", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
    assert Path("in.tsv").read_bytes() == TABLE.encode()


def test_numba_is_not_loaded():
    code = "import sys, nordwand.cli as c; c.main(['check', 'in.tsv']);"
    code += "sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0

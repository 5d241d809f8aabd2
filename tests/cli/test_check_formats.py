"""Checking and repairing the files that translators deliver."""

import json
from pathlib import Path

import pytest
from formats.samples import docx, part_of, run
from lxml import etree

from nordwand.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cues(*texts, mark=","):
    timed = (f"00:00:0{n}{mark}000 --> 00:00:0{n}{mark}900\n{text}" for n, text in enumerate(texts))
    blocks = (f"{n}\n{cue}\n\n" for n, cue in enumerate(timed, start=1))
    return "WEBVTT\n\n" * (mark == ".") + "".join(blocks)


def memory(mention):
    units = {
        "Der Kleiderschrank ist schön.": "La garde-robe est belle.",
        'Der <bpt i="1">{b</bpt>Schrank<ept i="1">}</ept> ist alt &amp; gross.': mention,
    }
    body = "".join(
        f'<tu><tuv xml:lang="de-CH"><seg>{source}</seg></tuv>\n'
        f'<tuv xml:lang="fr-CH"><seg>{target}</seg></tuv></tu>\n'
        for source, target in units.items()
    )
    return f'<tmx version="1.4"><header srclang="de-CH"/><body>\n{body}</body></tmx>\n'


GERMAN_CUES = ("Wir steigen morgen", "über die Nordostwand.", "<i>Die Wand ist</i>", "hoch.")
FRENCH_CUES = ("Nous montons demain", "par la face nord-est.")
PAGE = "# La course\n\nIls montent par la [face nord-est](a.md). {}\n\n```\nLe mur\n```\n"


@pytest.mark.parametrize(
    ("suffix", "source", "translation", "place", "repaired"),
    [
        (
            "md",
            "# Die Tour\n\nSie steigen über die [Nordostwand](a.md). Die **Wand** ist\nhoch.\n",
            PAGE.format("Le **mur** est\nhaut."),
            "line 3",
            PAGE.format("La **face** est\nhaute."),
        ),
        *(
            (
                suffix,
                cues(*GERMAN_CUES, mark=mark),
                cues(*FRENCH_CUES, "<i>Le mur est</i>", "haut.", mark=mark),
                place,
                cues(*FRENCH_CUES, "<i>La face est</i>", "haute.", mark=mark),
            )
            for suffix, mark, place in [("srt", ",", "line 11"), ("vtt", ".", "line 13")]
        ),
        (
            "tmx",
            None,
            memory('Le <bpt i="1">{b</bpt>placard<ept i="1">}</ept> est vieux &amp; grand.'),
            "unit 2",
            memory('La <bpt i="1">{b</bpt>garde-robe<ept i="1">}</ept> est vieille &amp; grande.'),
        ),
    ],
    ids=["md", "srt", "vtt", "tmx"],
)
def test_only_the_words_change(capsys, suffix, source, translation, place, repaired):
    original = [f"de.{suffix}"] if source else []
    for name in original:
        Path(name).write_bytes(source.encode())
    Path(f"fr.{suffix}").write_bytes(translation.encode())
    assert main(["check", *original, f"fr.{suffix}", "--json"]) == 1
    (finding,) = json.loads(capsys.readouterr().out)["findings"]
    assert (finding["rule"], finding["translation"]["place"]) == ("inconsistent-head", place)
    for name, output in [("fr", "once"), ("once", "twice")]:
        command = ["check", *original, f"{name}.{suffix}", "--fix", "-o", f"{output}.{suffix}"]
        assert main(command) == 0
        assert Path(f"{output}.{suffix}").read_bytes() == repaired.encode()


def test_a_word_document_gets_tracked_changes():
    def save(name, first, *runs):
        Path(name).write_bytes(docx(f"<w:p>{run(first)}</w:p><w:p>{''.join(runs)}</w:p>"))

    save("de.docx", "Das Bundesamt informiert.", run("Dieses Amt prüft."))
    save("fr.docx", "L'office fédéral informe.", run("Ce "), run("poste examine.", "<w:b/>"))
    assert main(["check", "de.docx", "fr.docx"]) == 1
    assert main(["check", "de.docx", "fr.docx", "--fix", "-o", "once.docx"]) == 0
    once = Path("once.docx").read_bytes()
    nodes = etree.fromstring(part_of(once)).iter("{*}ins", "{*}del")
    changes = [(node.tag[-3:], "".join(node.itertext())) for node in nodes]
    assert changes == [("del", "Ce"), ("ins", "Cet"), ("del", "poste"), ("ins", "office")]
    assert run("office", "<w:b/>") in part_of(once)
    assert main(["check", "de.docx", "once.docx", "--fix", "-o", "twice.docx"]) == 0
    assert Path("twice.docx").read_bytes() == once


def test_a_repair_is_no_conversion(capsys):
    Path("de.txt").write_text("Das Amt informiert.")
    Path("fr.docx").write_bytes(docx(f"<w:p>{run('Le bureau informe.')}</w:p>"))
    assert main(["check", "de.txt", "fr.docx", "--fix", "-o", "out.md"]) == 2
    assert "out.docx" in capsys.readouterr().err
    assert not Path("out.md").exists()

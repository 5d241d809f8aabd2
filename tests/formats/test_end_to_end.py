"""Files through the whole pipeline, with an engine that knows a few sentences."""

import re

import pytest
from formats import samples
from formats.engines import saying, texts
from formats.samples import docx, part_of, run

from nordwand import formats, pipeline
from nordwand.engines.protocol import Translation
from nordwand.text.documents import Segment

# A sentence that reaches the engine in pieces, or with markup in it, is not found here.
SENTENCES = {
    "Sie kauft das rote Seil.": "Elle=Sie achète=kauft la=das corde=Seil rouge=rote .=.",
    "Wir haben den Gipfel erst am Abend erreicht.": "Nous atteignons le sommet le soir .",
    "Tippen Sie <script> ein.": "Tapez=Tippen <script>=<script> .=.",
    "Lies die Karte und starte plan --tag 2.": "Lis la=die carte=Karte et lance plan --tag 2 .=.",
    "Das Bundesamt ist heute zu.": "L'office=amt est=ist fermé=zu aujourd'hui=heute .=.",
    "Bis morgen.": "À=Bis demain=morgen .=.",
    "Wir brechen morgen um vier Uhr auf.": "Nous partons demain à 4 heures .",
}


class Phrasebook:
    name = "phrasebook"

    def translate(self, requests):
        renditions = (saying(SENTENCES[each.text])(Segment(each.text)) for each in requests)
        return [Translation(each.text, each.links, 0.0) for each in renditions]


def translated(data, name):
    file = formats.parse(data, name)
    results = pipeline.translate(file.documents, Phrasebook(), pipeline.Settings())
    return file.render([result.segments for result in results])


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        (
            "a.html",
            '<p>Sie kauft das <a href="/s"><em>rote</em></a> Seil.</p>',
            '<p>Elle achète la corde <a href="/s"><em>rouge</em></a> .</p>',
        ),
        (
            "a.html",
            "<p>Wir haben den Gipfel\n  erst am Abend\n  erreicht.</p>",
            "<p>Nous atteignons le sommet le soir .</p>",
        ),
        ("a.html", "<p>Tippen Sie &lt;script&gt; ein.</p>", "<p>Tapez &lt;script&gt; .</p>"),
        (
            "a.md",
            "Lies die [Karte](karte.md) und starte `plan --tag 2`.",
            "Lis la [carte](karte.md) et lance `plan --tag 2` .",
        ),
        (
            "a.srt",
            "1\n0:01,0 --> 0:02,0\nWir brechen morgen\n\n2\n0:02,0 --> 0:03,0\num vier Uhr auf.\n",
            "1\n0:01,0 --> 0:02,0\nNous partons demain\n\n2\n0:02,0 --> 0:03,0\nà 4 heures .\n",
        ),
    ],
)
def test_markup(name, source, expected):
    assert translated(source.encode(), name).decode() == expected


def test_word_runs_and_a_footnote():
    runs = run("Das Bundes") + run("amt ist ") + run("heute", "<w:b/>") + run(" zu.")
    note = f'<w:footnote w:id="2"><w:p>{run("Bis morgen.")}</w:p></w:footnote>'
    result = translated(docx(f"<w:p>{runs}{samples.FOOTNOTE_MARK}</w:p>", footnotes=note), "a.docx")
    assert texts(result, "a.docx") == ["L'office est fermé aujourd'hui .", "À demain ."]
    assert re.findall("<w:b/></w:rPr><w:t[^>]*>([^<]*)", part_of(result)) == ["aujourd'hui"]

"""Files through the whole pipeline, with the built-in model and its own word links."""

import re

import pytest
from formats import samples
from formats.engines import texts
from formats.samples import docx, part_of, run

from nordwand import Translator


@pytest.fixture(scope="module")
def translator():
    return Translator("builtin")


@pytest.fixture
def translated(translator, save, tmp_path):
    def translated(name, content):
        translator.translate_file(save(name, content), tmp_path / f"fr-{name}")
        return (tmp_path / f"fr-{name}").read_bytes()

    return translated


@pytest.mark.parametrize(
    ("name", "source", "pattern"),
    [
        (
            "a.html",
            '<p>Sie kauft das <a href="/s"><em>rote</em></a> Seil.</p>',
            r'<p>[^<]+ <a href="/s"><em>rouge</em></a>[^<]+</p>',
        ),
        ("a.html", "<p>Tippen Sie &lt;script&gt; ein.</p>", "<p>[^<]*&lt;script&gt;[^<]*</p>"),
        (
            "a.md",
            "Lies die [Karte](karte.md) und starte `plan --tag 2`.",
            r"[^[`]+ \[carte\]\(karte\.md\) [^[`]+ `plan --tag 2`[^[`]*\.",
        ),
    ],
)
def test_markup(translated, name, source, pattern):
    assert re.fullmatch(pattern, translated(name, source).decode())


def test_wrapped_lines_give_the_same_words(translated):
    wrapped = translated("a.html", "<p>Wir haben den Gipfel\n  erst am Abend\n  erreicht.</p>")
    assert wrapped == translated("b.html", "<p>Wir haben den Gipfel erst am Abend erreicht.</p>")
    assert b"sommet" in wrapped.lower()


def test_word_runs_and_a_footnote(translator, translated):
    runs = run("Das Bundes") + run("amt ist ") + run("heute", "<w:b/>") + run(" zu.")
    note = f'<w:footnote w:id="2"><w:p>{run("Bis morgen.")}</w:p></w:footnote>'
    result = translated("a.docx", docx(f"<w:p>{runs}{samples.FOOTNOTE_MARK}</w:p>", footnotes=note))
    plain = translator.translate_segments(["Das Bundesamt ist heute zu.", "Bis morgen."])
    assert texts(result, "a.docx") == list(plain.translations)
    assert re.findall("<w:b/></w:rPr><w:t[^>]*>([^<]*)", part_of(result)) == ["aujourd’hui"]


def test_a_sentence_over_two_cues(translator, translated):
    cues = "1\n00:00:01,000 --> 00:00:02,000\n{}\n\n2\n00:00:02,000 --> 00:00:03,000\n{}\n"
    result = translated("a.srt", cues.format("Wir brechen morgen", "um vier Uhr auf.")).decode()
    lines = re.fullmatch(cues.format("(.+)", "(.+)"), result).groups()
    assert " ".join(lines) == translator.translate("Wir brechen morgen um vier Uhr auf.").text

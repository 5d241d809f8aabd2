"""Inline markup lands on the right words. HTML stands for all formats."""

import pytest
from formats.engines import saying, segments, texts, translated

from nordwand.text.documents import Rendition


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        (
            "das <a><i>rote</i></a> Seil",
            "la=das corde=Seil rouge=rote",
            "la corde <a><i>rouge</i></a>",
        ),
        ("<b>rote </b>Seile", "cordes=Seile rouges=rote", "cordes <b>rouges</b>"),
        # a word without a link, between two with one
        (
            "das <b>Amt Bern</b> lebt",
            "office=Amt de Berne=Bern vit=lebt",
            "<b>office de Berne</b> vit",
        ),
        # a stray link
        (
            "<b>Seile</b> halten gut",
            "cordes=Seile tiennent=halten de=Seile",
            "<b>cordes</b> tiennent de",
        ),
        (
            "<b>Millionen</b> Mal",
            "millions=Millionen de=Millionen fois=Mal",
            "<b>millions</b> de fois",
        ),
        ("auf <b>Anna</b>", "sur=auf site=Anna Anna=Anna", "sur site <b>Anna</b>"),
        ("<b>Seil ,</b> ja", "corde=Seil ,=, donc=, oui=ja", "<b>corde ,</b> donc oui"),
        # no link at all
        ("wir <b>gehen</b> heim", "nous=wir rentrons maison=heim", "nous <b>rentrons</b> maison"),
        ("das <b>Bundes</b>amt", "office=amt fédéral=Bundes", "office <b>fédéral</b>"),
        ("viel CO<sub>2</sub> hier", "ici=hier du CO2=CO2", "ici du CO<sub>2</sub>"),
        ("<b>Linux</b>-PC", "poste=Linux-PC Linux=Linux-PC", "poste <b>Linux</b>"),
        ("<b>Haus</b><i>tür</i> auf", "porte=Haustür ouverte=auf", "<i>porte</i> <b>ouverte</b>"),
        ("<b>Ja</b> <i>doch</i>", "si=Ja", "<i></i><b>si</b>"),
        ('rote<a id="n"></a> Seile', "cordes=Seile rouges=rote .", 'cordes rouges<a id="n"></a> .'),
        ("<code>ls</code> starten", "lancer=starten ls=ls", "lancer <code>ls</code>"),
        # the engine dropped the code, or did not link it
        ("Starte <code>ls</code>", "Lance=Starte", "Lance <code>ls</code>"),
        ("Starte <code>l</code> neu", "Relance l vite", "Relance <code>l</code> vite"),
        ("Klicke <img> an", "Clique=Klicke sur=an {img}={img}", "Clique sur <img>"),
        ("Wir gehen zum<br>Gipfel hoch", "Nous montons au sommet", "Nous montons<br>au sommet"),
        ("Ja gern", "<b> &amp;", "&lt;b&gt; &amp;amp;"),
    ],
)
def test_markup_follows_the_links(source, translation, expected):
    assert translated(source, "a.html", saying(translation)) == expected


def test_a_pair_may_reach_over_a_line_break():
    engine = saying("C'est=Es bon=gut", "Très=Sehr bon=gut")
    result = translated("Es ist <b>gut.<br>Sehr</b> gut.", "a.html", engine)
    assert result == "C'est <b>bon<br>Très</b> bon"


def test_a_break_parts_sentences_unless_it_falls_inside_one():
    assert texts("Anna Meier<br>Dorfweg 3<br>Bern", "a.html") == ["Anna Meier", "Dorfweg 3", "Bern"]
    assert texts("Wir sind heute<br>\n früh oben.", "a.html") == ["Wir sind heute früh oben."]


def test_code_is_protected():
    (segment,) = segments("Starte <code>plan <b>-t</b></code> mit {{ name }}.", "a.html")
    assert [span.of(segment.text) for span in segment.protected] == ["plan -t", "{{ name }}"]


def test_an_empty_translation_loses_no_text():
    assert translated("Ein <b>Seil</b>", "a.html", lambda _: Rendition(" ")) == "Ein <b>Seil</b>"

"""A small file of each format, with much of its markup."""

import io
import zipfile

HTML = """<!DOCTYPE html>
<html lang="de-CH"><head><meta charset="utf-8"><title>Die Tour</title>
<meta name="description" content="Über die Wand"><style>p > b { color: red }</style></head>
<body><h1 id=a>Die <i>grosse</i> Wand</h1>
<p>Sie kauft <img src="s.png" alt="ein Seil"> das <a href="/s?a=1&amp;b" title='Zum Laden'><em
>rote</em> Seil</a><sup><a href="#n">1</a></sup> &amp; startet <code>plan --tag 2</code>.<br>
Es <b>hält <!-- ja --> gut.<br>Es ist</b> neu.
<ul><li>Brot<li translate="no">Nordwand AG<li><b>Käse</b> und <b>Wein</b></ul>
<pre>kein Text</pre><script>if (a < b) go("Seil")</script></body></html>
"""

MARKDOWN = """---
title: Die Tour
lang: de
---
# Die *grosse* Wand

Lies die [Karte](karte.md "Zur Karte") und starte `plan --tag 2`, **sehr _früh_ am
Morgen**, mit ![einem Seil](s.png) und <b>dem</b> [Führer].

> - [x] Brot für die ~~lange~~ Tour\\
>   Wasser

| Ort | Höhe \\| Tiefe |
|---|---|
| Hütte | *sehr* hoch |

```
kein Text
```

[Führer]: https://example.org
"""

SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<i>Wir brechen morgen</i>

2
00:00:02,100 --> 00:00:04,000
um <b>vier Uhr</b> früh
zur Hütte auf.

3
00:00:05,000 --> 00:00:06,000
- Schön?
- Ja.
"""

VTT = """WEBVTT
Language: de

NOTE bleibt so

start
00:01.000 --> 00:02.000 align:start
<v Anna>Brot &amp; Käse für

00:02.000 --> 00:03.000
die <c.laut>grosse</c> Tour.
"""

XLIFF = """<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="tour" source-language="de-CH" datatype="html"><body>
  <trans-unit id='1'><source>Das Amt.</source><target>Ce <g id="1">poste</g>.</target></trans-unit>
  <trans-unit id="2">
    <source>Für <x id="1"/> das <g id="2">rote</g> <bpt id="3">&lt;b></bpt>Seil<ept id="3"
    >&lt;/b></ept> <bx id="4"/>und <bx id="5"/>die<ex id="4"/> Wand<ex id="5"/>.</source>
    <note>Notiz</note>
  </trans-unit>
  <group translate="no"><trans-unit id="3"><source>Nordwand AG</source></trans-unit></group>
</body></file></xliff>
"""

XLIFF_2 = """<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="de">
<file id="f"><unit id="1"><segment><source>Das <pc id="1">grüne</pc> Seil von <mrk id="m"
translate="no">Mammut AG</mrk> <sc id="2"/>für <ph id="3"/> Tage<ec startRef="2"/>.</source
></segment><ignorable><source> </source></ignorable>
<segment state="initial"><source>Ja.</source><target/></segment></unit></file></xliff>
"""

TMX = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="de"/><body>
<tu><tuv xml:lang="de-CH"><seg>Das Amt.</seg></tuv>
<tuv xml:lang="fr-CH"><seg>Ce poste.</seg></tuv></tu>
<tu>
  <tuv xml:lang="de-CH"><seg>Das <bpt i="1">{b</bpt>grüne<ept i="1">}</ept> Seil.</seg></tuv>
</tu>
</body></tmx>
"""

PO = r"""msgid ""
msgstr ""
"Language: \n"
"Content-Type: text/plain; charset=UTF-8\n"

#: amt.c:1
msgid "Das Amt."
msgstr ""
"Ce "
"poste."

#, c-format
msgid "%s hat %d \"grüne\" Seile.\n"
msgstr ""

msgid "Ein <b>Tag</b>"
msgid_plural "Viele "
"Tage"
msgstr[0] ""
msgstr[1] ""
"""

TEXTS = {"a.html": HTML, "a.md": MARKDOWN, "a.srt": SRT, "a.vtt": VTT, "a.xlf": XLIFF}
TEXTS |= {"b.xlf": XLIFF_2, "a.tmx": TMX, "a.po": PO}

_NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(code, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{result}{end}"


def docx(body, **parts):
    """The other parts go by their content types: footnotes="<w:footnote>…"."""
    roots = {"document": f"<w:body>{body}</w:body>"} | parts
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        types = "".join(
            f'<Override PartName="/word/{part}.xml" ContentType="{_TYPE}.{part}+xml"/>'
            for part in parts
        )
        archive.writestr("[Content_Types].xml", f"<Types>{types}</Types>")
        archive.writestr("word/media/image1.png", b"\x89PNG")
        for part, content in roots.items():
            archive.writestr(f"word/{part}.xml", f"<w:{part} {_NAMESPACE}>{content}</w:{part}>")
    return stream.getvalue()


def part_of(data, part="document"):
    return zipfile.ZipFile(io.BytesIO(data)).read(f"word/{part}.xml").decode()


FOOTNOTE_MARK = '<w:r><w:footnoteReference w:id="2"/></w:r>'
DOCX = docx(
    f"""<w:p><w:pPr><w:jc w:val="center"/></w:pPr>{run("Das Bundes")}<w:proofErr w:type="gramEnd"/>
    {run("amt ist ", '<w:lang w:val="de-CH"/>')}{run("heute", "<w:b/>")}{run(" zu.")}{FOOTNOTE_MARK}
    </w:p><w:tbl><w:tr><w:tc><w:p><w:bookmarkStart w:id="7"/>{run("Siehe Seite ")}
    {field("PAGE", run("3"))}<w:commentRangeStart w:id="1"/>{run(" und die ")}
    <w:hyperlink w:anchor="k">{run("neue ", "<w:i/>")}<w:commentRangeEnd w:id="1"/>{run("Karte")}
    </w:hyperlink><w:r><w:t>.</w:t><w:tab/><w:t>Ein </w:t><w:pict><w:txbxContent><w:p>
    {run("Im Kasten")}</w:p></w:txbxContent></w:pict></w:r>
    {field('HYPERLINK "https://example.org"', run("Weg", "<w:u/>"))}<w:bookmarkEnd w:id="7"/>
    <w:r><w:drawing><w:docPr id="1" descr="Ein Berg"/></w:drawing></w:r></w:p>
    </w:tc></w:tr></w:tbl>""",
    footnotes=f'<w:footnote w:id="2"><w:p><w:r><w:footnoteRef/></w:r>{run(" Bis morgen.")}</w:p>'
    "</w:footnote>",
    header=f"<w:p>{run('Die Tour')}</w:p>",
    styles='<w:rPr><w:lang w:eastAsia="ja-JP" w:val="de-DE"/></w:rPr>',
)

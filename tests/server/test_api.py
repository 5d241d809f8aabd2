import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from libretranslatepy import LibreTranslateAPI
from server.serving import PAIR, serving, translate

from nordwand.engines.protocol import Translation

FIRST, SECOND = "Die Nordwand ist hoch.", "Diese Wand ist hoch."
ALONE, LINKED = "Ce mur est haut.", "Cette paroi est haute."


def test_the_real_client(builtin):
    api = LibreTranslateAPI(str(builtin.base_url), api_key="not needed")
    text = "Das Bundesamt für Energie informiert. Nur dieses Amt kennt die Zahlen."
    assert "cet office" in api.translate(text, "de", "fr").lower()
    assert api.translate(text, "auto", "fr") == api.translate(text, "de", "fr")
    assert api.detect(text)[0]["language"] == "de"
    assert api.languages() == [
        {"code": "de", "name": "German", "targets": ["fr"]},
        {"code": "fr", "name": "French", "targets": []},
    ]


@pytest.mark.parametrize(
    ("q", "fields", "expected"),
    [
        (SECOND, {}, ALONE),
        (SECOND, {"source": "de-CH", "target": "FR", "api_key": None, "format": None}, ALONE),
        (SECOND, {"context": FIRST}, LINKED),
        (SECOND, {"context": [FIRST, "Die Hütte."]}, LINKED),
        (SECOND, {"glossary": {"Wand": "face"}}, "Cette face est haute."),
        ([FIRST, "", SECOND], {}, ["La paroi est haute.", "", LINKED]),
        ([SECOND], {}, [ALONE]),
        (" Die Karte\nund die Hütte\n\n", {}, " La carte\net la cabane\n\n"),
        (" ", {}, " "),
        ("Le mur", {"source": "fr"}, "Le mur"),
        ("Die <b>Hütte</b> &lt;b&gt;", {"format": "html"}, "La <b>cabane</b> &lt;b&gt;"),
        ("<p>Die Wand</p>", {"format": "html", "context": FIRST}, "<p>La paroi</p>"),
        ("<p>Die Karte à</p>", {"format": "html"}, "<p>La carte à</p>"),
    ],
)
def test_translate(client, q, fields, expected):
    assert translate(client, q, **fields).json() == {"translatedText": expected}


@pytest.mark.parametrize("way", ["data", "params", "files"])
def test_forms(client, way):
    fields = {**PAIR, "q": SECOND, "api_key": "", "context": FIRST, "alternatives": "0"}
    fields["glossary"] = json.dumps({"Nordwand": "face"})
    sent = {name: (None, text) for name, text in fields.items()} if way == "files" else fields
    answer = client.post("translate", **{way: sent})
    assert answer.json() == {"translatedText": "Cette face est haute."}


def test_links_point_into_the_segments(client):
    answer = translate(client, ["Die Hütte.", SECOND], context=FIRST, links=True).json()
    assert [segment["item"] for segment in answer["segments"]] == [None, 0, 1]
    (link,) = answer["links"]
    mention = link["mention"]
    segment = answer["segments"][mention["segment"]]
    assert segment["source"][slice(*mention["span"])] == "Wand"
    assert segment["translation"][slice(*mention["translation_span"])] == "paroi"
    assert (link["draft"], link["outcome"], answer["terms"]) == ("mur", "changed", [])


def test_alternatives(builtin, client):
    text = "Das Bundesamt für Energie informiert heute über die neuen Regeln."
    answer = translate(builtin, text, alternatives=3, glossary={"Regel": "norme"}).json()
    texts = {answer["translatedText"], *answer["alternatives"]}
    assert len(texts) == 4
    assert all("normes" in one for one in texts)
    assert len(translate(builtin, text, alternatives=10**9).json()["alternatives"]) <= 10
    assert translate(builtin, [text, "42"], alternatives=1).json()["alternatives"][1] == []
    assert translate(client, text, alternatives=3).json()["alternatives"] == []


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Die Wand", "de"),
        ("42", "de"),
        ("La paroi est couverte de glace.", "fr"),
        ("The face was covered with ice.", "en"),
        ("La parete era coperta di ghiaccio.", "it"),
    ],
)
def test_detection(client, text, language):
    (found,) = client.post("detect", data={"q": text}).json()
    assert found["language"] == language
    answer = translate(client, [text], source="auto").json()
    if language in ("de", "fr"):
        assert answer["detectedLanguage"] == [found]
    else:
        assert answer["error"].startswith(f"{language}, as detected, to fr is not supported")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (PAIR, "missing q parameter"),
        (PAIR | {"q": ""}, "missing q parameter"),
        (PAIR | {"q": []}, "missing q parameter"),
        ({"q": "a", "source": "de"}, "missing target parameter"),
        (PAIR | {"q": 3}, "q: "),
        (PAIR | {"q": "\ud800"}, "q: "),
        (PAIR | {"q": ["\ud800"]}, "q: "),
        (PAIR | {"q": "a", "target": "it"}, "de to it is not supported"),
        (PAIR | {"q": "a", "format": "pdf"}, "format: "),
        (PAIR | {"q": "a", "alternatives": "many"}, "alternatives: "),
        (PAIR | {"q": "a", "glossary": {"Amt": " "}}, "glossary entry 1"),
        (PAIR | {"q": "a", "glossary": "/etc/passwd"}, "glossary: "),
        (PAIR | {"q": "<b>" * 300 + "a", "format": "html"}, "nested deeper"),
        ([], "must be a JSON object"),
        (b"{", "no JSON"),
        (b"\xff", "no JSON"),
        pytest.param(b"[" * 100_000, "no JSON", id="deep"),
    ],
)
def test_bad_requests(client, body, message):
    content = body if isinstance(body, bytes) else json.dumps(body)
    answer = client.post("translate", content=content, headers={"Content-Type": "application/json"})
    assert answer.status_code == 400
    assert message in answer.json()["error"]


def test_nothing_from_one_request_reaches_another(client):
    def ask(number):
        fields, expected = [
            ({}, ALONE),
            ({"context": FIRST}, LINKED),
            ({"glossary": {"Wand": "versant"}}, "Ce versant est haut."),
        ][number % 3]
        answer = translate(client, f"{SECOND}\n{number}", **fields).json()
        assert answer == {"translatedText": f"{expected}\n{number}"}

    with ThreadPoolExecutor(16) as executor:
        list(executor.map(ask, range(150)))


def test_a_file_comes_back_as_an_attachment(client):
    files = {"file": ("../Tür.html", f"<p>{FIRST}</p><p>{SECOND}</p>")}
    urls = [client.post("translate_file", data=PAIR, files=files).json() for _ in range(2)]
    first, second = (answer["translatedFileUrl"] for answer in urls)
    assert first != second
    assert first.startswith(f"{client.base_url}download_file/")
    answer = client.get(first)
    assert answer.text == f"<p>La paroi est haute.</p><p>{LINKED}</p>"
    assert answer.headers["content-disposition"] == "attachment; filename*=UTF-8''T%C3%BCr.fr.html"
    assert answer.headers["content-type"] == "application/octet-stream"
    assert client.get(first[:-1]).status_code == 404


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (("a.rtf", b"{\\rtf1"), "RTF files are not supported"),
        (("a.docx", b"PK"), "a.docx is damaged"),
        ((None, "text"), "it must be a file"),
    ],
)
def test_bad_files(client, file, message):
    answer = client.post("translate_file", data=PAIR, files={"file": file})
    assert answer.status_code == 400
    assert message in answer.json()["error"]


def test_check(client):
    def rules(q, translation, **fields):
        body = {"q": q, "translation": translation, **PAIR, **fields}
        answer = client.post("check", json=body).json()
        return answer.get("error") or [finding["rule"] for finding in answer["findings"]]

    source, wrong = "Die Wand ist 900 Meter hoch.", "La paroi est haute de 800 mètres."
    assert rules(source, wrong) == rules([source], [wrong]) == ["number"]
    assert rules(source, wrong, ignore=["number"]) == []
    assert rules(source, wrong, ignore="number", glossary={"Wand": "face"}) == ["glossary"]
    assert "one translation for each" in rules([source, source], [wrong])


def test_openapi_has_every_field_and_there_is_no_docs_page(client):
    paths = client.get("openapi.json").json()["paths"]
    content = paths["/translate"]["post"]["requestBody"]["content"]
    assert set(content) == {"application/json", "application/x-www-form-urlencoded"}
    assert {"context", "glossary", "links"} < set(
        content["application/json"]["schema"]["properties"]
    )
    assert {"/check", "/detect", "/translate_file", "/download_file/{name}"} < set(paths)
    assert client.get("docs").json() == {"error": "Not Found"}


def test_a_server_that_does_not_verify_still_gives_findings_on_request():
    class Forgetful:
        name = "forgetful"

        def translate(self, requests):
            return [Translation("La route est fermée.") for _ in requests]

    with serving(Forgetful(), verifies=False) as client:
        answer = translate(client, "Die Strasse ist nicht gesperrt.", findings=True).json()
    assert "negation" in [finding["rule"] for finding in answer["findings"]]

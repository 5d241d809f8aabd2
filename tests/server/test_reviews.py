import pytest

TEXT = ("a.txt", "Die Nordwand ist hoch. Diese Wand ist hoch.")


def finished(client, files, **fields):
    path = "reviews/" + client.post("reviews", files=files, data=fields).json()["id"]
    while (answer := client.get(path).json()).keys() <= {"id", "progress"}:
        pass
    return path, answer


@pytest.mark.parametrize(
    ("files", "task", "message"),
    [
        ({"file": ("a.txt", " \n")}, "translate", "a.txt has no text"),
        ({"file": TEXT, "glossary": ("terms.csv", "Amt")}, "translate", "terms.csv, line 1: "),
        ({"file": TEXT, "glossary": ("terms.xlsx", "Amt")}, "translate", "terms.xlsx is "),
        ({"file": TEXT}, "check", "a.txt has only one language"),
    ],
)
def test_errors_name_the_upload(client, files, task, message):
    assert finished(client, files, task=task)[1]["error"].startswith(message)


def test_choices_stay_in_their_review(client):
    (first, answer), (second, _) = (finished(client, {"file": TEXT}) for _ in range(2))
    nouns = {answer["view"]["chains"][0]["id"]: "face"}
    assert client.put(f"{first}/choices", json={"nouns": nouns}).status_code == 200
    assert client.put(f"{first}/choices", json={"undone": ["nonsense"]}).status_code == 400
    assert client.post(f"{first}/renewal").status_code == 204
    assert client.get(f"{first}/document").text == "La face est haute. Cette face est haute."
    assert client.get(f"{second}/document").text == "La paroi est haute. Cette paroi est haute."


def test_a_bilingual_file_is_checked_alone_and_has_no_choices(client):
    row = "a\tDie Wand ist 900 Meter hoch.\tLa paroi est haute de 800 mètres.\n"
    path, answer = finished(client, {"file": ("a.tsv", row)}, task="check")
    (finding,) = answer["view"]["findings"]
    assert finding["rows"][0]["target"][1] == {"text": "800", "mark": "fault"}
    assert client.put(f"{path}/choices", json={}).status_code == 400
    assert client.get(f"{path}/glossary").status_code == 400

import subprocess
import sys

import pytest
from review.browsing import chromium, opened

from nordwand.cli import main

MARKUP = "</script><img src=x onerror=alert(1)><!--"
TEXT = f"Das Bundesamt für Energie informiert. Nur dieses Amt kennt die Zahlen.\n\n{MARKUP}\n"


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "a&b.txt").write_text(TEXT, encoding="utf-8")
    return path


def test_the_report_is_one_file_in_which_text_stays_text(source, tmp_path):
    report = tmp_path / "report.HTML"
    assert main(["translate", str(source), "--model", "builtin", "--report", str(report)]) == 0
    with chromium() as browser, opened(browser, report.as_uri()) as page:
        assert page.title() == "a&b.txt · Nordwand report"
        assert page.locator(".source").last.text_content() == MARKUP
        assert page.locator("img").count() == 0
        page.locator(".source .mark").last.click()
        assert "Bundes+amt" in page.locator(".details").text_content()
        assert page.locator(".target .selected").text_content() == "office"
        assert page.locator("#undo, #noun").count() == 0


def test_another_kind_of_report_is_refused_before_the_work(source, tmp_path, capsys):
    assert main(["translate", str(source), "--report", str(tmp_path / "report.pdf")]) == 2
    assert capsys.readouterr() == (
        "",
        f"nordwand: {tmp_path / 'report.pdf'}: a report is JSON or HTML. Name it .json or .html.\n",
    )


def test_the_view_and_the_help_need_no_web_framework():
    code = (
        "import sys, nordwand.cli.translate, nordwand.cli.serve, nordwand.review.session;"
        "sys.exit(bool({'fastapi', 'starlette', 'pydantic', 'uvicorn'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)

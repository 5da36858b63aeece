import shutil

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from ruleout.cli import main
from ruleout.review.corrections import read_corrections
from ruleout.tables.write import write_table

MARKUP = "𠮷🫁 </script><img src=x onerror=\"document.title='ran'\"> &amp; {{ 1 }}\nNo mass."
ODD_ID = '=1+1,"<b>é'
TEXTS = {"007": "A mass. No mass.", ODD_ID: MARKUP} | {f"plain {n}": "Clear." for n in range(30)}


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def review(tmp_path, monkeypatch, labels_of):
    """Run `ruleout review` on TEXTS, and give the page's address."""
    monkeypatch.chdir(tmp_path)
    masses = {"007": "definite", ODD_ID: "denial"}
    rows = [row for key in TEXTS for row in ((key, "mass", masses.get(key)), (key, "nodule", None))]
    write_table(labels_of(*rows, conflicts=["007"]), "labels.csv")
    write_table(pd.DataFrame(TEXTS.items(), columns=["report_id", "text"]), "reports.csv")
    end = len(MARKUP) - 1
    mentions = pd.DataFrame(
        [("007", "definite", 2, 6, None, None), (ODD_ID, "denial", end - 4, end, end - 7, end - 5)],
        columns=["report_id", "certainty", "start", "end", "cue_start", "cue_end"],
    )
    write_table(mentions.assign(finding="mass", text="mass"), "mentions.csv")

    def review(options=""):
        command = f"review reports.csv --labels labels.csv --mentions mentions.csv -o page.html {options}"
        assert main(command.split()) == 0
        return (tmp_path / "page.html").as_uri()

    return review


@pytest.fixture
def page(browser):
    page, problems = browser.new_context().new_page(), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda request: request.url.endswith("page.html") or problems.append(request.url))
    yield page
    page.context.close()
    assert not problems


def saved(page):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as("corrections.csv")
    return read_corrections("corrections.csv")[["report_id", "finding", "state"]].to_numpy().tolist()


def test_text_stays_text_and_marks_are_in_place(page, review):
    page.goto(review())
    page.select_option("#class", "denial")
    assert page.text_content("article h2") == ODD_ID
    assert page.text_content("article .report-text") == MARKUP
    assert (page.text_content("article mark"), page.text_content("article u")) == ("mass", "No")
    assert page.title() == "ruleout review" and not page.locator("img, b").count()


def test_filters_and_pages(page, review):
    page.goto(review())
    titles = page.locator("article h2")
    assert (titles.count(), titles.first.text_content()) == (25, "007")
    page.click("#next")
    expect(titles).to_have_count(7)
    page.select_option("#finding", "mass")
    expect(titles).to_have_text(["007", ODD_ID])
    page.select_option("#show", "conflicts")
    expect(titles).to_have_text(["007"])
    page.select_option("#show", "")
    page.select_option("#class", "no_mention")
    page.fill("#search", "PLAIN 29")
    expect(titles).to_have_text(["plain 29"])


def test_corrections_are_saved_and_carried_into_a_page_that_lacks_their_reports(page, review):
    page.goto(review())
    page.select_option("#class", "denial")
    page.select_option("article [name=mass]", "no_mention")
    page.select_option("article .add", "nodule")
    page.select_option("article [name=nodule]", "likely")
    first = [[ODD_ID, "mass", "no_mention"], [ODD_ID, "nodule", "uncertain"]]
    assert saved(page) == first
    expect(page.locator("#status")).to_have_text("2 corrected")

    for seed in range(20):
        page.goto(review(f"--corrections corrections.csv --sample 1 --seed {seed}"))
        if page.text_content("article h2") == "007":
            break
    page.select_option("article [name=mass]", "denial")
    assert saved(page) == [*first, ["007", "mass", "negated"]]


def test_unsaved_corrections_warn_and_survive_a_reload(page, review):
    dialogs = []
    page.on("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.accept()))
    page.goto(review())
    page.click("h1")  # browsers warn only once the user has touched the page
    page.select_option("article [name=mass] >> nth=0", "unlikely")
    page.reload()
    assert dialogs == ["beforeunload"]
    expect(page.locator("#status")).to_have_text("1 corrected, 1 unsaved")
    assert "007" not in page.evaluate("Object.values(localStorage).join()")
    assert saved(page) == [["007", "mass", "uncertain"]]
    page.reload()
    assert dialogs == ["beforeunload"]


def test_reports_are_labelled_if_no_labels_are_given(page, tmp_path):
    (tmp_path / "reports.csv").write_text(
        "report_id,text\n1,🫁 There is no pneumothorax.\n", encoding="utf-8"
    )
    assert main(["review", str(tmp_path / "reports.csv"), "-o", str(tmp_path / "page.html")]) == 0
    page.goto((tmp_path / "page.html").as_uri())
    assert page.text_content("article mark") == "pneumothorax"
    assert page.input_value("article [name=pneumothorax]") == "denial"

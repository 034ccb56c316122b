"""From an empty server to a trained model's accuracy, through the pages and with real workers."""

import json
import re
import zipfile

from playwright.sync_api import expect

from annotation.formats.writing import Format, export
from tests.builders import story
from tests.e2e.person import SLOW
from tests.e2e.server import RunningServer
from tests.e2e.surface import links_in_words

PASSWORD = "correct horse battery"
CONTRACT = (
    "SALE 👩‍👩‍👧 <b>AGREEMENT</b>\r\n\r\nThe Seller shall deliver the goods on 1  May.\r\n\r\n"
    "If the Buyer accepts them, it shall pay. Payment will release the lien.\r\n"
)


def files_to_upload(folder):
    for target, numbers in ((Format.BRAT, range(4)), (Format.TIMEML, range(4, 7)), (Format.MAVEN_ERE, range(7, 10))):
        export([story(number) for number in numbers], target).save(folder)
    (folder / "Sale, final & signed.txt").write_bytes(CONTRACT.encode())
    (folder / "broken.tml").write_text("<TimeML>\n<TEXT>")
    return sorted(folder.iterdir())


def test_the_whole_path(visit, tmp_path):
    with RunningServer(tmp_path) as server:
        admin = visit(server).choose_password(server.setup_link, PASSWORD, username="lead")
        ana, ben, judge = set_up_project(admin, lambda: visit(server), tmp_path)
        annotate(ana, ben)
        read_agreement(judge)
        adjudicate(judge)
        build_and_download(admin)
        train(admin)
        assert "Traceback" not in server.output


def set_up_project(admin, new_visitor, tmp_path):
    admin.create_project("Contracts")
    admin.preview(files_to_upload(tmp_path / "files"))
    expect(admin.page.get_by_role("region", name="Problems")).to_contain_text("broken.tml, line 2: Not well-formed XML")
    report = admin.finish_import()
    expect(report).to_contain_text("Added 11 documents. Stored 120 spans and 110 links for 10 documents.")
    admin.open_tab("People")
    roles = {"ana": "Annotator", "ben": "Annotator", "judge": "Adjudicator"}
    team = [new_visitor().choose_password(admin.invite(name, role), PASSWORD) for name, role in roles.items()]
    admin.open_tab("Documents")
    admin.assign("Sale, final & signed")
    return team


def annotate(ana, ben):
    for person, delivery, last_link in ((ana, "deliver", "Cause"), (ben, "shall deliver", "Condition")):
        person.open_project("Contracts")
        expect(person.page.get_by_role("row")).to_have_count(2)
        person.open_document("Sale", "Annotate")
        expect(person.page.locator(".surface-sheet")).to_contain_text("<b>AGREEMENT</b>")
        person.expect_marks()
        for words in (delivery, "ccept", "pay", "release"):
            person.mark(words)
        person.mark("1  May", "t")
        person.link("accepts", "Condition", "pay")
        person.link("pay", last_link, "release")
        if person is ana:
            person.link("deliver", "Before", "accepts")
            person.link("deliver", "During", "1  May")
        else:
            person.link("accepts", "After", "deliver")
            person.mark("Payment")
        person.expect_save_state()
        person.page.reload()
        person.expect_marks(delivery, "1  May", "accepts", "pay", *["Payment"] * (person is ben), "release")
        person.submit()


def read_agreement(judge):
    judge.open_project("Contracts")
    judge.open_tab("Agreement")
    # Worked by hand: 40 tokens, 4 marked by both and 2 by Ben alone; 3 shared pairs, 2 causal, 1 of them alike.
    for label, kappa in {"Events": "0.773", "Times": "1.000", "Causal links": "0.500"}.items():
        expect(judge.figure(label)).to_contain_text(kappa)
    expect(judge.figure("Temporal links")).to_contain_text("Only one category occurs")


def adjudicate(judge):
    judge.open_tab("Documents")
    judge.open_document("Sale", "Adjudicate")
    card = judge.figure("Current difference")
    expect(judge.page.get_by_role("button", name="Make gold")).to_be_disabled()
    for shown, key in (("Different words", "1"), ("Event “Payment”", "r"), ("During", "1")):
        expect(card).to_contain_text(shown)
        judge.page.keyboard.press(key)
    judge.expect_save_state()
    judge.page.reload()
    expect(judge.page.get_by_text("3 of 4 differences decided")).to_be_visible()
    card.get_by_role("button", name="Accept").first.click()
    judge.press("Make gold")
    expect(judge.page.get_by_text("4 nodes · 3 edges")).to_be_visible()
    assert links_in_words(judge.stored()) == {
        "deliver During 1  May",
        "deliver Before accepts",
        "accepts Condition pay",
        "pay Cause release",
    }


def build_and_download(admin):
    admin.open_project("Contracts")
    admin.open_document("story-1", "Graph")
    expect(admin.page.get_by_text("12 nodes · 11 edges")).to_be_visible()
    expect(admin.page.get_by_role("img", name="Event logic graph")).to_be_visible()
    admin.open_project("Contracts")
    admin.build_dataset()
    for split, documents in (("Train", 7), ("Validation", 1), ("Test", 2)):
        expect(admin.figure(f"{split} questions")).to_contain_text(f"from {documents} document")
    admin.press("Download")
    with admin.page.expect_download() as download:
        admin.page.get_by_role("menuitem", name="JSON Lines").click()
    questions = [
        json.loads(line) for line in zipfile.Path(download.value.path(), "test.jsonl").read_bytes().splitlines()
    ]
    expect(admin.figure("Test questions")).to_contain_text(f"Test questions{len(questions)}from")


def train(admin):
    admin.start_training("DocScript", "Smoke", encoder="no/such/model")
    expect(admin.page.get_by_role("alert")).to_contain_text("'no/such/model' could not be downloaded", timeout=SLOW)
    expect(admin.figure("Test accuracy")).to_be_hidden()
    for model, preset in (("PMI", None), ("DocScript", "Smoke"), ("RoBERTa with Tail Only", "Smoke")):
        admin.start_training(model, preset)
        if preset:
            expect(admin.page.get_by_role("progressbar")).to_be_visible()
        expect(admin.figure("Test accuracy")).to_contain_text(re.compile(r"\d%95% interval"), timeout=SLOW)
        if preset:
            expect(admin.page.locator("svg[aria-label='Training loss'] [aria-label=line] path")).to_be_visible()

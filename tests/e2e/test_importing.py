import json
import os
import subprocess
from zipfile import ZipFile

from playwright.sync_api import expect

from annotation.formats.writing import Format, export
from tests.builders import CONTRACT, story, zipped
from tests.e2e.accessibility import serious_findings
from tests.e2e.person import SLOW
from tests.e2e.server import DOCSEP, RunningServer

PASSWORD = "a long enough phrase"
SELECT = """(box, words) => {
    const node = [...box.children].map(piece => piece.firstChild).find(text => text.data.includes(words));
    getSelection().setBaseAndExtent(node, node.data.indexOf(words), node, node.data.indexOf(words) + words.length);
}"""


def look(person):
    assert serious_findings(person.page) == []


def test_a_corpus_comes_in_and_a_project_moves_to_another_server(visit, shared_server, tmp_path, wiki):
    with RunningServer(tmp_path, DOCSEP_WIKIPEDIA_API=wiki.api) as server:
        lead = visit(server).choose_password(server.setup_link, PASSWORD, username="lead")
        lead.create_project("Corpus")
        import_annotators_folders(lead, tmp_path)
        import_a_contract(lead, tmp_path)
        import_articles(lead)
        search(lead)
        archive = take_everything_out(lead)
        use_the_command_line(server, tmp_path, wiki)
        assert "Traceback" not in server.output

    admin = visit(shared_server).sign_in("admin", shared_server.password("admin"))
    admin.create_project("Moved")
    archive.save_as(tmp_path / "moved.zip")
    admin.preview([tmp_path / "moved.zip"])
    admin.page.get_by_label("lead", exact=True).select_option(label="admin")
    look(admin)
    expect(admin.finish_import()).to_contain_text("Added 5 documents.")
    admin.open_tab("Agreement")
    expect(admin.figure("Temporal links")).to_contain_text("1.000")


def import_annotators_folders(lead, folder):
    written = export([story(number) for number in range(3)], Format.BRAT).files
    renamed = {name: text.replace("Before", "Then") for name, text in written.items()}
    files = {f"{who}/{name}": text for who in ("kim", "lou") for name, text in renamed.items()}
    files["lou/story-0.ann"] += "R99\tThen Arg1:T1 Arg2:T99\n"
    (folder / "brat.zip").write_bytes(zipped(files))
    lead.preview([folder / "brat.zip"])
    expect(lead.page.get_by_role("region", name="Problems")).to_contain_text("brat.zip/lou/story-0.ann, line 24")
    expect(lead.page.get_by_label("Annotations in these files become")).to_have_value("folders")
    expect(lead.page.get_by_text("3 new documents")).to_be_visible()
    lead.page.get_by_label("Then (66 links)").select_option("before")
    look(lead)
    expect(lead.finish_import()).to_contain_text("Added 3 documents. Stored 72 spans and 66 links for 3 documents.")
    expect(lead.row("story-1")).to_contain_text("To adjudicate")


def import_a_contract(lead, folder):
    (folder / "deal.txt").write_text(f"😀 {CONTRACT}")
    (folder / "draft.txt").write_text("Not this one.")
    lead.preview([folder / "deal.txt", folder / "draft.txt"], contracts=True)
    lead.page.get_by_label("Import draft").click()
    expect(lead.page.get_by_text("1 new document")).to_be_visible()
    lead.press("deal")
    text = lead.page.get_by_role("document", name="Text")
    expect(lead.figure("Left out")).to_contain_text("1. Definitions")
    text.evaluate(SELECT, "AGREEMENT")
    lead.press("Leave out")
    expect(text.locator(".left-out").first).to_have_text("AGREEMENT")
    text.evaluate(SELECT, "ship the Goods.")
    lead.press("End after it")
    expect(text.locator(".beyond")).to_contain_text("3. Term")
    look(lead)
    lead.keys("Escape")
    expect(lead.page.get_by_role("dialog")).to_have_count(0)
    look(lead)
    expect(lead.finish_import()).to_contain_text("Added 1 document.")


def import_articles(lead):
    lead.press("Upload")
    look(lead)
    lead.open_tab("From Wikipedia")
    lead.page.get_by_label("Titles or addresses").fill("The flood\nNowhere")
    look(lead)
    lead.press("Fetch 2 articles")
    expect(lead.page.get_by_role("region", name="Problems")).to_contain_text("no article named", timeout=SLOW)
    lead.page.get_by_role("link", name="All documents").click()
    expect(lead.figure("Upload").first).to_contain_text("Nothing is imported yet")
    look(lead)
    lead.page.get_by_role("link", name="See the preview").click()
    expect(lead.finish_import()).to_contain_text("Added 1 document.")


def search(lead):
    rows = lead.page.get_by_role("row")
    for within, words, documents in (
        ("in texts", "dam BROKE", 1),
        ("in spans", "invoice", 3),
        ("in links", "Cause", 0),
    ):
        lead.page.get_by_label("Where to search").select_option(label=within)
        lead.page.get_by_label("Find a document").fill(words)
        expect(rows).to_have_count(documents and documents + 1)
    lead.page.get_by_label("Find a document").clear()
    lead.page.get_by_label("Annotator").select_option(label="kim")
    expect(rows).to_have_count(4)


def take_everything_out(lead):
    lead.page.get_by_role("link", name="Export").click()
    expect(lead.page.get_by_text("No exports yet")).to_be_visible()
    look(lead)
    lead.press("Export")
    expect(lead.figure("Export")).to_contain_text("nothing finished to export", timeout=SLOW)
    lead.page.get_by_label("Annotations", exact=True).select_option(label="Work of kim")
    lead.page.get_by_role("radio", name="MAVEN-ERE test file").check()
    lead.press("Export")
    expect(lead.figure("Export").first).to_contain_text("kim (3)", timeout=SLOW)
    lead.page.get_by_role("radio", name="The whole project").check()
    lead.press("Export")
    expect(lead.figure("Export").first).to_contain_text("documents (5)", timeout=SLOW)
    look(lead)
    with lead.page.expect_download() as download:
        lead.page.get_by_role("link", name="Download").first.click()
    download.value.path()
    return download.value


def use_the_command_line(server, folder, wiki):
    def docsep(command):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DOCSEP_", "DJANGO_", "DATABASE_"))}
        environment = inherited | {"DOCSEP_HOME": str(server.home), "DOCSEP_WIKIPEDIA_API": wiki.api}
        return json.loads(subprocess.check_output([DOCSEP, *command.split(), "--json"], cwd=folder, env=environment))

    docsep("export --project Corpus --to jsonl --of everyone --out all.zip")
    report = docsep("import all.zip --project Copy --create --as folders --person lou=gold")["report"]
    assert (report["added"], report["links"], report["problems"]) == (3, 66, [])
    waiting = docsep("import --project Copy --wikipedia Dunmere_flood --preview")
    assert (waiting["preview"]["documents"], waiting["is_confirmed"]) == (1, False)
    docsep("export --project Corpus --to archive --out archive.zip")
    with ZipFile(folder / "archive.zip") as archive:
        texts = [json.loads(archive.read(f"documents/{n}.json"))["state"]["text"] for n in range(1, 6)]
    assert "😀 SUPPLY\n\n2. Delivery. Seller shall ship the Goods." in texts

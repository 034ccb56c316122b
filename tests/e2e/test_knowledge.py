from playwright.sync_api import expect

from tests.e2e.accessibility import serious_findings
from tests.e2e.person import SLOW
from tests.e2e.server import RunningServer
from tests.knowledge_files import TRIPLES, write_aser

MORE = "we pay\tResult\t<b>the debt</b> is gone\nwe deliver\tisBefore\tthey inspect\nwe sign\tSoon\tx\n"


def look(person):
    assert serious_findings(person.page) == []


def test_knowledge_is_uploaded_searched_trained_with_and_shown_for_a_question(visit, tmp_path):
    (tmp_path / "triples.tsv").write_text(TRIPLES + MORE)
    (tmp_path / "letter.txt").write_text("Dear all")
    with RunningServer(tmp_path, "demo") as server:
        admin = visit(server).sign_in("admin", server.password("admin"))
        page = admin.page
        page.goto(f"{server.address}/projects/1/knowledge")
        expect(page.get_by_text("No knowledge bases yet")).to_be_visible()
        look(admin)

        def add(name, *files):
            admin.press("Add a knowledge base")
            page.get_by_label("Files").set_input_files(files)
            page.get_by_label("Name").fill(name)
            look(admin)
            admin.press("Upload and index")
            return page.get_by_role("group", name=name)

        expect(add("Letter", tmp_path / "letter.txt")).to_contain_text("neither an ASER database", timeout=SLOW)
        look(admin)
        card = add("Everyday", write_aser(tmp_path / "KG.db"), tmp_path / "triples.tsv")
        expect(card).to_contain_text("13 events and 8 triples", timeout=SLOW)
        card.get_by_text("1 row of triples.tsv could not be read").click()
        expect(card.get_by_text("Line 7: 'Soon' is not a relation")).to_be_visible()

        for label, words in (("Subject", "He"), ("Verb", "received"), ("Object", "an urgent call")):
            page.get_by_role("textbox", name=label, exact=True).fill(words)
        admin.press("Search")
        best = page.get_by_role("table", name="Candidates").get_by_role("row").nth(1)
        expect(best).to_contain_text("he do receive a call Chosenverb, subject, object")
        expect(page.get_by_role("table", name="Triples")).to_contain_text("Precedencehe depart away")
        look(admin)
        for label, words in (("Subject", "we"), ("Verb", "paid"), ("Object", "")):
            page.get_by_role("textbox", name=label, exact=True).fill(words)
        admin.press("Search")
        expect(page.get_by_role("table", name="Triples")).to_contain_text("<b>the debt</b> is gone")
        admin.press("Actions for Letter")
        page.get_by_role("menuitem", name="Delete").click()
        admin.press("Delete")
        expect(page.get_by_role("group", name="Letter")).to_be_hidden()

        admin.open_tab("Training")
        admin.press("Train a model")
        page.get_by_label("Model", exact=True).select_option("roberta-fusion")
        page.get_by_label("Knowledge from").select_option(label="Everyday")
        page.get_by_role("radio", name="Smoke").check()
        admin.open_settings("Knowledge")
        for name in ("with_training_graphs", "option_knowledge"):
            page.get_by_role("switch", name=name).click()
        look(admin)
        admin.press("Start training")
        section = page.get_by_role("region", name="Knowledge")
        expect(section).to_contain_text("of the held-out events found triples", timeout=SLOW)
        expect(page.get_by_text("knowledge from Everyday")).to_be_visible()
        section.get_by_label("Split").select_option("test")
        section.get_by_role("button", name="2", exact=True).click()
        expect(section.get_by_role("status")).to_contain_text("Question 2 of")
        expect(section.get_by_role("table", name="Attention")).to_contain_text("%")
        look(admin)
        section.get_by_label("Document or question").fill("no such name")
        expect(section).to_contain_text("No such question")

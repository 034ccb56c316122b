"""A lead runs a campaign in stages from the pages. Each page is also put to axe."""

from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError

from playwright.sync_api import expect

from annotation.formats.writing import Format, export
from tests.builders import annotate
from tests.e2e.accessibility import serious_findings
from tests.e2e.client import Client
from tests.e2e.person import SLOW
from tests.e2e.surface import links_in_words

PASSWORD = "correct horse battery"
TEXT = "The Seller shall deliver the goods in May. If the Buyer accepts them, it will pay. Later we audit."
PROJECT = "Leases"


def look(person):
    expect(person.page.get_by_role("status", name="Loading")).to_have_count(0)
    assert serious_findings(person.page) == []


def sign_in(visit, server, name):
    return visit(server).sign_in(name, server.password(name))


def choose(person, menu, item):
    person.page.get_by_role("button", name=menu).click()
    person.page.get_by_role("menuitem", name=item).first.click()


def test_a_campaign_in_stages(visit, shared_server, tmp_path):
    lead = sign_in(visit, shared_server, "admin")
    lead.create_project(PROJECT, "Contracts", "Three stages")
    export(
        [annotate(TEXT, "deliver, accepts, pay, audit", "May", name=n) for n in ("drill", "exam")], Format.BRAT
    ).save(tmp_path)
    (tmp_path / "lease.txt").write_text(TEXT)
    lead.upload(sorted(tmp_path.iterdir()))
    dee, eli = invite(lead, visit(shared_server), visit(shared_server))
    set_up(lead)
    qualify(lead, dee)
    mark_spans(lead, dee, eli)
    draw_links(lead, dee, eli)
    oversee(lead, dee)
    assert "Traceback" not in shared_server.output


def invite(lead, dee, eli):
    link = lead.new_link_to_join(admits=2)
    look(lead)
    dee.page.goto(link)
    look(dee)
    return dee.choose_password(link, PASSWORD, "dee"), eli.choose_password(link, PASSWORD, "eli")


def set_up(lead):
    lead.open_tab("Setup")
    first = lead.figure("Events and times")
    for stage in (first, lead.figure("Temporal links")):
        stage.get_by_label("People take the next").check()
    first.get_by_label("must pass a test").check()
    first.get_by_label("Annotations in it").fill("3")
    look(lead)
    lead.press("Save")
    expect(lead.page.get_by_text("The stages are saved")).to_be_visible()

    lead.page.get_by_role("link", name="Schema").click()
    lead.page.get_by_role("row", name="Event", exact=True).get_by_role("button", name="2 attributes").click()
    lead.page.get_by_role("row", name="Event", exact=True).get_by_label("Name").fill("Act")
    lead.page.get_by_role("row", name="Act", exact=True).get_by_label("Key").select_option("w")
    look(lead)
    lead.press("Save")
    expect(lead.page.get_by_role("dialog")).to_contain_text("Spans of type Event (8) become Act.")
    lead.confirm("Save")
    expect(lead.page.get_by_text("The schema is saved")).to_be_visible()

    lead.page.get_by_role("link", name="Qualification").click()
    expect(lead.page.get_by_text("Nobody can take the test yet")).to_be_visible()
    for purpose, name in (("Practice", "drill"), ("Test", "exam")):
        lead.figure(f"{purpose} documents").get_by_placeholder("Add a document").click()
        lead.page.get_by_role("option", name=name).click()
        expect(lead.figure(f"{purpose} documents")).to_contain_text("5 annotations")
    lead.row("eli").get_by_role("button", name="Excuse").click()
    expect(lead.row("eli")).to_contain_text("Excused")


def qualify(lead, dee):
    dee.do_next(PROJECT, "Practise")
    for words in ("shall deliver", "pay", "goods"):
        dee.mark(words, "w")
    dee.submit()
    expect(dee.page.get_by_role("list", name="Differences from gold")).to_contain_text(
        "Gold: Act “deliver”You: Act “shall deliver”"
    )
    look(dee)
    dee.page.get_by_role("link", name="Go on").click()
    dee.press("Take the test")
    for words, key in (("deliver", "w"), ("May", "t"), ("accepts", "w"), ("pay", "w")):
        dee.mark(words, key)
    expect(dee.page.locator(".surface-sheet")).not_to_contain_text("audit")
    dee.submit()
    expect(dee.page.get_by_text("You scored 100.0%")).to_be_visible()
    lead.page.reload()
    expect(lead.row("dee")).to_contain_text("Passed")
    look(lead)


def mark_spans(lead, dee, eli):
    for person, delivery in ((dee, "deliver"), (eli, "shall deliver")):
        person.do_next(PROJECT, "Take one")
        for words in (delivery, "accepts", "pay", *["audit"] * (person is eli)):
            person.mark(words, "w")
        person.submit()
    lead.do_next(PROJECT, "Adjudicate")
    choose(lead, "Send back", "To dee")
    lead.page.get_by_label("What should they change?").fill("Mark the <b>times</b> too.")
    lead.confirm("Send back")
    expect(lead.row("lease")).to_contain_text("Annotating")
    dee.do_next(PROJECT, "Revise")
    expect(dee.page.get_by_role("alert")).to_contain_text("Mark the <b>times</b> too.")
    dee.mark("May", "t")
    look(dee)
    dee.submit()

    lead.do_next(PROJECT, "Adjudicate")
    expect(lead.figure("Current difference")).to_contain_text("Different words")
    look(lead)
    lead.keys("w")
    expect(lead.figure("Your own answer").get_by_label("Type")).to_be_focused()
    lead.keys("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
    look(lead)
    lead.keys("Enter")
    choose(lead, "Decide the rest", "Reject them all")
    expect(lead.page.get_by_text("3 of 3 differences decided")).to_be_visible()
    lead.press("Undo")
    expect(lead.page.get_by_text("1 of 3 differences decided")).to_be_visible()
    lead.keys("1", "r")
    lead.press("Make gold")
    expect(lead.row("lease")).to_contain_text("Temporal links")


def draw_links(lead, dee, eli):
    drawn = {dee: [("deliver", "accepts"), ("accepts", "pay")], eli: [("pay", "deliver")]}
    for person, links in drawn.items():
        person.do_next(PROJECT, "Take one")
        person.expect_marks("deliver the goods", "May", "accepts", "pay")
        expect(person.page.get_by_role("button", name="Cause")).to_be_hidden()
        person.click_words("pay")
        person.keys("Delete")
        expect(person.status).to_have_text("Only temporal links can change at this stage.")
        for source, target in links:
            person.link(source, "Before", target)
        if person is dee:
            look(dee)
        person.submit()
    lead.do_next(PROJECT, "Adjudicate")
    choose(lead, "Decide the rest", "only one version")
    cycle = lead.page.get_by_role("alert").filter(has_text="1 contradiction")
    cycle.get_by_role("button", name="“pay” Before").click()
    look(lead)
    lead.keys("w")
    expect(lead.figure("Your own answer").get_by_label("Type")).to_be_focused()
    lead.keys("x", "Enter")
    expect(cycle).to_be_hidden()
    lead.press("Make gold")
    choose(lead, "More for lease", "Open gold")
    lead.click_words("deliver")
    expect(lead.page.get_by_text("Written by admin in adjudication.")).to_be_visible()
    assert links_in_words(lead.stored()) == {
        "deliver the goods Before accepts",
        "accepts Before pay",
        "deliver the goods Before pay",
    }


def oversee(lead, dee):
    lead.open_project(PROJECT)
    lead.assign("lease")
    dee.do_next(PROJECT, "Annotate")
    dee.press("Skip")
    dee.page.get_by_label("Why are you skipping it?").fill("I wrote this one.")
    dee.confirm("Skip")
    expect(dee.row("lease")).to_contain_text("Skipped")
    lead.open_tab("Progress")
    expect(lead.row("I wrote this one.")).to_be_visible()
    look(lead)
    lead.press("Reassign")
    lead.page.get_by_label("Give it to").select_option(label="dee")
    lead.confirm("Reassign")
    expect(lead.row("I wrote this one.")).to_be_hidden()

    lead.open_tab("Documents")
    choose(lead, "More for lease", "Reopen this stage")
    expect(lead.page.get_by_role("dialog")).to_contain_text("the work of dee, eli is paused")
    look(lead)
    lead.confirm("Reopen")
    expect(lead.row("lease")).to_contain_text("Events and times")
    look(lead)


def test_agreement_figures_lead_to_their_cases_and_export(visit, shared_server):
    judge = sign_in(visit, shared_server, "judge")
    look(judge)
    judge.open_project("Sample campaign")
    judge.open_tab("Agreement")
    for view in ("By pair", "By label", "By document", "Over time"):
        judge.open_tab(view)
        expect(judge.page.locator(".chart [aria-label=dot] circle").first).to_be_visible()
        look(judge)
    judge.open_tab("Confusion")
    judge.page.get_by_label("Measure to chart").select_option("temporal")
    look(judge)
    cell = judge.page.get_by_role("tabpanel").get_by_role("button").first
    size = int(cell.inner_text())
    cell.click()
    expect(judge.figure("Disagreement")).to_have_count(size)
    look(judge)
    judge.keys("Escape")
    with judge.page.expect_download() as download:
        choose(judge, "Table for a paper", "CSV")
    kappa = download.value.path().read_text().splitlines()[1].split(",")[1]
    expect(judge.figure("Events")).to_contain_text(kappa)


def test_two_people_check_the_questions_and_an_adjudicator_settles(visit, shared_server):
    lead, ana, ben = (sign_in(visit, shared_server, name) for name in ("admin", "ana", "ben"))
    for person, keys in ((ana, ["a"] * 9 + ["as"]), (ben, ["a"] * 8 + ["b", "a"])):
        person.do_next("Sample campaign", "Answer")
        for number, letters in enumerate(keys):
            expect(person.page.get_by_text(f"{number} of 10 questions answered")).to_be_visible()
            person.keys(*letters)
            if letters == "as":
                look(person)
            person.keys("Enter")
        expect(person.page.get_by_text("All answered")).to_be_visible()
    lead.do_next("Sample campaign", "Settle")
    lead.page.get_by_role("link", name="Settle conflicts").click()
    expect(lead.page.get_by_role("alert")).to_contain_text("The other answered B")
    look(lead)
    lead.keys("b", "Enter")
    expect(lead.page.get_by_role("alert")).to_contain_text("with several options right")
    lead.keys("s")
    expect(lead.figure("Ambiguous")).to_contain_text("10.0%")
    expect(lead.figure("Human accuracy")).to_contain_text("on 10 checked")
    look(lead)
    lead.press("Make the checked version")
    expect(lead.page.get_by_text("Left out as ambiguous: 1.")).to_be_visible(timeout=SLOW)
    look(lead)


def test_people_who_ask_at_the_same_moment_never_over_assign_a_document(visit, shared_server, tmp_path):
    lead = sign_in(visit, shared_server, "admin")
    lead.create_project("Rush")
    for number in range(3):
        (tmp_path / f"{number}.txt").write_text(TEXT)
    lead.upload(sorted(tmp_path.iterdir()))
    at, admin = "/api" + lead.page.url.removeprefix(shared_server.address).rstrip("/"), Client(shared_server)
    admin.sign_in("admin", shared_server.password("admin"))
    (stage,) = admin(f"{at}/")["stages"]
    admin(f"{at}/stages/", {"before": [stage], "after": [stage | {"self_service": True}]}, "PUT")
    token, people = admin(f"{at}/links/", {"places": 8})["token"], [Client(shared_server) for _ in range(8)]
    for number, person in enumerate(people):
        person("/api/join/newcomer/", {"token": token, "username": f"rush{number}", "password": PASSWORD})

    def take(person):
        try:
            return person(f"{at}/next/", {})["work"]
        except HTTPError as refusal:
            assert refusal.code == 400

    with ThreadPoolExecutor(16) as pool:
        taken = set(pool.map(take, people * 2)) - {None}
    assert (len(taken), [len(row["assignments"]) for row in admin(f"{at}/documents/")["results"]]) == (6, [2, 2, 2])

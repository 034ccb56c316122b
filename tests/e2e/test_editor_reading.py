"""Long and densely linked documents stay readable."""

from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from benchmarks.editor.docsep import page_memory
from benchmarks.editor.documents import reference_document
from tests.builders import STEPS, annotate
from tests.e2e import surface
from tests.e2e.accessibility import serious_findings
from tests.e2e.surface import links_in_words

FAR = "The <b> Buyer shall pay.\n\n" + "Filler that goes on.\n\n" * 80 + "Later we ship, then bill in May."


def long_document(scale):
    random = Random(0)
    sentences = (" ".join(random.choices(STEPS, k=20)) + random.choice([". ", ".\n\n"]) for _ in range(130 * scale))
    return reference_document("long", "".join(sentences), scale)


def test_links_never_cover_or_move_the_text_and_the_page_stays_small(edit):
    ana = edit(long_document(10))
    ana.keys("j")
    before = surface.row_places(ana.page)
    for label, letter in zip("1234567812345678", "asdfghasdfghasdf", strict=True):
        ana.keys(label, letter)
    assert len(ana.stored()["links"]) > 2210
    assert surface.row_places(ana.page) == before
    for _ in range(10):
        assert surface.collisions(ana.page) == 0
        assert ana.page.locator(".surface *").count() < 1500
        ana.keys("PageDown", "PageDown", "j")


def test_rows_that_scroll_away_are_let_go(edit):
    ana = edit(long_document(2))
    ana.keys("j", "PageDown", "PageDown")
    _, nodes_before = page_memory(ana.page)
    ana.keys(*["PageDown"] * 25)
    assert page_memory(ana.page)[1] < nodes_before + 400


def test_a_far_link_shows_both_sentences_and_one_key_jumps(edit):
    ana = edit(annotate(FAR, "pay, ship, bill", "May", "pay Before ship"))
    expect(ana.page.locator("[data-shape=chip]")).to_have_text("Before ↓ ship")
    ana.click_words("pay")
    expect(ana.page.get_by_role("tabpanel")).to_contain_text("The <b> Buyer shall pay.")
    expect(ana.page.get_by_role("list", name="Links")).to_contain_text("Later we ship, then bill in May.")
    ana.keys("o")
    ana.expect_marks("ship", "bill", "May")
    ana.keys("u")
    expect(ana.status).to_contain_text("Event “bill”")
    assert ana.page.locator("[data-shows=unlinked]").get_attribute("d").count("M") == 1
    ana.keys("v")
    ana.page.get_by_label("Event (3)").uncheck()
    ana.expect_marks("May")


def test_another_browser_opens_at_the_same_place(edit, visit, shared_server):
    ana = edit(long_document(1))
    with ana.page.expect_response("**/bookmark/"):
        ana.page.get_by_role("img", name="Overview").click()
    elsewhere = visit(shared_server).sign_in("admin", shared_server.password("admin"))
    elsewhere.page.goto(ana.page.url)
    rows = ana.page.locator(".surface-text").all_text_contents()
    assert ana.page.locator(".surface-text").first.get_attribute("data-start") != "0"
    expect(elsewhere.page.locator(".surface-text")).to_have_text(rows)


def test_the_graph_folds_follows_edits_takes_links_and_exports(edit):
    closed = ",".join(f"{a} Before {b}" for a, b in combinations(STEPS, 2))
    ana = edit(annotate(" ".join(STEPS) + " R&D<x", ",".join([*STEPS, "R&D<x"]), links=closed))
    ana.keys("g")
    graph = ana.page.get_by_role("img", name="Event logic graph")
    expect(ana.page.get_by_text("13 nodes · 11 edges · 55 implied edges folded away")).to_be_visible()
    ana.click_words("build")
    expect(graph.locator("[data-chosen]")).to_have_text("build")
    graph.get_by_text("R&D<x").click()
    ana.keys("7")
    graph.get_by_text("plan").click()
    expect(ana.page.get_by_text("13 nodes · 12 edges")).to_be_visible()
    assert "R&D<x Cause plan" in links_in_words(ana.stored())
    expect(graph.get_by_text("causes")).to_be_visible()

    ana.press("Save")
    with ana.page.expect_download() as download:
        ana.page.get_by_role("menuitem", name="SVG picture").click()
    nodes = ElementTree.parse(download.value.path()).findall(".//{*}g[@data-event]")
    downwards = sorted(nodes, key=lambda node: float(node.get("transform").split(",")[1].rstrip(")")))
    assert ["".join(node.itertext()) for node in downwards] == ["R&D<x", *STEPS]


def test_guidelines_open_beside_the_text_and_stay_text(edit):
    admin = edit(annotate(FAR, "pay"))
    editor = admin.page.url
    admin.page.get_by_role("link", name="All documents").click()
    admin.open_tab("Guidelines")
    admin.press("Edit")
    admin.page.get_by_role("textbox").fill(
        "# Ours\n\n<script>x()</script>\n\n![a picture](/favicon.svg) **Mark** verbs."
    )
    admin.press("Save")
    expect(admin.page.get_by_role("textbox")).to_be_hidden()
    admin.page.goto(editor)
    admin.expect_marks("pay")
    admin.keys("i")
    expect(admin.page.get_by_role("tabpanel")).to_have_text("Ours <script>x()</script> a picture Mark verbs.")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(edit, theme):
    ana = edit(annotate(FAR, "Buyer, pay, ship", "May", "pay Before ship, ship Before pay, Buyer Cause pay"))
    if theme == "dark":
        ana.press("Use the dark theme")
    assert serious_findings(ana.page) == []
    ana.select("shall")
    assert serious_findings(ana.page) == []
    for keys in (["j", "l"], ["1"], ["Escape", "g"], ["h"], ["i"], ["v"], ["Escape"], ["?"]):
        ana.keys(*keys)
        assert serious_findings(ana.page) == [], keys


def test_opening_near_the_end_of_a_short_document_draws_all_of_it(edit):
    text = "We pay.\n\n" + "Then we wait.\n\n" * 4 + "We ship."
    ana = edit(annotate(text, "pay, ship"))
    ana.page.goto(f"{ana.page.url}?at={len(text) - 1}")
    ana.expect_marks("pay", "ship")

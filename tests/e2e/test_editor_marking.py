"""Marking and linking, by mouse and by keyboard."""

from playwright.sync_api import expect

from tests.builders import annotate
from tests.e2e import surface
from tests.e2e.surface import links_in_words, words_by_span

TEXT = (
    "👩‍👩‍👧 שלום עולם טוב. The Buyer shall, on 1  May, pay the fee and sign.\n\n"
    + "Nothing happens in this filler paragraph.\n\n" * 60
    + "The Seller will then ship the goods, and pay the duty."
)


def test_marking_with_the_mouse(edit):
    ana = edit(annotate(TEXT, "sign"))
    ana.click_words("pay", clicks=2)
    ana.mark("1  Ma", "t")
    ana.mark("on 1  May, pay", "p")
    ana.link("pay", "During", "May")
    ana.expect_marks("on 1  May, pay", "1  May", "pay", "sign")

    ana.keys("Escape")
    ana.click_words("pay")
    handle = ana.page.locator(".edge-handle").last.bounding_box()
    ana.drag((handle["x"] + 3, handle["y"] + 8), surface.ends_of(ana.page, "fee")[1])
    ana.select("shall")
    ana.press("Add to span")
    work = ana.stored()
    assert links_in_words(work) == {"shall pay the fee During 1  May"}
    assert [TEXT.index("1  May"), TEXT.index(", pay")] in [span["fragments"][0] for span in work["spans"]]


def test_right_to_left_words_are_marked_where_they_are_drawn(edit):
    ana = edit(annotate(TEXT, "טוב"))
    ana.expect_marks("טוב")
    ana.click_words("לו", clicks=2)
    assert set(words_by_span(ana.stored()).values()) == {"טוב", "שלום"}


def test_the_whole_job_without_a_mouse(edit):
    ana = edit(annotate(TEXT, "sign"))

    def find(words):
        ana.keys("/")
        ana.page.keyboard.type(words)

    find("pay")
    expect(ana.page.get_by_label("Matches")).to_have_text("1 of 2")
    ana.keys("Escape", "Shift+E")
    expect(ana.status).to_have_text("Marked 2 places as Event.")
    ana.keys("1", "a")  # a link in view: its source is selected, then its type, then its target's letter
    expect(ana.status).to_contain_text("pay Before sign fits the other links.")
    ana.keys("8")
    find("ship")
    ana.keys("Escape", "e", "1")
    find("pay")
    ana.keys("Enter", "d")
    expect(ana.page.get_by_label("modality")).to_be_focused()
    ana.keys(*"will", "Tab", "Tab", *"the second payment")
    ana.keys("Tab", "Tab", "Enter")
    find("Seller")
    ana.keys("Escape", "p")

    work = ana.stored()
    assert links_in_words(work) == {"pay Before sign", "sign Condition ship", "ship Before pay"}
    (described,) = (span for span in work["spans"] if span["note"])
    assert (described["attributes"], described["note"]) == ({"modality": "will"}, "the second payment")
    assert [(a["role"], words_by_span(work)[a["target"]]) for a in described["arguments"]] == [("Subject", "Seller")]
    ana.keys("?")
    expect(ana.page.get_by_role("dialog", name="Keys")).to_contain_text("Jump to the link's other end")


def test_a_value_that_is_being_typed_survives_a_reload(edit):
    ana = edit(annotate(TEXT, times="May"))
    ana.page.on("dialog", lambda dialog: dialog.accept())
    ana.click_words("May")
    ana.page.get_by_label("type", exact=True).fill("DATE")
    ana.page.get_by_label("value").fill("2024-05-01")
    ana.page.reload()
    assert ana.stored()["spans"][0]["attributes"] == {"type": "DATE", "value": "2024-05-01"}


def test_a_link_is_judged_as_it_is_drawn(edit):
    ana = edit(annotate(TEXT, "pay, sign, ship", links="pay Before sign, sign Before ship"))
    ana.click_words("pay")
    ana.keys("1", "j", "j")
    expect(ana.status).to_contain_text("pay Before ship is already implied by")
    ana.keys("2", "j", "Enter")
    expect(ana.status).to_contain_text("pay After ship contradicts")
    expect(ana.status.get_by_role("button")).to_have_text(["pay Before sign", "sign Before ship"])
    assert len(ana.stored()["links"]) == 3
    ana.status.get_by_role("button").first.click()
    ana.expect_marks("pay", "sign")
    ana.keys("Delete", "!")
    expect(ana.status).to_have_text("No links contradict each other.")


def test_history_restores_an_earlier_state_and_that_can_be_undone(edit):
    ana = edit(annotate(TEXT, "sign"))
    ana.mark("pay")
    ana.link("pay", "Before", "sign")
    ana.keys("h")
    edits = ana.page.get_by_role("list", name="Edits").get_by_role("listitem")
    expect(edits).to_contain_text(["Added “pay” Before “sign”", "Added Event “pay”", "admin by upload"])
    edits.last.get_by_role("button", name="Restore").click()
    ana.confirm("Restore")
    expect(edits).to_have_count(4)
    ana.expect_marks("sign")
    ana.press("Undo")
    assert links_in_words(ana.stored()) == {"pay Before sign"}


def test_coming_back_with_the_back_button_shows_the_latest_work(edit):
    ana = edit(annotate(TEXT, "sign"))
    ana.page.reload()
    ana.mark("pay")
    ana.expect_save_state()
    ana.page.goto("/healthz")
    ana.page.go_back()
    ana.expect_marks("pay", "sign")

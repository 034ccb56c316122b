"""Someone using the pages, with mouse and keyboard."""

import os
import shutil

from playwright.sync_api import expect

expect.set_options(timeout=20_000)
SLOW = 180_000  # for what waits on a worker

_BOX_OF_WORDS = """(surface, [words, occurrence]) => {
  let start = -1;
  for (let n = 0; n <= occurrence; n++) start = surface.textContent.indexOf(words, start + 1);
  if (start < 0) throw new Error(`The text has no "${words}"`);
  const range = document.createRange();
  const walker = document.createTreeWalker(surface, NodeFilter.SHOW_TEXT);
  const end = start + words.length;
  for (let seen = 0, node; (node = walker.nextNode()); seen += node.length) {
    if (start >= seen && start < seen + node.length) range.setStart(node, start - seen);
    if (end > seen && end <= seen + node.length) range.setEnd(node, end - seen);
  }
  surface.closest("section, aside").scrollBy(0, range.getBoundingClientRect().top - innerHeight / 2);
  const boxes = [...range.getClientRects()];
  const [first, last] = [boxes[0], boxes.at(-1)];
  return [first.left + 1, first.top + first.height / 2, last.right - 1, last.top + last.height / 2];
}"""


def chromium_path():
    names = (os.environ.get("DOCSEP_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-quic"])


class Person:
    def __init__(self, browser, address):
        self.context = browser.new_context(base_url=address, viewport={"width": 1440, "height": 900})
        self.faults = []
        self.context.on("weberror", lambda error: self.faults.append(error.error.message))
        self.context.on("request", lambda sent: sent.url.startswith(address) or self.faults.append(sent.url))
        self.page = self.context.new_page()

    def sign_in(self, username, password):
        self.page.goto("/")
        self.fill_in_sign_in_form(username, password)
        expect(self.page.get_by_role("heading", name="Projects", exact=True)).to_be_visible()
        return self

    def fill_in_sign_in_form(self, username, password):
        self.page.locator("input[name=username]").fill(username)
        self.page.locator("input[name=password]").fill(password)
        self.press("Sign in")

    def choose_password(self, link, password, username=None):
        self.page.goto(link)
        if username:
            self.page.locator("input[name=username]").fill(username)
        self.page.locator("input[name=password]").fill(password)
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_role("heading", name="Projects", exact=True)).to_be_visible()
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def confirm(self, name):
        self.page.get_by_role("dialog").get_by_role("button", name=name).click()

    def open_tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def open_project(self, name):
        self.page.goto("/")
        self.page.get_by_role("link", name=name).click()

    def row(self, title):
        return self.page.get_by_role("row").filter(has_text=title)

    def open_document(self, title, action):
        self.row(title).get_by_role("link", name=action).click()
        expect(self.page.locator(".surface-text")).to_be_visible()
        self.page.evaluate("document.fonts.ready")

    def create_project(self, name):
        self.page.goto("/")
        self.press("New project")
        self.page.get_by_label("Name").fill(name)
        self.press("Create project")
        expect(self.page.get_by_text("No documents yet")).to_be_visible()

    def invite(self, username, role):
        self.press("Add person")
        self.page.get_by_label("Username").fill(username)
        self.page.get_by_role("radio", name=role).check()
        self.press("Create invitation")
        link = self.page.get_by_label("Invitation link").input_value()
        self.press("Done")
        return link

    def upload(self, paths, owner="Gold"):
        self.press("Upload")
        self.page.locator("input[type=file]").set_input_files(paths)
        self.page.get_by_label("Annotations in these files become").select_option(label=owner)
        self.confirm("Upload")
        expect(self.page.get_by_role("dialog")).to_be_hidden(timeout=SLOW)
        report = self.page.get_by_role("group", name="Upload").first
        expect(report).to_contain_text(f"Upload of {len(paths)} file")
        expect(report.get_by_role("button", name="Dismiss")).to_be_visible(timeout=SLOW)
        return report

    def assign(self, title):
        self.page.get_by_label(f"Select {title}").check()
        self.press("Assign 1")
        self.confirm("Assign 1 document")
        expect(self.row(title)).to_contain_text("Annotating")

    def _locate(self, words, occurrence):
        return self.page.locator(".surface-text").evaluate(_BOX_OF_WORDS, [words, occurrence])

    def mark(self, words, key="e", occurrence=0):
        left, top, right, bottom = self._locate(words, occurrence)
        self.page.mouse.move(left, top)
        self.page.mouse.down()
        self.page.mouse.move(right, bottom, steps=2)
        self.page.mouse.up()
        expect(self.page.get_by_role("toolbar")).to_be_visible()
        self.page.keyboard.press(key)
        expect(self.page.get_by_role("toolbar")).to_be_hidden()

    def click_span(self, words, occurrence=0):
        left, top, *_ = self._locate(words, occurrence)
        self.page.mouse.click(left + 4, top)

    def link(self, source, label, target):
        self.page.keyboard.press("Escape")
        self.click_span(source)
        self.page.get_by_role("button", name=label).and_(self.page.locator("[aria-pressed]")).click()
        self.click_span(target)

    def expect_save_state(self, state="Saved"):
        expect(self.page.get_by_role("status", name="Save state")).to_have_text(state)

    def submit(self):
        self.expect_save_state()
        self.press("Submit")
        self.confirm("Submit")
        expect(self.page.get_by_role("tab", name="Documents")).to_be_visible()

    def figure(self, label):
        return self.page.get_by_role("group", name=label, exact=True)

    def build_dataset(self):
        self.open_tab("Datasets")
        self.press("Build dataset")
        self.press("Build")
        expect(self.figure("Train questions")).to_be_visible(timeout=SLOW)

    def start_training(self, model, preset=None, **settings):
        self.open_tab("Training")
        self.press("Train a model")
        self.page.get_by_role("radio", name=model).check()
        if preset:
            self.page.get_by_role("radio", name=preset).check()
        if settings:
            self.press("Settings")
        for name, value in settings.items():
            self.page.get_by_label(name, exact=True).fill(str(value))
        self.press("Start training")
        expect(self.page.get_by_role("heading", name="Run ")).to_be_visible()

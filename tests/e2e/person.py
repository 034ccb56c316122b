"""Someone using the pages, with mouse and keyboard."""

import os
import re
import shutil

from playwright.sync_api import ViewportSize, expect

from annotation.formats.writing import Format, export
from tests.e2e import surface

expect.set_options(timeout=20_000)
SLOW = 180_000  # for what waits on a worker
VIEWPORT = ViewportSize(width=1440, height=900)


def chromium_path():
    names = (os.environ.get("DOCSEP_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-quic", only_loopback])


class Person:
    def __init__(self, browser, address):
        self.context = browser.new_context(base_url=address, viewport=VIEWPORT)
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
        self.page.get_by_role("link", name=name, exact=True).click()
        expect(self.page.get_by_role("tab", name="Documents")).to_be_visible()

    def do_next(self, project, action):
        self.page.goto("/")
        self.figure(project).get_by_text(action, exact=True).first.click()

    def row(self, title):
        return self.page.get_by_role("row").filter(has_text=title)

    def open_document(self, title, action):
        self.row(title).get_by_role("link", name=action).click()
        expect(self.page.locator(".surface-text").first).to_be_visible()

    def create_project(self, name, template="General", plan="A single stage"):
        self.page.goto("/")
        self.press("New project")
        self.page.get_by_label("Name").fill(name)
        for choice in (template, plan):
            self.page.get_by_role("radio", name=choice).check()
        self.press("Create project")
        expect(self.page.get_by_text("No documents yet")).to_be_visible()

    def invite(self, username, role):
        self.press("Add person")
        self.page.get_by_label("Username").fill(username)
        self.page.get_by_role("radio", name=role).check()
        self.press("Create invitation")
        link = self.page.get_by_label("Link to copy").input_value()
        self.press("Done")
        return link

    def new_link_to_join(self, admits=1):
        self.open_tab("People")
        self.press("New link to join")
        self.page.get_by_label("People it admits").fill(str(admits))
        self.press("Create link")
        link = self.page.get_by_label("Link to copy").input_value()
        self.press("Done")
        return link

    def preview(self, paths, contracts=False):
        self.press("Upload")
        self.page.locator("input[type=file]").set_input_files(paths)
        self.page.get_by_label("These are contracts").set_checked(contracts)
        self.confirm("Upload")
        expect(self.page.get_by_role("button", name="Import", exact=True)).to_be_visible(timeout=SLOW)

    def finish_import(self):
        self.press("Import")
        report = self.page.get_by_role("group", name="Upload").first.filter(has_not_text="To confirm")
        expect(report.get_by_role("button", name="Dismiss")).to_be_visible(timeout=SLOW)
        return report

    def upload(self, paths):
        self.preview(paths)
        return self.finish_import()

    def open_as_gold(self, document, folder):
        """In a project of its own."""
        self.create_project(folder.name)
        export([document], Format.JSONL).save(folder)
        self.upload(list(folder.iterdir()))
        self.page.get_by_role("button", name="More for").click()
        self.page.get_by_role("menuitem", name="Open gold").click()
        expect(self.page.locator(".surface-text").first).to_be_visible()
        return self

    def assign(self, title):
        self.page.get_by_label(f"Select {title}").check()
        self.press("Assign 1")
        self.confirm("Assign 1 document")
        expect(self.row(title)).to_contain_text("Annotating")

    def keys(self, *names):
        for name in names:
            self.page.keyboard.press(name)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()

    def select(self, words, occurrence=0):
        self.drag(*surface.ends_of(self.page, words, occurrence))
        expect(self.page.get_by_role("toolbar")).to_be_visible()

    def mark(self, words, key="e", occurrence=0):
        self.select(words, occurrence)
        self.keys(key)
        expect(self.page.get_by_role("toolbar")).to_be_hidden()

    def click_words(self, words, occurrence=0, clicks=1):
        (left, top), _ = surface.ends_of(self.page, words, occurrence)
        self.page.mouse.click(left + 6, top, click_count=clicks)

    def link(self, source, label, target):
        self.keys("Escape")
        self.click_words(source)
        self.page.get_by_role("group", name="Link types").get_by_role("button", name=label).click()
        self.click_words(target)

    def expect_marks(self, *words):
        surface.expect_marks(self.page, words)

    @property
    def status(self):
        return self.page.get_by_role("status", name="Status", exact=True)

    def stored(self):
        """The open work, as the server has it once everything is saved."""
        self.expect_save_state()
        return surface.open_work(self.page)

    def expect_save_state(self, state="Saved"):
        expect(self.page.get_by_role("status", name="Save state")).to_have_text(state)

    def submit(self):
        self.expect_save_state()
        self.press("Submit")
        self.confirm("Submit")
        expect(self.status).to_be_hidden()

    def figure(self, label):
        return self.page.get_by_role("group", name=label, exact=True)

    def build_dataset(self):
        self.open_tab("Datasets")
        self.page.get_by_role("link", name="Build dataset").click()
        self.press("Build")
        expect(self.figure("Train questions")).to_be_visible(timeout=SLOW)

    def open_settings(self, heading):
        self.page.get_by_role("dialog").get_by_role("button", name=re.compile(f"^{heading}")).click()

    def start_training(self, model, preset=None, **settings):
        self.open_tab("Training")
        self.press("Train a model")
        self.page.get_by_label("Model", exact=True).select_option(label=model)
        if preset:
            self.page.get_by_role("radio", name=preset).check()
        if settings:
            self.open_settings("Training")
        for name, value in settings.items():
            self.page.get_by_label(name, exact=True).fill(str(value))
        self.press("Start training")
        expect(self.page.get_by_role("heading", name=re.compile(r"Run \d"))).to_be_visible()

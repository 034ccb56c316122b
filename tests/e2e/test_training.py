import json
import re
import zipfile

from playwright.sync_api import expect

from tests.e2e.accessibility import serious_findings
from tests.e2e.person import SLOW
from tests.e2e.server import RunningServer


def look(person):
    assert serious_findings(person.page) == []


def test_a_run_is_watched_cancelled_resumed_repeated_and_downloaded(visit, tmp_path):
    with RunningServer(tmp_path, "demo") as server:
        admin = visit(server).sign_in("admin", server.password("admin"))
        page, log = admin.page, admin.page.get_by_role("log")
        page.goto(f"{server.address}/projects/1/runs")
        admin.start_training("DocScript", "Smoke", steps=100_000, patience=0)
        expect(page.get_by_text("Nothing measured yet").first).to_be_visible()
        look(admin)
        expect(log).to_contain_text("Step 20 of 100000: mean loss", timeout=SLOW)
        for title in ("Instruction tuning loss", "Training loss"):
            expect(page.locator(f"svg[aria-label='{title}'] [aria-label=line] path")).to_be_attached()
        expect(page.get_by_role("link", name="Download")).to_be_hidden()
        look(admin)
        admin.press("Cancel")
        admin.press("Resume")
        expect(log).to_contain_text(re.compile(r"Resumed from the checkpoint at step \d+0 of training"), timeout=SLOW)
        admin.press("Cancel")
        expect(page.get_by_role("button", name="Resume")).to_be_visible()

        admin.press("Repeat with changes")
        expect(page.get_by_role("button", name="Training 2 changed")).to_be_visible()
        admin.open_settings("Training")
        steps = page.get_by_label("steps", exact=True)
        expect(steps).to_have_value("100000")
        steps.fill("1,5")
        expect(page.get_by_text("Write a number")).to_be_visible()
        look(admin)
        steps.fill("20")
        admin.open_settings("Pair matrix")
        page.get_by_role("switch", name="unet").click()
        admin.open_settings("Scoring and losses")
        page.get_by_label("graph", exact=True).select_option("gold")
        look(admin)
        admin.press("Start training")

        expect(admin.figure("Test accuracy")).to_contain_text("95% interval", timeout=SLOW)
        expect(log).to_contain_text("Finished")
        look(admin)
        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        archive = zipfile.ZipFile(download.value.path())
        settings = json.loads(archive.read("run.json"))["settings"]
        assert [settings[name] for name in ("steps", "patience", "unet", "graph")] == [20, 0, False, "gold"]
        assert {"log.txt", "metrics.jsonl", "model/weights.safetensors"} <= set(archive.namelist())

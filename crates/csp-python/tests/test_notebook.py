"""Runs the notebook, and opens its outputs in headless Chromium."""

import os
import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect, sync_playwright

SIGNS = {"queen": "Q", "removed": "x", "free": "."}


@pytest.fixture
def page(repository, tmp_path):
    notebook = nbformat.read(repository / "examples/python.ipynb", as_version=4)
    NotebookClient(notebook, timeout=120).execute()
    body, _ = HTMLExporter(template_name="basic").from_notebook_node(notebook)
    saved = tmp_path / "notebook.html"
    saved.write_text(f'<!DOCTYPE html><meta charset="utf-8">{body}', encoding="utf-8")

    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert chromium, "run this test with .ci/python"
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        page, complaints = browser.new_page(offline=True), []
        page.on("pageerror", complaints.append)
        page.on("console", lambda note: note.type == "error" and complaints.append(note.text))
        page.goto(saved.as_uri())
        yield page
        # The trace writes its address a moment after a step.
        page.wait_for_timeout(500)
        assert complaints == []


def shown(page, title):
    frame = page.locator(f"iframe[title={title}]")
    frame.scroll_into_view_if_needed()
    return frame.content_frame


def board(trace):
    kinds = trace.locator(".square").evaluate_all("all => all.map((it) => it.classList[1])")
    return "".join(SIGNS[kind] for kind in kinds)


def test_the_notebook_shows_a_board_a_report_and_a_trace_that_steps(page):
    expect(page.locator(".output_svg img, .output_svg svg")).to_be_visible()
    expect(page.get_by_text("92 boards")).to_be_visible()
    expect(page.get_by_text("a removed solution")).to_be_visible()
    expect(shown(page, "Report").locator("table").first).to_contain_text("mine")

    trace = shown(page, "Trace")
    expect(trace.locator(".square")).to_have_count(16)
    trace.locator(".now").click()
    assert board(trace) == "." * 16
    page.keyboard.press("ArrowRight")
    expect(trace.locator(".now")).to_have_text("Branch on q[0] = 0.")
    assert board(trace) == "Qxxx" + "." * 12
    page.keyboard.press("x")
    expect(trace.locator(".now")).to_contain_text("Failure")
    page.keyboard.press("s")
    expect(trace.locator(".square.queen")).to_have_count(4)
    assert board(trace) == "xQxxxxxQQxxxxxQx"

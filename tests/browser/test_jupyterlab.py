"""Demos and chapters in a real JupyterLab."""

import shutil

import pytest
from playwright.sync_api import expect

from lib import demos
from tests.browser.waiting import watch_for
from tools.chapters import CHAPTERS, write_cells
from tools.lab import jupyterlab

PLAYED = ".widget-hbox:has(> .widget-play) .noUi-handle"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    write_cells(folder / "twins.ipynb", ["import lib", *['lib.demo("line-by-hand")'] * 2])
    write_cells(folder / "play.ipynb", ['import lib\nlib.demo("perceptron-run")'])
    button = 'import ipywidgets\nipywidgets.Button(description="Other")'
    write_cells(folder / "status.ipynb", ['import lib\nlib.demo("line-by-hand")', button])
    shutil.copy(CHAPTERS / "01-linear-classifiers.ipynb", folder)
    with jupyterlab(folder) as running:
        yield running


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 1600}) as context:
        yield context.new_page()


def test_two_copies_slide_and_drag_independently(lab, page):
    lab.open(page, "twins.ipynb")
    lab.run_all(page)
    views = page.locator('[data-demo="line-by-hand"]')
    expect(views).to_have_count(2)
    page.locator(".noUi-handle").first.press("ArrowRight")
    expect(views.first).to_contain_text("0.55x₁ + 2x₂ − 1")
    expect(views.first).not_to_have_attribute("data-frame", "1")

    tip = views.last.get_by_role("button", name="Tip of w")
    tip.hover()
    box = tip.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 15 - 57, box["y"] + 15 + 38, steps=8)
    page.mouse.up()
    expect(views.last).to_contain_text("0 of 265")
    expect(page.locator(".widget-slider .widget-readout").nth(3)).to_contain_text("−")
    expect(views.first).to_contain_text("0.55x₁ + 2x₂ − 1")

    page.get_by_role("button", name="Reset", exact=True).last.click()
    tip.press("ArrowUp")
    expect(views.last).to_contain_text("0.5x₁ + 2.25x₂ − 1")


def test_a_demo_has_its_title_and_saves_its_picture(lab, page):
    lab.open(page, "play.ipynb")
    lab.run_all(page)
    view, title = page.locator("[data-demo]"), demos.find("perceptron-run").title
    expect(view).to_contain_text(title)
    with page.expect_download() as download:
        view.get_by_role("button", name="SVG").click()
    assert download.value.suggested_filename == "perceptron-run.svg"
    assert f"<title>{title}</title>" in download.value.path().read_text(encoding="utf-8")


def test_play_runs_to_the_end_and_stop_rewinds(lab, page):
    lab.open(page, "play.ipynb")
    lab.run_all(page)
    slider = page.locator(PLAYED)
    play, stop = (page.locator(".widget-play button").nth(i) for i in (0, 1))
    expect(slider).to_be_visible()
    last = slider.get_attribute("aria-valuemax")
    for _ in range(2):
        slider.press("End")
        expect(slider).to_have_attribute("aria-valuenow", last)
        stop.click()
        expect(slider).to_have_attribute("aria-valuenow", "0.0")
    slider.press("End")
    expect(slider).to_have_attribute("aria-valuenow", last)
    rewound = watch_for(page, f'{PLAYED}:not([aria-valuenow="{last}"])')
    play.click()
    rewound()
    expect(slider).to_have_attribute("aria-valuenow", last)
    expect(play.locator(".fa-play")).to_be_attached()
    assert int(page.locator("[data-demo]").get_attribute("data-frame")) > float(last)

    page.get_by_role("button", name="Step", exact=True).click()
    expect(slider).to_have_attribute("aria-valuenow", "0.0")


def test_the_kernel_is_busy_for_cells_and_other_widgets_but_not_for_frames(lab, page):
    lab.open(page, "status.ipynb")
    lab.run_all(page)
    view, other = page.locator("[data-demo]"), page.get_by_role("button", name="Other")
    expect(other).to_be_visible()
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    page.evaluate(f"""() => {{
      window.heard = [];
      {kernel}.iopubMessage.connect((_, {{ content, parent_header }}) => {{
        if (content.execution_state) heard.push([parent_header.msg_id, content.execution_state]);
      }});
      {kernel}.anyMessage.connect((_, {{ direction, msg }}) => {{
        if (direction === "send") window.asked ??= msg.header.msg_id;
      }});
    }}""")

    def statuses(act):
        """What the kernel announces for the first message that `act` sends."""
        page.evaluate("window.asked = undefined")
        act()
        page.wait_for_function("heard.some(([id, state]) => id === asked && state === 'idle')")
        return page.evaluate("heard.filter(([id]) => id === asked).map(([, state]) => state)")

    assert statuses(lambda: page.locator(".noUi-handle").first.press("ArrowRight")) == ["idle"]
    assert statuses(lambda: view.locator("[data-handle]").first.press("ArrowUp")) == ["idle"]
    assert statuses(page.get_by_role("button", name="Reset", exact=True).click) == ["idle"]
    assert statuses(other.click) == ["busy", "idle"]
    run = f"void {kernel}.requestExecute({{ code: 'pass' }})"
    assert statuses(lambda: page.evaluate(run)) == ["busy", "idle"]


def test_a_stored_chapter_shows_its_stills_folds_code_and_mathematics(lab, page):
    lab.open(page, "01-linear-classifiers.ipynb")
    notebook = page.locator(".jp-Notebook")
    expect(notebook.locator(".jp-RenderedMarkdown pre").first).to_contain_text("def score")
    expect(notebook.locator("mjx-container").first).to_be_visible()
    notebook.get_by_role("link", name="(1.1)").first.click()
    expect(notebook.locator(".jp-RenderedImage img").first).to_be_attached()
    expect(notebook.locator("details > summary", has_text="Explain").first).to_be_attached()

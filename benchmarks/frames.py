"""From an input event to the new picture: the baseline, then every demo in both hosts."""

from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, Page

from benchmarks.report import table, verdict
from lib import demos
from tools.chapters import write_cells
from tools.chromium import SITE, chromium, jupyterlab, serving, wait_until_live
from tools.frames import frame_time, slowest_input

_SHOW_REFIT = """from lib.hosts.notebook import DemoWidget
from lib.hosts.session import Session
DemoWidget(Session(baseline.Refit))"""


def demo_pages() -> dict[str, int]:
    """Each page of the built site that has demos, with how many."""
    pages = sorted(SITE.glob("chapters/*.html"))
    counts = {f"chapters/{p.name}": p.read_text("utf-8").count("data-demo=") for p in pages}
    return {page: count for page, count in counts.items() if count}


def _time_output(page: Page, watched: Locator) -> float:
    """The output's first slider, moved by keyboard; failing that, its first other input."""
    output = page.locator(".jp-OutputArea-output").first
    watched.wait_for()
    output.locator(".widget-button, .noUi-handle").first.wait_for(state="attached")
    page.wait_for_timeout(200)
    kinds = (".noUi-handle", "[data-handle]", '.widget-text [type="text"]', '[type="checkbox"]')
    controls = (output.locator(f"{kind}:visible").first for kind in kinds)
    return frame_time(next(control for control in controls if control.count()), watched)


def in_jupyterlab(browser: Browser, cells: dict[str, str]) -> dict[str, float]:
    """The frame time of what each cell shows, when it is the one output in its notebook."""
    times = {}
    with TemporaryDirectory() as folder, jupyterlab(Path(folder)) as lab:
        write_cells(Path(folder, "bench.ipynb"), ["pass"])
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        lab.open(page, "bench.ipynb")
        for name, code in cells.items():
            lab.run(page, f"import lib\nfrom benchmarks import baseline\n{code}")
            picture = ".widget-output:has(img)" if name == "baseline" else f'[data-demo="{name}"]'
            times[name] = _time_output(page, page.locator(picture))
        page.close()
    return times


@cache
def baseline_frame() -> float:
    """Milliseconds for `interact` with matplotlib, the best of three, as a slow one flatters us."""
    cell = {"baseline": "baseline.with_matplotlib()"}
    with chromium() as browser:
        return min(in_jupyterlab(browser, cell)["baseline"] for _ in range(3))


def on_the_website(browser: Browser) -> dict[str, float]:
    times = {}
    with serving(SITE) as address:
        page = browser.new_page(viewport={"width": 1280, "height": 1000})
        for path in demo_pages():
            page.goto(address + path)
            wait_until_live(page)
            for demo in page.locator("[data-demo]:has(.book-controls)").all():
                times[demo.get_attribute("data-demo") or ""] = slowest_input(demo)[0]
        page.close()
    return times


def main() -> None:
    baseline = baseline_frame()
    with chromium() as browser:
        site = on_the_website(browser)
        cells = {name: f"lib.demo({name!r})" for name in site if name in demos.every()}
        notebook = in_jupyterlab(browser, {"refit": _SHOW_REFIT} | cells)

    def row(measure: str, time: float, goal: int = 0) -> list[str]:
        outcome = verdict(f"{goal}×", baseline / time >= goal) if goal else ""
        return [measure, f"{time:.1f} ms", f"{baseline / time:.1f}×", outcome]

    same_scene = notebook.pop("refit")
    slowest = [max(times, key=times.__getitem__) for times in (site, notebook)]
    rows = [
        row("baseline: `interact` and matplotlib", baseline),
        row(f"website, median of {len(site)} demos", median(site.values()), 15),
        row(f"website, slowest (`{slowest[0]}`)", site[slowest[0]], 6),
        row("notebook, the baseline's scene", same_scene, 5),
        row(f"notebook, median of {len(notebook)} demos", median(notebook.values()), 5),
        row(f"notebook, slowest (`{slowest[1]}`)", notebook[slowest[1]]),
    ]
    each = [(name, f"{site[name]:.1f}", f"{notebook[name]:.1f}") for name in notebook]
    table("Each demo's frame", ["Demo", "Website, ms", "Notebook, ms"], each)
    table("Frames", ["Measure", "Frame", "Ratio", "Goal"], rows)

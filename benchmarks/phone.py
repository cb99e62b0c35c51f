"""A cold load on a slow phone, from a host that compresses what it sends and one that does not."""

import gzip
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from playwright.sync_api import Browser

from benchmarks.loading import seconds_to_live
from benchmarks.report import table
from tools.chromium import SITE, Files, chromium, serving

PAGE = "chapters/02-perceptron.html"
# 4G at 9 Mbit/s. Chromium slows only the page's own thread, not Python's worker.
NETWORK = {
    "offline": False,
    "latency": 170,
    "downloadThroughput": 9e6 / 8,
    "uploadThroughput": 1.5e6 / 8,
}
SLOWDOWN = 4
_COMPRESSIBLE = (".html", ".css", ".js", ".wasm")


@cache
def _gzipped(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), 6)


class _CompressedFiles(Files):
    def send_head(self) -> BytesIO | BinaryIO | None:
        file = Path(self.translate_path(self.path))
        if file.suffix not in _COMPRESSIBLE:
            return super().send_head()
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        return BytesIO(_gzipped(file))


def _load(browser: Browser, address: str) -> list[str]:
    with browser.new_context(viewport={"width": 390, "height": 800}, is_mobile=True) as context:
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        live = seconds_to_live(page, address + PAGE)
        paint = page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime")
    return [f"{paint / 1000:.1f} s", f"{live:.1f} s"]


def main() -> None:
    for file in SITE.rglob("*"):
        if file.suffix in _COMPRESSIBLE:
            _gzipped(file)  # as a host has done before the reader comes
    rows = []
    with chromium() as browser:
        for host, files in (("gzips", _CompressedFiles), ("does not compress", Files)):
            with serving(SITE, files=files) as address:
                rows.append([host, *_load(browser, address)])
    title = f"A cold load at 9 Mbit/s, with the page {SLOWDOWN} times slower"
    table(title, ["The host", "Text shows", "A demo is live"], rows)

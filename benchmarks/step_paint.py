"""From the arrow key to the painted step, in Chromium: `python -m benchmarks.step_paint`.

The clock runs inside the page, from the key press to the end of the first frame in which all four
views show the step. It includes any wait for the step's tables.
"""

import sys
from statistics import median

from playwright.sync_api import Browser, sync_playwright

import bnviz
from bnviz.formats.examples import example_files
from tests.browser.server import Server, launch_chromium, new_profile
from tests.browser.visitor import Visitor
from tests.oracles import draw_findings
from tests.shared_files import benchmark_network

TARGET_MS = 100
PAUSE_MS = 500
ALGORITHMS = "Variable elimination", "Junction tree"

_START_CLOCK = """(tables) => {
    window.painted = new Promise((resolve) => {
        addEventListener("keydown", ({ timeStamp }) => {
            const look = () => tables.ariaBusy === "true"
                ? requestAnimationFrame(look)
                : setTimeout(() => resolve(performance.now() - timeStamp));
            requestAnimationFrame(look);
        }, { once: true, capture: true });
    });
}"""


def measure(browser: Browser, name: str) -> dict[str, list[float]]:
    path = example_files().get(name) or benchmark_network(name)
    times: dict[str, list[float]] = {}
    with Server(path) as server, new_profile(browser) as profile:
        visitor = Visitor(page := profile.new_page()).go(server.url)
        for finding in draw_findings(bnviz.load(path), 2, seed=0).items():
            visitor.observe(*finding)
        visitor.turn_to("Step through")
        for algorithm in ALGORITHMS:
            visitor.set("Algorithm", algorithm)
            for _ in range(int(page.get_by_role("slider").get_attribute("max") or 0)):
                page.wait_for_timeout(PAUSE_MS)
                page.locator(".tables").first.evaluate(_START_CLOCK)
                visitor.keys.press("ArrowRight")
                times.setdefault(algorithm, []).append(page.evaluate("window.painted"))
    return times


def main() -> int:
    print(f"{'network':10}{'algorithm':22}{'steps':>6}{'median':>8}{'worst':>7}  target / worst")
    worst = 0.0
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name in ("food-web", "alarm"):
            for algorithm, times in measure(browser, name).items():
                figures = f"{len(times):6}{median(times):8.0f}{max(times):7.0f}"
                print(f"{name:10}{algorithm:22}{figures}{TARGET_MS / max(times):15.1f}×")
                worst = max(worst, *times)
    return int(worst > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())

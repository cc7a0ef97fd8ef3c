"""Takes the manual's screenshots from the real app: `python -m docs.screenshots`."""

from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.server import Server, launch_chromium, new_profile
from tests.browser.visitor import Visitor

FOLDER = Path(__file__).parent


def shoot(visitor: Visitor, name: str) -> None:
    visitor.page.mouse.move(700, 30)
    visitor.page.wait_for_timeout(1500)
    visitor.page.screenshot(path=FOLDER / name)


def main() -> None:
    with Server() as server, sync_playwright() as playwright:
        visitor = Visitor(new_profile(launch_chromium(playwright)).new_page()).go(server.url)
        visitor.observe("X-ray", "abnormal")
        visitor.select("Dyspnoea")
        shoot(visitor, "editor.png")
        visitor.open_example("food-web")
        visitor.observe("H", "poor")
        visitor.turn_to("Step through")
        visitor.choose("Elimination order", "Last node first")
        for _ in range(3):
            visitor.press("Next step")
        shoot(visitor, "step-through.png")


if __name__ == "__main__":
    main()

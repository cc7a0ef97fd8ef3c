"""Finding what a page cuts off."""

from playwright.sync_api import TimeoutError as PlaywrightTimeout

# The texts that overflow their boxes, and the shapes that stick out of their graph's view.
CLIPPED = """(view) => {
    const clipped = [];
    for (const box of view.querySelectorAll(".scroller, .headline > *")) {
        if (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
            clipped.push(`${box.className || box.tagName}: ${box.textContent.slice(0, 40)}`);
    }
    for (const shape of view.querySelectorAll("[data-box], [data-node]")) {
        const [a, b] = [shape, shape.closest(".surface")].map((e) => e.getBoundingClientRect());
        const out = a.left < b.left || a.right > b.right || a.top < b.top || a.bottom > b.bottom;
        if (a.width && out) clipped.push(shape.dataset.box ?? shape.dataset.node);
    }
    return clipped;
}"""


def expect_nothing_clipped(page):
    view = page.locator(".frame").first
    try:
        page.wait_for_function(f"(view) => !({CLIPPED})(view).length", arg=view.element_handle())
    except PlaywrightTimeout:
        raise AssertionError(f"Cut off: {view.evaluate(CLIPPED)}") from None

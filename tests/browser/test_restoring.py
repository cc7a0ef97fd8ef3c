"""Stored documents come back, however large, and one that cannot does not block the others."""

import pytest
from playwright.sync_api import expect

import bnviz
from tests.browser.test_documents import LAWN, open_recent
from tests.networks import binary

# Each has the page's WebSocket treat the message that holds the stored Sprinkler.
FAILURES = {
    "the connection drops": "this.close()",
    "no answer comes": "",
}


def test_a_document_of_more_than_25_mb_comes_back(visitor, tmp_path):
    network = bnviz.Network([binary("A", 0.25)], source="x" * 26_000_000)
    bnviz.save(network, tmp_path / "long.bnviz.json")
    visitor.open_file(tmp_path / "long.bnviz.json")
    assert visitor.reload().belief("A", "yes") == 0.25


@pytest.mark.parametrize("failure", FAILURES)
def test_a_document_that_cannot_be_restored_is_offered_as_a_file(visitor, failure, tmp_path):
    visitor.observe("Smoker", "yes")
    visitor.open_example("sprinkler")
    visitor.observe("Rain", "yes")
    visitor.page.add_init_script(f"""{{
        const {{ send }} = WebSocket.prototype;
        WebSocket.prototype.send = function (data) {{
            if (new TextDecoder().decode(data).includes("Wet grass")) {{ {FAILURES[failure]} }}
            else send.call(this, data);
        }};
    }}""")
    visitor.page.reload()
    if failure == "no answer comes":
        visitor.page.get_by_role("button", name="Open something else").click()
    banner = visitor.page.locator(".banner")
    expect(banner).to_contain_text("“Sprinkler” could not be opened", timeout=60_000)
    file = visitor.settle().fetch("Download it").rename(tmp_path / "lawn.bnviz.json")
    document = bnviz.load_document(file)
    assert (set(document.network.names), document.findings) == (LAWN, {"Rain": "yes"})
    assert open_recent(visitor, "Chest clinic").findings() == ["Smoker = yes"]

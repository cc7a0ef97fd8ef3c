"""The server is killed or the connection drops, in the middle of work."""

from playwright.sync_api import expect

import bnviz
from tests.browser.server import Server
from tests.browser.visitor import Visitor


def test_an_edit_made_as_the_server_dies_is_kept_and_the_user_is_told(new_tab):
    with Server() as server:
        visitor = new_tab(server.url)
        visitor.new()
        visitor.add_node("Before", 300, 300)
        visitor.page.mouse.dblclick(600, 400)
        visitor.keys.type("During")
        server.kill()
        visitor.keys.press("Enter")
        expect(visitor.strip).to_contain_text("No connection: keep this tab open")
        server.start()
        assert visitor.settle().names() == {"Before", "During"}
        assert visitor.reload().names() == {"Before", "During"}


def test_learning_goes_on_from_its_choices_after_a_restart(new_tab, tmp_path):
    frame = bnviz.sample(bnviz.example("asia"), 2000)
    frame.iloc[::3, 2] = None
    frame.to_csv(tmp_path / "patients.csv", index=False)
    with Server() as server:
        visitor = new_tab(server.url)
        visitor.turn_to("Learn")
        visitor.upload(tmp_path / "patients.csv")
        visitor.step("Test")
        visitor.choose("Node to predict", "Smoker")
        expect(visitor.listing("Confusion")).to_be_visible()
        visitor.settle()
        server.kill()
        server.start()
        expect(visitor.page.get_by_text("The server no longer has patients.csv")).to_be_visible()
        visitor.settle().page.locator("input[type=file]").set_input_files(tmp_path / "patients.csv")
        visitor.step("Test")
        expect(visitor.listing("Confusion")).to_be_visible()


def test_a_dropped_connection_loses_neither_a_click_nor_the_history(browser, server):
    with browser.new_context() as profile:
        profile.add_init_script("""
            window.sockets = [];
            WebSocket = class extends WebSocket {
                constructor(...given) { super(...given); sockets.push(this); }
            };
        """)
        visitor = Visitor(profile.new_page()).go(server.url)
        visitor.observe("Smoker", "yes")
        visitor.page.evaluate("sockets.at(-1).close()")
        visitor.state("Either", "no").dispatch_event("pointerdown", {"isPrimary": True})
        visitor.surface.dispatch_event("pointerup")
        visitor.page.wait_for_function("sockets.length > 1")
        assert visitor.settle().findings() == ["Smoker = yes", "Either = no"]
        visitor.press("Undo")
        visitor.press("Undo")
        assert visitor.findings() == []

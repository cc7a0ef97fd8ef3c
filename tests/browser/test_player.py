import pytest
from playwright.sync_api import expect

import bnviz
from tests import oracles
from tests.browser.server import Server
from tests.shared_files import benchmark_network


def numbers(visitor):
    return [float(text) for text in visitor.page.locator("td.number").all_text_contents()]


@pytest.fixture
def food_web(visitor):
    visitor.open_example("food-web")
    visitor.observe("H", "poor")
    visitor.turn_to("Step through")
    visitor.choose("Elimination order", "Last node first")
    return visitor


ANSWER = oracles.posterior(bnviz.example("food-web"), ["A"], {"H": "poor"})


def test_variable_elimination_plays_pauses_steps_and_scrubs(food_web):
    page, title = food_web.page, food_web.page.locator(".panel h2")
    expect(title).to_have_text("Fix H=poor")
    page.get_by_role("button", name="Play", exact=True).click()
    title.evaluate("""(title) => new Promise((resolve) => {
        const panel = title.parentNode;
        const check = () => panel.textContent.includes("Sum out F") && resolve();
        new MutationObserver(check).observe(panel, { childList: true });
        check();
    })""")
    food_web.press("Pause")
    page.wait_for_timeout(2200)
    expect(title).to_have_text("Sum out F")
    expect(page.locator(".formula")).to_have_text("mf(a, e) =Σfp(f | a)mh(e, f)")
    expect(page.locator(".box.working")).to_have_attribute("data-box", "F")
    expect(page.locator(".box.gone")).to_have_count(2)
    assert numbers(food_web) == [0.86, 0.64, 0.58, 0.22]
    food_web.press("Previous step")
    assert numbers(food_web) == [1, 1]
    expect(page.locator(".box.gone")).to_have_count(1)
    page.get_by_role("slider", name="Step").fill("8")
    expect(title).to_have_text("Normalise")
    assert numbers(food_web) == pytest.approx(ANSWER, abs=5e-5)
    food_web.hit("Home", "ArrowRight")
    expect(title).to_have_text("Sum out G")


def test_junction_tree_messages_travel_inward_and_outward_to_the_answer(food_web):
    page, title = food_web.page, food_web.page.locator(".panel h2")
    page.get_by_text("Junction tree", exact=True).click()
    expect(page.locator(".box")).to_have_count(5)
    expect(page.locator(".separator")).to_have_count(4)
    start, end = page.locator(".token").evaluate("""(token) => [0, 5000].map((time) => {
        token.getAnimations()[0].currentTime = time;
        return token.getBoundingClientRect().y;
    })""")
    assert start - end > 30  # the root is at the top
    for step, way in enumerate(["Inward"] * 4 + ["Outward"] * 4, 1):
        expect(title).to_contain_text(way)
        expect(page.locator(".sent.shown")).to_have_count(step)
        food_web.hit("ArrowRight")
    assert numbers(food_web) == pytest.approx(ANSWER, abs=5e-5)
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollHeight <= e.clientHeight")


def test_the_question_and_the_findings_are_changed_on_the_page(lawn):
    lawn.select("Rain")
    lawn.turn_to("Step through")
    lawn.choose("Add a finding", "Wet grass = yes")
    lawn.press("Last step")
    assert numbers(lawn) == [0.7079, 0.2921]
    lawn.choose("Ask about", "Sprinkler")
    lawn.keys.press("Escape")
    lawn.press("Last step")
    assert numbers(lawn)[0] + numbers(lawn)[2] == pytest.approx(0.4298, abs=1e-4)
    lawn.choose("Add a finding", "Rain = no")
    lawn.choose("Add a finding", "Sprinkler = no")
    expect(lawn.page.locator(".empty")).to_contain_text("cannot all be true")
    lawn.press("Clear findings")
    expect(lawn.page.locator(".panel")).to_be_visible()


def test_a_link_straight_to_the_page_works_on_a_new_server_and_frames_come_on_demand(new_tab):
    network = bnviz.load(benchmark_network("alarm"))
    with Server(benchmark_network("alarm")) as server:
        visitor = new_tab(f"{server.url}/step_through")
        expect(visitor.page.locator("output")).to_have_text("Step 1 of 37")
        visitor.press("Last step")
        assert numbers(visitor) == pytest.approx(bnviz.query(network, "BP").values, abs=5e-5)
        visitor.turn_to("Editor")
        expect(visitor.cards).to_have_count(37)

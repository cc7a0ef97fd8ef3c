"""What a class sees at 1366 by 768 pixels, on a computer that has never shown the app."""

from contextlib import suppress

from playwright.sync_api import Error, expect

from tests.browser.clipping import expect_nothing_clipped


def step_to(visitor, number):
    visitor.surface.first.focus()
    while f"Step {number} of" not in visitor.page.locator("output").inner_text():
        visitor.keys.press("ArrowRight")
    visitor.settle()


def test_formulas_and_tables_fit_when_their_font_arrives_late(visitor):
    held = []
    visitor.page.route("**/SourceSerif*", lambda route: held.append(route))
    visitor.open_lesson("The food web")
    visitor.press("Projector")
    visitor.hit("PageDown")
    visitor.expect_stop(2)
    expect(visitor.page.locator(".factor")).to_have_count(8)
    assert held
    while held:
        held.pop().continue_()
    visitor.page.wait_for_function("document.fonts.status === 'loaded'")
    expect_nothing_clipped(visitor.page)


def test_the_tree_stays_in_view_and_reuses_messages_after_a_click_in_the_editor(visitor):
    visitor.open_example("food-web")
    visitor.observe("H", "poor")
    visitor.turn_to("Step through")
    visitor.set("Algorithm", "Junction tree")
    step_to(visitor, 7)
    visitor.reload()
    expect(visitor.page.locator("output")).to_have_text("Step 7 of 11")
    expect_nothing_clipped(visitor.page)

    visitor.turn_to("Editor")
    visitor.observe("G", "scarce")
    visitor.turn_to("Step through")
    visitor.surface.first.focus()
    visitor.hit("End")
    expect(visitor.page.locator(".message.reused")).to_have_count(5)


def test_every_headline_of_a_comparison_is_whole(visitor):
    visitor.turn_to("Step through")
    visitor.press("Compare")
    for switch in (lambda: None, lambda: visitor.press("Projector")):
        switch()
        visitor.surface.first.focus()
        visitor.hit("Home")
        for _ in range(11):
            expect_nothing_clipped(visitor.page)
            visitor.keys.press("ArrowRight")


def test_a_link_copied_after_recording_plays_the_lesson_from_its_start(lawn, new_tab):
    lawn.press("Record")
    for node in ("Rain", "Cloudy"):
        lawn.observe(node, "yes")
        lawn.press("Add stop")
    addresses = [lawn.copy_link()]
    lawn.press("Stop recording")
    addresses.append(lawn.reload().copy_link())
    lawn.press("Finish")
    addresses.append(lawn.copy_link())
    assert all("page=lessons&data=" in address for address in addresses)

    lawn.observe("Wet grass", "yes")
    assert "page=editor" in lawn.copy_link()
    student = new_tab(addresses[1])
    student.expect_stop(1)
    assert student.findings() == ["Rain = yes"]


def test_a_picker_offers_what_is_chosen_and_choosing_it_again_changes_nothing(lawn):
    lawn.observe("Rain", "yes")
    lawn.turn_to("Probability")
    chips = lawn.page.locator(".toolbar .chip")
    before = chips.all_inner_texts()
    picker = lawn.page.locator(".chooser:has(.asked)").first
    for box, text in [
        (picker.get_by_role("combobox"), picker.locator(".words").first.inner_text()),
        (lawn.page.get_by_role("combobox", name="Add evidence"), "Rain = yes"),
    ]:
        box.fill(text)
        expect(lawn.page.get_by_role("listbox")).to_have_text(f"{text} (already chosen)")
        lawn.hit("Enter")
        assert chips.all_inner_texts() == before


def test_the_numbers_of_bayes_rule_stand_on_the_shaded_areas(visitor):
    visitor.open_lesson("Bayes' rule")
    strips = visitor.page.locator(".area .square > div")
    for stop in (2, 3, 4):
        visitor.hit("PageDown")
        visitor.expect_stop(stop)
        expect(strips.locator("span:visible")).to_have_count(2)
        for strip in strips.all():
            number, shade = (strip.locator(part).bounding_box() for part in ("span", ".shade"))
            assert shade["y"] < number["y"] + number["height"] / 2 < shade["y"] + shade["height"]


# The explorer draws on a canvas, so its boxes are found by the colours of their insides.
BOXES_OF_COLOUR = """(canvas, colour) => {
    const {width, height} = canvas;
    const {data} = canvas.getContext("2d").getImageData(0, 0, width, height);
    const [pixels, found] = [new Uint32Array(data.buffer), []];
    for (let at = pixels.indexOf(colour); at >= 0; at = pixels.indexOf(colour, at + 1)) {
        const [x, y] = [at % width + 12, Math.floor(at / width) + 8];
        const isNew = found.every((box) => Math.abs(box.x - x) > 120 || y - box.y > 90);
        if (isNew && pixels.subarray(at, at + 40).every((p) => p === colour)) found.push({x, y});
    }
    return found;
}"""
LIT, PLAIN = 0xFFF3D2A5, 0xFFFFFFFF


def test_the_explorer_lights_only_the_clique_chosen_last(visitor):
    page = visitor.page
    visitor.turn_to("Probability")
    visitor.press("Explorer")
    visitor.press("Junction tree")
    drawn = page.frame_locator(".st-key-explorer iframe").locator("canvas")

    def wait_until(wanted):
        for _ in range(200):
            with suppress(Error):  # the frame is replaced when the graph is drawn afresh
                lit, plain = (drawn.evaluate(BOXES_OF_COLOUR, each) for each in (LIT, PLAIN))
                if len(plain) > 3 and wanted(lit):
                    return plain
            page.wait_for_timeout(100)
        raise AssertionError(f"The boxes lit are at {lit}.")

    def is_clicked(box):
        return abs(box["x"] - spot["x"]) + abs(box["y"] - spot["y"]) < 30

    spot = wait_until(lambda lit: not lit)[0]
    drawn.click(position=spot)
    expect(visitor.headline).to_contain_text("cells")
    title, menu = visitor.title.inner_text(), page.get_by_role("combobox", name="Selected")
    menu.select_option(index=2 if title == "Clique 1" else 1)
    wait_until(lambda lit: list(map(is_clicked, lit)) == [False])
    drawn.click(position=spot)
    expect(visitor.title).to_have_text(title)
    wait_until(lambda lit: list(map(is_clicked, lit)) == [True])
    menu.select_option(label="Nothing selected")
    wait_until(lambda lit: not lit)

from playwright.sync_api import expect


def test_a_check_is_added_only_with_a_good_bound_and_investigate_makes_it_hold(lawn):
    lawn.turn_to("Analyse")
    expect(lawn.headline).to_contain_text("P(Wet grass=yes)")
    lawn.find("Add evidence", "Sprinkler = yes")
    expect(lawn.title).to_have_text("Sprinkler=yes")
    expect(lawn.headline).to_contain_text("the probability of Wet grass=yes")

    lawn.press("Checks")
    bound = lawn.page.get_by_label("Bound", exact=True)
    bound.fill("95")
    lawn.press("Add check")
    expect(lawn.notice).to_contain_text("'95' is not a probability")
    expect(bound).to_have_value("95")
    bound.fill("0.95")
    lawn.press("Add check")
    expect(lawn.title).to_have_text("1 of 1 check fails")

    lawn.press("Investigate check 1")
    expect(lawn.page.get_by_label("Wanted probability")).to_have_value("> 0.95")
    lawn.listing("Changes").get_by_role("button").first.click()
    expect(lawn.pane("Suggested changes")).to_contain_text("is above 0.95")
    lawn.press("Checks")
    expect(lawn.title).to_have_text("1 check holds")

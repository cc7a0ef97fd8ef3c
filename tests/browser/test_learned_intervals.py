import pandas as pd
import pytest
from playwright.sync_api import expect

import bnviz

pytestmark = pytest.mark.filterwarnings("ignore::bnviz.BnvizWarning")


def test_a_perfect_test_on_two_cases_shows_how_little_that_proves(visitor, tmp_path):
    file, ill = tmp_path / "rare.csv", ["yes"] * 2 + ["no"] * 58
    pd.DataFrame({"Marker": ill, "Fever": ill, "Ill": ill}).to_csv(file, index=False)
    found = bnviz.cross_validate(file, "Ill")
    visitor.turn_to("Learn")
    visitor.upload(file)
    visitor.step("Test")
    visitor.choose("Node to predict", "Ill")
    visitor.choose("Curves for the state", "yes")
    low, _ = found.auc_interval("yes")
    area = f"The area under it (AUC) is 1.000 (95% confidence interval {low:.3f} to 1.000)"
    expect(visitor.page.get_by_text(area)).to_be_visible()
    expect(visitor.page.get_by_text("only 2 cases with Ill = yes")).to_be_visible()
    expect(visitor.listing("Results")).to_contain_text(f"({found.accuracy_interval[0]:.1%} to ")


def test_the_editor_has_the_intervals_of_em_after_a_reload(visitor, tmp_path):
    lawn, file = bnviz.example("sprinkler"), tmp_path / "lawn.csv"
    bnviz.sample(lawn, 300, blanks=0.5).to_csv(file, index=False)
    low, high = bnviz.fit(lawn, file).intervals("Rain")
    interval = f"({low[0, 0]:.2f} to {high[0, 0]:.2f})"
    visitor.open_example("sprinkler")
    visitor.turn_to("Learn")
    visitor.upload(file)
    visitor.step("Tables")
    visitor.press("Rain")
    expect(visitor.listing("Counts")).to_contain_text(interval)
    visitor.press("Apply to the open network")
    expect(visitor.cards).to_have_count(4)
    visitor.settle().page.reload()
    visitor.select("Rain")
    visitor.page.get_by_text("Counts", exact=True).click()
    expect(visitor.listing("Counts")).to_contain_text(interval)

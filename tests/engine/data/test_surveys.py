import pandas as pd
import pytest

import bnviz
from bnviz import Column
from bnviz.data.frames import from_frame
from bnviz.data.profile import Profile
from tests.engine.data.profiles import column, profile, read, tally, told

pytestmark = pytest.mark.filterwarnings("ignore::bnviz.BnvizWarning")

PETS = ["Cat", "Cat;Dog", "", "Dog;Fish", "Cat;Dog;Fish", "Dog", "n/a"] * 8


@pytest.mark.parametrize("tick", [1, "x", "X", "✓", "Yes", "TRUE", "checked", "*"])
def test_an_empty_tick_box_means_no(tick):
    found = profile([tick, None, None, None] * 3)
    assert tally(found, "X") == {"yes": 3, "no": 9}
    assert "tick box" in told(found)


def test_a_tick_may_be_the_name_of_its_option():
    frame = pd.DataFrame({"Q1": ["Cat", "", ""] * 4, "Q2": ["Dog", "Dog", ""] * 4})
    found = Profile(from_frame(frame))
    assert (tally(found, "Q1")["yes"], tally(found, "Q2")["yes"]) == (4, 8)


def test_other_blanks_stay_missing():
    assert read(["UK", None] * 6)[1] is None
    assert read(["yes", "no", None] * 6)[2] is None
    assert read([1, None] * 6, missing=[""])[1] is None


def test_a_tick_box_is_read_the_same_in_a_new_file_and_in_a_fold(tmp_path):
    frame = pd.DataFrame({"Bus": ["x", None] * 20, "Late": ["yes", "no"] * 20})
    bnviz.save(bnviz.learn_structure(frame).network, file := tmp_path / "x.bnviz.json")
    assert bnviz.predict(bnviz.load(file), frame[1:2], "Late")["no"].item() > 0.9
    assert bnviz.cross_validate(frame, "Bus").accuracy == 1


@pytest.mark.parametrize("separator", [";", ", ", "|"])
def test_a_node_for_each_option_is_offered(separator):
    answers = [answer.replace(";", separator) for answer in PETS]
    assert profile(answers).entries[0].offer == Column("options")
    found = profile(answers, use="options")
    assert list(found.used) == ["X [Cat]", "X [Dog]", "X [Fish]"]
    assert column(found, "X [Cat]")[:7] == ["yes", "yes", "no", "no", "yes", "no", None]


def test_texts_with_a_comma_are_not_taken_for_options():
    places = ["Austin, TX", "Dallas, TX", "Salem, OR", "Salem, MA"]
    assert not profile(places * 4).entries[0].offer


def test_options_are_read_the_same_in_a_new_file_and_in_a_fold(tmp_path):
    frame = pd.DataFrame({"Pets": PETS, "Walks": ["yes" if "Dog" in p else "no" for p in PETS]})
    columns = {"Pets": Column("options")}
    learned = bnviz.learn_structure(frame, columns=columns)
    bnviz.save(learned.network, file := tmp_path / "x.bnviz.json")
    new = pd.DataFrame({"pets": ["Hamster; dog", "Dogfish", ""]})
    with pytest.warns(bnviz.BnvizWarning, match=r"pets \[Hamster\]"):
        scores = bnviz.predict(bnviz.load(file), new, "Walks")
    assert scores["yes"].round().tolist() == [1, 0, 0]
    assert bnviz.cross_validate(frame, "Pets [Dog]", columns=columns).accuracy == 1


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly disagree/Disagree/Neutral/Agree/Strongly agree",
        "Strongly Disagree/Somewhat disagree/Neither agree nor disagree/Agree/Don't know",
        "strongly_disagree/disagree/agree",
        "Very dissatisfied/Dissatisfied/Satisfied/Very satisfied",
        "Extremely unlikely/Somewhat unlikely/Somewhat likely/Very likely",
        "Not at all important/Slightly important/Moderately important/Very important",
        "Much worse/Worse/About the same/Better/Much better",
        "Very difficult/Difficult/Easy/Very easy",
        "Never/Rarely/Sometimes/Often/Always/Prefer not to say",
        "Never/Monthly/Weekly/Daily",
        "Poor/Fair/Good/Very good/Excellent",
        "Very low/Low/Medium/High",
        "none/low/high",
        "XS/S/M/L/XL",
        "Mon/Tue/Wed/Thu/Fri",
        "Monday/Friday/Saturday/Sunday",
        "Jan/Feb/Mar/Apr/May/Dec",
        "April/August/October",
        "Spring/Summer/Autumn/Winter",
        "Under 18/18-24/25-64/65+",
        "<5/5-10/>10",
        "Less than $9,000/$9,000 to $19,999/$20,000 to $99,999/$100,000 or more/Other",
        "(-inf,-5]/(-5,0]/(0,2.5]/(2.5,100]/(100,200]",
        "Strongly disagree/Disagree/Neutral",
        "F/M",
        "blue/green/red",
    ],
)
def test_the_states_of_a_scale_stand_in_its_order(scale):
    states = tuple(scale.split("/"))
    assert profile(sorted(states, reverse=True) * 3).used["X"].states == states


def test_for_a_network_an_empty_cell_is_offered_as_no():
    values = ["Yes", None] * 6
    offer = profile(values, ["yes", "no"]).entries[0].offer
    assert read(values, ["yes", "no"], values=offer.values)[:2] == ["yes", "no"]
    assert read(["x", None] * 6, ["true", "false"], by_position=True)[:2] == ["true", "false"]


@pytest.mark.parametrize(
    "scale",
    [
        ["Stimme nicht zu", "Neutral", "Stimme zu", "Stimme voll zu"],
        ["Pas du tout d'accord", "Plutôt d'accord", "Tout à fait d'accord"],
        ["Nunca", "A veces", "Siempre"],
    ],
)
def test_scales_in_other_languages_keep_their_order(scale):
    assert list(profile(sorted(scale) * 3).used["X"].states) == scale

import bnviz
from bnviz.analysis.racing import race
from bnviz.inference.methods import MethodSettings
from bnviz.tasks import finish


def test_a_run_shows_its_latest_estimate_that_needed_no_more_work():
    [run] = finish(race(bnviz.example("sprinkler"), {}, [MethodSettings("rejection", 20)]))
    assert [each.done for each in run.history] == [8, 12, 18, 20]
    assert run.at(7) is None
    assert [run.at(work).done for work in (8, 17, 18, 1000)] == [8, 12, 18, 20]

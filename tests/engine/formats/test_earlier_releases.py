"""Whatever an earlier release wrote opens as it did in that release."""

import json
import zipfile

import pytest

import bnviz
from bnviz.export.saving import to_bytes
from bnviz.formats import link
from bnviz.formats.files import from_bytes
from tests.releases.observed import RELEASES, differences, recorded

FILES = [(release, file) for release in ("0.3.0", "0.4.0.dev") for file in recorded(release)]


def opened(release, file):
    folder = RELEASES / release
    if file.endswith(".link"):
        return link.read((folder / file).read_text())
    root = zipfile.Path(folder / "samples.zip") if "/" in file else folder
    return from_bytes((root / file).read_bytes(), file)


@pytest.mark.filterwarnings("ignore:The beliefs depend on")
@pytest.mark.parametrize(("release", "file"), FILES)
def test_a_file_opens_whole_and_gives_the_same_posteriors(release, file):
    (document, notices), then = opened(release, file), recorded(release)[file]
    assert (list(differences(then["document"], document)), notices) == ([], [])
    beliefs = bnviz.marginals(document.in_effect.network, document.in_effect.findings)
    for name, posterior in then["beliefs"].items():
        assert beliefs[name].values.tolist() == pytest.approx(posterior, abs=1e-12)


@pytest.mark.parametrize(("release", "file"), FILES)
def test_a_file_is_still_whole_when_saved_again(release, file):
    again, notices = from_bytes(to_bytes(opened(release, file).document, "x.json"), "x.json")
    assert (list(differences(recorded(release)[file]["document"], again)), notices) == ([], [])


def test_a_difference_from_the_record_is_found():
    then = json.loads(json.dumps(recorded("0.3.0")["everything.link"]["document"]))
    then["network"]["nodes"][0]["table"][2][0] = 0.8
    then["lesson"]["stops"][0]["question"]["root"].pop()
    assert len(list(differences(then, opened("0.3.0", "everything.link").document))) == 2

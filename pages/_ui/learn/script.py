"""The Python script that repeats what the Learn page shows."""

from contextlib import suppress

from bnviz.errors import BnvizError
from bnviz.formats import script
from bnviz.model.network import Network
from bnviz.model.study import Draw
from pages._ui.learn import results
from pages._ui.learn.applied import same_model
from pages._ui.learn.lab import Lab, columns_in_force


def script_of(lab: Lab) -> str:
    learned = None
    with suppress(BnvizError):  # which the script will meet too
        learned = results.at_hand(lab)
    study = lab.settled
    target = study.target if study.target in lab.profile.used else None
    source = (
        lab.upload.for_script() if lab.upload else (lab.origin or Network(), study.draw or Draw())
    )
    stopped = learned if lab.stopped else None
    return script.write(lab.recipe, source, target, _scoring(lab, learned), stopped)


def _scoring(lab: Lab, learned: Network | None) -> script.Scoring | None:
    upload, choices, target = lab.to_score, lab.page.scoring, lab.study.target
    other = lab.open_network if lab.scoring_network == "open" else None
    if other and learned and same_model(other, learned):
        other = None
    network = other or learned
    if upload and target and target in (network.names if network else lab.profile.used):
        with suppress(BnvizError):  # a file that could not be read was not scored
            columns = columns_in_force(choices, upload.sheet, network)
            return script.Scoring(upload.for_script(), target, columns, choices.by_position, other)
    return None

"""Short ways to profile a few columns."""

import pandas as pd

from bnviz import Column, Network, Node
from bnviz.data.frames import from_frame
from bnviz.data.profile import Profile
from bnviz.data.sources import from_bytes


def network_of(**states):
    return Network(Node(name, own, table=[1 / len(own)] * len(own)) for name, own in states.items())


def profile(values, states=None, /, **choice):
    network = states and network_of(X=states)
    return Profile(from_frame(pd.DataFrame({"X": values})), network, {"X": Column(**choice)})


def read(values, states=None, /, **choice):
    return column(profile(values, states, **choice), "X")


def column(found, name):
    cases = found.cases()
    return [(*cases.states[name], None)[code] for code in cases.codes[name]]


def of_text(text, network=None, columns=None, file="x.csv", **options):
    return Profile(from_bytes(text.encode(), file), network, columns, **options)


def tally(found, name):
    cases = found.cases()
    return dict(zip(cases.states[name], cases.count([name]).tolist(), strict=True))


def told(found):
    return " ".join(found.notices())

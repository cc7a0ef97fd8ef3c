import base64
import gzip
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bnviz
from bnviz import Document, Network, Node
from bnviz.formats import link
from bnviz.formats.examples import lessons
from tests.networks import AWKWARD_NAMES, networks

DOCUMENT = Document(bnviz.example("sprinkler"), {"Rain": "yes"})
TEXT = link.write(DOCUMENT)


@given(networks(least=0, most=4, names=st.sampled_from(AWKWARD_NAMES)))
def test_a_link_opens_as_the_document_that_made_it(network):
    assert link.read(link.write(Document(network))) == (Document(network), [])


def test_a_link_carries_a_lesson():
    assert all(link.read(link.write(each)).document == each for each in lessons().values())


def test_a_link_cut_off_anywhere_says_so():
    for end in range(len(TEXT)):
        with pytest.raises(bnviz.FormatError, match="cut off"):
            link.read(TEXT[:end])


@pytest.mark.parametrize("text", [TEXT[:99] + TEXT[103:], f"{TEXT[:50]}é{TEXT[50:]}", "%00"])
def test_a_damaged_link_says_so(text):
    with pytest.raises(bnviz.FormatError, match="damaged"):
        link.read(text)


@pytest.mark.parametrize(
    "text", [f"{TEXT}.", f"{TEXT})", f"{TEXT[:70]}\r\n {TEXT[70:]}", f"{TEXT}%20"]
)
def test_a_link_as_mail_programs_leave_it_opens(text):
    assert link.read(text).document == DOCUMENT


def test_a_link_that_unpacks_past_the_limit_is_refused_without_unpacking_it():
    text = base64.urlsafe_b64encode(gzip.compress(b" " * 100 * 2**20, 1)).decode()
    tracemalloc.start()
    with pytest.raises(bnviz.TooLarge, match="at most 5 MB"):
        link.read(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * 2**20


def test_no_link_is_made_that_could_not_be_opened():
    with pytest.raises(bnviz.TooLarge, match="5 MB"):
        link.write(Document(replace(DOCUMENT.network, note="x" * 6 * 2**20)))
    table = np.random.default_rng(0).dirichlet(np.ones(400), 400)
    states = list(map(str, range(400)))
    network = Network([Node("A", states, table=table[0]), Node("B", states, ["A"], table)])
    with pytest.raises(bnviz.TooLarge, match="characters"):
        link.write(Document(network))

"""Sequences of any events, with fields that fit or not: each is carried out or gets a notice."""

import json
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

import bnviz
from bnviz.formats import native
from bnviz.screens import events
from bnviz.screens.channel import Channel
from bnviz.screens.tabs.scene import scene
from tests.pages.test_channel import RESUME, send
from tests.slides import PAGES, TABS

WORDS = st.sampled_from(
    ["Rain", "Cloudy", "Wet grass", "yes", "no", "", "0.5", "<b>", "\0", "Plate"]
)
NUMBERS = st.sampled_from([0, 1, 2, -1, 10**30])
WILD = st.recursive(
    WORDS | NUMBERS | st.sampled_from([None, True, 1e308, 0.5]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=3,
)


def fitting(schema, known):
    """Values for a JSON schema, from the few words that the network has."""
    if "$ref" in schema:
        return fitting(known[schema["$ref"].split("/")[-1]], known)
    if "anyOf" in schema:
        return st.one_of(*(fitting(each, known) for each in schema["anyOf"]))
    if "enum" in schema:
        return st.sampled_from(schema["enum"])
    if "prefixItems" in schema:
        return st.tuples(*(fitting(each, known) for each in schema["prefixItems"]))
    if "items" in schema:
        return st.lists(fitting(schema["items"], known), max_size=2)
    if "properties" in schema:
        each = {key: fitting(value, known) for key, value in schema["properties"].items()}
        required = {key: each.pop(key) for key in schema.get("required", ())}
        return st.fixed_dictionaries(required, optional=each)
    if isinstance(values := schema.get("additionalProperties"), dict):
        return st.dictionaries(WORDS, fitting(values, known), max_size=2)
    simple = {"string": WORDS, "integer": NUMBERS, "number": NUMBERS, "boolean": st.booleans()}
    return simple.get(schema.get("type"), WILD)


def of_kind(name):
    schema = TypeAdapter(events.KINDS[name]).json_schema()
    return fitting(schema, schema.get("$defs", {})).map(lambda found: found | {"kind": name})


def for_tab(tab):
    return st.fixed_dictionaries(
        {
            "kind": st.sampled_from(["Set", "Toggle", "ShowTab"]),
            "page": st.just(tab.page),
            "tab": st.just(tab.name),
            "name": st.sampled_from([each.name for each in fields(tab)]),
            "value": WILD,
        }
    )


EVENTS = st.one_of(*map(of_kind, events.KINDS), *map(for_tab, TABS))


@pytest.mark.slow
@settings(max_examples=100, phases=["generate"])
@given(st.lists(EVENTS, min_size=10, max_size=25))
def test_the_work_can_be_stored_and_shown_after_any_events(sent):
    link = Channel()
    lawn = native.write(bnviz.Document(bnviz.example("sprinkler")))
    send(link, 1, RESUME | {"stored": {"id": "lawn", "text": lawn}})
    for number, event in enumerate(sent, 2):
        send(link, number, json.loads(json.dumps(event)))
        status = json.loads(json.dumps(link.status(), allow_nan=False))
        stored = status["network"]["value"] + status["document"]["work"]
        assert native.read(stored, "stored").document == link.workspace.document
    for page in PAGES:
        shown = scene(page, link.workspace)
        assert shown["problem"] or shown["slideshow"]["value"]["slides"]

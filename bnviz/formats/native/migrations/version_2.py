"""From format version 1, which releases 0.1.0 to 0.3.0 wrote, to version 2."""

from collections.abc import Callable

from bnviz.formats.native.migrations.plain_json import JsonObject, objects_at, rename, take
from bnviz.formats.native.migrations.tabs import settings_by_tab

Migration = Callable[[JsonObject], None]


def add_model_kind(file: JsonObject) -> None:
    for network in objects_at(file, "network"):
        network.setdefault("kind", "bayesian")


def states_to_domain(node: JsonObject) -> None:
    if "domain" not in node:
        node["domain"] = {"kind": "labels", **take(node, "states")}


def gate_to_definition(node: JsonObject) -> None:
    if isinstance(node.get("gate"), dict) and "definition" not in node:
        node["definition"] = {"kind": "noisy-max", **node.pop("gate")}
    elif node.get("gate") is None:
        take(node, "gate")


def table_to_definition(node: JsonObject) -> None:
    if isinstance(definition := node.setdefault("definition", {"kind": "table"}), dict):
        definition |= take(node, "table")
        rename(definition, "table", "rows")


def counts_to_tally(node: JsonObject) -> None:
    """Without `counts`, the other three keys had no effect."""
    if "tally" not in node:
        tally = take(node, "counts", "prior", "expected", "efficiency")
        if "counts" in tally:
            node["tally"] = tally


def findings_to_evidence(file: JsonObject) -> None:
    stops = [*objects_at(file, "lesson", "stops")]
    earlier = objects_at([file, *stops], "question", "earlier")
    for owner in file, *stops, *earlier, *objects_at(file, "scenarios"):
        rename(owner, "findings", "evidence")


def expectations_to_checks(file: JsonObject) -> None:
    rename(file, "expectations", "checks")


def study_to_learning(file: JsonObject) -> None:
    for stop in objects_at(file, "lesson", "stops"):
        rename(stop, "study", "learning")


def keep_prior_of_one(file: JsonObject) -> None:
    """The default prior was 1, and is now chosen for each table. A lesson keeps its numbers."""
    for stop in objects_at(file, "lesson", "stops"):
        if stop.get("page") == "learn":
            for learning in objects_at(stop.setdefault("learning", {})):
                for fitting in objects_at(learning.setdefault("fitting", {})):
                    fitting.setdefault("prior", 1.0)


def split_position(node: JsonObject) -> None:
    """A property of 0.3.0 has the exact position and then the written one in a single list."""
    if isinstance(position := node.get("position"), list) and len(position) == 4:
        node["position"], node["saved_at"] = position[:2], position[2:]


def _in_each_node(step: Migration) -> Migration:
    def run(file: JsonObject) -> None:
        for node in objects_at(file, "network", "nodes"):
            step(node)

    return run


FILE_STEPS: list[Migration] = [
    add_model_kind,
    _in_each_node(states_to_domain),
    _in_each_node(gate_to_definition),
    _in_each_node(table_to_definition),
    _in_each_node(counts_to_tally),
    findings_to_evidence,
    expectations_to_checks,
    study_to_learning,
    keep_prior_of_one,
    settings_by_tab,
]
PROPERTY_STEPS: list[Migration] = [gate_to_definition, counts_to_tally, split_position]

# With these, an error names the key and the line that the old file has.
FORMER_KEYS = {
    "rows": "table",
    "noisy-max": "gate",
    "evidence": "findings",
    "checks": "expectations",
    "learning": "study",
}

"""The migration that gives each tab its own settings."""

from typing import Any

from bnviz.formats.native.migrations.plain_json import JsonObject, objects_at

# For each page of version 1: the new keys of each setting that is not shared by all its tabs.
_KEYS = {
    "probability": {
        "operation": ["joint.operation"],
        "event": ["joint.event"],
        "kept": ["joint.kept"],
        "dropped": ["chain.dropped"],
        "mode": ["independence.mode"],
        "other": ["independence.other"],
        "observed": ["independence.observed"],
        "answers": ["independence.answers"],
        "guess": ["independence.guess"],
        "seed": ["independence.seed"],
        "tail": ["storage.arrow_start"],
        "graph": ["explorer.graph"],
        "box": ["explorer.selected"],
    },
    "approximate": {"rivals": ["fast.rivals"]},
    "analyse": {
        "spread": ["sensitivity.spread"],
        "goal": ["sensitivity.goal"],
        "side": ["sensitivity.side"],
        "explained": ["explanation.explained"],
        "rank": ["explanation.rank"],
        "each": ["table.given"],
        "cause": ["doing.cause", "checks.cause"],
        "lever": ["doing.cause_state"],
        "relation": ["checks.relation"],
        "bound": ["checks.bound"],
        "backwards": ["checks.backwards"],
    },
}
_STATE_OF = {"state": "node", "lever": "cause"}


def settings_by_tab(file: JsonObject) -> None:
    """Key each setting by its tab, and mark the values that name nodes and states."""
    for settings in *objects_at(file, "settings"), *objects_at(file, "lesson", "stops", "settings"):
        if "pages" not in settings:
            _regroup(settings)


def _regroup(settings: JsonObject) -> None:
    for page, keys in _KEYS.items():
        if not isinstance(old := settings.get(page), dict):
            continue
        del settings[page]
        if page == "analyse" and "strengths" in old:
            settings["influence"] = old.pop("strengths")
        settings.setdefault("pages", {})[page] = {
            key: _marked(name, old)
            for name in old
            if _is_set(name, old)
            for key in keys.get(name, [name])
        }


def _is_set(name: str, old: JsonObject) -> bool:
    """Null and [] were the defaults. A state had no effect without its node."""
    return old[name] not in (None, []) and old.get(_STATE_OF.get(name, name)) is not None


def _marked(name: str, old: JsonObject) -> Any:
    match name:
        case "node" | "other" | "tail" | "cause":
            return {"node": old[name]}
        case "state" | "lever":
            return {"node": old[_STATE_OF[name]], "state": old[name]}
        case "nodes" | "kept" | "observed" | "explained" | "each":
            return {"nodes": old[name]}
        case "dropped":
            return {"arrows": old[name]}
        case "event":
            return {"nodes": old.get("nodes", []), "rows": old[name]}
    return old[name]

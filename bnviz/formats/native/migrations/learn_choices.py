"""The migration of the Learn page's choices, which the browser stores apart from documents."""

from bnviz.formats.native.migrations.plain_json import objects_at, rename


def migrate_learn_choices(stored: object) -> object:
    """Release 0.3.0 stored the choices for one file only, with `header` as true or false."""
    if not isinstance(stored, dict) or "current" in stored:
        return stored
    rename(stored, "study", "settings")
    for options in objects_at(stored, "options"):
        if "header" in options:
            options["header_rows"] = int(bool(options.pop("header")))
    return {"current": stored}

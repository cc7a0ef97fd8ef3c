"""Make a release's fixtures. Run it with that release, as README.md says."""

import dataclasses
import gzip
import json
import sys
import warnings
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

import bnviz
from bnviz.formats import link

ENDINGS = ("bif", "xdsl", "net", "dne", "xmlbif", "uai")


def described(value):
    """Every field, defaults included, so that a changed default shows."""
    if dataclasses.is_dataclass(value):
        names = [each.name for each in dataclasses.fields(value) if each.compare]
        fields = {name: described(getattr(value, name)) for name in names}
        return {"class": type(value).__name__, **fields}
    if isinstance(value, Mapping):
        return {"items": [[key, described(each)] for key, each in value.items()]}
    if isinstance(value, tuple | list):
        return list(map(described, value))
    return value.tolist() if isinstance(value, np.ndarray) else value


def record(document):
    beliefs = bnviz.marginals(document.in_effect.network, document.in_effect.findings)
    return {
        "document": described(document),
        "beliefs": {name: factor.values.tolist() for name, factor in beliefs.items()},
    }


def main(folder):
    warnings.simplefilter("ignore", bnviz.BnvizWarning)
    native, records = folder / "everything.bnviz.json", {}
    document = bnviz.load_document(native)
    for path in (native, *(folder / f"everything.{ending}" for ending in ENDINGS)):
        bnviz.save(document, path)
        records[path.name] = record(bnviz.load_document(path))
    (folder / "everything.link").write_text(code := link.write(document))
    records["everything.link"] = record(link.read(code).document)
    if "--samples" in sys.argv:
        with zipfile.ZipFile(folder / "samples.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(Path("sample_networks").rglob("*.bnviz.json")):
                archive.write(path)
                records[path.as_posix()] = record(bnviz.load_document(path))
    (folder / "recorded.json.gz").write_bytes(gzip.compress(json.dumps(records).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

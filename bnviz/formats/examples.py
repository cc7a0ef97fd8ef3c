"""The example networks that come with bnviz."""

from pathlib import Path

from bnviz.errors import unknown_name
from bnviz.formats.files import NATIVE, load
from bnviz.model.network import Network

_PACKAGE = Path(__file__).parents[1]

# The folder with app.py, pages/ and sample_networks/: inside the package once it is installed.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent


def example_files() -> dict[str, Path]:
    paths = sorted((APP_FOLDER / "sample_networks").glob(f"*{NATIVE.extension}"))
    return {path.name.removesuffix(NATIVE.extension): path for path in paths}


def example(name: str) -> Network:
    """An example network by its name, such as "sprinkler" or "food-web"."""
    files = example_files()
    if name not in files:
        raise unknown_name("There is no example", name, files)
    return load(files[name])

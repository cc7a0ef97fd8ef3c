"""The `bnviz` command."""

import argparse
import io
import json
import os
import runpy
import sys
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

import bnviz
from bnviz.errors import BnvizError, BnvizWarning, FormatError, InvalidQuery, in_words
from bnviz.formats import files
from bnviz.formats.examples import APP_FOLDER
from bnviz.model.evidence import describe
from bnviz.model.network import Network
from bnviz.views.numbers import distribution, from_log

_USAGE = """bnviz [FILE] [--port N] [--host ADDRESS] [--no-browser]
       bnviz query FILE [NODE ...] [--given NODE=STATE]... [--json]
       bnviz convert IN OUT"""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0, 1 for a failure, or 2 for a wrong call."""
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every console has every letter
    commands: dict[str, Callable[[Sequence[str]], None]] = {"query": _query, "convert": _convert}
    try:
        if arguments and arguments[0] in commands:
            with warnings.catch_warnings():
                warnings.simplefilter("always", BnvizWarning)
                warnings.showwarning = lambda message, *_: _tell(str(message))
                commands[arguments[0]](arguments[1:])
        else:
            _app(arguments)
        sys.stdout.flush()
    except BnvizError as error:
        _tell(str(error))
        return 1
    except BrokenPipeError:  # as in `bnviz query … | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return 0


def _tell(message: str) -> None:
    print(f"bnviz: {_printable(message)}", file=sys.stderr)


def _printable(text: str) -> str:
    """Names from a file must not steer the terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def _app(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        "bnviz", usage=_USAGE, description="Start the editor, or ask about a network file."
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="a network to open")
    parser.add_argument("--port", type=int, metavar="N", help="default: 8501 or the next free one")
    parser.add_argument("--host", metavar="ADDRESS", help="listen here instead of on 127.0.0.1")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--version", action="version", version=f"bnviz {bnviz.__version__}")
    options = parser.parse_args(arguments)
    if options.port is not None and not 0 < options.port < 2**16:
        parser.error("--port must be between 1 and 65535")

    # The other settings are in .streamlit/config.toml, beside app.py.
    settings = [f"--server.headless={str(options.no_browser).lower()}"]
    if options.port:
        settings.append(f"--server.port={options.port}")
    if options.host:
        # A server open to all addresses cannot know the names that visitors will reach it by.
        everywhere = options.host in ("0.0.0.0", "::")
        hosts = ["*"] if everywhere else [options.host, "localhost"]
        # With an address to print, Streamlit does not ask a web service for this machine's own.
        shown = "localhost" if everywhere else options.host
        settings += [f"--server.address={options.host}", f"--browser.serverAddress={shown}"]
        settings += [f"--server.allowedHosts={host}" for host in hosts]
    if options.file:
        files.from_bytes(files.read_bytes(options.file), Path(options.file).name, mend=True)
        settings += ["--", str(Path(options.file).absolute())]
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *settings]
    runpy.run_module("streamlit", run_name="__main__")


def _query(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser("bnviz query", description="Print each node's posterior.")
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("nodes", nargs="*", metavar="NODE", help="default: every node")
    parser.add_argument(
        "--given", action="append", default=[], metavar="NODE=STATE", help="a finding; repeatable"
    )
    parser.add_argument("--json", action="store_true", help='print {"Node": {"state": p}}')
    options = parser.parse_intermixed_args(arguments)
    for finding in options.given:
        if "=" not in finding:
            parser.error(f"--given takes NODE=STATE, not {finding!r}")

    document = bnviz.load_document(options.file)
    network = document.network
    for notice in files.unused_drafts(document):
        _tell(notice)
    given = _findings(network, options.given)
    if unused := [describe(*f) for f in document.findings.items() if f[0] not in given]:
        _tell(f"The file's saved findings are not used: {in_words(unused)}. Pass them as --given.")
    if 0 < len(options.nodes) <= 10:
        marginals = {name: bnviz.query(network, name, given=given) for name in options.nodes}
    else:
        names = [network[name].name for name in options.nodes] or network.names
        everything = bnviz.marginals(network, given)
        marginals = {name: everything[name] for name in names}
    beliefs = {
        name: dict(zip(factor.states[0], factor.values.tolist(), strict=True))
        for name, factor in marginals.items()
    }
    if options.json:
        print(json.dumps(beliefs, indent=2))
        return
    for name, belief in beliefs.items():
        print(_printable(name) + (" (observed)" if name in given else ""))
        width = max(map(len, belief))
        for state, text in zip(belief, distribution(marginals[name].values), strict=True):
            print(f"  {_printable(state):{width}}  {text}")
    if given:
        print(f"P(evidence) = {from_log(bnviz.log_probability(network, given))}")


def _findings(network: Network, texts: Sequence[str]) -> dict[str, str]:
    given: dict[str, str] = {}
    for text in texts:
        # Names and states may hold "=" or end in spaces, so try each way of reading the text.
        splits = [(text[:i], text[i + 1 :]) for i, c in enumerate(text) if c == "="]
        splits += [(name.strip(), state.strip()) for name, state in splits]
        known = [(name, state) for name, state in splits if name in network]
        exact = [(name, state) for name, state in known if state in network[name].states]
        name, state = (exact or known or splits)[0]
        network[name].index(state)
        if given.setdefault(name, state) != state:
            raise InvalidQuery(f"{name} is given as both {given[name]} and {state}. Choose one.")
    return given


def _convert(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        "bnviz convert", description="Write a network in the format that OUT's ending names."
    )
    parser.add_argument("source", metavar="IN")
    parser.add_argument("target", metavar="OUT")
    options = parser.parse_args(arguments)
    document, target = bnviz.load_document(options.source), Path(options.target)
    existed = os.path.exists(target)
    if existed and target.samefile(options.source):
        raise FormatError(f"{target} is the file being read. Give the output another name.")
    bnviz.save(document, target)
    print(f"{'Replaced' if existed else 'Wrote'} {target}")

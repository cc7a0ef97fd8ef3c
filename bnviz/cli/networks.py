"""The commands for network files."""

import argparse
import json
from collections.abc import Sequence

import bnviz
from bnviz.cli.terminal import output, printable, tell
from bnviz.errors import InvalidQuery, TooLarge, in_words
from bnviz.formats import files
from bnviz.model.evidence import describe
from bnviz.model.factor import Factor
from bnviz.model.network import Network
from bnviz.model.trial import METHOD_NAMES
from bnviz.views.numbers import distribution, from_log, rough, trust


def query(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser("bnviz query", description="Print each node's posterior.")
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("nodes", nargs="*", metavar="NODE", help="default: every node")
    parser.add_argument(
        "--given", action="append", default=[], metavar="NODE=STATE", help="a finding; repeatable"
    )
    parser.add_argument("--json", action="store_true", help='print {"Node": {"state": p}}')
    parser.add_argument("--method", choices=["exact", *METHOD_NAMES], default="exact")
    parser.add_argument("--samples", type=int, default=10_000, metavar="N", help="for a sampler")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    options = parser.parse_intermixed_args(arguments)
    for finding in options.given:
        if "=" not in finding:
            parser.error(f"--given takes NODE=STATE, not {finding!r}")

    document = bnviz.load_document(options.file)
    network = document.network
    for notice in files.unused_drafts(document):
        tell(notice)
    given = _findings(network, options.given)
    if unused := [describe(*f) for f in document.findings.items() if f[0] not in given]:
        tell(f"The file's saved findings are not used: {in_words(unused)}. Pass them as --given.")
    names, exact = [network[name].name for name in options.nodes], options.method == "exact"
    everything = _exact(network, names, given) if exact else _estimated(network, given, options)
    marginals = {name: everything[name] for name in names or network.names}
    beliefs = {
        name: dict(zip(factor.states[0], factor.values.tolist(), strict=True))
        for name, factor in marginals.items()
    }
    if options.json:
        print(json.dumps(beliefs, indent=2))
        return
    for name, belief in beliefs.items():
        print(printable(name) + (" (observed)" if name in given else ""))
        width = max(map(len, belief))
        values = marginals[name].values
        texts = distribution(values) if exact or name in given else map(rough, values)
        for state, text in zip(belief, texts, strict=True):
            print(f"  {printable(state):{width}}  {text}")
    if given and exact:
        print(f"P(evidence) = {from_log(bnviz.log_probability(network, given))}")


def _exact(network: Network, names: Sequence[str], given: dict[str, str]) -> dict[str, Factor]:
    try:
        if 0 < len(names) <= 10:
            return {name: bnviz.query(network, name, given=given) for name in names}
        return bnviz.marginals(network, given)
    except TooLarge as error:
        raise TooLarge(f"{error} Or pass --method gibbs, for approximate beliefs.") from None


def _estimated(
    network: Network, given: dict[str, str], options: argparse.Namespace
) -> dict[str, Factor]:
    estimate = bnviz.approximate(network, given, options.method, options.samples, options.seed)
    tell(f"Approximate beliefs. {METHOD_NAMES[estimate.method]}: {trust(estimate)}.")
    if not estimate.converged:
        tell(f"Not converged. {estimate.reason}")
    return estimate.marginals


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


def convert(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        "bnviz convert", description="Write a network in the format that OUT's ending names."
    )
    parser.add_argument("source", metavar="IN")
    parser.add_argument("target", metavar="OUT")
    parser.add_argument("--no-beliefs", action="store_true", help="for a picture or a report")
    options = parser.parse_args(arguments)
    document, report = bnviz.load_document(options.source), output(options.target, options.source)
    bnviz.save(document, options.target, beliefs=not options.no_beliefs)
    report()

"""Carrying the names in a question, a lesson or homework over to a changed network."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bnviz.model.network import Network


@dataclass(frozen=True)
class Spelling:
    """What each name is in `network`. Those that it lacks are left out, and gathered in `lost`.

    `states` is keyed by (node, state), both as they were called before.
    """

    network: Network
    nodes: Mapping[str, str] = field(default_factory=dict)
    states: Mapping[tuple[str, str], str] = field(default_factory=dict)
    lost: list[tuple[str, str | None]] = field(default_factory=list)

    def names(self, names: Iterable[str]) -> tuple[str, ...]:
        now = [self.nodes.get(name, name) for name in names]
        self.lost.extend((name, None) for name in now if name not in self.network)
        return tuple(name for name in now if name in self.network)

    def name(self, name: str | None) -> str | None:
        return next(iter(self.names([] if name is None else [name])), None)

    def case(self, name: str | None, state: str | None) -> tuple[str | None, str | None]:
        """A node and one of its states, of which either may be missing."""
        found = self.findings({name: state}) if name is not None and state is not None else {}
        return self.name(name), next(iter(found.values()), None)

    def findings(self, findings: Mapping[str, str]) -> dict[str, str]:
        kept = {}
        for before, was in findings.items():
            state = self.states.get((before, was), was)
            for name in self.names([before]):
                if state in self.network[name].states:
                    kept[name] = state
                else:
                    self.lost.append((name, state))
        return kept

    def check(self) -> None:
        """Raise UnknownName for the first name that was lost."""
        for name, state in self.lost[:1]:
            self.network[name].index(state or "")

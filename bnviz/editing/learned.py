"""Putting a learned network in the place of the open one."""

from dataclasses import dataclass, replace

from bnviz.editing.edit import Change, Edit
from bnviz.errors import in_words
from bnviz.model.network import Network


@dataclass(frozen=True)
class UseLearned(Edit):
    """The findings stay, as far as the new network has their states."""

    network: Network

    def make(self, change: Change) -> None:
        old, new = change.network, self.network

        def same(name: str) -> bool:
            return name in new and new[name].table is old[name].table

        if drafts := [name for name in change.drafts if not same(name)]:
            change.notices.append(f"The learned tables replace the drafts of {in_words(drafts)}.")
        change.drafts = {name: rows for name, rows in change.drafts.items() if same(name)}
        change.network = replace(new, name=old.name or new.name, texts=new.texts or old.texts)
        change.plates = list(new.plates)
        change.nodes = {node.name: node for node in new}

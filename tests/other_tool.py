"""Editing a saved file as another tool would: by its identifiers, keeping every bnviz property."""

import re
from dataclasses import replace

import numpy as np

from bnviz import Document
from bnviz.export.saving import to_bytes
from bnviz.formats.files import from_bytes

PROPERTY = re.compile(r"""(?:(?<=bnviz = )|(?<=bnviz = ")|(?<=bnviz">))(x[A-Z2-7]+|'.*?(?="|</))""")


class OtherTool:
    """While the file is open here, each property's number stands in its owner's `source`."""

    def __init__(self, data, file):
        self.file, self.properties = file, []

        def numbered(found):
            self.properties.append(found[0])
            return f"'source': '{len(self.properties) - 1}'"

        text = PROPERTY.sub(numbered, data.decode())
        text = re.sub(r"bnviz = ('.*') ;", r'bnviz = "\1" ;', text)
        text = re.sub(r"statetitles = .*", "", text)
        self.network = from_bytes(text.encode(), file).document.network
        self.nodes = {node.name: node for node in self.network}
        self.readings = dict(self.network.readings)

    def saved(self):
        """What bnviz makes of the file as it is now."""

        def original(found):
            number = re.search(r"'source': '(\d+)'", found[0])
            return self.properties[int(number[1])] if number else "'note': ''"

        network = replace(self.network, nodes=tuple(self.nodes.values()), readings=self.readings)
        text = PROPERTY.sub(original, to_bytes(Document(network), self.file).decode())
        return from_bytes(text.encode(), self.file)

    def change(self, id, **fields):
        if "table" in fields:
            fields = {"gate": None, "unfilled": False, **fields}
        self.nodes[id] = replace(self.nodes[id], **fields)

    def children(self, id):
        return [node for node in self.nodes.values() if id in node.parents]

    def take_states(self, id, places, states=None):
        """Reorder, remove or repeat states, with their numbers."""
        node = self.nodes[id]
        table = node.table[..., places]
        states = states or [node.states[at] for at in places]
        self.change(id, states=states, table=table / table.sum(axis=-1, keepdims=True))
        self.readings.pop(id, None)
        for child in self.children(id):
            self.change(child.name, table=child.table.take(places, child.parents.index(id)))

    def reverse_parents(self, id):
        node = self.nodes[id]
        axes = [*reversed(range(len(node.parents))), len(node.parents)]
        self.change(id, parents=node.parents[::-1], table=node.table.transpose(axes))

    def add_parent(self, id, parent):
        node = self.nodes[id]
        table = np.stack([node.table] * len(self.nodes[parent].states))
        self.change(id, parents=(parent, *node.parents), table=table)

    def remove_parent(self, id, parent, state):
        node = self.nodes[id]
        table = node.table.take(state, node.parents.index(parent))
        self.change(id, parents=[each for each in node.parents if each != parent], table=table)

    def rename(self, id, new):
        for child in self.children(id):
            self.change(child.name, parents=[new if p == id else p for p in child.parents])
        self.change(id, name=new)
        self.nodes = {node.name: node for node in self.nodes.values()}

    def fill(self, id, row, numbers):
        table = self.nodes[id].table.copy()
        table[row] = numbers
        self.change(id, table=table)

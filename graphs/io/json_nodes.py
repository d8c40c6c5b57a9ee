"""JSON: rows of tiles, nodes with `id`, `letter` and `neighbours`, or networkx's node-link form."""

import itertools
import json
import re
from typing import Any

import networkx as nx

from lexact.support.errors import InputError

from ..board import Node
from ..limits import check_limit
from .listed import NodesAndArcs

SHAPE = 'such as {"id": 1, "letter": "a", "neighbours": [2, 3]}'
STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)
DEEPER = {"[": 1, "{": 1, "]": -1, "}": -1}


def read_json(text: str, name: str) -> NodesAndArcs | str:
    """Nodes, or rows in their typed form. Either list may stand in an object, under its key."""
    entries = document = _parsed(text, name)
    if isinstance(document, dict):
        entries = document.get("nodes", document.get("grid"))
    if not isinstance(entries, list):
        raise InputError(f'{name} holds no list of nodes under "nodes", or of rows under "grid".')
    if entries and all(isinstance(entry, list | str) for entry in entries):
        rows = [row if isinstance(row, str) else "".join(map(_typed, row)) for row in entries]
        return ("/" if max(map(len, rows)) > 1 else "").join(rows)  # Bare letters are one line.
    nodes: list[tuple[Node, Any]] = []
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict) or "id" not in entry:
            raise InputError(f"Entry {number} of {name} has no id. Give an object {SHAPE}.")
        nodes.append((_id(entry["id"], f"Entry {number} of {name}"), entry))
    has_edges = isinstance(document, dict) and document.keys() & {"edges", "links"}
    if has_edges and not any("neighbours" in entry for entry in entries):
        return NodesAndArcs(nodes, _node_link_arcs(document, name))
    arcs = []
    for node, entry in nodes:
        place = f"Node {node} of {name}"
        if not isinstance(entry.get("neighbours"), list):
            raise InputError(f"{place} has no list of neighbours. Give an object {SHAPE}.")
        arcs += [(node, _id(other, place)) for other in entry["neighbours"]]
    return NodesAndArcs(nodes, arcs)


def _typed(tile: object) -> str:
    return f"({tile})" if isinstance(tile, str) else "()"


def _node_link_arcs(document: dict[str, Any], name: str) -> list[tuple[Node, Node]]:
    """Only the edges: networkx would merge repeated nodes, and invent one for a mistyped id."""
    if "edges" in document and "links" in document:
        raise InputError(f'{name} has both "edges" and "links". Keep one.')
    key = "edges" if "edges" in document else "links"
    try:
        graph = nx.node_link_graph(document | {"nodes": [], "multigraph": False}, edges=key)
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        shape = '{"source": 1, "target": 2}'
        raise InputError(f'"{key}" in {name} has to list objects such as {shape}.') from error
    place = f"An edge of {name}"
    return [(_id(a, place), _id(b, place)) for a, b in graph.to_directed(as_view=True).edges]


def _parsed(text: str, name: str) -> Any:
    def fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = {}
        for key, value in pairs:
            key = key.strip().lower().replace("neighbors", "neighbours")
            if key in found:
                raise InputError(f'{name} gives "{key}" twice in one object. Keep one.')
            found[key] = value
        return found

    changes = (DEEPER.get(token[0], 0) for token in STRING_OR_BRACKET.finditer(text))
    for depth in itertools.accumulate(changes):
        check_limit("levels of nesting", depth, name)
    try:
        return json.loads(text, object_pairs_hook=fields)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{name} is not valid JSON at {where}: {error.msg}.") from error
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{name} holds a number that is too long. Use shorter ids.") from error


def _id(value: object, place: str) -> Node:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list | tuple):  # JSON's form of a tuple, such as a lattice's cell.
        return tuple(_id(part, place) for part in value)
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        return int(value)
    raise InputError(f"{place} has {json.dumps(value):.40} as an id. Give text or a whole number.")

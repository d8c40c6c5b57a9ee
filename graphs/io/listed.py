"""Boards from files that list nodes and edges, checked for the usual typing mistakes."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import networkx as nx

from lexact.support.errors import InputError
from lexact.support.progress import Progress, Report

from ..board import Board, Node, checked_tile
from ..limits import check_limit

EXAMPLES = 5


class NodesAndArcs(NamedTuple):
    """A file's nodes with their attributes, and its one-way arcs. An edge is two arcs."""

    nodes: Sequence[tuple[Node, Mapping[str, object]]]
    arcs: list[tuple[Node, Node]]


def listed_board(declared: NodesAndArcs, name: str, directed: bool, progress: Report) -> Board:
    """The board that a file declares. Unless it is `directed`, each arc needs its reverse."""
    check_limit("tiles", len(declared.nodes), name)
    if not declared.nodes:
        raise InputError(f"{name} has no nodes. Give each an id, a letter and neighbours.")
    board = nx.DiGraph() if directed else nx.Graph()
    ids: dict[str, Node] = {}  # By their text, since 7 and "7" are one id.
    for node, fields in declared.nodes:
        if str(node) in ids:
            raise InputError(f"{name} has two nodes with the id {node}. Rename one.")
        ids[str(node)] = node
        letter = fields.get("letter") or fields.get("label")  # As graph editors call it.
        tile = checked_tile(letter, f"Node {node} of {name}")
        board.add_node(node, letter=tile, **_position(fields))
    arcs = dict.fromkeys(_resolved(declared.arcs, ids, name))
    if not directed and (one_way := [arc for arc in arcs if arc[::-1] not in arcs]):
        (node, other), *rest = one_way
        more = f" Also one-way: {_some([f'{a} to {b}' for a, b in rest])}." if rest else ""
        raise InputError(
            f"{name} has a one-way edge: {node} leads to {other}, but {other} does not lead to "
            f"{node}.{more}\nAdd the way back, or pass --directed if this is meant."
        )
    if loops := [str(node) for node, other in arcs if node == other]:
        notice = f"{name}: a walk never stays on a tile, so the loops at {_some(loops)} are unused."
        progress(Progress(notice))
    board.add_edges_from((node, other) for node, other in arcs if node != other)
    return board


def _resolved(
    arcs: Iterable[tuple[Node, Node]], ids: Mapping[str, Node], name: str
) -> Iterable[tuple[Node, Node]]:
    """The arcs between known nodes. An id may differ in case, if that leaves no doubt."""
    alike: dict[str, list[Node]] = {}
    for key, node in ids.items():
        alike.setdefault(key.lower(), []).append(node)

    def known(node: Node, other: Node) -> Node:
        matches = [ids[str(node)]] if str(node) in ids else alike.get(str(node).lower(), [])
        if len(matches) != 1:
            raise InputError(
                f"{name} joins node {other} to {node}, but no node has the id {node}. "
                "Correct the id, or add the node."
            )
        return matches[0]

    return ((known(node, other), known(other, node)) for node, other in arcs)


def _some(items: list[str]) -> str:
    more = f" and {len(items) - EXAMPLES:,} more" if len(items) > EXAMPLES else ""
    return ", ".join(items[:EXAMPLES]) + more


def _position(fields: Mapping[str, object]) -> dict[str, float]:
    """Where to draw a node. No answer depends on it, so anything but two numbers is left out."""
    try:
        position = {axis: float(str(fields[axis])) for axis in "xy"}
    except (KeyError, ValueError):
        return {}
    return position if all(map(math.isfinite, position.values())) else {}

"""GraphML with a `letter` for each node, read by networkx once the XML is known to be safe."""

import io
import warnings
from xml.etree.ElementTree import Element, ParseError, SubElement, tostring

import networkx as nx
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from lexact.support.errors import InputError

from ..limits import check_limit
from .listed import NodesAndArcs

REQUIRED = {"node": ("id",), "edge": ("source", "target")}


def read_graphml(text: str, name: str) -> NodesAndArcs:
    """The nodes that the file declares. networkx alone would merge repeats and invent others."""
    root = _parsed(text, name)
    graphs = root.findall("graph")
    if root.tag != "graphml" or len(graphs) != 1 or graphs[0].find(".//graph") is not None:
        raise InputError(f"{name} must be GraphML with one <graph> of plain nodes and edges.")
    _check_attributes(graphs[0], name)
    _make_directed(graphs[0])
    _declare_keys(root)
    root.set("xmlns", nx.GraphMLReader.NS_GRAPHML)
    try:
        with warnings.catch_warnings(action="ignore"):  # About ports, which walks do not use.
            graph = nx.parse_graphml(tostring(root, "unicode"), edge_key_type=str)
    except nx.NetworkXError as error:
        raise InputError(f"{name} must be GraphML of plain nodes and edges: {error}.") from error
    ids = [node.attrib["id"] for node in graphs[0].iterfind("node")]
    nodes = [(node.strip(), graph.graph["node_default"] | graph.nodes[node]) for node in ids]
    return NodesAndArcs(nodes, [(a.strip(), b.strip()) for a, b in graph.edges()])


def _parsed(text: str, name: str) -> Element:
    """The document, without GraphML's namespace. No DTD is loaded and no entity expanded."""
    depth = 0
    try:
        for event, element in iterparse(io.StringIO(text), ("start", "end")):
            depth += 1 if event == "start" else -1
            check_limit("levels of nesting", depth, name)
            if "yworks" not in element.tag:  # networkx finds yEd's labels by their namespace.
                element.tag = element.tag.rpartition("}")[2]
            root: Element = element
    except DefusedXmlException as error:
        raise InputError(f"{name} declares entities, which are not read. Remove them.") from error
    except ParseError as error:
        raise InputError(f"{name} is not valid XML: {error}.") from error
    return root


def _check_attributes(graph: Element, name: str) -> None:
    for tag, required in REQUIRED.items():
        for number, element in enumerate(graph.iterfind(tag), 1):
            if missing := [key for key in required if key not in element.attrib]:
                raise InputError(f"<{tag}> number {number} of {name} has no {missing[0]}. Add one.")


def _make_directed(graph: Element) -> None:
    """Turn each edge into two arcs, since networkx refuses a graph that has both kinds."""
    default = str(graph.get("edgedefault") == "directed")
    graph.set("edgedefault", "directed")
    for edge in graph.findall("edge"):
        if edge.attrib.pop("directed", default).lower() not in ("true", "1"):
            SubElement(graph, "edge", source=edge.attrib["target"], target=edge.attrib["source"])


def _declare_keys(root: Element) -> None:
    """networkx wants a name and a type for every key in use, and people leave them out."""
    declared = {key.get("id") for key in root.iterfind("key")}
    for used in {data.get("key", "") for data in root.iter("data")} - declared:
        SubElement(root, "key", id=used)
    for key in root.iterfind("key"):
        name = key.get("attr.name", key.get("id", "")).lower()
        owner = key.get("for", "all").replace("all", "node")
        key.attrib |= {"attr.name": name, "attr.type": "string", "for": owner}
        for default in key.iterfind("default"):
            default.text = default.text or " "

"""The metric dimension of a networkx graph: the fewest vertices whose distances locate all."""

import networkx as nx

from lexact.optimal import Game, static_guesses


def metric_basis(graph):
    distances = dict(nx.shortest_path_length(graph))
    return static_guesses(Game(graph, feedback=lambda a, b: distances[a].get(b))).opening


if __name__ == "__main__":
    print(metric_basis(nx.petersen_graph()))

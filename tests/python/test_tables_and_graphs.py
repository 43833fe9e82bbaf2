import itertools

import networkx
import numpy as np
import pytest
from filming import take_of
from numpy.testing import assert_allclose

from manimgx import *


def test_a_matrix_has_manims_measures():
    matrix = Matrix([[1, r"\pi"], [-10, "y"]])
    assert_allclose([matrix.width, matrix.height], [2.886, 1.632], atol=0.02)
    assert [entry.tex_string for entry in matrix.get_columns()[1]] == [r"\pi", "y"]
    assert matrix_to_tex_string([1, 2]) == r"\left[ \begin{array}{c}1 \\ 2\end{array} \right]"


def test_a_table_rules_its_cells():
    table = MobjectTable(
        [[Square(1), Square(0.5)], [Circle(0.3), Square(0.2)]],
        row_labels=[Square(0.3), Square(0.4)],
        col_labels=[Square(0.6), Square(0.7)],
        include_outer_lines=True,
    )
    assert_allclose([line.get_y() for line in table.get_horizontal_lines()], [2.35, -2.35, 0.85, -0.95])
    assert_allclose([line.get_x() for line in table.get_vertical_lines()], [-3, 3, -1.3, 1])
    cell = table.scale(2).get_cell((2, 2))
    assert_allclose([*cell.get_center(), cell.width, cell.height], [-0.3, -0.1, 0, 4.6, 3.6])
    assert table.get_entries((2, 3)) is table.get_entries_without_labels((1, 2))


def test_a_ragged_table_is_refused():
    with pytest.raises(ValueError, match="same number of entries"):
        IntegerTable([[1, 2], [3]])


def places(graph):
    return np.array([vertex.get_center()[:2] for vertex in graph.vertices.values()])


def test_a_tree_has_parents_over_their_children():
    tree = Graph(
        range(7), [(0, 1), (0, 2), (1, 3), (1, 4), (1, 5), (2, 6)], layout="tree", root_vertex=0, layout_scale=1.5
    )
    assert_allclose(
        places(tree), [(-0.5, 1), (0.5, 0), (-1.5, 0), (1.5, -1), (0.5, -1), (-0.5, -1), (-1.5, -1)], atol=1e-12
    )


def test_kamada_kawai_gives_a_path_even_edges():
    path = Graph(range(5), itertools.pairwise(range(5)), layout="kamada_kawai")
    lengths = [edge.get_length() for edge in path.edges.values()]
    assert np.ptp(lengths) < 0.01 * np.mean(lengths)


@pytest.mark.parametrize("layout", ["spring", "spectral"])
def test_a_large_graph_is_laid_out_without_scipy(layout):
    ring = Graph(range(500), [(i, (i + 1) % 500) for i in range(500)], layout=layout)
    assert np.abs(places(ring)).max() == pytest.approx(2)
    assert np.mean([edge.get_length() for edge in ring.edges.values()]) < 0.4


def test_a_seed_fixes_a_large_spring_layout():
    def ring():
        return places(Graph(range(600), itertools.pairwise(range(600)), layout_config={"seed": 1, "center": (1, 0)}))

    assert np.array_equal(ring(), ring())
    assert_allclose(ring().mean(axis=0), [1, 0], atol=1e-9)


def test_edges_follow_their_vertices_through_changes():
    scene, graph = Scene(), DiGraph([1, 2], [(1, 2)], layout={1: [0, 0], 2: [2, 0]})
    scene.add(graph).play(graph[2].animate.move_to(3 * UP))
    assert_allclose(graph[1, 2].get_end(), [0, 2.92, 0], atol=1e-6)
    scene.play(graph.animate.add_edges((2, 3), positions={3: LEFT}))
    scene.play(graph.animate.remove_vertices(1))
    assert (list(graph.vertices), list(graph.edges), scene.mobjects[0]) == ([2, 3], [(2, 3)], graph)
    assert len(scene.mobjects[0].family_members_with_points()) == 4


@pytest.mark.parametrize("kind", [Graph, DiGraph])
@pytest.mark.parametrize("config", [{}, {"buff": 0.3}, {"tip_config": {"tip_shape": StealthTip}}, {"path_arc": 1}])
def test_the_stage_lays_edges_as_a_line_would_itself(kind, config):
    class OwnLine(Line):
        pass

    def moved(edge_type):
        vertices = {0: Square(0.5).rotate(0.1), 1: VGroup(Dot(), Triangle().scale(0.3)), 2: Circle(0.4)}
        edges, random = [(0, 1), (1, 2), (2, 3), (3, 0)], np.random.default_rng(1)
        graph = kind(
            range(4), edges, layout="circular", vertex_mobjects=vertices, edge_type=edge_type, edge_config=config
        )
        for depth in (0, 0, 0, 1, 0):
            graph.change_layout({name: random.uniform(-4, 4, 3) * (1, 1, depth * name) for name in range(4)}).update()
            yield np.vstack([graph.get_all_points(), *((line.start, line.end) for line in graph.edges.values())])

    assert_allclose([*moved(Line)], [*moved(OwnLine)], atol=1e-9)


@pytest.mark.parametrize("kind", [Graph, DiGraph])
def test_a_change_of_layout_is_stored_once(kind):
    def change(seconds):
        graph = kind(range(20), [(name, name * 7 % 19 + 1) for name in range(3)], layout="circular")
        take = take_of(lambda scene: scene.play(graph.animate.change_layout("spiral"), run_time=seconds))
        assert graph[0, 1].get_end() == pytest.approx(graph[1].get_center(), abs=0.081)
        return len(take)

    assert change(20) < change(1) + 20


@pytest.mark.parametrize("options", [{}, {"align": "horizontal", "center": (1, 2)}])
def test_a_partite_layout_is_networkxs(options):
    layers = {9: 0, 3: 0, 17: 0, 4: 2, 1: 3, 0: 3}
    graph = Graph(layers, [], layout="partite", partitions=[[3, 9, 17], [], [4]], layout_config=options)
    network = networkx.Graph()
    network.add_nodes_from((vertex, {"subset": layer}) for vertex, layer in layers.items())
    for vertex, place in networkx.multipartite_layout(network, scale=2, **options).items():
        assert graph[vertex].get_center()[:2] == pytest.approx(place)

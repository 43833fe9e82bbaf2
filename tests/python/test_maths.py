import numpy as np
import pytest
from numpy.testing import assert_allclose

from manimgx import *

EASINGS = [name for name in dir(rate_functions) if name.startswith("ease_")]


@pytest.mark.parametrize("name", EASINGS)
def test_an_easing_runs_from_0_to_1_and_holds_there(name):
    easing = getattr(rate_functions, name)
    assert [easing(t) for t in (-1, 0, 1, 2)] == pytest.approx([0, 0, 1, 1], abs=1e-12)
    assert easing.__name__ == name


@pytest.mark.parametrize("degree", [1, 2, 3, 5])
def test_parts_of_a_curve_lie_on_it(degree):
    controls = np.random.default_rng(degree).random((degree + 1, 3))
    curve = bezier(controls)
    assert_allclose(bezier(partial_bezier_points(controls, 0.2, 0.7))(0.4), curve(0.4))
    assert_allclose(bezier(bezier_remap([controls], 4)[2])(0.5), curve(0.625))
    assert_allclose(proportions_along_bezier_curve_for_point(curve(0.3), controls), [0.3])
    assert not point_lies_on_bezier(curve(0.3) + 2, controls)


def test_rotations_agree():
    random = np.random.default_rng(1)
    for _ in range(20):
        angle, axis, vector = random.uniform(0, PI), random.normal(size=3), random.normal(size=3)
        turn = quaternion_from_angle_axis(angle, axis)
        turned = quaternion_mult(turn, [0, *vector], quaternion_conjugate(turn))[1:]
        assert_allclose(rotate_vector(vector, angle, axis), turned)
        assert angle_axis_from_quaternion(turn)[0] == pytest.approx(angle)
        assert_allclose(z_to_vector(axis) @ OUT, normalize(axis))


def test_triangles_fill_a_polygon_but_not_its_hole():
    vertices = np.array([2 * UR, 2 * UL, 2 * DL, 2 * DR, UR, UL, DL, DR])
    a, b, c = vertices[earclip_triangulation(vertices, [4, 8])].reshape(-1, 3, 3).transpose(1, 0, 2)
    assert np.abs(cross2d(b - a, c - a)).sum() / 2 == 12
    with pytest.raises(ValueError, match="ring_ends"):
        earclip_triangulation(vertices, [4, 9])


def test_parallel_lines_have_no_intersection():
    with pytest.raises(ValueError, match="parallel"):
        line_intersection([ORIGIN, RIGHT], [UP, UR])


def test_a_search_ends_whatever_its_tolerance():
    assert binary_search(lambda x: x * x, 2, 0, 3, tolerance=0) == pytest.approx(2**0.5)
    assert binary_search(lambda x: x * x, 20, 0, 3) is None

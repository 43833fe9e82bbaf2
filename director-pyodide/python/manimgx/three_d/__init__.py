"""Scenes and mobjects in three dimensions.

`__all__` holds Manim CE's names. Import the others from here by name: `from manimgx.three_d import Mesh`.
"""

from .axes import ThreeDAxes
from .camera import ThreeDCamera
from .faces import ThreeDVMobject
from .lights import AmbientLight as AmbientLight
from .lights import PointLight as PointLight
from .lights import SpotLight as SpotLight
from .lights import SunLight as SunLight
from .lights import set_material as set_material
from .lines import Arrow3D, Line3D
from .mesh import Mesh as Mesh
from .model import Model as Model
from .polyhedra import ConvexHull3D, Dodecahedron, Icosahedron, Octahedron, Polyhedron, Tetrahedron
from .scene import ThreeDScene
from .solids import Cone, Cube, Cylinder, Dot3D, Prism, Sphere, Torus
from .surface import Surface

__all__ = [
    "Arrow3D",
    "Cone",
    "ConvexHull3D",
    "Cube",
    "Cylinder",
    "Dodecahedron",
    "Dot3D",
    "Icosahedron",
    "Line3D",
    "Octahedron",
    "Polyhedron",
    "Prism",
    "Sphere",
    "Surface",
    "Tetrahedron",
    "ThreeDAxes",
    "ThreeDCamera",
    "ThreeDScene",
    "ThreeDVMobject",
    "Torus",
]

"""Small files and short calls that ask for too much are refused by name, in little time and memory."""

import gzip
import json
import struct
import zlib

from capped import capped

PROGRAM = """
import sys
from manimgx import *
from manimgx.three_d import Model, SunLight
for call in sys.argv[1:]:
    try:
        print("made", type(eval(call)))
    except (ValueError, RecursionError) as error:
        print(error)
"""


def check(causes, folder=None, megabytes=512):
    answers = capped(
        "-c", PROGRAM, *causes, megabytes=megabytes, seconds=5 * megabytes // 512, cwd=folder
    ).stdout.splitlines()
    assert {call: answer for call, answer in zip(causes, answers, strict=True) if causes[call] not in answer} == {}


def test_groups_that_share_groups():
    tower = "__import__('functools').reduce(lambda g, _: VGroup(VGroup(g), VGroup(g)), range(40), Dot())"
    check({f"Scene().play(FadeIn({tower}))": "made"})


def test_groups_within_groups_and_lights():
    tower = "__import__('functools').reduce(lambda group, _: VGroup(group), range(500), Dot())"
    lights = "(s := ThreeDScene()).add(*[SunLight() for _ in range(33)]).record(len)"
    check({f"{tower}.get_center()": "nest over 400 deep", lights: "32"})


def test_counts():
    pieces, samples, points = "the limit is 200,000", "the limit is 1,000,000", "the limit is 8,388,608"
    check(
        {
            "Axes(y_range=[0, 1e6])": pieces,
            "NumberPlane([0, 1, 1e-12])": pieces,
            "PolarPlane(azimuth_step=1e9)": pieces,
            "DashedLine(dash_length=1e-12)": pieces,
            "Rectangle(grid_xstep=1e-12)": pieces,
            "ArrowVectorField(abs, x_range=[0, 9, 1e-3], y_range=[0, 9, 1e-3])": pieces,
            "(a := Axes()).get_riemann_rectangles(a.plot(abs), dx=1e-12)": pieces,
            "ThreeDAxes(num_axis_pieces=10**12)": pieces,
            "Arc(start_angle=np.inf)": "cannot be infinite",
            "DashedLine([np.nan, 0, 0])": "NaN or infinite",
            "Sphere(resolution=500)[0]": pieces,
            "Axes().plot(abs, [0, 1, 0])": "cannot be 0",
            "Axes().plot(abs, [0, 1, 1e-12])": samples,
            "(a := Axes()).plot_antiderivative_graph(a.plot(abs), samples=10**10)": samples,
            "Circle(num_components=10**10)": samples,
            "RegularPolygon(10**10)": samples,
            "Star(10**10)": samples,
            "Square().round_corners(components_per_rounded_corner=10**10)": samples,
            "StreamLines(abs, dt=1e-5)": points,
            "ImplicitFunction(max, max_quads=10**12)": points,
            "PointCloudDot(radius=1e6)": points,
            "Mobject1D(1e12).add_line(LEFT, RIGHT)": points,
            "Surface(max, resolution=10_000)": "at most 4194304 faces",
            "Surface(max, resolution=(70_000, 1))": "from 1 to 65535",
            "Graph(range(2001), [], layout='spectral')": "spectral layout, and the limit is 2,000",
            "ImageMobject(np.broadcast_to(0.5, (10**5, 10**5)))": "16384 a side",
        }
    )


def black_png(side):
    header = struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(bytes(side * (side // 8 + 1)), 1), b"IEND"
    sealed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(sealed)


def test_pictures_and_drawings(tmp_path):
    twice = (f'<g id="g{at}"><use href="#g{at + 1}"/><use href="#g{at + 1}"/></g>' for at in range(50))
    files = {
        "wide.png": (black_png(16_000), "67108864 in all"),
        "wide.gif": (b"GIF89a\xff\xff\xff\xff\x80\0\0" + bytes(6) + b",\0\0\0\0\1\0\1\0\0\2\2D\1\0;", "16384 a side"),
        "deep.svg": (b"<svg>" + b"<g>" * 10**5 + b"</g>" * 10**5 + b"</svg>", "200 deep"),
        "twice.svg": (f"<svg>{''.join(twice)}</svg>".encode(), "500000 elements"),
        "packed.svgz": (gzip.compress(b" " * 10**7) * 200, "64 MB"),
    }
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content)
    kind = {True: "SVGMobject", False: "ImageMobject"}
    check({f"{kind['.svg' in name]}({name!r})": cause for name, (_, cause) in files.items()}, tmp_path)


def test_models(tmp_path):
    def model(vertices, nodes, targets=0):
        primitive = {"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}] * targets}
        accessors = [{"componentType": 5126, "type": "VEC3", "count": count} for count in (vertices, 10**8)]
        meshes = [{"primitives": [primitive] * nodes}]
        return {"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}] * nodes, "meshes": meshes, "accessors": accessors}

    files = {"vertices": model(10**9, 1), "parts": model(3, 1000), "numbers": model(3, 1, targets=1)}
    for name, root in files.items():
        (tmp_path / f"{name}.gltf").write_text(json.dumps(root))
    causes = {"vertices": "8388608 vertices", "parts": "100000 parts", "numbers": "67108864 numbers"}
    check({f"Model({name!r})": cause for name, cause in causes.items()}, tmp_path)


def test_models_that_name_one_file_many_times(tmp_path):
    (tmp_path / "a.png").write_bytes(black_png(8192))
    (tmp_path / "a.bin").write_bytes(bytes(1 << 20))
    corners = {"POSITION": 0, "TEXCOORD_0": 1}
    textured = {
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": corners, "material": at} for at in range(3)]}],
        "accessors": [{"componentType": 5126, "type": kind, "count": 3} for kind in ("VEC3", "VEC2")],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": at}}} for at in range(3)],
        "textures": [{"source": at} for at in range(3)],
        "images": [{"uri": "a.png"}] * 3,
    }
    files = {"pixels": textured, "bytes": {"buffers": [{"uri": "a.bin", "byteLength": 1 << 20}] * 5000}}
    for name, root in files.items():
        (tmp_path / f"{name}.gltf").write_text(json.dumps({"asset": {"version": "2.0"}} | root))
    check({"Model('pixels')": "134217728 pixels", "Model('bytes')": "1073741824 bytes"}, tmp_path, megabytes=2048)

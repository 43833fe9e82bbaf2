"""glTF models, written here so that every pose has a known answer."""

import base64
import json
import math
import random
import struct

import numpy as np
import pytest
from filming import colour_at, frames_of, take_of

from manimgx import PI, RIGHT, ThreeDScene
from manimgx._engine import video
from manimgx.three_d import Model

HALF = math.sqrt(0.5)


def document():
    """A textured square that slides, and a triangle whose last vertex follows a joint that turns."""
    data, views, accessors = bytearray(), [], []

    def view(content):
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(content)})
        data.extend(content + bytes(-len(content) % 4))
        return len(views) - 1

    def add(rows, kind, dtype="f4"):
        number = {"f4": 5126, "u2": 5123, "u1": 5121}[dtype]
        content = view(np.array(rows, dtype).tobytes())
        accessors.append({"bufferView": content, "componentType": number, "count": len(rows), "type": kind})
        return len(accessors) - 1

    square = {
        "attributes": {
            "POSITION": add([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], "VEC3"),
            "NORMAL": add([[0, 0, 1]] * 4, "VEC3"),
            "TEXCOORD_0": add([[0, 1], [1, 1], [1, 0], [0, 0]], "VEC2"),
        },
        "indices": add([0, 1, 2, 0, 2, 3], "SCALAR", "u2"),
        "targets": [{"POSITION": add([[0, 0, 0]] * 3 + [[0, 2, 0]], "VEC3")}],
        "material": 0,
    }
    limb = {
        "attributes": {
            "POSITION": add([[4, 0, 0], [5, 0, 0], [4, 2, 0]], "VEC3"),
            "JOINTS_0": add([[0, 1, 0, 0]] * 3, "VEC4", "u1"),
            "WEIGHTS_0": add([[1, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0]], "VEC4"),
        }
    }
    bind = np.identity(4)
    bind[3, :3] = -4, -1, 0

    def clip(name, node, path, values, kind, interpolation="LINEAR"):
        sampler = {"input": add([0, 2], "SCALAR"), "output": add(values, kind), "interpolation": interpolation}
        return {
            "name": name,
            "samplers": [sampler],
            "channels": [{"sampler": 0, "target": {"node": node, "path": path}}],
        }

    still = [0, 0, 0]
    root = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1, 2]}],
        "nodes": [{"mesh": 0, "name": "card"}, {"mesh": 1, "skin": 0}, {"children": [3]}, {"translation": [4, 1, 0]}],
        "meshes": [{"primitives": [square]}, {"primitives": [limb]}],
        "skins": [{"joints": [2, 3], "inverseBindMatrices": add([np.identity(4).ravel(), bind.ravel()], "MAT4")}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
        "textures": [{"source": 0}],
        "images": [{"bufferView": view(video.png(bytes([255, 0, 0, 255]), (1, 1))), "mimeType": "image/png"}],
        "animations": [
            clip("slide", 0, "translation", [still, [-4, 0, 0]], "VEC3"),
            clip("bend", 3, "rotation", [[0, 0, 0, 1], [0, 0, HALF, HALF]], "VEC4"),
            clip("ease", 0, "translation", [still] * 4 + [[-4, 0, 0], still], "VEC3", "CUBICSPLINE"),
            clip("morph", 0, "weights", [0, 1], "SCALAR"),
        ],
        "bufferViews": views,
        "accessors": accessors,
    }
    return root | {"buffers": [{"byteLength": len(data)}]}, bytes(data)


def glb(root, data):
    text = json.dumps(root).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN\0") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "modèle 1.GLB"
    path.write_bytes(glb(*document()))
    return path


def test_each_way_of_saving_gives_the_same_model(file):
    root, data = document()
    (file.parent / "my data.bin").write_bytes(data)
    for uri in ("my%20data.bin", "data:application/octet-stream;base64," + base64.b64encode(data).decode()):
        root["buffers"][0]["uri"] = uri
        file.with_suffix(".gltf").write_text(json.dumps(root), "utf-8-sig")
        assert np.array_equal(Model(file.with_suffix(".gltf")).get_all_points(), Model(file).get_all_points())
    model = Model(file)
    assert np.allclose([model.width, model.height, model.depth], [4, 0, 2], atol=1e-3)
    assert (len(model), model[0].name, model.clips["bend"]) == (2, "card", 2)


def test_nodes_skins_and_morphs_take_their_poses(file):
    model = Model(file, size=None)
    assert np.allclose(model.pose("slide", 0.5)[0].get_center(), [-1, 0, 0])
    assert np.allclose(model.pose("ease", 0.5)[0].get_center(), [-4 * 0.15625, 0, 0])
    assert np.allclose(model.pose("morph", 1)[0].points[3], [-1, 0, 2])
    assert np.allclose(model.pose("bend", 1)[1].points[2], [4 - HALF, 0, 1 + HALF], atol=1e-6)
    assert np.allclose(model.scale(2, about_point=[0, 0, 0]).pose("bend", 9)[1].points[2], [6, 0, 2], atol=1e-6)


def test_a_clip_plays_on_the_scenes_clock_while_the_model_moves(file):
    def construct(scene):
        model = Model(file, size=None).play("slide")
        scene.set_camera_orientation(phi=PI / 2)
        scene.add(model).wait(0.5)
        scene.play(model.animate.shift(RIGHT))
        assert np.allclose(model[0].get_center(), [-2, 0, 0])
        scene.wait(0.25)
        assert np.allclose(model[0].get_center(), [-2.5, 0, 0])

    red, green, _ = colour_at(frames_of(construct, ThreeDScene)[-1], -2.5, 0)
    assert red > 150 > 3 * green


def saved(file, change):
    root, data = document()
    data = bytearray(data)

    def view(content, **more):
        root["bufferViews"].append({"buffer": 0, "byteOffset": len(data), "byteLength": len(content), **more})
        data.extend(content + bytes(-len(content) % 4))
        return len(root["bufferViews"]) - 1

    change(root, view)
    file.write_bytes(glb(root, bytes(data)))
    return Model(file, size=None)


def test_interleaved_normalised_and_sparse_vertices(file):
    def change(root, view):
        rows = np.int16(
            [[-32767, -32767, 0, 9, 9, 9], [32767, -32767, 0, 9, 9, 9], [0] * 6, [-32768, 32767, 0, 9, 9, 9]]
        )
        indices = {"bufferView": view(bytes([2])), "componentType": 5121}
        sparse = {"count": 1, "indices": indices, "values": {"bufferView": view(np.int16([32767, 32767, 0]).tobytes())}}
        packed = {"bufferView": view(rows.tobytes(), byteStride=12), "componentType": 5122, "normalized": True}
        root["accessors"][0] |= packed | {"sparse": sparse}
        root["extensionsRequired"] = ["KHR_mesh_quantization"]

    assert np.array_equal(Model(file, size=None)[0].points, saved(file, change)[0].points)


@pytest.mark.parametrize(("mode", "order"), [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])])
def test_strips_and_fans_wind_one_way(file, mode, order):
    def change(root, view):
        root["accessors"][3] |= {"bufferView": view(np.uint16(order).tobytes()), "count": 4}
        root["meshes"][0]["primitives"][0]["mode"] = mode
        del root["scenes"]

    corners = [face.get_start_anchors() for face in saved(file, change)[0]]
    assert np.allclose([np.cross(b - a, c - a) for a, b, c in corners], [[0, -4, 0]] * 2)


def test_an_unlit_cut_out_texture_lies_as_its_transform_says(file):
    def change(root, view):
        pixels = bytes([255, 0, 0, 255, 0, 0, 255, 200, 0, 255, 0, 50, 0, 255, 0, 255])
        root["images"][0]["bufferView"] = view(video.png(pixels, (4, 1)))
        root["samplers"], root["textures"][0]["sampler"] = [{"magFilter": 9728}], 0
        moved = {"KHR_texture_transform": {"offset": [0.25, 0], "scale": [0.5, 1]}}
        older = {"diffuseTexture": {"index": 0, "extensions": moved}}
        extensions = {"KHR_materials_pbrSpecularGlossiness": older, "KHR_materials_unlit": {}}
        root["materials"][0] = {"alphaMode": "MASK", "extensions": extensions}
        root["extensionsRequired"] = [*moved, *extensions]

    model = saved(file, change).rotate(-PI / 2, RIGHT, about_point=[0, 0, 0])
    frame = frames_of(lambda scene: scene.add(model), ThreeDScene)[-1]
    assert (colour_at(frame, -0.5, 0), colour_at(frame, 0.5, 0)) == ((0, 0, 255), (0, 0, 0))


def test_what_cannot_be_shown_is_named(file):
    with pytest.warns(UserWarning, match="points and lines"):
        assert len(saved(file, lambda root, view: root["meshes"][1]["primitives"][0].update(mode=1))) == 1
    with pytest.raises(ValueError, match="needs the extension KHR_draco_mesh_compression"):
        saved(file, lambda root, view: root.update(extensionsRequired=["KHR_draco_mesh_compression"]))


def test_a_file_outside_the_models_folder_is_not_read(tmp_path):
    root, data = document()
    (tmp_path / "data.bin").write_bytes(data)
    (tmp_path / "model").mkdir()
    root["buffers"][0]["uri"] = "../data.bin"
    (tmp_path / "model/a.gltf").write_text(json.dumps(root))
    with pytest.raises(ValueError, match="not in its folder"):
        Model(tmp_path / "model/a.gltf")


def test_a_damaged_model_is_shown_or_refused_by_name(file):
    whole, chance, refusals = file.read_bytes(), random.Random(2), []
    digits = [at for at, byte in enumerate(whole) if chr(byte) in "0123456789"]
    for round in range(300):
        damaged = bytearray(whole)
        damaged[chance.choice(digits)] = chance.choice(b"0123456789")
        damaged[chance.randrange(len(whole))] ^= chance.randrange(256) * (round % 3 == 0)
        file.write_bytes(damaged[: chance.randrange(len(whole))] if round % 10 == 0 else damaged)
        try:
            model = Model(file).pose(round % 4, 1)
        except ValueError as error:
            refusals.append(str(error))
        else:
            take_of(lambda scene, model=model: scene.add(model), ThreeDScene)
    assert 50 < len(refusals) < 290
    assert all(refusal.startswith("modèle 1.GLB cannot be shown: ") for refusal in refusals)

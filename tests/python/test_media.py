import base64
import gzip
import struct
import zlib
from types import SimpleNamespace

import numpy as np
import pytest

from manimgx import (
    BLUE,
    RED,
    RESAMPLING_ALGORITHMS,
    RIGHT,
    UR,
    Circle,
    Create,
    Difference,
    Exclusion,
    FadeOut,
    ImageMobject,
    Intersection,
    ManimColor,
    Mobject1D,
    PGroup,
    PMobject,
    PointCloudDot,
    Scene,
    Square,
    SVGMobject,
    Text,
    Transform,
    Union,
    VMobjectFromSVGPath,
    tempconfig,
)
from manimgx.export import render

RED_PIXEL, BLUE_PIXEL = [255, 0, 0, 255], [0, 0, 255, 255]


def film(construct):
    """A function from a time and a scene point to the colour there."""
    frames = []
    scene = type("Film", (Scene,), {"construct": construct})
    render(scene(), frames=lambda frame: frames.append(np.array(frame)), resolution=(160, 90), fps=10)
    return lambda time, x, y: frames[round(10 * time)][int(45 - y * 11.25), int(80 + x * 11.25), :3].tolist()


def svg(tmp_path, body, **options):
    file = tmp_path / "drawing.svg"
    file.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">{body}</svg>')
    return SVGMobject(file, **options)


def area(shape):
    x, y, _ = np.concatenate([[curve(t) for t in np.linspace(0, 1, 40)] for curve in shape.get_curve_functions()]).T
    steps = np.delete(x[:-1] * y[1:] - x[1:] * y[:-1], np.s_[39::40])
    return steps.sum() / 2


def test_an_svg_close_returns_to_its_own_subpath(tmp_path):
    ring = svg(tmp_path, '<path fill="#fff" d="M0 0 H8 V8 H0 V0 M2 2 V6 H6 V2 Z"/>', height=4)
    color = film(lambda scene: scene.add(ring).wait(0.1))
    assert [color(0, *point) for point in [(0, 0), (-0.9, 0.9)]] == [[0, 0, 0]] * 2
    assert [color(0, *point) for point in [(-1.5, 1.2), (-1.2, 1.5), (1.5, 0)]] == [[255, 255, 255]] * 3


def test_an_svg_keeps_its_styles_unless_told_otherwise(tmp_path):
    body = '<g id="both"><rect width="2" height="4"/><circle id="o" r="1" fill="red" stroke="blue"/></g>'
    drawing = svg(tmp_path, body, svg_default={"fill_color": BLUE, "stroke_width": 3})
    assert [part.get_fill_color() for part in drawing] == [BLUE, ManimColor("#FF0000")]
    assert [part.get_stroke_width() for part in drawing] == [0, 3]
    assert drawing.height == pytest.approx(2) and drawing[0].get_y() < drawing[1].get_y()
    assert list(drawing.copy().id_to_vgroup_dict["both"]) != list(drawing.id_to_vgroup_dict["both"]) == list(drawing)
    told = svg(tmp_path, body, color=RED, opacity=0.5, width=6)
    assert {(part.get_fill_color(), part.get_fill_opacity()) for part in told} == {(RED, 0.5)}
    assert told.width == pytest.approx(6)


def test_an_svg_as_editors_save_it(tmp_path):
    saved = """\ufeff<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY ns "http://www.w3.org/2000/svg">]>
<svg xmlns="&ns;" xmlns:sodipodi="urn:sodipodi" width="210mm" height="297mm" viewBox="0 0 8 8" fill="none">
<sodipodi:namedview id="view"/><style type="text/css"><![CDATA[.st0{fill:#00F}]]></style>
<switch><foreignObject requiredExtensions="urn:editor"/><g><rect class="st0" width="2" height="4"/></g>
</switch></svg>"""
    (tmp_path / "mon été.SVG").write_bytes(saved.replace("\n", "\r\n").encode())
    (part,) = SVGMobject(tmp_path / "mon été.SVG", height=None)
    assert (part.width, part.height, part.get_fill_color()) == (2, 4, ManimColor("#0000FF"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
@pytest.mark.parametrize("ending", [".svg", ".SVGZ"])
def test_an_svg_in_any_of_unicodes_forms_packed_or_not(tmp_path, encoding, ending):
    saved = '<?xml version="1.0"?><svg><rect id="été" width="2" height="4"/></svg>'.encode(encoding)
    (tmp_path / f"a{ending}").write_bytes(saved if ending == ".svg" else gzip.compress(saved))
    assert SVGMobject(tmp_path / "a").id_to_vgroup_dict["été"].width == 1


def test_a_packed_svg_that_breaks_off_is_named(tmp_path):
    (tmp_path / "a.svgz").write_bytes(gzip.compress(b"<svg></svg>")[:-12])
    with pytest.raises(ValueError, match=r"a\.svgz.*cannot be unpacked"):
        SVGMobject(tmp_path / "a.svgz")


def test_an_svg_says_what_it_loses_and_reads_no_other_file(tmp_path):
    (tmp_path / "other.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg"><rect id="r" width="1" height="1"/></svg>'
    )
    with pytest.warns(UserWarning, match="images"):
        assert len(svg(tmp_path, f'<image href="{tmp_path}/other.svg"/><use href="other.svg#r"/>')) == 0
    with pytest.raises(ValueError, match=r"drawing\.svg.*1:\d+"):
        svg(tmp_path, "<g>")


def test_a_subclass_edits_the_xml_and_is_told_of_hooks_that_are_not_called(tmp_path):
    svg(tmp_path, '<rect width="1" height="1"/>')
    with pytest.warns(UserWarning, match="rect_to_mobject is not called"):

        class Reddened(SVGMobject):
            rect_to_mobject = print

            def modify_xml_tree(self, tree):
                tree.getroot()[0].set("fill", "red")
                return tree

    assert Reddened(tmp_path / "drawing.svg")[0].get_fill_color() == ManimColor("#FF0000")


def test_elements_parsed_by_the_scene_become_mobjects(tmp_path):
    shape = SimpleNamespace(
        d=lambda transformed: "M0 0 h1",
        transform=SimpleNamespace(a=0, b=2, c=-2, d=0, e=5, f=0),
        fill=None,
        stroke=SimpleNamespace(hexrgb="#0000ff", opacity=0.5),
        stroke_width=3,
    )
    (line,) = svg(tmp_path, "").get_mobjects_from(SimpleNamespace(elements=lambda: [[], shape]))
    assert line.get_end().tolist() == [5, 2, 0]
    assert (line.get_fill_opacity(), line.get_stroke_opacity(), line.get_stroke_width()) == (0, 0.5, 3)


def test_path_data_is_taken_as_written():
    assert VMobjectFromSVGPath("M1 1 h2 v3 z").get_start_anchors()[:, :2].tolist() == [[1, 1], [3, 1], [3, 4]]


def test_fading_an_image_keeps_its_own_transparency():
    def construct(scene):
        pixels = np.zeros((16, 16, 4), dtype=np.uint8)
        pixels[:, :8] = RED_PIXEL
        picture = ImageMobject(pixels).scale_to_fit_height(4)
        scene.add(Square(6, stroke_width=0).set_fill("#0000FF", 1), picture)
        scene.play(picture.animate.set_opacity(0.25))
        scene.play(FadeOut(picture))

    color = film(construct)
    assert all(color(time / 10, 1, 0) == [0, 0, 255] for time in range(21))
    reds = [color(time / 10, -1, 0)[0] for time in range(21)]
    assert reds == sorted(reds, reverse=True) and reds[::10] == pytest.approx([255, 64, 0], abs=1)


def test_pixels_changed_in_place_are_shown():
    def construct(scene):
        picture = ImageMobject(np.uint8([[RED_PIXEL]])).scale_to_fit_height(4)
        row = picture.pixel_array[0]
        scene.add(picture).wait(0.1)
        row[0] = BLUE_PIXEL
        scene.wait(0.1)
        del row
        picture.pixel_array[0, 0, 1] = 255
        scene.add(picture.copy()).wait(0.1)

    color = film(construct)
    assert [color(time, 0, 0) for time in (0, 0.1, 0.2)] == [[255, 0, 0], [0, 0, 255], [0, 255, 255]]


def test_one_picture_fades_into_another():
    red, blue = (
        ImageMobject(np.uint8(pixels)).scale_to_fit_height(4) for pixels in ([[RED_PIXEL]], [[BLUE_PIXEL] * 2])
    )
    color = film(lambda scene: scene.play(Transform(red, blue)))
    assert color(0.5, 0, 0) == pytest.approx([128, 0, 128], abs=1) and color(1, 0, 0) == [0, 0, 255]


def png(depth, kind, row, *chunks):
    header = (b"IHDR", struct.pack(">IIBBBBB", 1, 1, depth, kind, 0, 0, 0))
    chunks = [header, *chunks, (b"IDAT", zlib.compress(b"\0" + row)), (b"IEND", b"")]
    packed = (
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data)) for name, data in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(packed)


@pytest.mark.parametrize(
    "source",
    [
        png(16, 4, b"\x40\x40\x80\x80"),
        png(8, 3, b"\0", (b"PLTE", b"\x40\x40\x40"), (b"tRNS", b"\x80")),
        [[[64, 128]]],
        np.array([[[64.2, 64, 63.8, 128]]]),
        np.uint16([[[0x4040, 0x8080]]]),
    ],
)
def test_every_kind_of_pixel_becomes_rgba(source, tmp_path):
    if isinstance(source, bytes):
        (tmp_path / "misnamed.JPG").write_bytes(source)
        source = tmp_path / "misnamed.JPG"
    assert ImageMobject(source).pixel_array.tolist() == [[[64, 64, 64, 128]]]
    assert ImageMobject(source, invert=True, image_mode="RGB").pixel_array.tolist() == [[[191, 191, 191, 255]]]


def test_a_jpeg_made_for_print_is_in_rgb(tmp_path):
    no_cyan_and_a_fifth_black = (
        "/9j/7gAOQWRvYmUAZAAAAAAA/9sAQwABAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB"
        "AQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB/8AAFAgAAQABBEMRAE0RAFkRAEsRAP/EABUAAQEAAAAA"
        "AAAAAAAAAAAAAAoL/8QAFBABAAAAAAAAAAAAAAAAAAAAAP/aAA4EQwBNAFkASwAAPwB/Cf8Ap/5MD//Z"
    )
    (tmp_path / "imprimé.jpeg").write_bytes(base64.b64decode(no_cyan_and_a_fifth_black))
    assert ImageMobject(tmp_path / "imprimé").pixel_array.tolist() == [[[204, 0, 0, 255]]]


def test_an_image_is_sized_by_its_pixels_and_refuses_nonsense(tmp_path):
    picture = ImageMobject(np.zeros((540, 270)).T)
    assert (picture.width, picture.height) == pytest.approx((4, 2))
    assert picture.set_resampling_algorithm(RESAMPLING_ALGORITHMS["nearest"]).get_resampling_algorithm() == 0
    (tmp_path / "page.png").write_text("<html>")
    for source, cause in [
        (tmp_path / "page.png", "not a PNG"),
        (np.zeros(3), "shaped"),
        (np.zeros((0, 2)), "one pixel"),
    ]:
        with pytest.raises(ValueError, match=cause):
            ImageMobject(source)


def test_a_cloud_keeps_a_colour_for_each_dot():
    assert len(PointCloudDot().points) == 1303
    line = Mobject1D().add_line([0, 0, 0], [1, 0, 0]).set_color_by_gradient(RED, BLUE)
    line.sort_points(lambda point: -point[0]).filter_out(lambda point: 0.05 < point[0] < 0.85)
    assert line.points[:, 0] == pytest.approx([0.9, 0])
    assert line.rgbas == pytest.approx(np.array([BLUE.to_rgba(), RED.to_rgba()]))
    assert PGroup(line, line.copy().thin_out(2)).ingest_submobjects().rgbas.shape == (3, 4)


def test_dots_added_one_by_one_keep_their_colours():
    cloud = PMobject()
    for index in range(6):
        cloud.add_points([[index, 0, 0]], color=[RED, BLUE][index % 2])
        if index == 2:
            early = cloud.shift([0, 1, 0]).copy()
            cloud.rgbas[0, 3] = 0.5
    assert cloud.points[:, :2].tolist() == [[0, 1], [1, 1], [2, 1], [3, 0], [4, 0], [5, 0]]
    assert cloud.rgbas[:, :3] == pytest.approx(np.array([RED.to_rgb(), BLUE.to_rgb()] * 3))
    assert (cloud.rgbas[0, 3], len(early.points), len(early.rgbas)) == (0.5, 3, 3)


def test_a_dot_covers_as_many_pixels_as_manims_square():
    frames = []

    class OneDot(Scene):
        def construct(self):
            self.add(PMobject(stroke_width=6).add_points([[0, 0, 0]]))

    with tempconfig({"pixel_width": 160, "pixel_height": 90}):
        render(OneDot(), frames=lambda frame: frames.append(np.array(frame)), resolution=(160, 90))
    assert frames[0][..., 0].sum() / 255 == pytest.approx(36, rel=0.03)


def test_clouds_of_different_sizes_morph():
    one = PMobject(stroke_width=100).add_points([[0, 0, 0]], color="#FF0000")
    two = PMobject(stroke_width=100).add_points([[-2, 0, 0], [2, 0, 0]], rgbas=[[0, 1, 0, 1], [0, 0, 1, 1]])
    color = film(lambda scene: scene.play(Transform(one, two)))
    assert [color(0, 0, 0), color(1, 0, 0), color(1, -2, 0), color(1, 2, 0)] == [
        [255, 0, 0],
        [0, 0, 0],
        [0, 255, 0],
        [0, 0, 255],
    ]


def test_a_cloud_is_created_dot_by_dot_in_its_own_colours():
    cloud = PMobject(stroke_width=100).add_points([[-2, 0, 0], [2, 0, 0]], rgbas=[[0, 1, 0, 1], [0, 0, 1, 1]])
    color = film(lambda scene: scene.play(Create(cloud)))
    assert [color(0.6, -2, 0), color(0.6, 2, 0), color(1, 2, 0)] == [[0, 255, 0], [0, 0, 0], [0, 0, 255]]


@pytest.mark.parametrize(("kind", "expected"), [(Union, 7), (Intersection, 1), (Difference, 3), (Exclusion, 6)])
def test_boolean_areas(kind, expected):
    assert area(kind(Square(), Square().shift(UR))) == pytest.approx(expected)


def test_boolean_shapes_keep_curves_and_take_groups():
    half = Intersection(Square(), Circle().shift(RIGHT), color=RED)
    assert area(half) == pytest.approx(np.pi / 2, abs=1e-3)
    assert half.get_num_curves() <= 6 and half.get_color() == RED
    letters = Text("lo")
    assert area(Difference(Square(), letters)) == pytest.approx(
        4 - sum(abs(area(letter)) for letter in letters), abs=1e-4
    )
    assert not Intersection(Square(), Square().shift(5 * RIGHT)).has_points()

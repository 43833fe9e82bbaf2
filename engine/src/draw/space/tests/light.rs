use super::*;
use crate::draw::tests::harness::{BLUE, RED};
use crate::paint::{Image, Paint, Resampling, Texture};
use crate::space::{Fog, Light, Material, Source};

const GREY: Color = Color::new(0.4, 0.4, 0.4, 1.0);

fn shaded(look: Look) -> Look {
    restyled(look, |style| style.finish.shaded = true)
}

/// So rough a material has next to no highlight.
fn matt(look: Look, tones: u8) -> Look {
    restyled(shaded(look), |style| {
        style.finish.material = Some(Material { roughness: 1.0, tones, ..Material::default() })
    })
}

fn white(source: Source, intensity: f64) -> Light {
    Light { source, color: DVec3::ONE, intensity }
}

#[test]
fn manims_light_adds_half_the_cube_of_the_cosine_and_takes_a_quarter() {
    for as_mesh in [false, true] {
        for (height, level) in [(8e5, 102 + 65), (-8e5, 102 - 33)] {
            let lens = Lens { light_source: Some(DVec3::new(6e5, 0.0, height)), ..oblique(0.2) };
            assert_shows(
                &view(lens, [shaded(sheet(corners(3.0, |_, _| 0.0), GREY, as_mesh))]),
                &[([0.0; 3], [level; 3])],
            );
        }
    }
}

#[test]
fn the_sun_casts_a_shadow_where_geometry_says() {
    let sun = Source::Sun { direction: DVec3::new(0.6, 0.0, -0.8), shadows: true };
    let lens = Lens { lights: vec![white(Source::Ambient, 0.25), white(sun, 0.75)], ..plan() };
    for (first, second) in [(false, true), (true, false)] {
        let (floor, roof) =
            (sheet(corners(5.0, |_, _| 0.0), GREY, first), sheet(corners(1.0, |_, _| 4.0), GREY, second));
        // Three tones round a cosine of 0.8 up to full light, and leave the highlight out.
        let frame = view(lens.clone(), [matt(floor, 3), matt(roof, 3)]);
        let (lit, dark) = ([102; 3], [51; 3]);
        let across = [(0.0, lit), (1.8, lit), (2.2, dark), (3.8, dark), (4.2, lit), (-3.0, lit)];
        assert_shows(&frame, &across.map(|(x, color)| ([x, 0.5, 0.0], color)));
    }
}

#[test]
fn lamps_fall_off_with_distance_and_outside_their_cone() {
    let position = DVec3::new(0.05, -0.05, 4.0);
    let spot = Source::Spot { position, reach: 4.0, direction: DVec3::NEG_Z, angles: [0.3, 0.4] };
    let floor = matt(sheet(corners(5.0, |_, _| 0.0), GREY, true), 0);
    // Half the light arrives, and head on the highlight is 0.04 / 4.
    let level = (255.0 * ((0.16f64 + 0.01) / 2.0).sqrt()).round() as u8;
    let frame = view(Lens { lights: vec![white(spot, 1.0)], ..plan() }, [floor]);
    assert_shows(&frame, &[([0.05, -0.05, 0.0], [level; 3]), ([2.0, 0.0, 0.0], [0; 3])]);
}

#[test]
fn polished_metal_shows_the_lamp_in_its_own_colour() {
    let material = Material { metallic: 1.0, roughness: 0.2, ..Material::default() };
    let metal = restyled(shaded(ball([0.0; 3], 4.0, RED)), |style| style.finish.material = Some(material));
    let sun = white(Source::Sun { direction: DVec3::NEG_X, shadows: false }, 0.05);
    // The normal that is halfway between the sun and the eye.
    let frame = view(Lens { lights: vec![sun], ..plan() }, [metal]);
    assert_shows(&frame, &[([-2.0, 0.0, 0.0], [0; 3])]);
    for shot in shots(&frame) {
        let (peak, aside) = (shot.at(75 + 28, 55), shot.at(75 + 15, 35));
        assert!(peak[0] == 255 && peak[1] < 60 && aside[0] < 40, "{peak:?} {aside:?}");
    }
}

#[test]
fn fog_thickens_with_distance() {
    let lens = Lens { fog: Some(Fog { color: BLUE.rgb, start: 0.0, end: 4.0 }), ..plan() };
    for as_mesh in [false, true] {
        let frame = view(lens.clone(), [sheet(corners(5.0, |x, _| x - 0.05), RED, as_mesh)]);
        assert_shows(
            &frame,
            &[([1.0, 0.0, 0.0], [255, 0, 0]), ([-0.95, 0.0, 0.0], [191, 0, 64]), ([-4.5, 0.0, 0.0], [0, 0, 255])],
        );
    }
}

#[test]
fn textures_and_vertex_colours_follow_perspective() {
    let (triangles, points) = (vec![[0, 1, 2], [0, 2, 3]], corners(4.0, |_, _| 0.0)[..4].to_vec());
    let uvs = vec![[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
    let image = Image::new(2, 2, [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0; 4]].concat()).unwrap();
    let tiled = mesh(
        Mesh { triangles: triangles.clone(), uvs, ..Mesh::default() },
        points.clone(),
        Style::filled(Color::WHITE),
    );
    let lens = Lens { focal_distance: 8.0, ..oblique(-1.2) };
    let frame = view(lens.clone(), [Look { texture: Some(Texture::Image(image, Resampling::Nearest)), ..tiled }]);
    let expected =
        [([-0.4, 0.4], [255, 0, 0]), ([0.4, 0.4], [0, 255, 0]), ([-0.4, -0.4], [0, 0, 255]), ([0.4, -0.4], [0; 3])];
    assert_shows(&frame, &expected.map(|([x, y], color)| ([x, y, 0.0], color)));

    let style = Style { fill: Paint::new(&[RED, RED, BLUE, BLUE]), ..Style::default() };
    for shot in shots(&view(lens, [mesh(Mesh { triangles, colors_vertices: true, ..Mesh::default() }, points, style)]))
    {
        shot.assert_at(75, 55, [128, 0, 128, 255], 5);
    }
}

use super::*;
use crate::draw::budget::Budget;
use crate::draw::choice::native::device as usual_device;
use crate::draw::gpu::tests::device;
use crate::draw::space::{gpu, scene::Scene};
use crate::draw::tests::harness::{BLUE, RED, distance, pen, renderers};
use crate::draw::{Error, Gpu, MAX_SIDE, Rect, Renderer};
use crate::paint::{Image, Paint, Resampling, Texture};
use crate::space::{Light, Source};

/// Checks a device's picture against the processor's, and says whether the device drew the ground itself.
#[track_caller]
fn is_drawn_by(gpu: &Gpu, frame: &Frame, size: UVec2) -> bool {
    let [expected, found] = [Renderer::cpu(), Renderer::gpu(gpu)].map(|mut each| Shot::of(&mut each, frame, size));
    let strays = expected.pixels.iter().zip(&found.pixels).filter(|(a, b)| distance(**a, **b) > 1).count();
    assert!(strays * 100 < expected.pixels.len() && expected.area() > 0.0, "{strays} pixels differ");
    let (area, budget) = (Rect::of_size(size), Budget::default());
    let mut scene = Scene::blank(frame, area, size, 0);
    scene.fill(frame, area, &mut Default::default(), &budget, true).unwrap();
    gpu::Ground::default().draw(gpu, &scene, &budget, true)
}

fn dots(points: Vec<DVec3>, width: f64, color: Color) -> Look {
    Look::new(Figure::new(Shape::new(Topology::Dots, points)), Style { fill: Paint::Solid(color), ..pen(width, color) })
}

/// Triangles that each cover the whole view, and all cross at its middle.
fn fan_of_veils(count: u32, alpha: f64) -> Look {
    let mut random = fastrand::Rng::with_seed(2);
    let points = (0..count).flat_map(|_| {
        let slope = DVec2::new(random.f64(), random.f64()) - 0.5;
        [(-30.0, -20.0), (30.0, -20.0), (0.0, 30.0)].map(|at| DVec2::from(at).extend(slope.dot(at.into())))
    });
    let triangles = (0..count).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
    mesh(Mesh { triangles, ..Mesh::default() }, points.collect(), Style::filled(RED.with_alpha(alpha)))
}

#[test]
fn patches_too_many_for_one_buffer_are_drawn_in_strips() {
    let veil = |level: i32| {
        let style = Style { fill: Paint::new(&[RED.with_alpha(0.3), GREEN.with_alpha(0.6)]), ..Style::default() };
        polyline(&corners(6.0, |x, _| f64::from(level) * x / 9.0), style)
    };
    let frame = view(Lens::default(), (0..3).map(veil).chain([ball([1.0, 0.0, 0.0], 3.0, BLUE)]));
    assert!(is_drawn_by(&device(1 << 17), &frame, SIZE));
}

#[test]
fn solids_too_large_for_one_buffer_are_drawn_by_the_processor() {
    let mut random = fastrand::Rng::with_seed(4);
    let points = (0..5000).map(|_| DVec3::new(random.f64(), random.f64(), random.f64()) * 8.0 - 4.0).collect();
    let rough = lattice(40, 1, Style::filled(RED), |u, v| DVec3::new(8.0 * u, 8.0 * v, libm::sin(900.0 * u * v)) - 4.0);
    let image = Image::new(150, 150, [255; 90_000]).unwrap();
    let texture = Some(Texture::Image(image, Resampling::Linear));
    let textured = Look { texture, ..sheet(corners(4.0, |_, _| 0.0), RED, true) };
    let (mut small, mut large) = (device(1 << 16), usual_device().unwrap());
    // Only their size is to decide.
    (small.most_turns, large.most_turns) = (u32::MAX, u32::MAX);
    for look in [dots(points, 0.2, RED), rough, textured] {
        let frame = view(oblique(0.3), [look]);
        assert!(!is_drawn_by(&small, &frame, SIZE) && is_drawn_by(&large, &frame, SIZE));
    }
}

#[test]
fn the_longest_pictures_are_drawn_by_the_device() {
    let (gpu, frame) = (usual_device().unwrap(), view(oblique(0.3), [sheet(corners(9.0, |_, _| 0.0), RED, true)]));
    assert!(is_drawn_by(&gpu, &frame, UVec2::new(MAX_SIDE, 2)) && is_drawn_by(&gpu, &frame, UVec2::new(2, MAX_SIDE)));
}

#[test]
fn a_device_draws_a_hundred_veils_and_declines_thousands() {
    let (gpu, size) = (usual_device().unwrap(), UVec2::splat(16));
    assert!(is_drawn_by(&gpu, &view(plan(), [fan_of_veils(100, 0.02)]), size));
    let stack = (0..5000).map(|level| DVec3::Z * f64::from(level)).collect();
    assert!(!is_drawn_by(&gpu, &view(plan(), [dots(stack, 30.0, RED.with_alpha(0.004))]), size));
}

#[test]
fn a_fine_mesh_in_one_tile_is_drawn_whole() {
    let fine = lattice(250, 1, Style::filled(RED), |u, v| DVec3::new(4.0 * u, 4.0 * v, libm::sin(9e4 * u * v)));
    let mut frame = view(plan(), [fine]);
    frame.camera.size = DVec2::splat(8.0);
    harness::shots_within(&frame, UVec2::splat(8), 0.0).iter().for_each(|shot| shot.assert_area(16.0, 0.0));
}

#[test]
fn layers_behind_an_opaque_one_are_not_compared() {
    let lid = sheet(corners(50.0, |_, _| 40.0), RED, true);
    let frame = view(plan(), [restyled(fan_of_veils(30_000, 0.5), |style| style.fill = Paint::Solid(BLUE)), lid]);
    let mut renderer = Renderer::cpu();
    Shot::of(&mut renderer, &frame, UVec2::splat(8)).assert_area(64.0, 0.0);
    assert!(renderer.budget.spent() < 1_000_000);
}

#[test]
fn a_crowd_in_one_tile_is_drawn_a_few_cells_at_a_time() {
    let stack = |levels: std::ops::Range<i32>| levels.map(|level| DVec3::Z * f64::from(level)).collect();
    let draw = |levels| {
        let frame = view(plan(), [dots(stack(levels), 60.0, RED), dots(vec![DVec3::new(2.0, 1.0, 1e6)], 3.0, BLUE)]);
        Shot::of(&mut Renderer::cpu(), &frame, UVec2::new(64, 16)).pixels
    };
    assert!(draw(0..33_000) == draw(0..1));
}

#[test]
fn thin_triangles_cost_by_the_tiles_that_they_cross() {
    // Their boxes would cover the picture over two thousand times.
    let rim = (0..=20_000).map(|step| DVec2::from_angle(f64::from(step) * 1e-6 + 0.62).extend(0.0) * 18.0);
    let points = std::iter::once(DVec3::ZERO).chain(rim).map(|point| point - DVec3::new(7.3, 5.3, 0.0)).collect();
    let triangles = (1..=20_000).map(|index| [0, index, index + 1]).collect();
    let frame = view(plan(), [mesh(Mesh { triangles, ..Mesh::default() }, points, Style::filled(RED))]);
    Shot::of(&mut Renderer::cpu(), &frame, SIZE * 4).assert_area(720.0 * 720.0 * 0.02 / 2.0, 10.0);
}

#[test]
fn frames_of_too_much_work_are_refused_and_the_next_is_drawn() {
    let sun =
        Light { source: Source::Sun { direction: DVec3::NEG_Z, shadows: true }, color: DVec3::ONE, intensity: 1.0 };
    let caster = restyled(fan_of_veils(20_000, 1.0), |style| style.finish.shaded = true);
    let frames = [
        view(plan(), [fan_of_veils(200_000, 0.01)]),
        view(plan(), [dots(vec![DVec3::ZERO; 200_000], 1e9, RED)]),
        view(Lens { lights: vec![sun], ..plan() }, [caster]),
    ];
    for mut renderer in renderers() {
        for frame in &frames[..if renderer.name() == "cpu" { 3 } else { 1 }] {
            assert_eq!(renderer.draw(frame, SIZE * 4).err(), Some(Error::Overdrawn));
        }
        Shot::of(&mut renderer, &view(plan(), [fan_of_veils(1, 1.0)]), SIZE).assert_area(150.0 * 110.0, 0.0);
    }
}

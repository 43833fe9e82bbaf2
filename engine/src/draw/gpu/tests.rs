//! What only a device can get wrong: its limits, its loss, and showing its picture.

use glam::{DVec2, UVec2};

use super::{Gpu, texture};
use crate::draw::tests::harness::*;
use crate::draw::{Choice, MAX_SIDE, Renderer};
use crate::paint::{Color, Image, Resampling, Texture};

/// A device of its own, which refuses a storage buffer of over `bytes`.
pub fn device(bytes: u64) -> Gpu {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default())).unwrap();
    let limits = wgpu::Limits { max_storage_buffer_binding_size: bytes, ..Default::default() };
    pollster::block_on(Gpu::within(&adapter, limits)).unwrap()
}

#[test]
fn shapes_too_many_for_one_buffer_are_drawn_in_several_batches() {
    let frame = frame((0..300).map(|i| {
        let corner = [f64::from(i % 61), f64::from(i * 7 % 50)];
        filled(rectangle(corner, corner.map(|at| at + 30.0)), Color::new(f64::from(i) / 300.0, 0.5, 0.2, 0.5))
    }));
    let [cpu, gpu] = [Renderer::cpu(), Renderer::gpu(&device(4096))].map(|mut each| Shot::of(&mut each, &frame, SIZE));
    assert!(cpu.pixels == gpu.pixels);
}

#[test]
fn a_block_with_more_shapes_than_a_dispatch_may_take_shows_the_last() {
    let square = |color| filled(rectangle([3.0, 3.0], [9.0, 9.0]), color);
    for shot in shots(&frame(std::iter::repeat_n(square(BLUE), 30_000).chain([square(RED)]))) {
        shot.assert_area(36.0, 0.0);
    }
}

/// A trapezium, traced after going to and fro along its left side.
fn scribbled(turns: usize) -> Vec<glam::DVec3> {
    let scribble = [[20.5, 3.25], [20.5, 12.0]].into_iter().cycle().take(2 * turns);
    let trapezium = [[20.5, 3.25], [64.0, 3.25], [60.3, 13.5], [20.5, 13.5], [20.5, 3.25]];
    polyline(&scribble.chain(trapezium).collect::<Vec<_>>())
}

#[test]
fn a_path_with_more_segments_in_a_block_than_a_dispatch_may_take_is_drawn() {
    for turns in [8000, 50_000] {
        for shot in shots(&frame([filled(scribbled(turns), RED)])) {
            shot.assert_area((43.5 + 39.8) / 2.0 * 10.25, 0.2);
        }
    }
}

#[test]
fn a_path_too_long_for_a_buffer_is_drawn_and_leaves_no_seam() {
    let neighbour = polyline(&[[64.0, 3.25], [90.0, 3.25], [90.0, 13.5], [60.3, 13.5], [64.0, 3.25]]);
    let frame = frame([filled(neighbour, RED), filled(scribbled(2000), RED)]);
    let shot = Shot::of(&mut Renderer::gpu(&device(16_384)), &frame, SIZE);
    shot.assert_area(69.5 * 10.25, 0.3);
    (21..90).for_each(|x| shot.assert_at(x, 8, [255, 0, 0, 255], 1));
}

#[test]
fn images_too_many_for_one_buffer_take_turns_in_it() {
    let mut random = fastrand::Rng::with_seed(1);
    let looks = (0..12).map(|index| {
        let image = Image::new(40, 40, (0..6400).map(|_| random.u8(..)).collect::<Vec<_>>()).unwrap();
        let corner = DVec2::new(5.0, 3.0) * f64::from(index);
        let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|at| (corner + 40.0 * at).into());
        picture(corners, Texture::Image(image, Resampling::Nearest))
    });
    let (mut frame, mut gpu) = (frame(looks), Renderer::gpu(&device(16_384)));
    for _ in 0..2 {
        let [cpu, gpu] = [&mut Renderer::cpu(), &mut gpu].map(|renderer| Shot::of(renderer, &frame, SIZE));
        assert!(cpu.pixels.iter().zip(&gpu.pixels).all(|(a, b)| distance(*a, *b) <= 1));
        frame.objects.reverse();
    }
}

#[test]
fn the_longest_pictures_are_drawn() {
    for size in [UVec2::new(MAX_SIDE, 20), UVec2::new(20, MAX_SIDE)] {
        for shot in shots_within(&frame([filled(rectangle([0.0; 2], [101.0, 37.5]), RED)]), size, 0.0) {
            shot.assert_area(f64::from(size.element_product()) / 2.0, 0.0);
        }
    }
}

#[test]
fn reading_fills_the_callers_memory_whatever_little_has_changed() {
    let mut frame = any_frame(4, 10);
    let [mut cpu, mut gpu] = renderers();
    for size in [SIZE, SIZE, SIZE, SIZE * 2, SIZE] {
        frame.objects.pop();
        for renderer in [&mut cpu, &mut gpu] {
            let mut bytes = vec![7; 4 * size.element_product() as usize];
            renderer.draw(&frame, size).unwrap();
            renderer.read(&mut bytes, |row, into| into.copy_from_slice(row)).unwrap();
            let alone = Shot::of(&mut Renderer::new(renderer.name().parse().unwrap()).unwrap(), &frame, size);
            assert!(bytes == alone.pixels.as_flattened(), "{}", alone.back_end);
        }
    }
}

#[test]
fn a_presented_picture_is_the_picture() {
    let (mut renderer, size) = (Renderer::new(Choice::Gpu).unwrap(), UVec2::new(64, 40));
    let shot = Shot::of(&mut renderer, &any_frame(8, 10), size);
    let gpu = crate::draw::choice::native::device().unwrap();
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
    let target = texture(gpu.device(), size, wgpu::TextureFormat::Bgra8Unorm, usage);
    renderer.present(target.texture()).unwrap();

    let (mut slot, mut encoder) = (None, gpu.encoder());
    let buffer = gpu.reserve(&mut slot, 64 * 40, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(256), ..Default::default() };
    encoder.copy_texture_to_buffer(
        target.texture().as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
        target.texture().size(),
    );
    gpu.queue().submit([encoder.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
    gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    let bytes = buffer.get_mapped_range(..256 * 40).unwrap();
    assert!(bytes.as_chunks().0.iter().map(|&[b, g, r, a]| [r, g, b, a]).eq(shot.pixels));
}

#[test]
fn a_device_lost_at_any_step_is_an_error() {
    let steps: [fn(&mut Renderer) -> bool; 3] = [
        |renderer| renderer.draw(&any_frame(10, 3), SIZE).is_err(),
        |renderer| renderer.pixels().is_err(),
        |renderer| renderer.flush_nv12().is_err(),
    ];
    for fails in steps {
        let gpu = device(1 << 20);
        let mut renderer = Renderer::gpu(&gpu);
        renderer.push_nv12(&any_frame(9, 3), SIZE).unwrap();
        gpu.device().destroy();
        gpu.device().poll(wgpu::PollType::wait_indefinitely()).ok();
        assert!(fails(&mut renderer) && gpu.is_lost());
    }
}

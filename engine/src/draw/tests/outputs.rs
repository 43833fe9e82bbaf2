use fearless_simd::{Level, Simd};
use glam::{DAffine3, DVec3};

use super::harness::*;
use crate::draw::renderer::BackEnd;
use crate::draw::{Nv12, Renderer};
use crate::paint::Color;

#[test]
fn the_bytes_are_the_same_at_every_simd_level_and_on_any_threads() {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend([best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)].into_iter().flatten());
    let frame = any_frame(5, 400);
    let drawn = levels.into_iter().zip([1, 2, 3, 7]).map(|(level, threads)| {
        let mut renderer = Renderer::cpu();
        if let BackEnd::Cpu(cpu) = &mut renderer.back_end {
            cpu.level = level;
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let video = pool.install(|| renderer.push_nv12(&frame, SIZE * 6).unwrap().cloned());
        (renderer.pixels().unwrap().to_vec(), video)
    });
    assert!(drawn.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]));
}

#[test]
fn the_back_ends_agree_on_a_crowded_frame() {
    for shot in shots_within(&any_frame(6, 80), SIZE * 5, 0.001) {
        assert!(shot.area() > 10_000.0);
    }
}

#[test]
fn video_has_the_standard_levels() {
    for (color, [y, cb, cr]) in
        [(Color::BLACK, [16, 128, 128]), (Color::WHITE, [235, 128, 128]), (RED, [81, 90, 240]), (BLUE, [41, 240, 110])]
    {
        let mut frame = frame([]);
        frame.camera.background = color;
        for mut renderer in renderers() {
            let first = renderer.push_nv12(&frame, SIZE).unwrap().cloned();
            let video = first.or_else(|| renderer.flush_nv12().unwrap().cloned()).unwrap();
            assert_eq!((video.stride, video.luma, video.chroma), (112, vec![y; 112 * 80], [cb, cr].repeat(112 * 20)));
        }
    }
}

/// BT.601 from its definition, for the pixel at `x`, `y` or for the four around it.
fn assert_converted(video: &Nv12, shot: &Shot) {
    let rgb = |x: u32, y: u32| DVec3::from_slice(&shot.at(x.min(SIZE.x - 1), y.min(SIZE.y - 1)).map(f64::from)) / 255.0;
    let luma = |color: DVec3| color.dot(DVec3::new(0.299, 0.587, 0.114));
    for (x, y) in (0..80).flat_map(|y| (0..112).map(move |x| (x, y))) {
        let mean = (0..4).map(|i| rgb(x & !1 | i & 1, y & !1 | i >> 1)).sum::<DVec3>() / 4.0;
        let difference = if x % 2 == 0 { (mean.z - luma(mean)) / 1.772 } else { (mean.x - luma(mean)) / 1.402 };
        assert!((f64::from(video.luma[(y * 112 + x) as usize]) - 16.0 - 219.0 * luma(rgb(x, y))).abs() < 0.51);
        assert!((f64::from(video.chroma[(y / 2 * 112 + x) as usize]) - 128.0 - 224.0 * difference).abs() < 0.51);
    }
}

#[test]
fn video_follows_the_frames_in_order_and_says_what_changed() {
    for mut renderer in renderers() {
        let (mut frame, mut shots, mut videos) = (any_frame(7, 10), Vec::new(), Vec::new());
        for step in 0..8 {
            if step % 3 != 2 {
                frame.objects[step].look.figure.transform(&DAffine3::from_translation(DVec3::X * 2.5));
            }
            shots.push(Shot::of(&mut renderer, &frame, SIZE));
            videos.extend(renderer.push_nv12(&frame, SIZE).unwrap().cloned());
        }
        videos.extend(std::iter::from_fn(|| renderer.flush_nv12().unwrap().cloned()));
        assert_eq!(videos.len(), shots.len());
        videos.iter().zip(&shots).for_each(|(video, shot)| assert_converted(video, shot));
        for pair in videos.windows(2) {
            for (block, &damaged) in pair[1].damage.blocks().iter().enumerate() {
                let differs = |old: &[u8], new: &[u8], rows: usize| {
                    (0..rows * 16)
                        .map(|i| (block / 7 * rows + i / 16) * 112 + block % 7 * 16 + i % 16)
                        .any(|at| old[at] != new[at])
                };
                assert_eq!(
                    damaged,
                    differs(&pair[0].luma, &pair[1].luma, 16) || differs(&pair[0].chroma, &pair[1].chroma, 8)
                );
            }
        }
    }
}

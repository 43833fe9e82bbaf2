//! Times a renderer on every frame of each take, at 1920×1080. Decoding the take is not counted.
//!
//!     cargo run --release -p manimgx-engine --example frame_time -- cpu|gpu FILM.take…
//!
//! `RAYON_NUM_THREADS=1` keeps it to one thread.

use std::error::Error;
use std::time::Instant;

use manimgx_engine::draw::{self, Renderer};
use manimgx_engine::frame::Frame;
use manimgx_engine::glam::UVec2;
use manimgx_engine::take::Take;
use manimgx_engine::time::Time;

const SIZE: UVec2 = UVec2::new(1920, 1080);
const FPS: f64 = 60.0;

type Way = fn(&mut Renderer, &Frame, &mut [u8]) -> Result<(), draw::Error>;

const WAYS: [(&str, Way); 2] = [
    ("read back as RGBA", |renderer, frame, rgba| {
        renderer.draw(frame, SIZE)?;
        renderer.read(rgba, |row, into| into.copy_from_slice(row))
    }),
    ("as NV12 for a video", |renderer, frame, _| renderer.push_nv12(frame, SIZE).map(drop)),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let choice = arguments.next().ok_or("usage: frame_time cpu|gpu FILM.take…")?.parse()?;
    let began = Instant::now();
    Renderer::new(choice)?;
    println!("ready in {:.0?}", began.elapsed());
    let mut rgba = vec![0; 4 * SIZE.element_product() as usize];
    for path in arguments {
        let mut take = Take::read(&std::fs::read(&path)?)?;
        for (name, way) in WAYS {
            let (mut renderer, mut times) = (Renderer::new(choice)?, Vec::new());
            for index in 0..=take.duration().next_frame(FPS) {
                let frame = take.frame_at(Time::of_frame(index, FPS))?;
                let began = Instant::now();
                way(&mut renderer, &frame, &mut rgba)?;
                times.push(began.elapsed());
            }
            times.sort();
            let [median, high] = [50, 95].map(|percent| times[times.len() * percent / 100]);
            println!("{path} {name}: median {median:.2?}, 95th percentile {high:.2?}");
        }
    }
    Ok(())
}

//! PNG pictures.

use glam::UVec2;

use crate::video::Error;

/// A premultiplied pixel as files hold it.
pub fn straight([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    if alpha == 0 || alpha == 255 {
        return [red, green, blue, alpha];
    }
    let divide = |value: u8| ((u32::from(value) * 255 + u32::from(alpha / 2)) / u32::from(alpha)).min(255) as u8;
    [divide(red), divide(green), divide(blue), alpha]
}

/// Copies premultiplied pixels as files hold them. Opaque runs, which most are, are only copied.
pub fn write_straight(pixels: &[u8], into: &mut [u8]) {
    const RUN: usize = 4096;
    for (run, into) in pixels.chunks(RUN).zip(into.chunks_mut(RUN)) {
        into.copy_from_slice(run);
        let common_bits = run.as_chunks().0.iter().fold(u32::MAX, |bits, &pixel| bits & u32::from_le_bytes(pixel));
        if common_bits >> 24 != 255 {
            into.as_chunks_mut().0.iter_mut().for_each(|pixel| *pixel = straight(*pixel));
        }
    }
}

/// A PNG file of premultiplied RGBA pixels.
pub fn png(pixels: &[u8], size: UVec2) -> Result<Vec<u8>, Error> {
    let mut straightened = vec![0; pixels.len()];
    write_straight(pixels, &mut straightened);
    straight_png(&straightened, size)
}

pub fn straight_png(pixels: &[u8], size: UVec2) -> Result<Vec<u8>, Error> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    // Flat colour packs well at any level, and the default takes several times as long.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(Error::encoder)?;
    writer.write_image_data(pixels).and_then(|()| writer.finish()).map_err(Error::encoder)?;
    Ok(file)
}

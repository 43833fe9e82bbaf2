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

/// A PNG file of premultiplied RGBA pixels.
pub fn png(pixels: &[u8], size: UVec2) -> Result<Vec<u8>, Error> {
    let pixels: Vec<[u8; 4]> = pixels.as_chunks().0.iter().copied().map(straight).collect();
    straight_png(pixels.as_flattened(), size)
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

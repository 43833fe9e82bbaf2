//! Image files become pixels.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbaImage};

use crate::take::Limit;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("it is not a PNG, JPEG, WebP, GIF or BMP image")]
    Format,
    #[error("it has {0} × {1} pixels, and the limits are {side} a side and {all} in all", side = Limit::SIDE.most, all = Limit::PIXELS.most)]
    TooLarge(u64, u64),
    #[error("{0}")]
    Undecodable(#[from] ImageError),
}

/// Refuses a picture that no take could hold.
pub fn check_size(width: u64, height: u64) -> Result<(), PictureError> {
    let fits = width.max(height) <= Limit::SIDE.most && width * height <= Limit::PIXELS.most;
    if fits { Ok(()) } else { Err(PictureError::TooLarge(width, height)) }
}

/// Decodes a file by its content, turned as its EXIF tag says. An animation gives its first frame.
pub fn decode(bytes: &[u8]) -> Result<RgbaImage, PictureError> {
    let format = image::guess_format(bytes).ok().filter(|format| format.reading_enabled());
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), format.ok_or(PictureError::Format)?).into_decoder()?;
    let (width, height) = decoder.dimensions();
    check_size(width.into(), height.into())?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

#[cfg(test)]
mod tests {
    use image::codecs::jpeg::JpegEncoder;
    use image::{ExtendedColorType, ImageEncoder, ImageFormat};

    use super::*;

    #[test]
    fn every_format_gives_its_pixels_back() {
        let picture = RgbaImage::from_fn(3, 2, |x, y| [255 * (x == 1) as u8, 255 * y as u8, 0, 255].into());
        for format in [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp] {
            let mut file = Cursor::new(Vec::new());
            picture.write_to(&mut file, format).unwrap();
            assert_eq!(decode(file.get_ref()).unwrap(), picture, "{format:?}");
            assert!(decode(&file.get_ref()[..20]).is_err(), "{format:?}");
        }
    }

    #[test]
    fn a_photograph_is_turned_upright() {
        let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
        let white_on_the_left: Vec<u8> = (0..16 * 8).map(|i| if i % 16 < 8 { 255 } else { 0 }).collect();
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new(&mut file);
        encoder.set_exif_metadata(quarter_turn.into()).unwrap();
        encoder.write_image(&white_on_the_left, 16, 8, ExtendedColorType::L8).unwrap();
        let picture = decode(&file).unwrap();
        assert_eq!(picture.dimensions(), (8, 16));
        assert!(picture[(4, 2)][0] > 250 && picture[(4, 13)][0] < 5);
    }
}

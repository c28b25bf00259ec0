//! Prepares an image for sending, and draws a box on it.
//!
//! The service neither rotates nor resizes. So an image is decoded, rotated as its EXIF data says, scaled to the
//! service's limits and re-encoded, which also strips its metadata.

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::hash::{fingerprint, hex};
use crate::base::observer::Observer;
use crate::question::system_one::{Image, ImageFormat, Region, Size};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngDecoder;
use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageDecoder, ImageReader, Rgb, RgbImage};
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::Arc;

/// The service's limits on each side.
const SHORTEST_SIDE: u32 = 280;
const LONGEST_SIDE: u32 = 1568;
const MAX_FILE_BYTES: u64 = 64 << 20;
/// Decoding takes about four bytes a pixel, and a tiny file can claim any number of them.
const MAX_PIXELS: u64 = 110_000_000;
const JPEG_QUALITY: u8 = 90;
const OUTLINE: Rgb<u8> = Rgb([230, 0, 40]);

/// The image in a file, ready to send.
pub fn load(path: &Path, observer: &dyn Observer) -> Result<Arc<Image>> {
    Picture::open(path)?.prepare(observer).map(Arc::new)
}

/// A decoded image: upright, opaque and at its own size.
pub struct Picture {
    name: String,
    pixels: RgbImage,
    format: ImageFormat,
}

impl Picture {
    /// `-` is stdin.
    pub fn open(path: &Path) -> Result<Self> {
        let path = files::expand_home(path);
        let (name, source): (_, Box<dyn Read>) = if path == Path::new("-") {
            ("stdin".into(), Box::new(std::io::stdin()))
        } else {
            let file =
                std::fs::File::open(&path).map_err(|cause| files::cannot_read(&path, cause))?;
            (files::shown(&path), Box::new(file))
        };
        let mut bytes = Vec::new();
        source
            .take(MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| files::cannot_read(&path, cause))?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(
                Error::input(format!("{name} is larger than the limit of 64 MiB"))
                    .hint("scale it down"),
            );
        }
        Self::decode(name, &bytes)
    }

    pub fn from_base64(name: &str, text: &str) -> Result<Self> {
        let bytes = BASE64_STANDARD.decode(text).map_err(|_| {
            Error::input(format!("{name} is not base64"))
                .hint("give padded base64, with no white space and no `data:`")
        })?;
        Self::decode(name.to_owned(), &bytes)
    }

    fn decode(name: String, bytes: &[u8]) -> Result<Self> {
        let (format, codec) = match image::guess_format(bytes) {
            Ok(codec @ image::ImageFormat::Png) => (ImageFormat::Png, codec),
            Ok(codec @ image::ImageFormat::Jpeg) => (ImageFormat::Jpeg, codec),
            _ => {
                return Err(Error::input(format!("{name} is not a PNG or JPEG image"))
                    .hint("save it as one of those"));
            }
        };
        let damaged = |cause: &dyn std::fmt::Display| {
            Error::input(format!("{name} is a damaged image: {cause}")).hint("save it again")
        };
        if format == ImageFormat::Png && is_animated(bytes) {
            return Err(Error::input(format!(
                "{name} is animated, and only one frame could be judged"
            ))
            .hint("save the frame that matters"));
        }
        let reader = ImageReader::with_format(Cursor::new(bytes), codec);
        let mut decoder = reader.into_decoder().map_err(|cause| damaged(&cause))?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(Error::input(format!(
                "{name} has {width}x{height} pixels, past the limit of 110 million"
            ))
            .hint("scale it down"));
        }
        let orientation = decoder.orientation().map_err(|cause| damaged(&cause))?;
        let mut decoded = DynamicImage::from_decoder(decoder).map_err(|cause| damaged(&cause))?;
        if format == ImageFormat::Jpeg && is_cut_short(bytes, &decoded) {
            return Err(damaged(&"it ends before its last row"));
        }
        decoded.apply_orientation(orientation);
        let blank =
            || Error::input(format!("{name} is wholly transparent")).hint("check what made it");
        Ok(Self {
            pixels: opaque(decoded).ok_or_else(blank)?,
            name,
            format,
        })
    }

    fn size(&self) -> Size {
        Size {
            width: self.pixels.width(),
            height: self.pixels.height(),
        }
    }

    pub fn prepare(&self, observer: &dyn Observer) -> Result<Image> {
        let original = self.size();
        let sent = within_limits(original);
        let bytes = if sent == original {
            encode(&self.pixels, self.format)?
        } else {
            observer.note(&format!(
                "an image of {}x{} is scaled to {}x{}, since the service takes sides of {SHORTEST_SIDE} to {LONGEST_SIDE} pixels",
                original.width, original.height, sent.width, sent.height
            ));
            let scaled = imageops::resize(
                &self.pixels,
                sent.width,
                sent.height,
                FilterType::CatmullRom,
            );
            encode(&scaled, self.format)?
        };
        let base64 = BASE64_STANDARD.encode(bytes);
        // The service replaces the reference wherever it occurs, so it must not occur by chance.
        let reference =
            Image::REFERENCE_PREFIX.to_owned() + &hex(&fingerprint([base64.as_str()])[..16]);
        Ok(Image {
            reference,
            format: self.format,
            base64,
            original,
        })
    }

    /// Encodes the picture with an outline around `region`.
    pub fn marked(mut self, region: &Region, format: ImageFormat) -> Result<Vec<u8>> {
        let Size { width, height } = self.size();
        let Region {
            top,
            bottom,
            left,
            right,
        } = region.in_pixels(self.size());
        let thickness = (width.max(height) / 300).max(2);
        for y in top.saturating_sub(thickness)..(bottom + thickness).min(height) {
            for x in left.saturating_sub(thickness)..(right + thickness).min(width) {
                // The box's own outermost pixels are painted too, so that the line shows at the picture's edge.
                let is_inside = x > left && x + 1 < right && y > top && y + 1 < bottom;
                if !is_inside {
                    self.pixels.put_pixel(x, y, OUTLINE);
                }
            }
        }
        encode(&self.pixels, format).map_err(|error| error.context(&self.name))
    }
}

/// The format that a path's extension names.
pub fn format_of(path: &Path) -> Result<ImageFormat> {
    match files::extension(path).as_str() {
        "png" => Ok(ImageFormat::Png),
        "jpg" | "jpeg" => Ok(ImageFormat::Jpeg),
        _ => Err(
            Error::usage(format!("cannot write an image as {}", files::shown(path)))
                .hint("end its name in .png or .jpg"),
        ),
    }
}

fn is_animated(png: &[u8]) -> bool {
    PngDecoder::new(Cursor::new(png)).is_ok_and(|decoder| decoder.is_apng().unwrap_or(false))
}

/// Whether a JPEG is truncated, which the decoder hides with grey rows. Noise added after the data changes the decoded
/// picture only if it is.
fn is_cut_short(jpeg: &[u8], decoded: &DynamicImage) -> bool {
    const NOISE: [u8; 64] = [0x5A; 64];
    let Some(end) = end_marker(jpeg) else {
        return true;
    };
    let padded = [&jpeg[..end], &NOISE, &jpeg[end..end + 2]].concat();
    let mut reader = ImageReader::with_format(Cursor::new(padded), image::ImageFormat::Jpeg);
    // Its size has been checked.
    reader.no_limits();
    !reader
        .decode()
        .is_ok_and(|again| again.as_bytes() == decoded.as_bytes())
}

/// Where the picture's own end marker is. A thumbnail has one before it, and a phone may append a video.
fn end_marker(jpeg: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += match *jpeg.get(at..at + 2)? {
            [0xFF, 0xD9] => return Some(at),
            // Padding, an escaped byte, or a marker that has no length.
            [0xFF, 0xFF | 0x00 | 0x01 | 0xD0..=0xD8] => 1,
            [0xFF, _] => {
                2 + usize::from(u16::from_be_bytes([*jpeg.get(at + 2)?, *jpeg.get(at + 3)?]))
            }
            _ => 1,
        };
    }
}

/// Flattens transparency onto white, or onto grey if parts would vanish on white. `None` if the picture is wholly
/// transparent.
fn opaque(decoded: DynamicImage) -> Option<RgbImage> {
    const LIGHT: u8 = 224;
    if !decoded.color().has_alpha() {
        return Some(decoded.into_rgb8());
    }
    let clear = decoded.into_rgba8();
    let mut visible = clear.pixels().filter(|pixel| pixel[3] > 0).peekable();
    visible.peek()?;
    let has_light = visible.any(|pixel| pixel.0[..3].iter().all(|channel| *channel >= LIGHT));
    let background = if has_light { 128 } else { 255 };
    Some(RgbImage::from_fn(clear.width(), clear.height(), |x, y| {
        let [red, green, blue, alpha] = clear.get_pixel(x, y).0.map(u32::from);
        Rgb([red, green, blue]
            .map(|channel| ((channel * alpha + background * (255 - alpha)) / 255) as u8))
    }))
}

/// The size to send, in proportion if possible. A long strip is stretched, not padded, so box fractions stay valid.
fn within_limits(size: Size) -> Size {
    let longer = f64::from(size.width.max(size.height));
    let shorter = f64::from(size.width.min(size.height));
    let enlarged = (f64::from(SHORTEST_SIDE) / shorter).max(1.0);
    let scale = enlarged.min(f64::from(LONGEST_SIDE) / longer);
    let side = |pixels: u32| {
        ((f64::from(pixels) * scale).round() as u32).clamp(SHORTEST_SIDE, LONGEST_SIDE)
    };
    Size {
        width: side(size.width),
        height: side(size.height),
    }
}

fn encode(pixels: &RgbImage, format: ImageFormat) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    let written = match format {
        ImageFormat::Png => pixels.write_to(&mut bytes, image::ImageFormat::Png),
        ImageFormat::Jpeg => {
            pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
        }
    };
    written.map_err(|cause| Error::io("encode the image", cause))?;
    Ok(bytes.into_inner())
}

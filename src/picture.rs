//! Makes a person's image fit to send, and draws a box on it.
//!
//! The service turns nothing upright and resizes nothing. So an image is decoded, turned as its EXIF data says, scaled
//! to the service's limits and encoded afresh, which also leaves its metadata behind.

use crate::error::{Error, Result};
use crate::files::{self, Access};
use crate::observer::Observer;
use crate::system_one::{Image, ImageFormat, Region, Size, fingerprint, hex};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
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

/// Whether the name promises an image, even of a kind that must be converted before jev can read it.
pub fn is_image_path(path: &Path) -> bool {
    const EXTENSIONS: [&str; 11] = [
        "avif", "bmp", "gif", "heic", "heif", "jpeg", "jpg", "png", "tif", "tiff", "webp",
    ];
    EXTENSIONS.contains(&files::extension(path).as_str())
}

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
        if format == ImageFormat::Jpeg && is_cut_short(bytes) {
            return Err(damaged(&"it ends before its last row"));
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
        decoded.apply_orientation(orientation);
        Ok(Self {
            pixels: on_white(decoded),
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
        let reference = format!("jev-image-{}", hex(&fingerprint([base64.as_str()])[..16]));
        Ok(Image {
            reference,
            format: self.format,
            base64,
            original,
        })
    }

    /// Writes the picture with an outline around `region`.
    pub fn save_marked(mut self, region: &Region, path: &Path) -> Result<()> {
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
        let bytes =
            encode(&self.pixels, format_of(path)?).map_err(|error| error.context(&self.name))?;
        files::replace(path, &bytes, Access::Ordinary)
    }
}

/// The format that an output's name promises.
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

/// The decoder would fill the missing rows with grey. A whole JPEG has an end marker after its last scan's start.
fn is_cut_short(jpeg: &[u8]) -> bool {
    let last = |marker: [u8; 2]| jpeg.windows(2).rposition(|pair| pair == marker);
    let first_scan = jpeg.windows(2).position(|pair| pair == [0xFF, 0xDA]);
    let (end, last_scan) = (last([0xFF, 0xD9]), last([0xFF, 0xDA]));
    // A phone may append a video, in which any bytes occur; but a thumbnail's end comes early in the file.
    end < first_scan || (end < last_scan && end < Some(jpeg.len() / 2))
}

/// Whatever is transparent is shown on white, as a viewer would show it.
fn on_white(decoded: DynamicImage) -> RgbImage {
    if !decoded.color().has_alpha() {
        return decoded.into_rgb8();
    }
    let clear = decoded.into_rgba8();
    RgbImage::from_fn(clear.width(), clear.height(), |x, y| {
        let [red, green, blue, alpha] = clear.get_pixel(x, y).0.map(u32::from);
        Rgb([red, green, blue].map(|channel| ((channel * alpha + 255 * (255 - alpha)) / 255) as u8))
    })
}

/// Keeps the proportions where it can. A long strip is stretched instead of padded, so a box's fractions still hold.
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

//! Images as a request carries them, and the boxes that come back.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Png,
    Jpeg,
}

/// A width and a height in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

/// An image that is ready to send: upright, within the service's limits and without metadata.
#[derive(Clone, Debug)]
pub struct Image {
    /// The text that stands for the image in a state.
    pub reference: String,
    pub format: ImageFormat,
    pub base64: String,
    /// Its size when upright, before any scaling.
    pub original: Size,
}

/// A rectangle, measured from the top left corner of an image.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region<T = f64> {
    pub top: T,
    pub bottom: T,
    pub left: T,
    pub right: T,
}

impl Region {
    /// Whether these are fractions of an image, with each edge on its own side.
    pub fn is_valid(&self) -> bool {
        let is_span = |start: f64, end: f64| 0.0 <= start && start <= end && end <= 1.0;
        is_span(self.top, self.bottom) && is_span(self.left, self.right)
    }

    pub fn in_pixels(&self, size: Size) -> Region<u32> {
        let scale = |fraction: f64, side: u32| (fraction * f64::from(side)).round() as u32;
        Region {
            top: scale(self.top, size.height),
            bottom: scale(self.bottom, size.height),
            left: scale(self.left, size.width),
            right: scale(self.right, size.width),
        }
    }
}

impl<T: Copy> Region<T> {
    /// The edges with their names, in the order that drawing tools take them.
    pub fn edges(&self) -> [(&'static str, T); 4] {
        [
            ("left", self.left),
            ("top", self.top),
            ("right", self.right),
            ("bottom", self.bottom),
        ]
    }
}

impl Image {
    pub const REFERENCE_PREFIX: &str = "jev-image-";
}

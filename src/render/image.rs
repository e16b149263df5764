//! Pixels in memory, and PNG files of them.

use std::io::{self, Write};

use super::theme::Colour;
use crate::grid::StepError;

/// Why a picture was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The destination did not take it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The run behind an animation was cancelled, or reached a limit.
    #[error(transparent)]
    Step(#[from] StepError),
}

/// An opaque picture, as a [`Painter`](super::Painter) draws it.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

impl Image {
    pub(super) fn new() -> Self {
        Self {
            width: 0,
            height: 0,
            rgba: Vec::new(),
        }
    }

    /// Changes the size. The pixels mean nothing until they are painted.
    pub(super) fn resize(&mut self, (width, height): (u32, u32)) {
        (self.width, self.height) = (width, height);
        self.rgba.resize(4 * width as usize * height as usize, 0);
    }

    pub(super) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.rgba.chunks_exact_mut(4 * self.width as usize)
    }

    pub(super) fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// The number of pixels across.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of pixels down.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Red, green, blue and 255 for each pixel, in reading order.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The colour of a pixel; `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Colour> {
        (x < self.width && y < self.height).then(|| {
            let [red, green, blue, _] = self.pixels()[(y * self.width + x) as usize];
            [red, green, blue]
        })
    }

    /// Writes the image as a PNG file.
    pub fn write_png(&self, out: impl Write) -> Result<(), PictureError> {
        let rgb: Vec<u8> = (self.pixels().iter())
            .flat_map(|&[red, green, blue, _]| [red, green, blue])
            .collect();
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Default);
        // Rows repeat, and there are few colours: differences would only hide that.
        encoder.set_filter(png::FilterType::NoFilter);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&rgb)?;
            writer.finish()
        });
        written.map_err(|error| match error {
            png::EncodingError::IoError(error) => error.into(),
            other => io::Error::other(other).into(),
        })
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Image of {}×{}", self.width, self.height)
    }
}

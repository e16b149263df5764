//! Pixels in memory, and PNG files of them.

use std::io::{self, Write};

use super::theme::Colour;
use crate::grid::{Progress, StepError};

/// Why a picture was not written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The destination did not take it.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It was cancelled, or the run behind an animation reached a limit.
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
        self.write_png_with(out, &Progress::new())
    }

    /// As [`write_png`](Self::write_png), but it stops if `progress` is cancelled.
    pub fn write_png_with(
        &self,
        mut out: impl Write,
        progress: &Progress,
    ) -> Result<(), PictureError> {
        const CHUNK_BYTES: usize = 1 << 16;
        // The encoder hides a failure to write the end of a stream, so it writes to memory.
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Default);
        // Rows repeat, and there are few colours: differences would only hide that.
        encoder.set_filter(png::FilterType::NoFilter);
        let mut file = encoder.write_header().map_err(io::Error::other)?;
        let mut stream = file
            .stream_writer_with_size(CHUNK_BYTES)
            .map_err(io::Error::other)?;
        let mut rgb = vec![[0; 3]; self.width as usize];
        for row in self.pixels().chunks_exact(rgb.len()) {
            progress.check()?;
            for (into, &[red, green, blue, _]) in rgb.iter_mut().zip(row) {
                *into = [red, green, blue];
            }
            stream.write_all(rgb.as_flattened())?;
        }
        stream.finish().map_err(io::Error::other)?;
        file.finish().map_err(io::Error::other)?;
        out.write_all(&bytes)?;
        Ok(out.flush()?)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Image of {}×{}", self.width, self.height)
    }
}

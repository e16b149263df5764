//! Rows of pixels as a PNG file.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;

/// Compressed bytes are written out once there are this many.
const CHUNK_BYTES: usize = 1 << 16;

/// It compresses the rows itself, since the `png` crate's stream hides a failure to write its end.
pub(super) struct PngWriter<W: Write> {
    file: png::Writer<W>,
    compressor: ZlibEncoder<Vec<u8>>,
    line: Vec<u8>,
}

impl<W: Write> PngWriter<W> {
    pub(super) fn new(out: W, (width, height): (u32, u32)) -> io::Result<Self> {
        let mut encoder = png::Encoder::new(out, width, height);
        encoder.set_color(png::ColorType::Rgb);
        Ok(Self {
            file: encoder.write_header().map_err(to_io)?,
            compressor: ZlibEncoder::new(Vec::new(), Compression::default()),
            line: vec![0; 1 + 3 * width as usize],
        })
    }

    pub(super) fn add_row(&mut self, pixels: &[[u8; 4]]) -> io::Result<()> {
        // Rows repeat, and there are few colours: differences would only hide that.
        self.line[0] = png::FilterType::NoFilter as u8;
        let rgb = self.line[1..].as_chunks_mut().0;
        for (into, &[red, green, blue, _]) in rgb.iter_mut().zip(pixels) {
            *into = [red, green, blue];
        }
        self.compressor.write_all(&self.line)?;
        if self.compressor.get_ref().len() >= CHUNK_BYTES {
            self.write_chunk()?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.compressor.try_finish()?;
        self.write_chunk()?;
        self.file.finish().map_err(to_io)
    }

    fn write_chunk(&mut self) -> io::Result<()> {
        let bytes = std::mem::take(self.compressor.get_mut());
        let written = self.file.write_chunk(png::chunk::IDAT, &bytes);
        written.map_err(to_io)
    }
}

fn to_io(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}

//! Images as the frames of a looping GIF.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::ops::Range;

use super::image::Image;
use crate::grid::HashMap;

pub(super) struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    /// In hundredths of a second.
    delay: u16,
    previous: Option<Image>,
}

impl<W: Write> GifWriter<W> {
    /// A camera's size always fits the 16 bits that the format has for it.
    pub(super) fn new(out: W, (width, height): (u32, u32), delay: u16) -> io::Result<Self> {
        let mut encoder =
            gif::Encoder::new(out, width as u16, height as u16, &[]).map_err(to_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io)?;
        Ok(Self {
            encoder,
            delay,
            previous: None,
        })
    }

    /// Writes only the rectangle that differs from the frame before.
    pub(super) fn add(&mut self, image: &Image) -> io::Result<()> {
        let width = image.width() as usize;
        let (columns, rows) = match &self.previous {
            Some(previous) => changed(previous, image).unwrap_or((0..1, 0..1)),
            None => (0..width, 0..image.height() as usize),
        };
        let pixels: Vec<[u8; 4]> = (rows.clone())
            .flat_map(|row| &image.pixels()[row * width..][columns.clone()])
            .copied()
            .collect();
        let (palette, indices) = index_colours(&pixels);
        let frame = gif::Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            delay: self.delay,
            dispose: gif::DisposalMethod::Keep,
            palette: Some(palette),
            buffer: indices.into(),
            ..gif::Frame::default()
        };
        self.previous = Some(image.clone());
        self.encoder.write_frame(&frame).map_err(to_io)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.encoder.into_inner()?.flush()
    }
}

fn to_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// The columns and rows of the smallest rectangle around the pixels that differ.
fn changed(before: &Image, after: &Image) -> Option<(Range<usize>, Range<usize>)> {
    let width = after.width() as usize;
    let rows = before
        .pixels()
        .chunks(width)
        .zip(after.pixels().chunks(width));
    rows.enumerate()
        .filter(|(_, (before, after))| before != after)
        .filter_map(|(y, (before, after))| {
            let differs = |&x: &usize| before[x] != after[x];
            Some((
                (0..width).find(differs)?..(0..width).rfind(differs)? + 1,
                y..y + 1,
            ))
        })
        .reduce(|(columns, rows), (more, last)| {
            (
                columns.start.min(more.start)..columns.end.max(more.end),
                rows.start..last.end,
            )
        })
}

/// A palette of at most 256 colours, and each pixel's place in it. If there are more, similar
/// colours give way to the commonest among them, so the background and the cells stay exact.
fn index_colours(pixels: &[[u8; 4]]) -> (Vec<u8>, Vec<u8>) {
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut counts: HashMap<[u8; 4], usize> = HashMap::default();
    runs().for_each(|run| *counts.entry(run[0]).or_default() += run.len());
    let mut colours: Vec<_> = counts.into_iter().collect();
    colours.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));

    let mut coarseness = 1;
    loop {
        let group = |colour: [u8; 4]| colour.map(|channel| channel / coarseness);
        let mut places: HashMap<[u8; 4], usize> = HashMap::default();
        let mut palette = Vec::new();
        for &(colour, _) in &colours {
            places.entry(group(colour)).or_insert_with(|| {
                palette.extend_from_slice(&colour[..3]);
                palette.len() / 3 - 1
            });
        }
        if places.len() <= 256 {
            let indices =
                runs().flat_map(|run| std::iter::repeat_n(places[&group(run[0])] as u8, run.len()));
            return (palette, indices.collect());
        }
        coarseness += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_many_colours_are_merged_and_the_commonest_stays_exact() {
        let mut pixels = vec![[13, 17, 23, 255]; 50];
        pixels.extend((0..2000_u32).map(|n| [n as u8, (n / 8) as u8, 20, 255]));
        let (palette, indices) = index_colours(&pixels);
        assert!(palette.len() <= 3 * 256);
        assert_eq!(palette[3 * usize::from(indices[0])..][..3], [13, 17, 23]);
        for (pixel, index) in pixels.iter().zip(indices) {
            let shown = &palette[3 * usize::from(index)..][..3];
            assert!(shown.iter().zip(pixel).all(|(a, b)| a.abs_diff(*b) < 20));
        }
    }
}

//! Pictures as the frames of a looping GIF.
//!
//! No frame is held whole. Its bands are asked for three times: to find what has changed, to count
//! the colours there, and to compress them.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::ops::Range;

use super::bands::bands;
use super::image::{Image, PictureError};
use crate::grid::{HashMap, Progress, StepError};

type Pixel = [u8; 4];

/// The bits of a colour's number, at the least that the format allows.
const SMALLEST_CODE_SIZE: u32 = 2;

/// A picture that is drawn on demand.
pub(super) trait Picture {
    fn band(&mut self, rows: Range<u32>) -> &Image;
}

/// A rectangle of pixels.
struct Area {
    columns: Range<usize>,
    rows: Range<u32>,
}

pub(super) struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    size: (u32, u32),
    /// In hundredths of a second.
    delay: u16,
    progress: Progress,
}

impl<W: Write> GifWriter<W> {
    /// A camera's size always fits the 16 bits that the format has for it.
    pub(super) fn new(
        out: W,
        size: (u32, u32),
        delay: u16,
        progress: &Progress,
    ) -> io::Result<Self> {
        let mut encoder =
            gif::Encoder::new(out, size.0 as u16, size.1 as u16, &[]).map_err(to_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io)?;
        Ok(Self {
            encoder,
            size,
            delay,
            progress: progress.clone(),
        })
    }

    /// Writes only the rectangle that differs from the frame before.
    pub(super) fn add<P: Picture>(
        &mut self,
        picture: &mut P,
        previous: Option<P>,
    ) -> Result<(), PictureError> {
        let area = match previous {
            Some(mut previous) => self.changed(&mut previous, picture)?,
            None => Area {
                columns: 0..self.size.0 as usize,
                rows: 0..self.size.1,
            },
        };
        let mut counts = HashMap::default();
        self.for_each_row(picture, &area, |row| {
            for run in runs(row) {
                *counts.entry(run[0]).or_default() += run.len();
            }
            Ok(())
        })?;
        let (palette, places) = choose_palette(counts);

        let colours = palette.len() / 3;
        let code_size = colours.next_power_of_two().ilog2().max(SMALLEST_CODE_SIZE) as u8;
        let mut lzw = weezl::encode::Encoder::new(weezl::BitOrder::Lsb, code_size);
        let (mut indices, mut compressed) = (Vec::new(), vec![code_size]);
        self.for_each_row(picture, &area, |row| {
            indices.clear();
            for run in runs(row) {
                indices.extend(std::iter::repeat_n(places[&run[0]], run.len()));
            }
            compress(&mut lzw, &indices, &mut compressed)
        })?;
        lzw.finish();
        compress(&mut lzw, &[], &mut compressed)?;

        let frame = gif::Frame {
            left: area.columns.start as u16,
            top: area.rows.start as u16,
            width: area.columns.len() as u16,
            height: area.rows.len() as u16,
            delay: self.delay,
            dispose: gif::DisposalMethod::Keep,
            palette: Some(palette),
            buffer: compressed.into(),
            ..gif::Frame::default()
        };
        let written = self.encoder.write_lzw_pre_encoded_frame(&frame);
        Ok(written.map_err(to_io)?)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.encoder.into_inner()?.flush()
    }

    /// The smallest rectangle around the pixels that differ. A frame needs one pixel at least.
    fn changed<P: Picture>(&self, before: &mut P, after: &mut P) -> Result<Area, StepError> {
        let mut changed: Option<Area> = None;
        for band in bands(self.size) {
            self.progress.yield_point()?;
            let (before, after) = (before.band(band.clone()), after.band(band.clone()));
            for (y, (before, after)) in band.zip(before.rows().zip(after.rows())) {
                let Some(columns) = changed_columns(before, after) else {
                    continue;
                };
                let area = changed.get_or_insert(Area {
                    columns: columns.clone(),
                    rows: y..y,
                });
                area.columns.start = area.columns.start.min(columns.start);
                area.columns.end = area.columns.end.max(columns.end);
                area.rows.end = y + 1;
            }
        }
        Ok(changed.unwrap_or(Area {
            columns: 0..1,
            rows: 0..1,
        }))
    }

    fn for_each_row(
        &self,
        picture: &mut impl Picture,
        area: &Area,
        mut visit: impl FnMut(&[Pixel]) -> io::Result<()>,
    ) -> Result<(), PictureError> {
        let is_needed =
            |band: &Range<u32>| band.start < area.rows.end && area.rows.start < band.end;
        for band in bands(self.size).filter(is_needed) {
            for (y, row) in band.clone().zip(picture.band(band).rows()) {
                self.progress.yield_point()?;
                if area.rows.contains(&y) {
                    visit(&row[area.columns.clone()])?;
                }
            }
        }
        Ok(())
    }
}

fn to_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

fn changed_columns(before: &[Pixel], after: &[Pixel]) -> Option<Range<usize>> {
    // Most rows are equal, and this finds that out far sooner than a search does.
    if before == after {
        return None;
    }
    let differs = |&x: &usize| before[x] != after[x];
    let first = (0..after.len()).find(differs)?;
    let last = (0..after.len()).rfind(differs)?;
    Some(first..last + 1)
}

fn runs(row: &[Pixel]) -> impl Iterator<Item = &[Pixel]> {
    row.chunk_by(|a, b| a == b)
}

/// Gives the encoder all the input, and appends what it has ready.
fn compress(
    lzw: &mut weezl::encode::Encoder,
    mut input: &[u8],
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let mut buffer = [0; 1024];
    loop {
        let step = lzw.encode_bytes(input, &mut buffer);
        let status = step.status.map_err(io::Error::other)?;
        out.extend_from_slice(&buffer[..step.consumed_out]);
        input = &input[step.consumed_in..];
        if matches!(status, weezl::LzwStatus::Done) || step.consumed_in + step.consumed_out == 0 {
            return Ok(());
        }
    }
}

/// A palette of at most 256 colours, and each colour's place in it. If there are more, similar
/// colours give way to the commonest among them, so the background and the cells stay exact.
fn choose_palette(counts: HashMap<Pixel, usize>) -> (Vec<u8>, HashMap<Pixel, u8>) {
    let mut colours: Vec<_> = counts.into_iter().collect();
    colours.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));

    let mut coarseness = 1;
    loop {
        let group = |colour: Pixel| colour.map(|channel| channel / coarseness);
        let mut places: HashMap<Pixel, usize> = HashMap::default();
        let mut palette = Vec::new();
        for &(colour, _) in &colours {
            places.entry(group(colour)).or_insert_with(|| {
                palette.extend_from_slice(&colour[..3]);
                palette.len() / 3 - 1
            });
        }
        if places.len() <= 256 {
            let place = |&(colour, _): &(Pixel, usize)| (colour, places[&group(colour)] as u8);
            return (palette, colours.iter().map(place).collect());
        }
        coarseness += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn too_many_colours_are_merged_and_the_commonest_stays_exact() {
        const COMMONEST: Pixel = [13, 17, 23, 255];
        let rare = (0..2000_u32).map(|n| ([n as u8, (n / 8) as u8, 20, 255], 1));
        let (palette, places) = choose_palette(rare.chain([(COMMONEST, 50)]).collect());
        assert!(palette.len() <= 3 * 256);
        assert_eq!(places.len(), 2001);
        assert_eq!(
            palette[3 * usize::from(places[&COMMONEST])..][..3],
            COMMONEST[..3]
        );
        for (pixel, &index) in &places {
            let shown = &palette[3 * usize::from(index)..][..3];
            assert!(shown.iter().zip(pixel).all(|(a, b)| a.abs_diff(*b) < 20));
        }
    }
}

//! A JSON text whose syntax has been checked.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::io::{self, BufReader, Read};

use serde::de::IgnoredAny;

use super::scan::{DEEPEST, LARGE, Scan, leading_word};
use super::string;
use crate::grid::Budget;
use crate::library::error::LibraryError;

/// Any number of valid JSON values, within the limit on nesting.
pub(in crate::library) struct Document<'a> {
    text: Cow<'a, str>,
    /// As in [`Scan`].
    first_change: Option<usize>,
    large_values: Vec<(u32, u32)>,
    /// Made when it is first needed, which for our own format is hardly ever.
    unescaped: OnceCell<Unescaped>,
    budget: &'a Budget,
}

/// The contents of every string that has an escape.
#[derive(Default)]
struct Unescaped {
    /// All of them, one after another.
    contents: String,
    /// Where each string starts in the document, and where it ends in `contents`.
    strings: Vec<(u32, u32)>,
    /// Where the first string starts that has half a surrogate pair.
    first_broken: Option<usize>,
}

impl<'a> Document<'a> {
    /// Comments, trailing commas and words such as `NaN` are accepted.
    pub(in crate::library) fn new(
        text: Cow<'a, str>,
        budget: &'a Budget,
    ) -> Result<Self, LibraryError> {
        const KEEPS_UTF8: &str = "the scan replaces only whole characters";
        let bytes = match text {
            Cow::Borrowed(text) => Cow::Borrowed(text.as_bytes()),
            Cow::Owned(text) => Cow::Owned(text.into_bytes()),
        };
        let scan = Scan::of(bytes, budget);
        let document = Self {
            text: match scan.bytes {
                Cow::Borrowed(bytes) => str::from_utf8(bytes).expect(KEEPS_UTF8).into(),
                Cow::Owned(bytes) => String::from_utf8(bytes).expect(KEEPS_UTF8).into(),
            },
            first_change: scan.first_change,
            large_values: scan.large_values,
            unescaped: OnceCell::new(),
            budget,
        };
        if let Some(at) = scan.too_deep {
            let cause = format!("JSON is nested deeper than the limit of {DEEPEST} levels");
            return Err(document.error_at(at, cause));
        }
        document.check_syntax()?;
        Ok(document)
    }

    /// The document free of the text that it was made from, if it has a copy of its own.
    /// Otherwise it comes back as the error.
    pub(in crate::library) fn detached<'b>(
        self,
        budget: &'b Budget,
    ) -> Result<Document<'b>, Box<Self>> {
        let Cow::Owned(text) = self.text else {
            return Err(Box::new(self));
        };
        Ok(Document {
            text: text.into(),
            first_change: self.first_change,
            large_values: self.large_values,
            unescaped: self.unescaped,
            budget,
        })
    }

    fn check_syntax(&self) -> Result<(), LibraryError> {
        let source = BufReader::new(UntilCancelled {
            rest: self.text.as_bytes(),
            budget: self.budget,
        });
        let mut values = serde_json::Deserializer::from_reader(source).into_iter::<IgnoredAny>();
        let fault = values.find_map(Result::err);
        self.budget.yield_point()?;
        match fault {
            Some(fault) => Err(self.explain(&fault)),
            None => Ok(()),
        }
    }

    /// Fails if the text has comments, trailing commas or words that JSON lacks.
    pub(in crate::library) fn check_strict(&self) -> Result<(), LibraryError> {
        let Some(at) = self.first_change else {
            return Ok(());
        };
        let cause =
            "a sparselife library cannot have comments or trailing commas, nor words such as NaN";
        Err(self.error_at(at, cause.into()))
    }

    /// Fails if the escapes of any string make no character.
    pub(in crate::library) fn check_strings(&self) -> Result<(), LibraryError> {
        let Some(at) = self.unescaped().first_broken else {
            return Ok(());
        };
        let cause = "not valid JSON: this string has half of a \\u surrogate pair";
        Err(self.error_at(at, cause.into()))
    }

    pub(in crate::library) fn budget(&self) -> &'a Budget {
        self.budget
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The line on which a slice of the text starts.
    pub(super) fn line_of(&self, part: &str) -> usize {
        self.place_of(self.offset_of(part)).0
    }

    /// The length of the value that starts `rest`, a slice of the text.
    #[inline]
    pub(super) fn length_of_value(&self, rest: &str) -> usize {
        let bytes = rest.as_bytes();
        let start = &bytes[..bytes.len().min(LARGE)];
        let small = match bytes[0] {
            b'"' => string::length(start),
            b'[' | b'{' => length_of_brackets(start),
            _ => return leading_word(bytes).len(),
        };
        small.unwrap_or_else(|| {
            let start = self.offset_of(rest) as u32;
            let place = self.large_values.partition_point(|value| value.0 < start);
            (self.large_values[place].1 - start) as usize
        })
    }

    /// What a string of the text says. A broken one gives what comes before its fault, or less.
    #[inline]
    pub(super) fn contents_of<'d>(&'d self, string: &'d str) -> &'d str {
        let written = &string[1..string.len() - 1];
        if written.len() <= LARGE && !written.bytes().any(|byte| byte == b'\\') {
            return written;
        }
        let Unescaped {
            contents, strings, ..
        } = self.unescaped();
        let start = self.offset_of(string) as u32;
        let Ok(place) = strings.binary_search_by_key(&start, |string| string.0) else {
            return written;
        };
        let from = place.checked_sub(1).map_or(0, |before| strings[before].1);
        &contents[from as usize..strings[place].1 as usize]
    }

    fn unescaped(&self) -> &Unescaped {
        self.unescaped.get_or_init(|| {
            let mut table = Unescaped::default();
            let mut end = 0;
            while let Some(gap) = self.text[end..].find('"')
                && self.budget.yield_point().is_ok()
            {
                let start = end + gap;
                end = start + self.length_of_value(&self.text[start..]);
                let written = &self.text[start + 1..end - 1];
                if written.contains('\\') {
                    if string::unescape(written, &mut table.contents).is_err() {
                        table.first_broken.get_or_insert(start);
                    }
                    table
                        .strings
                        .push((start as u32, table.contents.len() as u32));
                }
            }
            table
        })
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// serde_json's error in our words, with what stands at its place.
    fn explain(&self, error: &serde_json::Error) -> LibraryError {
        let lines_before = self
            .text
            .split_inclusive('\n')
            .take(error.line().max(1) - 1);
        let at = lines_before.map(str::len).sum::<usize>() + error.column().max(1) - 1;
        if error.is_eof() {
            let cause = "the JSON ends too soon; the file may be cut short";
            return self.error_at(at, cause.into());
        }
        let message = error.to_string();
        let cause = message
            .rsplit_once(" at line ")
            .map_or(&*message, |(cause, _)| cause);
        self.error_at(
            at,
            format!("not valid JSON: {cause}, at {:?}", self.word_around(at)),
        )
    }

    /// The word that a byte is a part of, or else its character.
    fn word_around(&self, at: usize) -> String {
        const LONGEST: usize = 24;
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(at));
        if !after.starts_with(char::is_alphanumeric) {
            return after.chars().take(1).collect();
        }
        let word = &self.text[before.trim_end_matches(char::is_alphanumeric).len()..];
        let letters = word.chars().take_while(|letter| letter.is_alphanumeric());
        letters.take(LONGEST).collect()
    }

    /// The line and column of a byte, both from 1.
    fn place_of(&self, at: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(at)];
        let line_end = if self.text.contains('\n') { '\n' } else { '\r' };
        let line = before.rsplit(line_end).next().unwrap_or_default();
        (
            before.matches(line_end).count() + 1,
            line.chars().count() + 1,
        )
    }

    fn error_at(&self, at: usize, cause: String) -> LibraryError {
        let (line, column) = self.place_of(at);
        LibraryError::Syntax {
            line,
            column,
            cause,
        }
    }
}

/// The length of the array or object that starts the text, if it ends there too.
#[inline]
fn length_of_brackets(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0);
    loop {
        match text.get(at)? {
            b'"' => at += string::length(&text[at..])? - 1,
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth == 1 => return Some(at + 1),
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}

/// Bytes that end early if the work is cancelled.
struct UntilCancelled<'a> {
    rest: &'a [u8],
    budget: &'a Budget,
}

impl Read for UntilCancelled<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.budget.yield_point() {
            Ok(()) => self.rest.read(buffer),
            Err(_) => Ok(0),
        }
    }
}

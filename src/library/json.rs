//! JSON syntax: the limits on it, the liberties that people take with it, and a compact tree.
//!
//! A [`Document`] is checked text. Its values are first seen as [`Raw`] slices, which know their
//! line and can be written back untouched, and become a [`Json`] tree only when they are needed.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::LibraryError;
use crate::grid::LimitError;
use crate::sys::default_memory_limit;

const DEEPEST: usize = 128;

/// The text of one value within a document.
pub(super) type Raw<'a> = &'a RawValue;

/// The members of an object, in order and with repeated keys kept.
pub(super) type Members<'a, Value> = Vec<(Cow<'a, str>, Value)>;

/// JSON text within the limits on nesting and memory.
pub(super) struct Document<'a> {
    /// Comments and trailing commas are blanked out, so offsets are those of the original.
    text: Cow<'a, str>,
    first_liberty: Option<usize>,
}

impl<'a> Document<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, LibraryError> {
        let bytes = text.as_bytes();
        let mut blanks: Vec<std::ops::Range<usize>> = Vec::new();
        let (mut at, mut depth, mut values) = (0, 0_usize, 0_usize);
        let mut open_comma = None;
        while let Some(&byte) = bytes.get(at) {
            if let Some(length) = comment_length(&bytes[at..]) {
                blanks.push(at..at + length);
                at += length;
                continue;
            }
            match byte {
                b'"' => {
                    let (length, escapes) = measure_string(&bytes[at..]);
                    // Each escape may end a line, and each line becomes a value of its own.
                    (at, values) = (at + length - 1, values + escapes);
                }
                b'[' | b'{' if depth == DEEPEST => {
                    let cause = format!("JSON is nested deeper than the limit of {DEEPEST} levels");
                    return Err(syntax_error(text, at, cause));
                }
                b'[' | b'{' => (depth, values) = (depth + 1, values + 1),
                b']' | b'}' => {
                    depth = depth.saturating_sub(1);
                    blanks.extend(open_comma.map(|comma| comma..comma + 1));
                }
                b',' | b':' => values += 1,
                _ if depth == 0 && !byte.is_ascii_whitespace() => values += 1,
                _ => {}
            }
            if !byte.is_ascii_whitespace() {
                open_comma = (byte == b',').then_some(at);
            }
            at += 1;
        }
        // A growing vector holds up to twice its contents, and the importer keeps notes beside it.
        let limit = default_memory_limit();
        if values.saturating_mul(4 * size_of::<Json>()) > limit {
            return Err(LimitError::Memory { limit }.into());
        }
        let first_liberty = blanks.iter().map(|blank| blank.start).min();
        let mut text = Cow::Borrowed(text);
        if first_liberty.is_some() {
            let mut bytes = bytes.to_vec();
            for at in blanks.into_iter().flatten() {
                if !bytes[at].is_ascii_whitespace() {
                    bytes[at] = b' ';
                }
            }
            text = String::from_utf8_lossy(&bytes).into_owned().into();
        }
        Ok(Self {
            text,
            first_liberty,
        })
    }

    /// The values at the top: one, or several in a file of JSON Lines.
    pub(super) fn roots(&self) -> Result<Vec<Raw<'_>>, LibraryError> {
        serde_json::Deserializer::from_str(&self.text)
            .into_iter()
            .collect::<Result<_, _>>()
            .map_err(|error| self.locate(&self.text, &error))
    }

    /// Fails if the text is JSON only by our leave.
    pub(super) fn check_strict(&self) -> Result<(), LibraryError> {
        self.first_liberty.map_or(Ok(()), |at| {
            let cause = "a sparselife library cannot have comments or trailing commas";
            Err(syntax_error(&self.text, at, cause.into()))
        })
    }

    /// The line on which a value of this document starts.
    pub(super) fn line_of(&self, value: Raw) -> usize {
        place(&self.text, self.offset_of(value.get())).0
    }

    /// The members of `value`, if it is an object.
    pub(super) fn members<'d>(
        &'d self,
        value: Raw<'d>,
    ) -> Result<Option<Members<'d, Raw<'d>>>, LibraryError> {
        if !value.get().starts_with('{') {
            return Ok(None);
        }
        self.parse(value).map(|RawObject(members)| Some(members))
    }

    /// The items of `value`, if it is an array.
    pub(super) fn items<'d>(
        &'d self,
        value: Raw<'d>,
    ) -> Result<Option<Vec<Raw<'d>>>, LibraryError> {
        let is_array = value.get().starts_with('[');
        is_array.then(|| self.parse(value)).transpose()
    }

    /// The whole tree of a value. The top level is taken apart here because serde_json alone
    /// stops one level short of our limit.
    pub(super) fn tree<'d>(&'d self, value: Raw<'d>) -> Result<Json<'d>, LibraryError> {
        if let Some(members) = self.members(value)? {
            let members = members.into_iter();
            let members = members.map(|(key, value)| Ok((key, self.parse(value)?)));
            return members.collect::<Result<_, _>>().map(Json::Object);
        }
        match self.items(value)? {
            Some(items) => (items.into_iter().map(|item| self.parse(item)))
                .collect::<Result<_, _>>()
                .map(Json::Array),
            None => self.parse(value),
        }
    }

    pub(super) fn parse<'d, T: Deserialize<'d>>(
        &'d self,
        value: Raw<'d>,
    ) -> Result<T, LibraryError> {
        serde_json::from_str(value.get()).map_err(|error| self.locate(value.get(), &error))
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Restates an error within `part` in the lines and columns of the whole text.
    fn locate(&self, part: &str, error: &serde_json::Error) -> LibraryError {
        let lines_before = part.split_inclusive('\n').take(error.line().max(1) - 1);
        let at = lines_before.map(str::len).sum::<usize>() + error.column().max(1) - 1;
        let message = error.to_string();
        let cause = match message.rsplit_once(" at line ") {
            _ if error.is_eof() => "the JSON ends too soon; the file may be cut short".into(),
            Some((cause, _)) => format!("not valid JSON: {cause}"),
            None => message,
        };
        syntax_error(&self.text, self.offset_of(part) + at, cause)
    }
}

fn comment_length(bytes: &[u8]) -> Option<usize> {
    let end = match bytes {
        [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', bytes),
        [b'/', b'*', rest @ ..] => memchr::memmem::find(rest, b"*/").map(|at| at + 4),
        _ => return None,
    };
    Some(end.unwrap_or(bytes.len()))
}

/// The length of the string that `bytes` starts with, counting both quotes, and its escapes.
fn measure_string(bytes: &[u8]) -> (usize, usize) {
    let (mut at, mut escapes) = (1, 0);
    while let Some(found) = (bytes.get(at..)).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if bytes[at + found] == b'"' {
            return (at + found + 1, escapes);
        }
        (at, escapes) = (at + found + 2, escapes + 1);
    }
    (bytes.len(), escapes)
}

/// The line and column of a byte, both from 1.
fn place(text: &str, at: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(at)];
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let line = before.rsplit(line_end).next().unwrap_or_default();
    (
        before.matches(line_end).count() + 1,
        line.chars().count() + 1,
    )
}

fn syntax_error(text: &str, at: usize, cause: String) -> LibraryError {
    let (line, column) = place(text, at);
    LibraryError::Syntax {
        line,
        column,
        cause,
    }
}

/// A value, in less than half the memory of serde_json's own and with repeated keys kept.
#[derive(Debug)]
pub(super) enum Json<'a> {
    Null,
    Bool(bool),
    /// Also a whole number written like `2.0`.
    Integer(i128),
    /// A number that is not whole, or too large to be exact.
    Inexact,
    Text(Cow<'a, str>),
    Array(Vec<Json<'a>>),
    Object(Members<'a, Json<'a>>),
}

impl<'a> Json<'a> {
    pub(super) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn as_integer<T: TryFrom<i128>>(&self) -> Option<T> {
        match self {
            Self::Integer(number) => T::try_from(*number).ok(),
            _ => None,
        }
    }

    pub(super) fn as_array(&self) -> Option<&[Self]> {
        match self {
            Self::Array(items) => Some(items),
            _ => None,
        }
    }

    /// The members of an object; any other value has none.
    pub(super) fn members(&self) -> &[(Cow<'a, str>, Self)] {
        match self {
            Self::Object(members) => members,
            _ => &[],
        }
    }
}

struct TreeVisitor;

impl<'a> Visitor<'a> for TreeVisitor {
    type Value = Json<'a>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Json<'a>, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json<'a>, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json<'a>, E> {
        Ok(Json::Integer(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json<'a>, E> {
        Ok(Json::Integer(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Json<'a>, E> {
        let is_exact = number.fract() == 0.0 && number.abs() < (1_u64 << 53) as f64;
        Ok(match is_exact {
            true => Json::Integer(number as i128),
            false => Json::Inexact,
        })
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Json<'a>, E> {
        Ok(Json::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json<'a>, E> {
        Ok(Json::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut access: A) -> Result<Json<'a>, A::Error> {
        // Most arrays are pairs.
        let mut items = Vec::with_capacity(2);
        while let Some(item) = access.next_element()? {
            items.push(item);
        }
        Ok(Json::Array(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, access: A) -> Result<Json<'a>, A::Error> {
        read_members(access).map(Json::Object)
    }
}

impl<'a> Deserialize<'a> for Json<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TreeVisitor)
    }
}

struct RawObject<'a>(Members<'a, Raw<'a>>);

impl<'a> Visitor<'a> for RawObject<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, access: A) -> Result<Self, A::Error> {
        read_members(access).map(Self)
    }
}

impl<'a> Deserialize<'a> for RawObject<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

fn read_members<'a, A: MapAccess<'a>, Value: Deserialize<'a>>(
    mut access: A,
) -> Result<Members<'a, Value>, A::Error> {
    #[derive(serde::Deserialize)]
    struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

    let mut members = Vec::with_capacity(2);
    while let Some((Key(key), value)) = access.next_entry()? {
        members.push((key, value));
    }
    Ok(members)
}

/// A string as JSON writes it, in quotes.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

//! One value of a document, and the ways into it.

use std::borrow::Cow;

use super::document::Document;
use super::string;
use crate::grid::Budget;

/// A value, as a slice of its document.
#[derive(Clone, Copy)]
pub(in crate::library) struct Json<'a> {
    document: &'a Document<'a>,
    raw: &'a str,
    /// Whether this is the whole of a file of JSON Lines, which counts as an array without brackets.
    is_lines: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::library) enum Kind {
    Null,
    Bool,
    Number,
    Text,
    Array,
    Object,
}

/// A key and its value.
pub(in crate::library) type Member<'a> = (&'a str, Json<'a>);

impl<'a> Json<'a> {
    /// The document's only value, or else an array of all of them.
    pub(in crate::library) fn root(document: &'a Document<'a>) -> Self {
        Self::only_value(document).unwrap_or(Self::lines(document))
    }

    pub(in crate::library) fn only_value(document: &'a Document<'a>) -> Option<Self> {
        let [only] = Self::lines(document).items().exactly()?;
        Some(only)
    }

    fn lines(document: &'a Document<'a>) -> Self {
        Self {
            document,
            raw: document.text(),
            is_lines: true,
        }
    }

    #[inline]
    pub(in crate::library) fn kind(self) -> Kind {
        if self.is_lines {
            return Kind::Array;
        }
        match self.raw.as_bytes()[0] {
            b'n' => Kind::Null,
            b't' | b'f' => Kind::Bool,
            b'"' => Kind::Text,
            b'[' => Kind::Array,
            b'{' => Kind::Object,
            _ => Kind::Number,
        }
    }

    /// The value as it is written.
    pub(in crate::library) fn raw(self) -> &'a str {
        self.raw
    }

    /// The line on which it starts.
    pub(in crate::library) fn line(self) -> usize {
        self.document.line_of(self.raw)
    }

    pub(in crate::library) fn budget(self) -> &'a Budget {
        self.document.budget()
    }

    pub(in crate::library) fn as_bool(self) -> Option<bool> {
        (self.kind() == Kind::Bool).then(|| self.raw == "true")
    }

    /// A whole number, also one written like `2.0` if it is small enough to be exact.
    #[inline]
    pub(in crate::library) fn as_integer<T: TryFrom<i128>>(self) -> Option<T> {
        if self.kind() != Kind::Number {
            return None;
        }
        let number = match self.raw.parse::<i64>() {
            Ok(number) => number.into(),
            Err(_) => unusual_integer(self.raw)?,
        };
        T::try_from(number).ok()
    }

    /// What a string says. If it has escapes, the document keeps a copy of every such string.
    #[inline]
    pub(in crate::library) fn as_text(self) -> Option<&'a str> {
        (self.kind() == Kind::Text).then(|| self.document.contents_of(self.raw))
    }

    /// As `as_text`, for a string that is read only once. No copy stays behind.
    pub(in crate::library) fn to_text(self) -> Option<Cow<'a, str>> {
        if self.kind() != Kind::Text {
            return None;
        }
        if !self.inner().contains('\\') {
            return Some(self.inner().into());
        }
        let mut text = String::new();
        string::unescape(self.inner(), &mut text).ok()?;
        Some(text.into())
    }

    #[inline]
    pub(in crate::library) fn as_array(self) -> Option<Items<'a>> {
        (self.kind() == Kind::Array).then(|| self.items())
    }

    /// The items of an array; any other value has none.
    #[inline]
    pub(in crate::library) fn items(self) -> Items<'a> {
        self.parts_if(Kind::Array)
    }

    /// The members of an object, with repeated keys kept; any other value has none.
    #[inline]
    pub(in crate::library) fn members(self) -> Members<'a> {
        Members(self.parts_if(Kind::Object))
    }

    #[inline]
    fn parts_if(self, kind: Kind) -> Items<'a> {
        Items {
            document: self.document,
            rest: if self.kind() == kind {
                self.inner()
            } else {
                ""
            },
        }
    }

    /// What stands between its brackets or quotes.
    #[inline]
    fn inner(self) -> &'a str {
        if self.is_lines {
            return self.raw;
        }
        &self.raw[1..self.raw.len() - 1]
    }
}

fn unusual_integer(number: &str) -> Option<i128> {
    const LARGEST_EXACT: f64 = (1_u64 << 53) as f64;
    if let Ok(number) = number.parse::<u64>() {
        return Some(number.into());
    }
    let number: f64 = number.parse().ok()?;
    (number.fract() == 0.0 && number.abs() < LARGEST_EXACT).then_some(number as i128)
}

/// The values that are still to come in an array.
#[derive(Clone)]
pub(in crate::library) struct Items<'a> {
    document: &'a Document<'a>,
    rest: &'a str,
}

impl<'a> Items<'a> {
    /// The items, if there are just so many.
    #[inline]
    pub(in crate::library) fn exactly<const N: usize>(mut self) -> Option<[Json<'a>; N]> {
        let mut items = [self.next()?; N];
        for item in &mut items[1..] {
            *item = self.next()?;
        }
        self.next().is_none().then_some(items)
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Json<'a>;

    #[inline]
    fn next(&mut self) -> Option<Json<'a>> {
        self.document.budget().yield_point().ok()?;
        let starts_value = |byte: u8| byte > b' ' && byte != b',' && byte != b':';
        let rest = &self.rest[self.rest.bytes().position(starts_value)?..];
        let (raw, rest) = rest.split_at(self.document.length_of_value(rest));
        self.rest = rest;
        Some(Json {
            document: self.document,
            raw,
            is_lines: false,
        })
    }
}

/// The members that are still to come in an object, whose keys and values are items by turns.
#[derive(Clone)]
pub(in crate::library) struct Members<'a>(Items<'a>);

impl<'a> Members<'a> {
    /// The member, if there is just one.
    pub(in crate::library) fn only(mut self) -> Option<Member<'a>> {
        let first = self.next()?;
        self.next().is_none().then_some(first)
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = Member<'a>;

    #[inline]
    fn next(&mut self) -> Option<Member<'a>> {
        Some((self.0.next()?.as_text()?, self.0.next()?))
    }
}

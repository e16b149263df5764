//! Takes an address apart, as it arrives from a chat, a mail or a forum.

use percent_encoding::percent_decode_str;

/// Marks that come in pairs around a link, or as its emphasis.
const OPENING: &str = "<([{\"'`*_";
/// Marks that end a sentence or close a bracket. No value that we read ends in one.
const CLOSING: &str = ">)]}\"'`.,;:?";
/// How pages write the `&` of an address.
const AMPERSANDS: [&str; 3] = ["&amp;", "&#38;", "&#x26;"];

/// An address without what stood around it.
pub(super) struct Address {
    text: String,
    /// Whether it ends in dots, as one does that was shortened for display.
    pub(super) is_elided: bool,
}

impl Address {
    pub(super) fn new(text: &str) -> Self {
        let is_foreign_mark = |mark: char| !mark.is_ascii() && !mark.is_alphanumeric();
        let is_opening = |mark| OPENING.contains(mark) || is_foreign_mark(mark) || mark == ' ';
        let marked = in_markup(text.trim());
        let (before, link) =
            marked.split_at(marked.len() - marked.trim_start_matches(is_opening).len());
        // A value may end in `*` or `_`, so those go only where they stood before the link too.
        let bare = link.trim_end_matches(|mark: char| {
            CLOSING.contains(mark) || is_foreign_mark(mark) || before.contains(mark)
        });
        let after = &link[bare.len()..];
        // A long link may have been wrapped. Its own line ends are percent-encoded.
        let mut text = bare.replace(['\r', '\n'], "");
        // A page that quotes a page has escaped it twice.
        for ampersand in AMPERSANDS.into_iter().chain(AMPERSANDS) {
            text = text.replace(ampersand, "&");
        }
        Self {
            text,
            is_elided: after.starts_with('…') || after.starts_with("..."),
        }
    }

    pub(super) fn has_scheme(&self) -> bool {
        self.after_scheme().is_some()
    }

    fn after_scheme(&self) -> Option<&str> {
        let (scheme, rest) = self.text.split_once("://")?;
        // One letter is a drive.
        (scheme.len() > 1 && scheme.bytes().all(|it| it.is_ascii_alphabetic())).then_some(rest)
    }

    /// The host in lower case, the path, and the query. Text with no scheme has a host if its
    /// first word is like one and a slash or a query follows.
    pub(super) fn parts(&self) -> Option<(String, &str, &str)> {
        let rest = self.after_scheme().unwrap_or(&self.text);
        let rest = rest.split_once('#').map_or(rest, |(before, _)| before);
        let (host, rest) = rest.split_at(rest.find(['/', '?'])?);
        let is_name = |name: &str| {
            !name.is_empty()
                && name
                    .bytes()
                    .all(|it| it.is_ascii_alphanumeric() || it == b'-')
        };
        let is_host = host.contains('.') && host.split('.').all(is_name);
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        is_host.then(|| (host.to_ascii_lowercase(), path, query))
    }

    /// What follows the `#`, if an address or nothing comes before it.
    pub(super) fn fragment(&self) -> Option<&str> {
        let (before, fragment) = self.text.split_once('#')?;
        (before.is_empty() || self.has_scheme() || self.parts().is_some()).then_some(fragment)
    }
}

/// The address of a link in Markdown, in a forum's tags or in HTML, and otherwise the whole text.
fn in_markup(text: &str) -> &str {
    let between = |start: &str, end: char| Some(text.strip_prefix(start)?.split_once(end)?.0);
    let in_markdown = || {
        let (label, rest) = text.strip_prefix('[')?.split_once("](")?;
        (!label.contains(['\n', '[', '"'])).then_some(rest)
    };
    (between("[url]", '['))
        .or_else(|| between("[url=", ']'))
        .or_else(|| between("<a href=\"", '"'))
        .or_else(in_markdown)
        .unwrap_or(text)
}

/// The keys of a query or a fragment, each with its value as it is written.
pub(super) fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    (text.split('&')).map(|pair| pair.split_once('=').unwrap_or((pair, "")))
}

pub(super) fn unescaped(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The value of a key. A form writes a space as `+`, but people who type a link mean a plus.
pub(super) fn decoded(key: &str, value: &str) -> String {
    let has_own_spaces = value.contains("%20") || value.contains(' ');
    let mut pieces = value.split('+').map(unescaped);
    let mut text = pieces.next().unwrap_or_default();
    for piece in pieces {
        let is_plus = has_own_spaces || is_plus_between(key, &text, &piece);
        text.push(if is_plus { '+' } else { ' ' });
        text += &piece;
    }
    text.trim().into()
}

/// Whether no space would make sense there: in an exponent, a grid's shift or a `MAP` rule.
fn is_plus_between(key: &str, before: &str, after: &str) -> bool {
    const LONGEST_HEADER: usize = 200;
    let is_before_digit = after.starts_with(|first: char| first.is_ascii_digit());
    let rule = match key {
        "g" | "zoom" => return before.ends_with(['e', 'E']),
        "rule" => Some(before),
        _ => {
            let recent =
                &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_HEADER))..];
            let line = recent.rsplit('\n').next().unwrap_or_default();
            (line
                .rsplit_once('=')
                .filter(|it| it.0.trim_end().ends_with("rule")))
            .map(|it| it.1)
        }
    };
    rule.is_some_and(|rule| {
        let is_in_side = rule.ends_with(|last: char| last.is_ascii_digit() || last == '*');
        let is_map = (rule.trim_start().get(..3)).is_some_and(|it| it.eq_ignore_ascii_case("MAP"));
        match rule.contains(':') {
            true => is_in_side && is_before_digit,
            false => is_map,
        }
    })
}

//! Cuts a line of a table into its fields, whether a program or a person lined them up.

/// The fields of a line, without their quotes. Empty ones keep their place.
pub(super) fn fields_of(line: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = Some(line.trim_matches(' '));
    std::iter::from_fn(move || {
        let text = rest?;
        let (field, after) = text.split_at(length_of_field(text));
        rest = after_delimiter(after);
        Some(field.trim_matches(|symbol: char| symbol.is_whitespace() || "\"`".contains(symbol)))
    })
}

/// A comment after a field is one more field.
const DELIMITERS: [&str; 7] = [",", ";", "\t", "|", "  ", "#", " //"];

fn length_of_field(text: &str) -> usize {
    let mut is_quoted = false;
    for (at, symbol) in text.char_indices() {
        is_quoted ^= symbol == '"';
        let (before, rest) = text.split_at(at);
        let is_delimiter = DELIMITERS.iter().any(|mark| rest.starts_with(mark));
        if is_delimiter && !is_quoted && !is_within_grid(before, rest) {
            return at;
        }
    }
    text.len()
}

/// Whether this is the comma of a grid such as `:T8,8`.
fn is_within_grid(before: &str, rest: &str) -> bool {
    let is_size = |symbol: char| symbol.is_ascii_digit() || "*+-".contains(symbol);
    let ends_in_width = || matches!(before.trim_end_matches(is_size).as_bytes(), [.., b':', _]);
    matches!(rest.as_bytes(), [b',', b'0'..=b'9', ..]) && ends_in_width()
}

/// `None` at the end of the line. Spaces around a delimiter belong to it.
fn after_delimiter(text: &str) -> Option<&str> {
    let marked = text.trim_start_matches(' ');
    let mut marks = DELIMITERS.iter().map(|mark| mark.trim_matches(' '));
    let rest = marks.find_map(|mark| marked.strip_prefix(mark).filter(|_| !mark.is_empty()));
    (!text.is_empty()).then(|| rest.unwrap_or(marked).trim_start_matches(' '))
}

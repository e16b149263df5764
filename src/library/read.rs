//! Reads the entries of one file, whatever its format.

use std::ops::Deref;

use super::collection::Origin;
use super::collector::Collector;
use super::json::{Document, Json};
use super::remark::Remark;
use super::unknown::UnknownKeys;
use super::{Entry, Library, LibraryError, ReadOptions, import, lists, native};
use crate::format::{self, FormatError};

pub(super) fn read_bytes(
    bytes: impl Deref<Target = [u8]>,
    options: &ReadOptions,
) -> Result<Library, LibraryError> {
    let (mut library, unreadable) = read_any_format(bytes, options)?;
    if let Some(warning) = unreadable {
        tell_of_unreadable_text(&mut library.entries, &warning);
    }
    let has_several = library.entries.len() > 1;
    for entry in &mut library.entries {
        entry.has_siblings = has_several;
        if !library.skipped.is_empty() {
            entry.leave_out("the entries that were skipped");
        }
    }
    Ok(library)
}

/// Also gives the warning about any bytes that are not text.
fn read_any_format(
    bytes: impl Deref<Target = [u8]>,
    options: &ReadOptions,
) -> Result<(Library, Option<format::Warning>), LibraryError> {
    let budget = &options.budget;
    let file = format::unpack(&bytes, budget)?;
    let unreadable = file.warning();
    let Some(json) = json_in(file.text()) else {
        return Ok((read_patterns(file.text(), options)?, unreadable));
    };
    let copy = match Document::new(format::decode(json), budget)?.detached(budget) {
        Ok(copy) => copy,
        Err(in_place) => return Ok((read_json(&in_place, options)?, unreadable)),
    };
    // Loose JSON has been copied to mend it, and keeping both would double its memory.
    drop(file);
    drop(bytes);
    Ok((read_json(&copy, options)?, unreadable))
}

/// The warning goes to the entries that show such text, or to the first if none does.
fn tell_of_unreadable_text(entries: &mut [Entry], warning: &format::Warning) {
    let shows_any = |entry: &Entry| {
        let texts = [entry.author(), entry.description(), entry.category()];
        (entry.names().chain(texts.into_iter().flatten()))
            .any(|text| text.contains(char::REPLACEMENT_CHARACTER))
    };
    let is_hidden = !entries.iter().any(shows_any);
    for (place, entry) in entries.iter_mut().enumerate() {
        if shows_any(entry) || is_hidden && place == 0 {
            entry.warn_of_format(warning.clone());
        }
    }
}

/// The pattern of a pattern file and any RLE that follows it, or those of a list.
fn read_patterns(text: &[u8], options: &ReadOptions) -> Result<Library, LibraryError> {
    let budget = &options.budget;
    let folder = options.file.as_deref().and_then(std::path::Path::parent);
    let (first, mut others) = match format::read_first(text, folder, budget) {
        Ok(patterns) => patterns,
        Err(error @ (FormatError::Cancelled | FormatError::Limit(_))) => return Err(error.into()),
        Err(refusal) => return lists::read(text, refusal, budget),
    };
    let mut collector = Collector::new(Origin::PatternFile, budget);
    collector.push(Entry::from_parsed(first));
    let mut number = 1;
    while others.has_more() {
        collector.make_room()?;
        number += 1;
        match others.read_next().map_err(LibraryError::from) {
            Ok(parsed) => collector.push(Entry::from_parsed(parsed)),
            Err(error) if error.is_of_budget() => return Err(error),
            Err(error) => {
                let remark = || Remark::about(None, format!("pattern {number}"), error.to_string());
                collector.library.skipped.add(remark);
            }
        }
    }
    budget.yield_point()?;
    Ok(collector.library)
}

pub(super) fn read_json(
    document: &Document,
    options: &ReadOptions,
) -> Result<Library, LibraryError> {
    let library = read_document(document, options);
    // A cancelled document seems to end early, so neither its entries nor its faults are real.
    options.budget.yield_point()?;
    library
}

fn read_document(document: &Document, options: &ReadOptions) -> Result<Library, LibraryError> {
    let root = Json::root(document);
    if native::is_declared(root) {
        return native::read_declared(document, root);
    }
    let unknown = match native::read_lone(document, root, options.axes)? {
        Some(mut library) if library.entries[0].unknown.is_empty() => {
            if import::confirm_order(root, &mut library.entries[0], options) {
                return Ok(library);
            }
            UnknownKeys::default()
        }
        // Keys that are not ours may be another program's, and say what the cells mean.
        Some(mut library) => library.entries.remove(0).unknown,
        None => UnknownKeys::default(),
    };
    document.check_strings()?;
    let mut library = import::import(root, options)?;
    if let [entry] = &mut library.entries[..] {
        entry.unknown = unknown;
    }
    Ok(library)
}

/// Names each entry that has no name after `stem`, with its number if there are several.
pub(super) fn name_the_nameless(entries: &mut [Entry], stem: &str) {
    let is_alone = entries.len() == 1;
    for (number, entry) in (1..).zip(entries) {
        if entry.name.as_deref().unwrap_or_default().trim().is_empty() {
            entry.name = Some(if is_alone {
                stem.into()
            } else {
                format!("{stem} {number}")
            });
        }
    }
}

/// The text if it is JSON, without a Markdown fence around it. JSON may also open with a comment,
/// which no pattern file does.
pub(super) fn json_in(text: &[u8]) -> Option<&[u8]> {
    let text = format::unfenced(text);
    let is_comment = matches!(text.trim_ascii_start(), [b'/', b'/' | b'*', ..]);
    let has_brackets = || memchr::memchr2(b'{', b'[', text).is_some();
    (is_comment && has_brackets() || format::is_json(text)).then_some(text)
}

/// `glider.rle.gz` without its last two parts, or any other name without its last.
pub(super) fn without_extension(file_name: &str) -> &str {
    let name = match file_name.rsplit_once('.') {
        Some((rest, last)) if last.eq_ignore_ascii_case("gz") => rest,
        _ => file_name,
    };
    match name.rsplit_once('.') {
        Some((stem, _)) if !stem.is_empty() => stem,
        _ => name,
    }
}

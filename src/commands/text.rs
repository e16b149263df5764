//! Patterns from text or from chance, and as text.

use std::path::Path;

use anyhow::{Context, Result, bail};

use super::edits::advanced;
use super::front::{Front, Worded};
use crate::format::{self, Format, INPUT_LIMIT};
use crate::library::{Entry, Library, ReadOptions};
use crate::link::Link;
use crate::number::grouped;
use crate::{Budget, CellSet, Options, Pattern, Rect};

/// The preset of this name. What is surely the text of a file is not looked for.
fn preset(text: &[u8]) -> Option<&'static Entry> {
    Library::presets().find(as_name(text)?)
}

fn as_name(text: &[u8]) -> Option<&str> {
    const LONGEST_NAME: usize = 100;
    let name = str::from_utf8(Some(text).filter(|text| text.len() <= LONGEST_NAME)?)
        .ok()?
        .trim();
    let is_name =
        name.starts_with(char::is_alphanumeric) && !name.contains(['$', '!', '\n', '\r', '=']);
    (is_name && !format::is_code_of_object(name)).then_some(name)
}

/// Whether reading this text can only take a moment. A short link, rule or run of cells may take long.
pub fn is_quick_to_read(text: &[u8]) -> bool {
    const MOST_BYTES: usize = 4096;
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"$!.*_- \r\n".contains(byte);
    let has_long_run = || {
        text.windows(4)
            .any(|digits| digits.iter().all(u8::is_ascii_digit))
    };
    let is_code = str::from_utf8(text).is_ok_and(format::is_code_of_object);
    text.len() <= MOST_BYTES && text.iter().all(is_plain) && (is_code || !has_long_run())
}

/// The pattern that a preset's name, an apgcode, a link or the content of a file stands for.
pub fn read(text: &[u8], rule: Option<&str>, budget: &Budget, front: &dyn Front) -> Result<Entry> {
    if let Some(entry) = preset(text) {
        return under_rule(entry.clone(), rule, front);
    }
    if let Some(link) = str::from_utf8(text)
        .ok()
        .filter(|text| !text.trim().contains('\n') && Link::is_meant_by(text))
    {
        let link = Link::parse(link, budget)?;
        let entry = under_rule(link.entry, rule, front)?;
        let later = advanced(
            entry.pattern(),
            link.generation - entry.pattern().generation(),
            Options::new(),
            budget,
        )?;
        return Ok(entry.with_pattern(later));
    }
    let read =
        |text: &[u8]| Library::from_bytes_with(text, &ReadOptions::new().with_budget(budget));
    // A fault is reported at its place in the text as it was given.
    let headed = rule.and_then(|rule| read(&with_header(text, rule)?).ok());
    let library = headed.map_or_else(|| read(text), Ok);
    if let (Err(_), Some(name)) = (&library, as_name(text))
        && let Err(unknown) = Library::presets().require(name)
    {
        let hint = match Path::new(name).extension() {
            Some(_) => format!("; a file is opened with {}", front.option("PATTERN")),
            None => String::new(),
        };
        return Err(Worded::new(format!("{unknown}{hint}"), unknown).into());
    }
    under_rule(pick(&library?, None, "the text", front)?, rule, front)
}

/// The body of an RLE of many states under a header, without which its states would be taken for History's.
fn with_header(text: &[u8], rule: &str) -> Option<Vec<u8>> {
    let is_of_body = |byte: &u8| {
        byte.is_ascii_alphanumeric() || byte.is_ascii_whitespace() || b".$".contains(byte)
    };
    let body = text.trim_ascii_end().strip_suffix(b"!")?;
    let header = format!("x = 0, y = 0, rule = {}\n", rule.split(':').next()?);
    (body.iter().all(is_of_body) && body.iter().any(u8::is_ascii_uppercase))
        .then(|| [header.as_bytes(), text].concat())
}

/// The entry of this name, or else the one that the library stands for.
pub fn pick(
    library: &Library,
    name: Option<&str>,
    subject: &str,
    front: &dyn Front,
) -> Result<Entry> {
    let (option, count) = (front.option("--name"), grouped(library.entries().len()));
    match (name, library.entries()) {
        (Some(name), _) => Ok(library
            .require(name)
            .with_context(|| subject.to_owned())?
            .clone()),
        (None, [only]) => {
            // What was skipped beside it may be the pattern that was meant.
            let others = library
                .warnings()
                .iter()
                .filter(|warning| !only.warnings().contains(warning));
            others.for_each(|warning| front.warn(&warning.to_string()));
            Ok(only.clone())
        }
        _ if let Some(first) = library.main_entry() => {
            front.warn(&format!("{subject} holds {count} patterns; only the first is used, unless {option} picks another"));
            Ok(first.clone())
        }
        (None, []) => bail!("{subject} holds no patterns"),
        (None, [first, ..]) => bail!(
            "{subject} holds {count} patterns; pick one, as in {option} {:?} ({} with the same file shows them all)",
            first.name(),
            front.option("`sparselife list`")
        ),
    }
}

/// The entry under the rule, if one is given, and on any grid that it names. Its warnings are passed on.
pub fn under_rule(mut entry: Entry, rule: Option<&str>, front: &dyn Front) -> Result<Entry> {
    if let Some(text) = rule {
        let (rule, states, grid) = entry.pattern().rule().parse_beside(text)?;
        entry = entry.with_rule(rule, states, grid)?;
    }
    entry
        .warnings()
        .iter()
        .for_each(|warning| front.warn(&warning.to_string()));
    Ok(entry)
}

/// A soup whose comment says how to make it again.
pub fn random_soup(area: Rect, density: f64, seed: u64, budget: &Budget) -> Result<Pattern> {
    let size = format!("{}x{}", area.width(), area.height());
    let cells = CellSet::try_soup(area, density, seed, budget);
    let mut pattern = Pattern::new(cells.with_context(|| format!("cannot make a soup of {size}"))?);
    let recipe = format!("Made with --random {size} --density {density} --seed {seed}");
    pattern.info_mut().name = Some("Random soup".into());
    pattern.info_mut().comments.push(recipe);
    Ok(pattern)
}

/// It keeps to a share of the memory limit, since the caller makes a copy.
pub fn write(pattern: &Pattern, format: Format, budget: &Budget) -> Result<String> {
    let most_bytes = (budget.memory_limit() / 4).min(INPUT_LIMIT);
    Ok(format::to_text_with(pattern, format, most_bytes, budget)?)
}

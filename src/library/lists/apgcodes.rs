//! Lists of apgcodes as people keep them: bare, with names, counts and comments, as Catagolue's
//! CSV, or as the log of an apgsearch.

use std::borrow::Cow;

use super::fields::fields_of;
use super::lines::{label, numbered};
use crate::format;
use crate::grid::Budget;
use crate::library::collection::Origin;
use crate::library::collector::Collector;
use crate::library::entry::Details;
use crate::library::remark::Remark;
use crate::library::{Entry, Library, LibraryError};
use crate::pattern::Info;
use crate::rule::Spelling;

/// Fields of a line beyond these say nothing about its pattern.
const MOST_FIELDS: usize = 64;

/// A longer line that ends in a colon is a sentence, and no category.
const MOST_WORDS_OF_HEADING: usize = 4;

/// The lines that have a letter or digit. A log's last section only repeats its codes.
fn filled_lines<'a>(
    text: &'a [u8],
    budget: &'a Budget,
) -> impl Iterator<Item = (usize, Cow<'a, str>)> {
    numbered(text, budget)
        .take_while(|(_, line)| !line.starts_with("@SAMPLE_SOUPIDS"))
        .filter(|(_, line)| line.contains(char::is_alphanumeric))
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start().trim_start_matches('"');
    line.starts_with(['#', '!', '%', '@']) || line.starts_with("//")
}

/// Whether enough lines have a code. Prose may mention one, and so may a damaged pattern file.
pub(super) fn is_list(text: &[u8], looks_like_pattern_file: bool, budget: &Budget) -> bool {
    /// A title or a heading may stand beside each code.
    const MOST_OTHER_LINES_PER_CODE: usize = 3;
    let (mut with_code, mut others) = (0, 0);
    for (_, line) in filled_lines(text, budget).filter(|(_, line)| !is_comment(line)) {
        match words_of(&line).any(is_code) {
            true => with_code += 1,
            false => others += 1,
        }
    }
    match looks_like_pattern_file {
        true => with_code > others,
        false => with_code > 0 && others <= MOST_OTHER_LINES_PER_CODE * with_code,
    }
}

pub(super) fn read(text: &[u8], budget: &Budget) -> Result<Library, LibraryError> {
    let mut list = List {
        collector: Collector::new(Origin::Gathered, budget),
        budget,
        has_begun: false,
        rule: None,
        category: None,
        columns: None,
    };
    for (number, line) in filled_lines(text, budget) {
        list.add_line(number, &line)?;
    }
    Ok(list.collector.library)
}

/// A list while it is being read, with what its lines so far say about those to come.
struct List<'a> {
    collector: Collector,
    budget: &'a Budget,
    /// Whether a code or a table's header has come. The lines before that are a title.
    has_begun: bool,
    rule: Option<String>,
    category: Option<String>,
    columns: Option<Columns>,
}

/// What the header of a table says.
#[derive(Clone, Copy)]
struct Columns {
    count: usize,
    code: usize,
    name: Option<usize>,
    rule: Option<usize>,
}

impl List<'_> {
    fn add_line(&mut self, number: usize, line: &str) -> Result<(), LibraryError> {
        let fields = Vec::from_iter(fields_of(line).take(MOST_FIELDS));
        let listed = self
            .columns_for(&fields)
            .map_or(line, |columns| fields[columns.code]);
        let mut codes = words_of(listed).filter(|word| is_code(word)).peekable();
        if is_comment(line) || codes.peek().is_none() {
            self.add_remark(number, line);
            return Ok(());
        }
        self.has_begun = true;
        // Beside several codes, no word is the name of any one.
        let is_alone = codes.clone().nth(1).is_none();
        let fields = if is_alone { &fields[..] } else { &[] };
        for code in codes {
            self.collector.make_room()?;
            match self.entry(code, fields) {
                Ok(entry) => self.collector.push(entry),
                Err(error) if error.is_of_budget() => return Err(error),
                Err(LibraryError::NoPatterns { cause }) => self.skip(number, code, cause),
                Err(error) => self.skip(number, code, error),
            }
        }
        Ok(())
    }

    /// The table's columns, if the line has a field for each.
    fn columns_for(&self, fields: &[&str]) -> Option<Columns> {
        self.columns.filter(|columns| columns.count == fields.len())
    }

    /// Takes in a line that lists nothing.
    fn add_remark(&mut self, number: usize, line: &str) {
        if let Some(rule) = stated_rule(line) {
            self.rule = Some(label(rule));
        } else if let Some(heading) = line.trim_end().strip_suffix(':')
            && !is_comment(line)
            && heading.split_whitespace().count() <= MOST_WORDS_OF_HEADING
        {
            self.category = Some(label(heading));
            self.take_rule_from(heading);
        } else if let Some(columns) = Columns::in_header(line) {
            (self.columns, self.has_begun) = (Some(columns), true);
        } else if !is_comment(line) && (self.has_begun || words_of(line).any(is_damaged_code)) {
            self.skip(number, line, "the line has no apgcode");
        } else if !self.has_begun {
            self.take_rule_from(line);
        }
    }

    /// A title may name the rule in passing, or as Catagolue does in `b36s23/C1`.
    fn take_rule_from(&mut self, title: &str) {
        let words = words_of(title).flat_map(|word| [word].into_iter().chain(word.split('/')));
        if let Some(rule) = words.into_iter().find(|word| is_rule(word)) {
            self.rule = Some(rule.into());
        }
    }

    fn skip(&mut self, number: usize, subject: &str, cause: impl ToString) {
        const LONGEST_QUOTE: usize = 40;
        self.collector.library.skipped.add(|| {
            let subject = subject.trim().chars().take(LONGEST_QUOTE).collect();
            Remark::about(Some(subject), format!("line {number}"), cause.to_string())
        });
    }

    /// `word` is a code, perhaps within an address and with a rule. `fields` are its whole line.
    fn entry(&self, word: &str, fields: &[&str]) -> Result<Entry, LibraryError> {
        let (code, own_rule) = code_and_rule(word);
        if !format::is_apgcode(code.as_bytes()) {
            let cause = "this kind of apgcode holds no cells".into();
            return Err(LibraryError::NoPatterns { cause });
        }
        let columns = self.columns_for(fields);
        let column = |place: Option<usize>| Some(fields[place?]).filter(|it| !it.is_empty());
        let words = || fields.iter().flat_map(|field| field.split(' '));
        let rule = own_rule
            .or_else(|| column(columns?.rule))
            .or_else(|| words().find(|word| is_rule(word)))
            .or(self.rule.as_deref());
        let parsed = format::read_unpacked(code.as_bytes(), self.budget)?;
        let rule = (rule.map(str::parse::<Spelling>).transpose()).map_err(|error| {
            let cause = error.to_string();
            LibraryError::NoPatterns { cause }
        })?;
        let given = format::Given {
            rule,
            position: None,
        };

        let mut remarks = remarks_in(fields, word);
        let name = match columns {
            Some(columns) => column(columns.name),
            None => remarks.iter().find_map(|remark| name_in(remark)),
        };
        remarks.retain(|remark| Some(*remark) != name);
        let comment = (!remarks.is_empty()).then(|| label(&remarks.join(", ")));
        let details = Details {
            info: Info {
                name: Some(name.map_or(code.into(), |name| label(name).replace("\"\"", "\""))),
                comments: Vec::from_iter(comment),
                ..Info::default()
            },
            category: self.category.clone(),
            aliases: vec![code.into()],
            generation: None,
        };
        Ok(Entry::from_parsed(parsed).given(given)?.described(details))
    }
}

impl Columns {
    fn in_header(line: &str) -> Option<Self> {
        let fields = Vec::from_iter(fields_of(line).take(MOST_FIELDS));
        let place_of = |titles: &[&str]| {
            let is_title = |field: &&str| titles.iter().any(|it| it.eq_ignore_ascii_case(field));
            fields.iter().position(is_title)
        };
        Some(Self {
            count: fields.len(),
            code: place_of(&["apgcode", "apgcodes", "apg code", "code"])?,
            name: place_of(&["name", "common name", "title", "object", "pattern"]),
            rule: place_of(&["rule", "rulestring"]),
        })
    }
}

/// The words of a line, without the punctuation around them.
fn words_of(line: &str) -> impl Iterator<Item = &str> + Clone {
    let is_gap = |symbol: char| symbol.is_whitespace() || "\"'`()[]<>=".contains(symbol);
    let words = fields_of(line).flat_map(move |field| field.split(is_gap));
    words.map(|word| word.trim_matches([':', '.', '*', ',']))
}

/// The code in `xs4_33/b3s23` or in Catagolue's address for that, and the rule after it.
fn code_and_rule(word: &str) -> (&str, Option<&str>) {
    let word = word.split_once("/object/").map_or(word, |(_, rest)| rest);
    match word.split_once('/') {
        Some((code, rule)) => (
            code,
            Some(rule.trim_end_matches('/')).filter(|it| !it.is_empty()),
        ),
        None => (word, None),
    }
}

/// Whether the word is any kind of apgcode, with or without cells.
fn is_code(word: &str) -> bool {
    let (code, _) = code_and_rule(word);
    let is_growth = code.starts_with("yl") && code.contains('_');
    let is_oversized = code.starts_with("ov_") || code.starts_with("zz_");
    format::is_apgcode(code.as_bytes()) || is_growth || is_oversized || code == "PATHOLOGICAL"
}

/// Whether the word starts as a code does.
fn is_damaged_code(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'x', b's' | b'p' | b'q', b'0'..=b'9' | b'_', ..]
    )
}

/// Only the B/S notation is sure: a number or a name could be anything.
fn is_rule(word: &str) -> bool {
    matches!(word.as_bytes(), [b'b' | b'B', b'0'..=b'8', ..])
        && word.contains(['s', 'S'])
        && word.parse::<Spelling>().is_ok()
}

/// The rule of `@RULE b36s23`, `#R B36/S23` or `rule = HighLife`.
fn stated_rule(line: &str) -> Option<&str> {
    let text = line
        .trim()
        .trim_start_matches(['#', '!', '%', '@', '/', ' ']);
    let (keyword, rest) = text.split_at(text.find([' ', '\t', ':', '='])?);
    let rule = rest.trim_start_matches([' ', '\t', ':', '=']);
    let is_keyword = keyword.eq_ignore_ascii_case("rule") || line.starts_with("#R ");
    let is_one_word = !rule.is_empty() && !rule.contains(char::is_whitespace);
    (is_keyword && is_one_word && Columns::in_header(line).is_none()).then_some(rule)
}

/// What the fields say apart from the code.
fn remarks_in<'a>(fields: &[&'a str], code: &str) -> Vec<&'a str> {
    let is_mark = |symbol: char| symbol.is_whitespace() || ":=-–—*`'".contains(symbol);
    let tidy = |text: &'a str| {
        let text = text.trim_matches(is_mark);
        let inner = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
        inner.unwrap_or(text).trim_end_matches(['(', '[', ' '])
    };
    let parts = fields.iter().flat_map(|field| field.split(code)).map(tidy);
    Vec::from_iter(parts.filter(|part| part.contains(char::is_alphanumeric)))
}

/// The remark without the counts and the rule around it, if that leaves a name. A short number
/// after a word is a part of the name, as in "eater 1".
fn name_in(remark: &str) -> Option<&str> {
    const LONGEST_NUMBER_IN_NAME: usize = 2;
    let is_number = |word: &str| {
        let is_of_number = |symbol: char| symbol.is_ascii_digit() || ".,%eE+-x×()".contains(symbol);
        word.starts_with(|symbol: char| symbol.is_ascii_digit()) && word.chars().all(is_of_number)
    };
    let mut name = remark;
    while let Some((first, rest)) = name.split_once(' ')
        && (is_number(first) || is_rule(first))
    {
        name = rest;
    }
    while let Some((rest, last)) = name.rsplit_once(' ')
        && (is_number(last) && last.len() > LONGEST_NUMBER_IN_NAME || is_rule(last))
    {
        name = rest;
    }
    let is_name = name.contains(char::is_alphabetic) && !is_number(name) && !is_rule(name);
    is_name.then_some(name)
}

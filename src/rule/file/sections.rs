//! Cuts a rule file into the sections that matter.

use crate::rule::error::Fault;

/// Lines of a file.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub(crate) text: &'a str,
    pub(crate) lines_before: usize,
}

impl<'a> Text<'a> {
    pub(crate) fn whole(text: &'a str) -> Self {
        let lines_before = 0;
        Self { text, lines_before }
    }

    /// The lines that hold more than a comment, without it, and each with its number.
    pub(super) fn filled_lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        let bare = |line: &'a str| line.split('#').next().unwrap_or_default().trim();
        let numbered = (self.lines_before + 1..).zip(self.text.lines().map(bare));
        numbered.filter(|(_, line)| !line.is_empty())
    }
}

#[derive(Clone, Copy)]
pub(super) enum Behaviour<'a> {
    Table(Text<'a>),
    Tree(Text<'a>),
}

/// The first section of each kind.
#[derive(Clone, Copy, Default)]
pub(in crate::rule) struct Sections<'a> {
    pub(in crate::rule) name: &'a str,
    prose: &'a str,
    pub(super) behaviour: Option<Behaviour<'a>>,
    pub(super) colours: Option<Text<'a>>,
    pub(super) names: Option<Text<'a>>,
}

/// Where a line starts with `@RULE`, if a table or a tree follows.
pub(crate) fn embedded_start(text: &[u8]) -> Option<usize> {
    let find = |text: &[u8], mark: &str| {
        let starts_line = |&at: &usize| {
            let mut before = text[..at].iter().rev();
            (before.find(|byte| !b" \t".contains(byte))).is_none_or(|byte| b"\r\n".contains(byte))
        };
        memchr::memmem::find_iter(text, mark).find(starts_line)
    };
    let start = find(text, "@RULE")?;
    let rest = &text[start..];
    find(rest, "@TABLE").or_else(|| find(rest, "@TREE"))?;
    Some(start)
}

impl<'a> Sections<'a> {
    /// Lines end in `\n` or `\r\n`.
    pub(in crate::rule) fn of(whole: Text<'a>) -> Self {
        let (mut headings, mut end) = (Vec::new(), 0);
        for (number, line) in (whole.lines_before + 1..).zip(whole.text.split_inclusive('\n')) {
            end += line.len();
            if let Some(heading) = line.trim().strip_prefix('@') {
                headings.push((heading, number, end - line.len(), end));
            }
        }
        let mut sections = Self::default();
        let mut end = whole.text.len();
        // Going backwards leaves the first of each kind.
        for (heading, lines_before, start, body) in headings.into_iter().rev() {
            let text = &whole.text[body..std::mem::replace(&mut end, start)];
            let section = Text { text, lines_before };
            let mut words = heading.split_whitespace();
            match words.next().unwrap_or_default() {
                "RULE" => {
                    (sections.name, sections.prose) = (words.next().unwrap_or_default(), text)
                }
                "TABLE" => sections.behaviour = Some(Behaviour::Table(section)),
                "TREE" => sections.behaviour = Some(Behaviour::Tree(section)),
                "COLORS" => sections.colours = Some(section),
                "NAMES" => sections.names = Some(section),
                _ => {}
            }
        }
        sections
    }

    pub(in crate::rule) fn has_behaviour(&self) -> bool {
        self.behaviour.is_some()
    }

    /// With the colours and names of the first among these that has any.
    pub(in crate::rule) fn dressed_by(self, all: &[Self]) -> Self {
        Self {
            colours: all.iter().find_map(|it| it.colours),
            names: all.iter().find_map(|it| it.names),
            ..self
        }
    }

    pub(super) fn behaviour(&self) -> Result<Behaviour<'a>, Fault> {
        (self.behaviour).ok_or_else(|| Fault::Whole("it has no @TABLE or @TREE".into()))
    }

    /// A file of just these sections.
    pub(super) fn joined(&self) -> String {
        let heading = format!("@RULE {}", self.name);
        let parts = [
            Some((heading.as_str(), self.prose)),
            self.behaviour.map(|behaviour| match behaviour {
                Behaviour::Table(table) => ("@TABLE", table.text),
                Behaviour::Tree(tree) => ("@TREE", tree.text),
            }),
            self.colours.map(|colours| ("@COLORS", colours.text)),
            self.names.map(|names| ("@NAMES", names.text)),
        ];
        let mut joined = String::new();
        for (heading, text) in parts.into_iter().flatten() {
            for line in [heading].into_iter().chain(text.trim_end().lines()) {
                let printable = |symbol: char| if symbol.is_control() { ' ' } else { symbol };
                // On a forum, a closing tag would turn the rest into markup.
                joined.extend(
                    line.replace("[/", "[ /")
                        .trim_end()
                        .chars()
                        .map(printable)
                        .chain(['\n']),
                );
            }
        }
        joined
    }
}

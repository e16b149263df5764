//! Everything that is printed: results to standard output, remarks to standard error.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};

/// Whether the character could drive a terminal or reorder the text around it.
fn is_control(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escaped(text: &str, escape: fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let spell = |letter| match is_control(letter) {
        true => escape(letter),
        false => letter.into(),
    };
    text.chars().map(spell).collect::<String>().into()
}

/// The text with its control characters spelt out. Whatever came from a file passes through
/// this before it is printed; the functions here do so themselves, except for [`print`].
pub fn safe(text: &str) -> Cow<'_, str> {
    escaped(text, |letter| letter.escape_default().collect())
}

/// Writes a line to standard error.
pub fn tell(line: impl Display) {
    // There is nowhere left to report a failure to print.
    let _ = io::stderr().write_all(format!("{}\n", safe(&line.to_string())).as_bytes());
}

/// Writes `label: message` to standard error.
pub fn say(label: &str, message: impl Display) {
    tell(format_args!("{label}: {message}"));
}

/// Writes each warning to standard error.
pub fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    for warning in warnings {
        say("warning", warning);
    }
}

/// Lets `write` write to standard output. If the reader has gone away, that is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(Stdout { is_closed: false });
    let outcome = write(&mut out).and_then(|()| Ok(out.flush()?));
    match out.get_ref().is_closed {
        true => Ok(()),
        false => outcome.context("cannot write to standard output"),
    }
}

/// Prints one line.
pub fn print_line(line: impl AsRef<str>) -> Result<()> {
    print(|out| Ok(writeln!(out, "{}", safe(line.as_ref()))?))
}

/// Prints one JSON value on one line.
pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(|out| {
        write_json(out, value)?;
        Ok(writeln!(out)?)
    })
}

/// Prints a JSON array on one line, holding only one item at a time.
pub fn print_json_array(items: impl Iterator<Item = impl serde::Serialize>) -> Result<()> {
    print(|out| {
        write!(out, "[")?;
        for (place, item) in items.enumerate() {
            if place > 0 {
                write!(out, ",")?;
            }
            write_json(out, &item)?;
        }
        Ok(writeln!(out, "]")?)
    })
}

/// The text is never held whole, since it may be far larger than the value.
fn write_json(out: &mut dyn Write, value: &impl serde::Serialize) -> Result<()> {
    let mut json = serde_json::Serializer::with_formatter(out, SafeJson);
    Ok(value.serialize(&mut json)?)
}

/// JSON on one line, with the control characters of its strings spelt out.
struct SafeJson;

impl SafeJson {
    fn write(out: &mut (impl Write + ?Sized), text: &str) -> io::Result<()> {
        let text = escaped(text, |letter| format!("\\u{:04x}", u32::from(letter)));
        out.write_all(text.as_bytes())
    }
}

impl serde_json::ser::Formatter for SafeJson {
    fn write_string_fragment<W>(&mut self, out: &mut W, text: &str) -> io::Result<()>
    where
        W: Write + ?Sized,
    {
        Self::write(out, text)
    }

    fn write_raw_fragment<W>(&mut self, out: &mut W, text: &str) -> io::Result<()>
    where
        W: Write + ?Sized,
    {
        Self::write(out, text)
    }
}

/// Prints rows in columns. Those whose numbers are in `right_aligned` are set flush right.
pub fn print_table<const N: usize>(rows: &[[String; N]], right_aligned: &[usize]) -> Result<()> {
    print_rows(rows.iter().cloned(), right_aligned)
}

/// As [`print_table`], for more rows than should be held at once. It goes through them twice.
pub fn print_rows<const N: usize>(
    rows: impl Iterator<Item = [String; N]> + Clone,
    right_aligned: &[usize],
) -> Result<()> {
    // One very long name should not push every other row off the screen.
    const WIDEST: usize = 48;
    let mut widths = [0; N];
    for row in rows.clone() {
        for (widest, text) in widths.iter_mut().zip(&row) {
            let width = safe(text).chars().count();
            if width <= WIDEST {
                *widest = width.max(*widest);
            }
        }
    }
    print(|out| {
        for row in rows {
            let cells = (0..N).filter(|&column| widths[column] > 0 || !row[column].is_empty());
            let cells = cells.map(|column| {
                let (text, width) = (safe(&row[column]), widths[column]);
                match right_aligned.contains(&column) {
                    true => format!("{text:>width$}"),
                    false => format!("{text:width$}"),
                }
            });
            writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
        }
        Ok(())
    })
}

/// Standard output, noting a closed pipe however the error is wrapped on its way up.
struct Stdout {
    is_closed: bool,
}

impl Stdout {
    fn noting<T>(&mut self, outcome: io::Result<T>) -> io::Result<T> {
        outcome.inspect_err(|error| self.is_closed |= error.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.noting(io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.noting(io::stdout().flush())
    }
}

//! Patterns and text to and from the clipboard.

use anyhow::{Result, bail, ensure};

use super::system::{SystemClipboard, publish_link};
use crate::format::{self, Format, FormatError};
use crate::library::{Entry, Library, ReadOptions};
use crate::number::{counted, grouped};
use crate::viewer::model::linking::SHORT_LINK;
use crate::viewer::words;
use crate::{Budget, Pattern};

/// Well under the 16 MiB at which an X11 server refuses the text.
const LARGEST_COPY: usize = 8 << 20;

pub enum Clipboard {
    System(SystemClipboard),
    #[cfg(test)]
    Private(std::sync::Mutex<String>),
}

impl Clipboard {
    pub fn text(&self) -> Result<String> {
        match self {
            Self::System(clipboard) => clipboard.text(),
            #[cfg(test)]
            Self::Private(text) => Ok(text.lock().unwrap().clone()),
        }
    }

    pub fn set_text(&self, text: &str) -> Result<()> {
        match self {
            Self::System(clipboard) => clipboard.set_text(text),
            #[cfg(test)]
            Self::Private(held) => {
                text.clone_into(&mut held.lock().unwrap());
                Ok(())
            }
        }
    }

    /// Copies a pattern, and says so.
    pub fn copy(&self, pattern: &Pattern, budget: &Budget) -> Result<String> {
        let text = format::to_text_with(pattern, Format::Rle, LARGEST_COPY, budget);
        Ok(format!(
            "Copied {} as RLE",
            self.put(pattern, text, budget)?
        ))
    }

    pub fn copy_for_forum(&self, pattern: &Pattern, budget: &Budget) -> Result<String> {
        let text = format::to_forum_text(pattern, LARGEST_COPY, budget);
        Ok(format!(
            "Copied {} for a forum",
            self.put(pattern, text, budget)?
        ))
    }

    /// Puts the pattern's text on the clipboard, and returns a phrase for its cells.
    fn put(
        &self,
        pattern: &Pattern,
        text: Result<String, FormatError>,
        budget: &Budget,
    ) -> Result<String> {
        ensure!(!pattern.map().is_empty(), "there are no live cells");
        let cells = words::cells(pattern.cells().population());
        // Size is the only thing that can keep a pattern from being written to memory as RLE.
        let Ok(text) = text else {
            let limit = LARGEST_COPY >> 20;
            bail!("{cells} take more than {limit} MiB as RLE. Save them to a file instead.");
        };
        // A later copy may have been asked for, and made, meanwhile.
        budget.yield_point()?;
        self.set_text(&text)?;
        Ok(cells)
    }

    /// Copies a link, of which this is the part from the `#` on, and says so.
    pub fn copy_link(&self, fragment: &str) -> Result<String> {
        let link = publish_link(fragment);
        self.set_text(&link)?;
        Ok(match link.len() {
            ..=SHORT_LINK => "Copied the link".into(),
            length => format!(
                "Copied the link. Some sites will cut it short: it has {} letters.",
                grouped(length)
            ),
        })
    }
}

/// The one pattern in the clipboard's text.
pub fn entry_in(text: &str, budget: &Budget) -> Result<Entry> {
    let options = ReadOptions::new().with_budget(budget);
    match Library::from_bytes_with(text.as_bytes(), &options)?.entries() {
        [entry] => Ok(entry.clone()),
        all => {
            let patterns = counted(all.len(), "pattern");
            bail!("the clipboard holds {patterns}; save it and open it as a library")
        }
    }
}

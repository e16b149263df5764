//! Small helpers for words and text fields.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;

/// `still-life` as `Still life`.
pub fn capitalised(text: &str) -> String {
    let mut letters = text
        .chars()
        .map(|letter| if letter == '-' { ' ' } else { letter });
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// A pattern's name as the start of a file's name that is valid everywhere.
pub fn file_stem(name: Option<&str>) -> String {
    let name: String = name
        .unwrap_or_default()
        .to_lowercase()
        .chars()
        .take(60)
        .collect();
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "pattern".into()
    } else {
        words.join("-")
    }
}

/// Counts down `passes`, and then gives a field the keyboard with all its text selected. With no
/// wait, the key that brought the field up would be typed into it.
pub fn focus_soon(ui: &egui::Ui, mut field: TextEditOutput, passes: &mut Option<u8>) {
    let Some(left) = *passes else { return };
    if left == 0 {
        let all = CCursorRange::two(CCursor::new(0), field.galley.end().ccursor);
        field.state.cursor.set_char_range(Some(all));
        field.state.store(ui.ctx(), field.response.id);
        field.response.request_focus();
    }
    *passes = left.checked_sub(1);
    ui.ctx().request_repaint();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_lead_out_of_the_folder() {
        assert_eq!(file_stem(Some("../C/2 ship: \"Ünë\"\n")), "c-2-ship-ünë");
        assert_eq!(file_stem(Some("..")), "pattern");
    }
}

//! Everything that a key, a menu or a button can ask for.

use super::clipboard::Transfer;
use super::desk;
use super::state::{Command, Edit, Explore, Paste, Play, Pointer, View};
use super::ui::Dialog;

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    State(Box<Command>),
    Clipboard(Transfer),
    Dialog(Dialog),
    Desk(desk::Command),
    Quit,
}

macro_rules! actions {
    ($($source:ty => $wrap:expr),* $(,)?) => {$(
        impl From<$source> for Action {
            fn from(source: $source) -> Self {
                $wrap(source)
            }
        }
    )*};
}

fn for_state(command: impl Into<Command>) -> Action {
    Action::State(Box::new(command.into()))
}

actions! {
    Command => for_state,
    Play => for_state,
    View => for_state,
    Pointer => for_state,
    Edit => for_state,
    Paste => for_state,
    Explore => for_state,
    Transfer => Action::Clipboard,
    Dialog => Action::Dialog,
    desk::Command => Action::Desk,
}

/// Actions waiting to be performed, in order.
#[derive(Default)]
pub struct Outbox(std::collections::VecDeque<Action>);

impl Outbox {
    pub fn send(&mut self, action: impl Into<Action>) {
        self.0.push_back(action.into());
    }

    pub fn take(&mut self) -> Option<Action> {
        self.0.pop_front()
    }
}

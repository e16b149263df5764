//! Where in the file a value stands, and what the objects around it say about it.

use super::keys::{self, Keys};
use super::shape::{coordinates, whole_number, whole_numbers};
use crate::grid::Cell;
use crate::library::json::{Json, quoted};
use crate::rule::Spelling;

/// How a value is reached from its parent.
#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Root,
    Key(&'a str),
    Index(usize),
}

/// A value together with the chain of those that enclose it.
#[derive(Clone, Copy)]
pub(super) struct Scope<'s, 'a> {
    pub(super) value: &'a Json<'a>,
    step: Step<'a>,
    parent: Option<&'s Scope<'s, 'a>>,
}

/// What a file says about a rule.
pub(super) enum RuleSaid {
    Nothing,
    Known(Spelling),
    /// A rule string, but not one that we run.
    Refused(String),
    /// Words, which may or may not name a rule.
    Unclear(String),
}

impl<'a> Scope<'_, 'a> {
    pub(super) fn root(value: &'a Json<'a>) -> Self {
        Self {
            value,
            step: Step::Root,
            parent: None,
        }
    }

    pub(super) fn child(&self, step: Step<'a>, value: &'a Json<'a>) -> Scope<'_, 'a> {
        Scope {
            value,
            step,
            parent: Some(self),
        }
    }

    pub(super) fn key(&self) -> Option<&'a str> {
        match self.step {
            Step::Key(key) => Some(key),
            Step::Root | Step::Index(_) => None,
        }
    }

    /// The JSON path, such as `$.guns[2]`.
    pub(super) fn path(&self) -> String {
        let before = self.parent.map_or_else(String::new, Scope::path);
        match self.step {
            Step::Root => "$".into(),
            Step::Index(index) => format!("{before}[{index}]"),
            Step::Key(key) if key.chars().all(char::is_alphanumeric) => format!("{before}.{key}"),
            Step::Key(key) => format!("{before}[{}]", quoted(key)),
        }
    }

    fn outward(&self) -> impl Iterator<Item = &Scope<'_, 'a>> {
        std::iter::successors(Some(self), |scope| scope.parent)
    }

    /// The enclosing object, if this value is merely a part of it such as its `"data"`.
    fn whole(&self) -> Option<&Scope<'_, 'a>> {
        let is_part = self.key().and_then(keys::cell_rank).is_some();
        self.parent.filter(|_| is_part)
    }

    /// A field of this very object, or of its `"meta"`.
    fn own<T>(&self, keys: Keys, read: impl Fn(&'a Json<'a>) -> Option<T>) -> Option<T> {
        (keys.find(self.value, &read))
            .or_else(|| keys::METADATA.find(self.value, |inner| keys.find(inner, &read)))
    }

    /// A field of this object or of the whole that it is a part of.
    pub(super) fn field<T>(
        &self,
        keys: Keys,
        read: impl Fn(&'a Json<'a>) -> Option<T>,
    ) -> Option<T> {
        std::iter::successors(Some(self), |scope| scope.whole())
            .find_map(|scope| scope.own(keys, &read))
    }

    /// The name that the object gives itself.
    pub(super) fn own_name(&self) -> Option<String> {
        self.own(keys::NAME, label)
    }

    /// The best name for the pattern that stands here.
    pub(super) fn name(&self) -> Option<String> {
        let inherited = || match self.step {
            Step::Root => None,
            Step::Key(key) => match self.whole() {
                Some(whole) if whole.parent.is_none() => whole.name(),
                Some(whole) if whole.key().is_none_or(|key| !keys::is_generic(key)) => whole.name(),
                _ => Some(key.to_owned()).filter(|key| !key.trim().is_empty()),
            },
            Step::Index(index) => {
                let list = self.parent?;
                match list.value.as_array()? {
                    [Json::Text(name), _] if index == 1 => Some(name.to_string()),
                    [_] => list.group_name(),
                    _ => Some(format!("{} {}", list.group_name()?, index + 1)),
                }
            }
        };
        (self.own_name())
            .or_else(|| {
                self.own(keys::IDENTIFIER, |id| {
                    label(id).filter(|_| id.as_text().is_some())
                })
            })
            .or_else(inherited)
    }

    /// The name of a list: its key, or the name of its owner if the key says nothing.
    fn group_name(&self) -> Option<String> {
        match self.key()? {
            key if keys::is_generic(key) => self.parent?.name(),
            key => Some(key.into()),
        }
    }

    /// The category that the entry states, or else the nearest group that it stands in.
    pub(super) fn category(&self) -> Option<String> {
        let whole = std::iter::successors(Some(self), |scope| scope.whole()).last()?;
        let group = |scope: &Scope<'_, 'a>| {
            let key = || scope.key().filter(|key| !keys::is_generic(key));
            (scope.own(keys::CATEGORY, label))
                .or_else(|| scope.own_name())
                .or_else(|| key().map(str::to_owned))
        };
        let mut groups = (whole.outward().skip(1)).filter(|scope| scope.parent.is_some());
        (self.field(keys::CATEGORY, label)).or_else(|| groups.find_map(group))
    }

    /// The nearest statement of a rule, here or further out.
    pub(super) fn rule(&self) -> RuleSaid {
        let stated = |scope: &Scope<'_, 'a>| {
            let text = |value: &Json| value.as_text().map(str::to_owned).or_else(|| counts(value));
            scope.own(keys::RULE, text).or_else(|| counts(scope.value))
        };
        let Some(text) = self.outward().find_map(stated) else {
            return RuleSaid::Nothing;
        };
        const NO_RULE: [&str; 9] = [
            "", "all", "any", "classic", "default", "general", "none", "normal", "standard",
        ];
        if NO_RULE.contains(&text.trim().to_lowercase().as_str()) {
            return RuleSaid::Nothing;
        }
        let is_prose = text.split_whitespace().count() > 4;
        match text.parse::<Spelling>() {
            Ok(spelling) => RuleSaid::Known(spelling),
            Err(_) if is_prose || !text.contains(|letter: char| letter.is_ascii_digit()) => {
                RuleSaid::Unclear(text)
            }
            Err(error) => RuleSaid::Refused(error.to_string()),
        }
    }

    pub(super) fn position(&self) -> Option<Cell> {
        self.field(keys::POSITION, |value| {
            let (x, y) = match value.as_array() {
                Some([x, y]) => (x, y),
                _ => coordinates(value)?,
            };
            Some(Cell::new(whole_number(x)?, whole_number(y)?))
        })
    }
}

/// The rule of `{"birth": [3], "survival": [2, 3]}`.
fn counts(object: &Json) -> Option<String> {
    let digits = |value: &Json| match value {
        Json::Array(_) => Some(whole_numbers(value)?.iter().map(i64::to_string).collect()),
        _ => label(value).filter(|text| text.parse::<u32>().is_ok()),
    };
    let birth: String = keys::BIRTH.find(object, digits)?;
    let survival: String = keys::SURVIVAL.find(object, digits)?;
    Some(format!("B{birth}/S{survival}"))
}

/// A short text. Some patterns are named by a number, and some have several authors.
pub(super) fn label(value: &Json) -> Option<String> {
    let text = match value {
        Json::Integer(number) => number.to_string(),
        _ => texts(value)?.join(", ").trim().to_owned(),
    };
    (!text.is_empty()).then_some(text)
}

/// One string, or an array of them.
pub(super) fn texts<'a>(value: &'a Json<'a>) -> Option<Vec<&'a str>> {
    match value {
        Json::Text(text) => Some(vec![text]),
        _ => value.as_array()?.iter().map(Json::as_text).collect(),
    }
}

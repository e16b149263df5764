//! Where in the file a value stands, and what the objects around it say about it.

use super::cell::{flag, pair, whole_number, whole_numbers};
use super::keys::{self, Keys, Member};
use super::shape::Sides;
use crate::grid::Cell;
use crate::library::json::{Json, quoted};
use crate::rule::Spelling;

/// How many members or siblings are consulted on behalf of each entry.
const FEW: usize = 32;

/// How a value is reached from its parent.
#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Root,
    Key(&'a str),
    Index(usize),
}

/// A value together with the chain of those that enclose it.
pub(super) struct Scope<'s, 'a> {
    pub(super) value: &'a Json<'a>,
    step: Step<'a>,
    parent: Option<&'s Scope<'s, 'a>>,
    /// The members that may say something about a pattern. Every entry of a collection asks
    /// about them, so they are picked out once.
    fields: Vec<&'a Member<'a>>,
    /// Those of its `"meta"`.
    inner_fields: Vec<&'a Member<'a>>,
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
        let fields_of = |object: &'a Json<'a>| -> Vec<_> {
            let members = object.members();
            let is_field = |(key, _): &&Member| members.len() <= FEW || keys::is_field(key);
            members.iter().filter(is_field).take(FEW).collect()
        };
        let inner = keys::METADATA.find(value, |inner| inner.members().first().and(Some(inner)));
        Self {
            value,
            step: Step::Root,
            parent: None,
            fields: fields_of(value),
            inner_fields: inner.map(fields_of).unwrap_or_default(),
        }
    }

    pub(super) fn child(&self, step: Step<'a>, value: &'a Json<'a>) -> Scope<'_, 'a> {
        Scope {
            step: match step {
                Step::Key(key) => Step::Key(shortened(key)),
                _ => step,
            },
            parent: Some(self),
            ..Scope::root(value)
        }
    }

    pub(super) fn is_root(&self) -> bool {
        self.parent.is_none()
    }

    /// Whether several of the objects beside this one have the key, which is then not a name.
    pub(super) fn is_common_key(&self, key: &str) -> bool {
        let collection = self.parent.map_or(&Json::Null, |parent| parent.value);
        let values = collection.members().iter().map(|(_, value)| value);
        let siblings = values.chain(collection.as_array().unwrap_or_default());
        let has_key = |sibling: &&Json| matches!(sibling.members(), [(only, _)] if only == key);
        siblings.take(FEW).filter(has_key).count() > 1
    }

    /// Whether the key of this object's cells is no name. Only the words tell
    /// `"glider": {"dots": …}` from `"ships": {"glider": …}`.
    pub(super) fn only_wraps(&self, key: &str) -> bool {
        let is_part_of_named = || self.whole().is_some_and(|whole| whole.own_name().is_some());
        self.key().is_some_and(|own| !keys::is_group(own))
            && (keys::is_plural(key) || is_part_of_named())
    }

    /// The size that is stated here, for cells in a flat list.
    pub(super) fn sides(&self) -> Sides {
        let side = |keys: Keys| {
            let within = |size| keys.find(small(size)?, Json::as_integer);
            (self.field(keys, Json::as_integer)).or_else(|| self.field(keys::SIZE, within))
        };
        Sides {
            width: side(keys::WIDTH),
            height: side(keys::HEIGHT),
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
        let is_object = |value: &Json| matches!(value, Json::Object(_));
        let (key, parent) = self
            .key()
            .zip(self.parent)
            .filter(|_| is_object(self.value))?;
        // Under a key that we do not know, it must be the only object within one that has a name.
        let members = parent.value.members();
        let is_only_part = || {
            members.len() <= FEW
                && !keys::is_generic(key)
                && members.iter().filter(|(_, value)| is_object(value)).count() == 1
                && parent.own_name().is_some()
        };
        (keys::cell_rank(key).is_some() || is_only_part()).then_some(parent)
    }

    /// A field of this very object, or of its `"meta"`.
    fn own<T>(&self, keys: Keys, read: impl Fn(&'a Json<'a>) -> Option<T>) -> Option<T> {
        (keys.find_among(self.fields.iter().copied(), &read))
            .or_else(|| keys.find_among(self.inner_fields.iter().copied(), &read))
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
                // Within `"patterns"`, even `"grid"` is a name.
                Some(whole)
                    if whole.whole().is_some() || !whole.key().is_some_and(keys::is_generic) =>
                {
                    whole.name()
                }
                _ => Some(key.to_owned()).filter(|key| !key.trim().is_empty()),
            },
            Step::Index(index) => {
                let list = self.parent?;
                match list.value.as_array()? {
                    [Json::Text(name), _] if index == 1 => Some(shortened(name).into()),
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
        let mut groups = (whole.outward().skip(1)).filter(|scope| !scope.is_root());
        (self.field(keys::CATEGORY, label)).or_else(|| groups.find_map(group))
    }

    /// The nearest statement of a rule, here or further out.
    pub(super) fn rule(&self) -> RuleSaid {
        let stated = |scope: &Scope<'_, 'a>| {
            let in_settings = |settings| Scope::root(small(settings)?).own_rule();
            (scope.own_rule()).or_else(|| scope.own(keys::SETTINGS, in_settings))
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

    fn own_rule(&self) -> Option<String> {
        let text = |value: &'a Json<'a>| match value {
            Json::Text(text) => Some(shortened(text).to_owned()),
            // `["B36", "S23"]`
            Json::Array(parts) if parts.len() == 2 => Some(label(value)?.replace(", ", "/")),
            _ => {
                let rule = Scope::root(small(value)?);
                rule.counts().or_else(|| rule.own(keys::SPELLING, label))
            }
        };
        (self.own(keys::RULE, text).or_else(|| self.counts())).or_else(|| {
            let is_filled = |value: &Json| !value.members().is_empty();
            self.own(keys::RULE, |value| is_filled(value).then(|| "{…}".into()))
        })
    }

    pub(super) fn position(&self) -> Option<Cell> {
        self.field(keys::POSITION, |value| {
            let (x, y) = pair(value)?;
            Some(Cell::new(whole_number(x)?, whole_number(y)?))
        })
    }

    /// The rule of `{"birth": [3], "survival": [2, 3]}`.
    fn counts(&self) -> Option<String> {
        let digits = |value: &Json| match value {
            Json::Array(counts) if counts.len() > 9 => None,
            // A flag for each number of neighbours.
            Json::Array(flags) if flags.len() == 9 && flags.iter().all(|f| flag(f).is_some()) => {
                let counts = ('0'..).zip(flags).filter(|(_, on)| flag(on) == Some(true));
                Some(counts.map(|(count, _)| count).collect())
            }
            Json::Array(_) => Some(whole_numbers(value)?.iter().map(i64::to_string).collect()),
            _ => label(value).filter(|text| text.parse::<u32>().is_ok()),
        };
        let birth: String = self.own(keys::BIRTH, digits)?;
        let survival: String = self.own(keys::SURVIVAL, digits)?;
        Some(format!("B{birth}/S{survival}"))
    }
}

/// The value, unless it is too large to consult on behalf of each entry.
fn small<'a>(value: &'a Json<'a>) -> Option<&'a Json<'a>> {
    (value.members().len() <= FEW).then_some(value)
}

/// A name or rule may be copied for each of many entries, so it has a greatest length.
fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(500)]
}

/// A short text. Some patterns are named by a number, and some have several authors.
pub(super) fn label(value: &Json) -> Option<String> {
    let text = match value {
        Json::Integer(number) => number.to_string(),
        Json::Array(items) if items.len() > 20 => return None,
        _ => {
            let parts: Vec<_> = texts(value)?.into_iter().map(shortened).collect();
            shortened(parts.join(", ").trim()).to_owned()
        }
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

//! Where in the file a value stands, and what the objects around it say about it.

use super::cell::{count, flag, pair, whole_number, whole_numbers, whole_pair};
use super::keys::{self, Keys};
use super::shape::{Pair, Sides};
use super::{order, size, word};
use crate::library::Axes;
use crate::library::json::{Json, Kind, Member, quoted};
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
    pub(super) value: Json<'a>,
    step: Step<'a>,
    parent: Option<&'s Scope<'s, 'a>>,
    /// The members that may say something about a pattern. Every entry of a collection asks
    /// about them, so they are picked out once.
    fields: Vec<Member<'a>>,
    /// Those of its `"meta"`.
    inner_fields: Vec<Member<'a>>,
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

/// Where an entry says that its cells count from.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub(super) pair: Pair,
    /// Whether its axes have no names.
    pub(super) is_bare: bool,
}

impl<'a> Scope<'_, 'a> {
    pub(super) fn root(value: Json<'a>) -> Self {
        let fields_of = |object: Json<'a>| -> Vec<_> {
            let is_small = small(object).is_some();
            let is_field =
                |&(key, value): &Member| is_small || keys::is_field(key) || is_measure(key, value);
            object.members().filter(is_field).take(FEW).collect()
        };
        let inner = keys::METADATA.find(value, |inner| has_members(inner).then_some(inner));
        Self {
            value,
            step: Step::Root,
            parent: None,
            fields: fields_of(value),
            inner_fields: inner.map(fields_of).unwrap_or_default(),
        }
    }

    pub(super) fn child(&self, step: Step<'a>, value: Json<'a>) -> Scope<'_, 'a> {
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
        let Some(parent) = self.parent else {
            return false;
        };
        let values = parent.value.members().map(|(_, value)| value);
        let siblings = values.chain(parent.value.items()).take(FEW);
        let only_members = siblings.filter_map(|sibling| sibling.members().only());
        only_members.filter(|(only, _)| *only == key).count() > 1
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
        self.sides_here_or_in(keys::SIZE)
    }

    /// The size that is stated here for the pattern or its board.
    pub(super) fn frame(&self) -> Sides {
        let usual = self.sides_here_or_in(keys::FRAME);
        if usual.width.is_some() && usual.height.is_some() {
            return usual;
        }
        self.among_fields(size::among).unwrap_or(usual)
    }

    /// The nearest size whose two numbers have no names.
    pub(super) fn bare_size(&self) -> Option<[u64; 2]> {
        self.outward()
            .find_map(|scope| scope.among_own_fields(size::bare))
    }

    fn among_own_fields<T>(&self, find: fn(&[Member]) -> Option<T>) -> Option<T> {
        find(&self.fields).or_else(|| find(&self.inner_fields))
    }

    fn among_fields<T>(&self, find: fn(&[Member]) -> Option<T>) -> Option<T> {
        std::iter::successors(Some(self), |scope| scope.whole())
            .find_map(|scope| scope.among_own_fields(find))
    }

    /// The nearest statement in words of which number of a pair comes first.
    pub(super) fn stated_order(&self) -> Option<Axes> {
        let read = |value: Json| order::stated_in(shortened(value.as_text()?));
        let stated = |scope: &Scope<'_, 'a>| {
            (scope.own(keys::ORDER, read)).or_else(|| scope.own(keys::DESCRIPTION, read))
        };
        self.outward().find_map(stated)
    }

    /// The frame, or else the nearest one further out that has both sides. One side alone may be
    /// anything there, such as the columns of a menu.
    pub(super) fn board(&self) -> Sides {
        let own = self.frame();
        if own.width.is_some() || own.height.is_some() {
            return own;
        }
        let mut frames = self.outward().skip(1).map(Scope::frame);
        let is_complete = |frame: &Sides| frame.width.is_some() && frame.height.is_some();
        frames.find(is_complete).unwrap_or_default()
    }

    fn sides_here_or_in(&self, holders: Keys) -> Sides {
        let within =
            |holders, keys: Keys| self.field(holders, |holder| keys.find(small(holder)?, count));
        // Only in a size are x and y lengths. In bounds they are a corner.
        let side = |keys, axis| {
            (self.field(keys, count))
                .or_else(|| within(holders, keys))
                .or_else(|| within(keys::SIZE, axis))
        };
        let (x, y) = keys::AXES[0];
        Sides {
            width: side(keys::WIDTH, x),
            height: side(keys::HEIGHT, y),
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
        if self.value.kind() != Kind::Object {
            return None;
        }
        let (key, parent) = (self.key()?, self.parent?);
        // Under a key that we do not know, it must be the only object within one that has a name.
        let is_object = |(_, value): &Member| value.kind() == Kind::Object;
        let is_only_part = || {
            parent.own_name().is_some()
                && !keys::is_generic(key)
                && small(parent.value).is_some()
                && parent.value.members().filter(is_object).count() == 1
        };
        (keys::cell_rank(key).is_some() || is_only_part()).then_some(parent)
    }

    /// A field of this very object, or of its `"meta"`.
    fn own<T>(&self, keys: Keys, read: impl Fn(Json<'a>) -> Option<T>) -> Option<T> {
        (keys.find_among(self.fields.iter().copied(), &read))
            .or_else(|| keys.find_among(self.inner_fields.iter().copied(), &read))
    }

    /// A field of this object or of the whole that it is a part of.
    pub(super) fn field<T>(&self, keys: Keys, read: impl Fn(Json<'a>) -> Option<T>) -> Option<T> {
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
                _ => (!key.trim().is_empty()).then(|| key.to_owned()),
            },
            Step::Index(index) => {
                let list = self.parent?;
                if index == 1
                    && let Some([name, _]) = list.value.items().exactly()
                    && let Some(name) = name.as_text()
                {
                    return Some(shortened(name).into());
                }
                if index == 0 && list.value.items().nth(1).is_none() {
                    return list.group_name();
                }
                Some(format!("{} {}", list.group_name()?, index + 1))
            }
        };
        let in_words = |id: Json| {
            if id.kind() == Kind::Text {
                label(id)
            } else {
                None
            }
        };
        (self.own_name())
            .or_else(|| self.own(keys::IDENTIFIER, in_words))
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
        let text = |value: Json<'a>| match value.kind() {
            Kind::Text => Some(shortened(value.as_text()?).to_owned()),
            // `["B36", "S23"]`
            Kind::Array if value.items().exactly::<2>().is_some() => {
                Some(label(value)?.replace(", ", "/"))
            }
            _ => {
                let rule = Scope::root(small(value)?);
                rule.counts().or_else(|| rule.own(keys::SPELLING, label))
            }
        };
        let unknown_object = |value| has_members(value).then(|| "{…}".into());
        (self.own(keys::RULE, text))
            .or_else(|| self.counts())
            .or_else(|| self.own(keys::RULE, unknown_object))
    }

    pub(super) fn position(&self) -> Option<Position> {
        let read = |value: Json| {
            let pair = match value.as_text() {
                Some(text) => word::pair(text)?,
                None => whole_pair(pair(value)?)?,
            };
            let is_bare = value.kind() != Kind::Object;
            Some(Position { pair, is_bare })
        };
        let in_two_keys = || {
            let (x, y) = keys::OFFSET_AXES;
            let pair = match [x, y].map(|keys| self.field(keys, whole_number)) {
                [None, None] => return None,
                [x, y] => (x.unwrap_or(0), y.unwrap_or(0)),
            };
            let is_bare = false;
            Some(Position { pair, is_bare })
        };
        (self.field(keys::POSITION, read))
            .or_else(|| self.field(keys::OFFSET, read))
            .or_else(in_two_keys)
    }

    /// The rule of `{"birth": [3], "survival": [2, 3]}`.
    fn counts(&self) -> Option<String> {
        let birth = self.own(keys::BIRTH, neighbour_counts)?;
        let survival = self.own(keys::SURVIVAL, neighbour_counts)?;
        Some(format!("B{birth}/S{survival}"))
    }
}

/// The digits `23`, from `23`, `"23"`, `[2, 3]`, or a flag for each number of neighbours.
fn neighbour_counts(value: Json) -> Option<String> {
    const POSSIBLE_COUNTS: usize = 9;
    let Some(items) = value.as_array() else {
        return label(value).filter(|text| text.parse::<u32>().is_ok());
    };
    if items.clone().nth(POSSIBLE_COUNTS).is_some() {
        return None;
    }
    match items.map(flag).collect::<Option<Vec<_>>>() {
        Some(flags) if flags.len() == POSSIBLE_COUNTS => {
            let counts = ('0'..).zip(flags).filter(|(_, is_set)| *is_set);
            Some(counts.map(|(count, _)| count).collect())
        }
        _ => Some(
            whole_numbers(value)?
                .map(|count| count.to_string())
                .collect(),
        ),
    }
}

/// Whether a member states a side or a size, and so is neither cells nor an entry.
pub(super) fn is_measure(key: &str, value: Json) -> bool {
    let is_short = match value.kind() {
        Kind::Number => true,
        Kind::Text => size::is_quoted_measure(value),
        Kind::Array => value
            .items()
            .exactly()
            .is_some_and(|it: [_; 2]| whole_pair(it).is_some()),
        Kind::Object => {
            let is_number = |(_, side): Member| count(side).is_some();
            small(value).is_some() && has_members(value) && value.members().all(is_number)
        }
        _ => false,
    };
    is_short && (size::names_a_side(key) || size::names_a_size(key))
}

fn has_members(value: Json) -> bool {
    value.members().next().is_some()
}

/// The value, unless it is too large to consult on behalf of each entry.
fn small(value: Json) -> Option<Json> {
    value.members().nth(FEW).is_none().then_some(value)
}

/// A name or rule may be copied for each of many entries, so it has a greatest length.
fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(500)]
}

/// A short text. Some patterns are named by a number, and some have several authors.
pub(super) fn label(value: Json) -> Option<String> {
    const MOST_PARTS: usize = 20;
    if let Some(number) = value.as_integer::<i128>() {
        return Some(number.to_string());
    }
    if value.items().nth(MOST_PARTS).is_some() {
        return None;
    }
    let parts: Vec<_> = texts(value)?.map(shortened).collect();
    let text = shortened(parts.join(", ").trim()).to_owned();
    (!text.is_empty()).then_some(text)
}

/// One string, or an array of them.
pub(super) fn texts<'a>(value: Json<'a>) -> Option<impl Iterator<Item = &'a str>> {
    let is_text = |value: Json| value.kind() == Kind::Text;
    let are_texts = is_text(value) || value.as_array()?.all(is_text);
    let values = std::iter::once(value).chain(value.items());
    are_texts.then(|| values.filter_map(Json::as_text))
}

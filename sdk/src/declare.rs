//! The traits that `settings!` and `actions!` implement.

use crate::value::{Bounds, Value};

/// A game's settings. Only [`settings!`](crate::settings) implements this.
pub trait Settings: Clone + Default + 'static {
    /// The type of [`Context::rules`](crate::Context::rules), with a method for each rule.
    type Rules;

    #[doc(hidden)]
    const RULES: Self::Rules;
    #[doc(hidden)]
    const NAMES: &'static [&'static str];
    #[doc(hidden)]
    const NEXT_ROUND: &'static [usize];
    /// The list that the declaration holds.
    #[doc(hidden)]
    fn declare() -> String;
    #[doc(hidden)]
    fn decode(fetch: fn(usize) -> Vec<u8>) -> Self;
    /// Takes one setting from `old`.
    #[doc(hidden)]
    fn restore(&mut self, old: &Self, index: usize);
    /// For the harness, which has to do the host's part.
    #[doc(hidden)]
    fn inspect(&self) -> Vec<Inspection>;
}

/// What the harness needs to know of one setting.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Inspection {
    /// The value, spelled out. `None` for a rule.
    pub value: Option<String>,
    /// Present for a rule.
    pub signature: Option<Signature>,
    pub bearing: Bearing,
    pub in_bounds: bool,
}

impl Inspection {
    pub fn of_field(value: &impl Value, bounds: Bounds, bearing: Bearing) -> Self {
        Self {
            value: Some(spell(value)),
            signature: None,
            bearing,
            in_bounds: value.fits(bounds),
        }
    }

    pub fn of_rule(signature: Signature, bearing: Bearing) -> Self {
        Self {
            value: None,
            signature: Some(signature),
            bearing,
            in_bounds: true,
        }
    }
}

fn spell(value: &impl Value) -> String {
    format!("{value:?}")
}

/// When a setting is part of the fingerprint.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Bearing {
    /// It is cosmetic, or a matter of handling.
    pub is_exempt: bool,
    pub when: Vec<Term>,
}

impl Bearing {
    pub fn counts_among(&self, settings: &[Inspection]) -> bool {
        !self.is_exempt && self.when.iter().all(|term| term.holds_among(settings))
    }
}

/// One part of a `#[when]`.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Term {
    setting: usize,
    /// Spelled out.
    values: Vec<String>,
}

impl Term {
    pub fn new<T: Value>(setting: usize, values: &[T]) -> Self {
        let values = values.iter().map(spell).collect();
        Self { setting, values }
    }

    fn holds_among(&self, settings: &[Inspection]) -> bool {
        let value = settings[self.setting].value.as_ref();
        value.is_some_and(|value| self.values.contains(value))
    }
}

/// What the harness needs to know to stand in for a rule.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub struct Signature {
    /// From [`Signature::types_of`].
    pub types: &'static str,
    /// Whether it takes only numbers, and yields a number or a `bool`.
    pub is_numeric: bool,
    pub is_fresh: bool,
}

impl Signature {
    /// The types of a closure that can answer a rule, spelled out.
    pub fn types_of<Arguments, Answer>() -> &'static str {
        std::any::type_name::<fn(Arguments, Answer) -> Answer>()
    }
}

/// A game's actions. Only [`actions!`](crate::actions) implements this.
pub trait Actions: Copy + 'static {
    #[doc(hidden)]
    const JSON: &'static str;
    #[doc(hidden)]
    const ALL: &'static [Self];
    #[doc(hidden)]
    fn index(self) -> usize;
}

pub(crate) fn index_of<S: Settings>(name: &str) -> usize {
    let found = S::NAMES.iter().position(|known| *known == name);
    found.unwrap_or_else(|| panic!("the game declares no setting `{name}`"))
}

//! What a handler is told of.

use super::Verdict;
use crate::declaration::{ActionId, Declaration};
use crate::guest::Raised;

#[derive(Clone)]
pub enum Happening {
    Start,
    Press(ActionId),
    Release(ActionId),
    Game(Raised),
    Tick,
    /// There is no verdict if the game has ended the round.
    Over(Option<Verdict>),
}

/// What a handler is for: the first argument of `on`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    Start,
    Press,
    Release,
    /// By its place in the declaration.
    Game(usize),
    Tick,
    Over,
}

impl Happening {
    pub fn topic(&self) -> Topic {
        match self {
            Self::Start => Topic::Start,
            Self::Press(_) => Topic::Press,
            Self::Release(_) => Topic::Release,
            Self::Game(raised) => Topic::Game(raised.index),
            Self::Tick => Topic::Tick,
            Self::Over(_) => Topic::Over,
        }
    }
}

impl Topic {
    pub fn all(declaration: &Declaration) -> impl Iterator<Item = Self> {
        let of_game = (0..declaration.events.len()).map(Self::Game);
        of_game.chain([
            Self::Start,
            Self::Tick,
            Self::Press,
            Self::Release,
            Self::Over,
        ])
    }

    pub fn named(name: &str, declaration: &Declaration) -> Option<Self> {
        Self::all(declaration).find(|topic| topic.name(declaration) == name)
    }

    pub fn name(self, declaration: &Declaration) -> &str {
        match self {
            Self::Start => "start",
            Self::Press => "press",
            Self::Release => "release",
            Self::Game(index) => &declaration.events[index].name,
            Self::Tick => "tick",
            Self::Over => "over",
        }
    }

    pub fn fields(self, declaration: &Declaration) -> Vec<&str> {
        match self {
            Self::Start | Self::Tick => Vec::new(),
            Self::Press | Self::Release => vec!["action", "player"],
            Self::Game(index) => {
                let fields = declaration.events[index].fields.iter();
                fields.map(|field| field.name.as_str()).collect()
            }
            Self::Over => vec!["result"],
        }
    }
}

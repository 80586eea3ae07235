//! Who plays a round, their scores, and who has won.

use crate::Report;
use crate::abi::SIDES;
use crate::abi::names::PLAYERS;

/// A person or a computer in a [`Standing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Side {
    player: Option<usize>,
    score: Option<i64>,
}

impl Side {
    /// The person who is this player, counted from 0.
    ///
    /// # Panics
    /// Past the fourth player.
    #[track_caller]
    pub fn person(player: usize) -> Self {
        assert!(player < PLAYERS, "players count from 0 to 3");
        Self {
            player: Some(player),
            score: None,
        }
    }

    /// A side that the game plays itself.
    pub fn computer() -> Self {
        Self {
            player: None,
            score: None,
        }
    }

    /// Gives it a score. Higher is better.
    pub fn scoring(mut self, score: impl Into<i64>) -> Self {
        self.score = Some(score.into());
        self
    }
}

/// What [`Game::standing`](crate::Game::standing) tells the host.
///
/// ```
/// use sdk::{Side, Standing};
///
/// let standing = Standing::new()
///     .with(Side::person(0).scoring(120))
///     .with(Side::computer().scoring(80))
///     .won_by(0);
/// assert_eq!(standing.sides()[1], Side::computer().scoring(80));
/// assert_eq!(standing.winner(), Some(0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Standing {
    sides: Vec<Side>,
    winner: Option<usize>,
}

impl Standing {
    /// A standing with no sides yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a side.
    ///
    /// # Panics
    /// Past eight sides, or if this player has a side already.
    #[track_caller]
    pub fn with(mut self, side: Side) -> Self {
        assert!(self.sides.len() < SIDES, "a standing has at most 8 sides");
        let is_same_person = |other: &Side| side.player.is_some() && other.player == side.player;
        let is_taken = self.sides.iter().any(is_same_person);
        assert!(!is_taken, "this player has a side already");
        self.sides.push(side);
        self
    }

    /// Names the winner, by its place among the sides. Several sides that end their round without
    /// one have drawn.
    ///
    /// # Panics
    /// If that side has not been added.
    #[track_caller]
    pub fn won_by(mut self, side: usize) -> Self {
        assert!(side < self.sides.len(), "the winner is none of the sides");
        self.winner = Some(side);
        self
    }

    /// The sides, in the order that they were added.
    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    /// The winner's place among the sides.
    pub fn winner(&self) -> Option<usize> {
        self.winner
    }

    /// As the host reads it.
    #[doc(hidden)]
    pub fn json(&self) -> String {
        let mut sides = Vec::new();
        for &Side { player, score } in &self.sides {
            sides.push(Report::new().with("player", player).with("score", score));
        }
        let object = Report::new().with("sides", sides);
        object.with("winner", self.winner).json()
    }
}

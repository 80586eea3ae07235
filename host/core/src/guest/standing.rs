//! Who plays a round, their scores, and who has won.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::Fault;
use crate::declaration::read_json;
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Side {
    /// Counted from 0. `None` is the computer.
    pub player: Option<usize>,
    pub score: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Standing {
    /// At least one.
    pub sides: Vec<Side>,
    /// A place in `sides`. Several sides that end their round without one have drawn.
    pub winner: Option<usize>,
}

impl Standing {
    /// One person.
    pub fn alone(score: Option<i64>) -> Self {
        let player = Some(0);
        Self {
            sides: vec![Side { player, score }],
            winner: None,
        }
    }

    /// How many of the sides are people.
    pub fn people(&self) -> usize {
        self.sides.iter().filter_map(|side| side.player).count()
    }

    /// For a game that tells none: one person, with the report's `score` if that is a number.
    pub(super) fn of_report(json: &[u8]) -> Self {
        let report: serde_json::Value = serde_json::from_slice(json).unwrap_or_default();
        let score = &report["score"];
        let rounded_down = score.as_f64().map(|score| score.floor() as i64);
        Self::alone(score.as_i64().or(rounded_down))
    }

    pub(super) fn parse(json: &[u8]) -> Result<Self, Fault> {
        Self::read_and_check(json)
            .map_err(|why| Fault::of_game(format!("the game's standing is malformed: {why}")))
    }

    fn read_and_check(json: &[u8]) -> Result<Self> {
        let standing: Self = read_json(json)?;
        let count = standing.sides.len();
        ensure!(
            (1..=limits::SIDES).contains(&count),
            "it has {count} sides, and the limit is 1 to {}",
            limits::SIDES
        );
        let mut seen = BTreeSet::new();
        for player in standing.sides.iter().filter_map(|side| side.player) {
            ensure!(
                player < limits::PLAYERS,
                "it has the player {player}, but players count from 0 to {}",
                limits::PLAYERS - 1
            );
            let is_new = seen.insert(player);
            ensure!(is_new, "the player {player} has two sides");
        }
        if let Some(winner) = standing.winner {
            ensure!(
                winner < count,
                "its winner is {winner}, but its sides count from 0 to {}",
                count - 1
            );
        }
        Ok(standing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_without_a_player_is_the_computer() {
        let json = br#"{"sides": [{"score": -3}, {"player": 1}], "winner": 1, "later": 0}"#;
        let standing = Standing::parse(json).unwrap();
        let sides = standing.sides.iter().map(|side| (side.player, side.score));
        assert_eq!(Vec::from_iter(sides), [(None, Some(-3)), (Some(1), None)]);
        assert_eq!((standing.people(), standing.winner), (1, Some(1)));
    }

    #[test]
    fn each_mistake_is_named() {
        for (json, reason) in [
            ("[]", "not a JSON object"),
            ("{}", "missing field `sides`"),
            (r#"{"sides": []}"#, "0 sides"),
            (r#"{"sides": [{},{},{},{},{},{},{},{},{}]}"#, "1 to 8"),
            (r#"{"sides": [{"player": 4}]}"#, "from 0 to 3"),
            (r#"{"sides": [{"player": 0}, {"player": 0}]}"#, "two sides"),
            (r#"{"sides": [{"score": 0.5}]}"#, "expected i64"),
            (r#"{"sides": [{}], "winner": 1}"#, "its winner is 1"),
        ] {
            let message = Standing::parse(json.as_bytes()).unwrap_err().to_string();
            assert!(message.contains(reason), "{message}");
        }
    }

    #[test]
    fn a_report_gives_one_person_its_score_if_that_is_a_number() {
        for (report, score) in [
            (
                r#"{"score": 9007199254740993}"#,
                Some(9_007_199_254_740_993),
            ),
            (r#"{"score": 2.5}"#, Some(2)),
            (r#"{"score": "12"}"#, None),
            ("7", None),
            ("no JSON", None),
        ] {
            let standing = Standing::of_report(report.as_bytes());
            assert_eq!(standing, Standing::alone(score), "{report}");
        }
    }
}

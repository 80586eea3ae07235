//! What the results card and the tally say.

use sdk::abi::save::Save;

use super::Scorer;
use super::scorer::{Placing, Record};
use super::summary::spell_marks;
use super::tally::Wins;
use crate::guest::Standing;
use crate::mods::{Ending, Verdict};
use crate::round::Round;
use crate::shell::{Card, CardRow, Mood};

/// A mod's verdict, and nothing else.
pub fn card_of_ending(ending: &Ending) -> Card {
    let (heading, mood) = match ending.result {
        Verdict::Win => ("You win", Mood::Win),
        Verdict::Lose => ("You lose", Mood::Loss),
    };
    Card {
        heading: heading.into(),
        mood,
        text: ending.text.clone(),
        ..Card::default()
    }
}

fn name_of(standing: &Standing, side: usize) -> String {
    let computers = standing.sides.len() - standing.people();
    match standing.sides[side].player {
        Some(_) if standing.people() == 1 => "You".into(),
        Some(player) => format!("Player {}", player + 1),
        None if computers == 1 => "Computer".into(),
        None => format!("Computer {}", side + 1),
    }
}

fn ordinal(place: usize) -> String {
    match place {
        1 => "1st".into(),
        2 => "2nd".into(),
        3 => "3rd".into(),
        _ => format!("{place}th"),
    }
}

fn row(label: impl Into<String>, value: impl ToString, stands_out: bool) -> CardRow {
    CardRow {
        label: label.into(),
        value: value.to_string(),
        stands_out,
    }
}

/// Where several people play, the side whose score is ranked and can be the record.
fn ranked_one_of_several(standing: &Standing) -> Option<usize> {
    let first_person = standing.sides.iter().position(|side| side.player.is_some());
    first_person.filter(|_| standing.people() > 1)
}

impl Scorer {
    /// As `P1 2-1 P2`, if two sides play.
    fn spell_wins(&self, round: &Round) -> Option<String> {
        let is_alone = self.standing().people() == 1;
        let [first, second] = self.contest(round)?.players.map(|player| match player {
            Some(_) if is_alone => "You".into(),
            Some(player) => format!("P{}", player + 1),
            None => "CPU".to_string(),
        });
        let Wins([of_first, of_second]) = self.wins(round)?;
        Some(format!("{first} {of_first}-{of_second} {second}"))
    }

    /// As `P1 2-1 P2 (to 3)`, if two sides play.
    pub fn tally_text(&self, round: &Round, first_to: Option<u32>) -> Option<String> {
        let mut text = self.spell_wins(round)?;
        if let Some(goal) = first_to {
            text += &format!(" (to {goal})");
        }
        Some(text)
    }

    /// For a round that is over. It has no prompts yet.
    pub fn card(&self, round: &Round, save: &Save, first_to: Option<u32>) -> Card {
        let wins = self.wins(round);
        let match_winner = wins.and_then(|wins| wins.match_winner(first_to));
        let mut card = round.ending().map(card_of_ending).unwrap_or_default();
        match (match_winner, self.winner(round)) {
            (Some(side), _) => self.announce(side, " the match", &mut card),
            (None, Some(side)) if round.ending().is_none() || self.standing().people() > 1 => {
                self.announce(side, "", &mut card);
            }
            _ if round.ending().is_some() => {}
            _ if self.standing().sides.len() > 1 => card.heading = "A draw".into(),
            _ => card.heading = "Round over".into(),
        }

        card.rows = self.score_rows(round);
        let record = self.record(round, save);
        if let Some(record) = record {
            card.rows.push(self.record_row(round, record));
        }
        if let Some(wins) = self.spell_wins(round) {
            let label = first_to.map_or("Wins".into(), |goal| format!("First to {goal}"));
            card.rows.push(row(label, wins, match_winner.is_some()));
        }
        card.remark = self.remark(round, record.is_some_and(|record| record.is_unlisted));
        card
    }

    fn announce(&self, winner: usize, what: &str, card: &mut Card) {
        let standing = self.standing();
        let is_person = standing.sides[winner].player.is_some();
        let verb = if is_person && standing.people() == 1 {
            "win"
        } else {
            "wins"
        };
        card.heading = format!("{} {verb}{what}", name_of(standing, winner));
        card.mood = match (is_person, standing.people()) {
            (true, _) => Mood::Win,
            (false, 0) => Mood::Plain,
            (false, _) => Mood::Loss,
        };
    }

    fn score_rows(&self, round: &Round) -> Vec<CardRow> {
        let standing = self.standing();
        let mut rows = Vec::new();
        for (number, side) in standing.sides.iter().enumerate() {
            let Some(score) = side.score else {
                continue;
            };
            rows.push(if standing.sides.len() == 1 {
                row("Score", score, false)
            } else {
                let has_won = self.winner(round) == Some(number);
                row(name_of(standing, number), score, has_won)
            });
        }
        rows
    }

    /// Between people the news is who has won, so a loser's record does not stand out.
    fn record_row(&self, round: &Round, record: Record) -> CardRow {
        let Some(side) = ranked_one_of_several(self.standing()) else {
            let label = if record.is_new {
                "New record"
            } else {
                "Record"
            };
            return row(label, record.score, record.is_new);
        };
        let what = if record.is_new {
            "new record"
        } else {
            "record"
        };
        let label = format!("{}'s {what}", name_of(self.standing(), side));
        let has_lost = self.winner(round).is_some_and(|winner| winner != side);
        row(label, record.score, record.is_new && !has_lost)
    }

    /// With a record that no kept round has, a plain "1st" would contradict the game.
    fn remark(&self, round: &Round, has_unlisted_record: bool) -> String {
        let among = if has_unlisted_record {
            "among rounds with a replay"
        } else {
            "of the ten best"
        };
        let standing = self.standing();
        let name = ranked_one_of_several(standing).map(|side| name_of(standing, side));
        let place = match self.placing(round) {
            Placing::At(place) => ordinal(place),
            Placing::EarlierFinish { place, score } => {
                let whose = name.map_or("Your".into(), |name| format!("{name}'s"));
                return format!("{whose} earlier {score} stays {} {among}", ordinal(place));
            }
            Placing::NotAmongBest => return "Not among the ten best".into(),
            Placing::RulesChanged => return "Not ranked: the rules changed".into(),
            Placing::Borrowed => return "Not ranked: from a replay".into(),
            Placing::NotRanked => return String::new(),
        };
        let mut remark = format!("{place} {among}");
        if let Some(name) = name {
            remark = format!("{name}: {remark}");
        }
        let notes = &round.journal().notes;
        let marks = spell_marks(notes.was_rewound, notes.was_slowed);
        if !marks.is_empty() {
            remark += &format!(" ({marks})");
        }
        remark
    }
}

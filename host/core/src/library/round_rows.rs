//! Stored rounds, as rows of a game's page.

use crate::results::RoundSummary;
use crate::shell::page::{Control, Row};

fn date_of(round: &RoundSummary) -> String {
    match round.date {
        Some(_) => round.spell_date(),
        None => "Undated".into(),
    }
}

/// Its score, or else its length.
fn outcome_of(round: &RoundSummary) -> String {
    match round.score {
        Some(score) => score.to_string(),
        None => round.length.clock(),
    }
}

/// All that is known of it, a fact to a line.
pub(super) fn facts_of(round: &RoundSummary) -> String {
    let mut facts = vec![format!("Played: {}", date_of(round))];
    facts.extend(round.mode.iter().map(|mode| format!("Mode: {mode}")));
    facts.extend(round.score.map(|score| format!("Score: {score}")));
    facts.push(format!("Length: {}", round.length.clock()));
    for (label, text) in [("Mods", round.spell_mods()), ("Marks", round.spell_marks())] {
        if !text.is_empty() {
            facts.push(format!("{label}: {text}"));
        }
    }
    facts.join("\n")
}

pub(super) fn continue_row(round: &RoundSummary) -> Row {
    // The page's own row for the mode may say otherwise.
    let mut summary = round.mode.clone().unwrap_or_else(|| date_of(round));
    if let Some(score) = round.score {
        summary += &format!(", score {score}");
    }
    Row::new("Continue", Control::Text(summary))
        .help("Go on with your latest open round.")
        .details(facts_of(round))
}

/// `rank` counts from 1. `rules` are those of its table.
pub(super) fn score_row(rank: usize, round: &RoundSummary, rules: &str) -> Row {
    let label = format!("#{rank:<2} {}  {}", outcome_of(round), round.spell_marks());
    let mut told = round.clone();
    if rules.contains(&round.spell_mods()) {
        told.mods.clear();
    }
    // A heading has room only for the start of the rules.
    Row::new(label.trim_end(), Control::Text(date_of(round)))
        .help("Watch this round.")
        .details(format!("{}\n{rules}", facts_of(&told)))
}

/// A record in the game's save, from a round that is not stored.
pub(super) fn record_row(score: i64) -> Row {
    Row::new(format!("    {score}"), Control::Text("record".into()))
        .help("No replay of this round was kept.")
}

pub(super) fn replay_row(round: &RoundSummary) -> Row {
    if round.is_unreadable {
        let control = Control::Text("unreadable".into());
        return Row::new(date_of(round), control).help("This round's file cannot be read.");
    }
    let outcome = match round.score {
        Some(score) => format!("score {score}"),
        None => round.length.clock(),
    };
    let (control, help) = if round.is_over {
        (Control::Text(outcome), "Watch this round.")
    } else {
        let summary = format!("open, {outcome}");
        (Control::Opens(summary), "Watch or continue this round.")
    };
    let label = match &round.mode {
        Some(mode) => format!("{}  {mode}", date_of(round)),
        None => date_of(round),
    };
    Row::new(label, control).help(help).details(facts_of(round))
}

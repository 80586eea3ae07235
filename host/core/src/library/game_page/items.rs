//! The rows of a game's page and of its lists.

use super::{GamePage, Item, Purpose, Section};
use crate::frame::Size;
use crate::library::pages::error_rows;
use crate::library::{Launch, round_rows};
use crate::results::RoundSummary;
use crate::shell::menu::OfferedMod;
use crate::shell::page::{Control, Row};

impl GamePage {
    pub(super) fn items(&self, window: Size) -> Vec<Item<'_>> {
        self.items_of(&self.open.section, window)
    }

    pub(super) fn items_of(&self, section: &Section, window: Size) -> Vec<Item<'_>> {
        match section {
            Section::Home => self.home_items(),
            Section::Mods => with_placeholder(
                self.mod_items(),
                "To make a mod, change some settings in the game's menu and save them as one.",
            ),
            Section::Scores => with_placeholder(
                self.score_items(),
                "Finish a round with a score, and it is listed here.",
            ),
            Section::Replays => with_placeholder(
                self.rounds.iter().map(replay_item).collect(),
                "Your latest rounds are kept here by themselves.",
            ),
            Section::Round(file) => {
                let is_wanted = |round: &&RoundSummary| round.file == *file && !round.is_over;
                let round = self.rounds.iter().find(is_wanted);
                round.map(round_items).unwrap_or_default()
            }
            Section::ConfigErrors => {
                let rows = error_rows(&self.plan.errors().join("\n\n"), window);
                let inert = |row| (row, Purpose::Nothing);
                rows.into_iter().map(inert).collect()
            }
        }
    }

    fn home_items(&self) -> Vec<Item<'_>> {
        let values = self.plan.values();
        let about = values.declaration.about.clone().unwrap_or_default();
        let play = Row::new("Play", Control::Button).help("Start a new round.");
        let launch = Launch::Play(self.selection());
        let mut items = vec![(play.details(about), Purpose::Launch(launch))];

        let is_open = |round: &&RoundSummary| !round.is_over && !round.is_unreadable;
        if let Some(round) = self.rounds.iter().find(is_open) {
            let launch = Launch::Continue(round.file.clone());
            items.push((round_rows::continue_row(round), Purpose::Launch(launch)));
        }
        for knob in self.plan.knobs() {
            items.push((knob.row(&values), Purpose::Turn(knob)));
        }

        let errors = self.plan.errors();
        if let Some(error) = errors.first() {
            let count = Control::Opens(errors.len().to_string());
            let help = format!("The game plays without the broken file.\n{error}");
            let mut row = Row::new("Config errors", count).help(help);
            row.is_marked = true;
            items.push((row, Purpose::Open(Section::ConfigErrors)));
        }

        let mut add_submenu = |label: &str, summary: String, help: &str, section| {
            let row = Row::new(label, Control::Opens(summary)).help(help);
            items.push((row, Purpose::Open(section)));
        };
        let mods = OfferedMod::summary(&self.plan.offered_mods());
        let help = "Other rules and new goals for a new round. Turn on as many as you like.";
        add_submenu("Mods", mods, help, Section::Mods);
        let help = "Your best rounds under each set of rules.";
        add_submenu("Scores", String::new(), help, Section::Scores);
        let kept = match self.rounds.len() {
            0 => String::new(),
            count => count.to_string(),
        };
        let help = "Your latest rounds, to watch or to continue.";
        add_submenu("Replays", kept, help, Section::Replays);
        items
    }

    fn mod_items(&self) -> Vec<Item<'static>> {
        let item_of = |offered: OfferedMod| (offered.row(), Purpose::ToggleMod(offered.id));
        self.plan.offered_mods().into_iter().map(item_of).collect()
    }

    fn score_items(&self) -> Vec<Item<'static>> {
        let mut items = Vec::new();
        for table in &self.tables {
            items.push((Row::new(&table.rules, Control::Heading), Purpose::Nothing));
            if let Some(score) = table.record {
                items.push((round_rows::record_row(score), Purpose::Nothing));
            }
            for (rank, round) in (1..).zip(&table.entries) {
                let row = round_rows::score_row(rank, round, &table.rules);
                items.push((row, Purpose::Launch(Launch::Watch(round.file.clone()))));
            }
        }
        items
    }
}

/// An empty list gets a row that says how to fill it.
fn with_placeholder(items: Vec<Item<'static>>, help: &str) -> Vec<Item<'static>> {
    if !items.is_empty() {
        return items;
    }
    let mut row = Row::new("None yet", Control::Button).help(help);
    row.is_dimmed = true;
    vec![(row, Purpose::Nothing)]
}

fn replay_item(round: &RoundSummary) -> Item<'static> {
    // An unreadable one is tried too, which tells what is wrong with it.
    let purpose = if round.is_over || round.is_unreadable {
        Purpose::Launch(Launch::Watch(round.file.clone()))
    } else {
        Purpose::Open(Section::Round(round.file.clone()))
    };
    (round_rows::replay_row(round), purpose)
}

fn round_items(round: &RoundSummary) -> Vec<Item<'static>> {
    let item = |label: &str, help: &str, launch| {
        let row = Row::new(label, Control::Button).help(help);
        let row = row.details(round_rows::facts_of(round));
        (row, Purpose::Launch(launch))
    };
    let watch = Launch::Watch(round.file.clone());
    let go_on = Launch::Continue(round.file.clone());
    vec![
        item("Watch", "See this round from its beginning.", watch),
        item("Continue", "Go on from where you left it.", go_on),
    ]
}

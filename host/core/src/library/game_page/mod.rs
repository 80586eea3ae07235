//! A game's page, and the lists behind it.

mod items;

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;

use super::Launch;
use super::plan::{Plan, Selection, Sources};
use super::tile::Tile;
use crate::frame::Size;
use crate::results::{RoundSummary, ScoreTable};
use crate::shell::menu::Knob;
use crate::shell::page::{Control, Cursor, Direction, Gesture, Nav, Navigator, Page, Row};
use crate::stopwatch::Stopwatch;

/// All that a game's page is made from.
pub struct Details {
    pub sources: Sources,
    /// The latest first.
    pub rounds: Vec<RoundSummary>,
    pub tables: Vec<ScoreTable>,
}

#[derive(Clone, Default)]
enum Section {
    #[default]
    Home,
    Mods,
    Scores,
    Replays,
    /// The open round in this file, which can be watched or continued.
    Round(String),
    ConfigErrors,
}

/// What a row is for.
enum Purpose<'a> {
    Nothing,
    Launch(Launch),
    Open(Section),
    Turn(Knob<'a>),
    ToggleMod(String),
}

type Item<'a> = (Row, Purpose<'a>);

/// What the library is to do after a key.
pub(super) enum Reaction {
    Stay,
    Refuse(String),
    Leave,
    Edit(PathBuf),
    Launch(Launch),
}

#[derive(Default)]
struct Visit {
    section: Section,
    cursor: Cursor,
}

pub(super) struct GamePage {
    plan: Plan,
    rounds: Vec<RoundSummary>,
    tables: Vec<ScoreTable>,
    open: Visit,
    /// The pages that Back returns to, the nearest last.
    behind: Vec<Visit>,
}

impl GamePage {
    pub fn new(
        details: Details,
        selection: Selection,
        stopwatch: Rc<dyn Stopwatch>,
    ) -> Result<Self> {
        Ok(Self {
            plan: Plan::new(details.sources, selection, stopwatch)?,
            rounds: details.rounds,
            tables: details.tables,
            open: Visit::default(),
            behind: Vec::new(),
        })
    }

    /// Takes over what a newer page knows, and stays on its row.
    pub fn refresh(&mut self, fresh: Self, window: Size) {
        let old_subjects: Vec<_> = self
            .visits()
            .map(|visit| self.subject_at(visit, window))
            .collect();
        self.plan = fresh.plan;
        self.rounds = fresh.rounds;
        self.tables = fresh.tables;

        let mut visits = std::mem::take(&mut self.behind);
        visits.push(std::mem::take(&mut self.open));
        for (mut visit, subject) in visits.into_iter().zip(old_subjects) {
            let items = self.items_of(&visit.section, window);
            // Errors that are mended, or a round that is no longer open.
            if items.is_empty() {
                break;
            }
            let is_same = |item: &Item| Some(subject_of(item)) == subject;
            let row = items.iter().position(is_same).unwrap_or(0);
            if subject.is_some() && self.subject_at(&visit, window) != subject {
                visit.cursor = Cursor::at(row);
            }
            self.behind.push(visit);
        }
        self.go_back();
    }

    fn visits(&self) -> impl Iterator<Item = &Visit> {
        self.behind.iter().chain([&self.open])
    }

    /// Of the selected row.
    fn subject_at(&self, visit: &Visit, window: Size) -> Option<String> {
        let items = self.items_of(&visit.section, window);
        let page = Page {
            rows: items.iter().map(|(row, _)| row.clone()).collect(),
            cursor: visit.cursor,
            ..Page::default()
        };
        Some(subject_of(&items[page.selected()?]))
    }

    /// How many times Back leads to another list before it leaves the page.
    pub fn depth(&self) -> usize {
        self.behind.len()
    }

    pub fn selection(&self) -> Selection {
        self.plan.selection()
    }

    pub fn to_page(&self, tile: &Tile, navigator: &Navigator, window: Size) -> Page {
        let declaration = self.plan.values().declaration;
        let title = declaration.title.as_ref().unwrap_or(&tile.entry.name);
        let (heading, action) = match &self.open.section {
            Section::Home => (None, "Choose"),
            Section::Mods => (Some("Mods"), "Choose"),
            Section::Scores => (Some("Scores"), "Watch"),
            Section::Replays | Section::Round(_) => (Some("Replays"), "Choose"),
            Section::ConfigErrors => (Some("Config errors"), "Choose"),
        };
        // Beside a stored round, it would pass for a picture of that round.
        let has_picture = matches!(self.open.section, Section::Home | Section::Mods);
        let (rows, purposes): (_, Vec<_>) = self.items(window).into_iter().unzip();
        let mut page = Page {
            title: heading.unwrap_or(title).into(),
            subtitle: match heading {
                Some(_) => title.clone(),
                None => declaration.author.clone().unwrap_or_default(),
            },
            rows,
            cursor: self.open.cursor,
            picture: tile.picture.clone().filter(|_| has_picture),
            ..Page::default()
        };
        let confirm = |text| vec![navigator.hint(&[Nav::Confirm], text)];
        let selected = page
            .selected()
            .map(|row| (&purposes[row], &page.rows[row].control));
        page.hints = match selected {
            None if self.file_to_edit().is_some() => confirm("Edit the Lua file"),
            None | Some((Purpose::Nothing, _)) => Vec::new(),
            Some((_, Control::Tick(true))) => confirm("Turn off"),
            Some((_, Control::Tick(false))) => confirm("Turn on"),
            Some((_, Control::Stepper(_))) => {
                vec![navigator.hint(&[Nav::Left, Nav::Right], "Change")]
            }
            Some((Purpose::Turn(_), _)) => Vec::new(),
            Some(_) => confirm(action),
        };
        if matches!(selected, Some((Purpose::Turn(_), _))) {
            page.hints.push(navigator.hint(&[Nav::Reset], "Default"));
        }
        page.hints.insert(0, navigator.hint(&[Nav::Back], "Back"));
        page
    }

    fn file_to_edit(&self) -> Option<PathBuf> {
        match self.open.section {
            Section::ConfigErrors => self.plan.broken_file(),
            _ => None,
        }
    }

    /// `page` is what the window shows.
    pub fn navigate(&mut self, nav: Nav, page: &Page, window: Size) -> Reaction {
        if nav == Nav::Confirm
            && let Some(file) = self.file_to_edit()
        {
            return Reaction::Edit(file);
        }
        let Some(gesture) = self.open.cursor.apply(nav, page, window) else {
            return Reaction::Stay;
        };
        let row = match gesture {
            Gesture::Back => return self.go_back(),
            Gesture::Confirm(row) | Gesture::Step(row, _) | Gesture::Reset(row) => row,
        };
        let (_, purpose) = self.items(window).swap_remove(row);
        let changed = match (purpose, gesture) {
            (Purpose::Launch(launch), Gesture::Confirm(_)) => return Reaction::Launch(launch),
            (
                Purpose::Open(section),
                Gesture::Confirm(_) | Gesture::Step(_, Direction::Forward),
            ) => {
                let cursor = Cursor::default();
                let left = std::mem::replace(&mut self.open, Visit { section, cursor });
                self.behind.push(left);
                Ok(())
            }
            (Purpose::Turn(knob), _) => match knob.edit(gesture, &self.plan.values()) {
                Some(edit) => self.plan.change(edit),
                None => Ok(()),
            },
            (Purpose::ToggleMod(id), Gesture::Confirm(_)) => self.plan.toggle_mod(&id),
            _ => Ok(()),
        };
        changed.map_or_else(Reaction::Refuse, |()| Reaction::Stay)
    }

    fn go_back(&mut self) -> Reaction {
        let Some(visit) = self.behind.pop() else {
            return Reaction::Leave;
        };
        self.open = visit;
        Reaction::Stay
    }
}

/// What tells a row from the others of its list, wherever it comes to stand.
fn subject_of((row, purpose): &Item) -> String {
    match purpose {
        Purpose::Launch(Launch::Watch(file)) | Purpose::Open(Section::Round(file)) => file.clone(),
        _ => row.label.clone(),
    }
}

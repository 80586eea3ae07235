//! One player's turn: steer a pair, let it settle, pop, take garbage, and again.

use sdk::{Report, Rng};

use crate::deal::{self, Colors, Dealer};
use crate::field::Field;
use crate::garbage::Tray;
use crate::pair::Pair;
use crate::settings::{Action, Settings, SettingsRules};

pub const POP_TICKS: u32 = 42;
pub const BOUNCE_TICKS: u32 = 12;

/// How long a free fall takes.
pub fn fall_ticks(rows: u8) -> u32 {
    (u32::from(rows) * 110).isqrt()
}

#[derive(Clone, Copy, Debug)]
pub enum Phase {
    Steering(Pair),
    Settling { ticks: u32 },
    Popping,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Moved(Action),
    Locked,
    Link(u32),
    ChainEnded,
    AllClear,
    Poured,
    LevelUp,
}

/// What all players share.
pub struct Table<'a> {
    pub settings: &'a Settings,
    pub rules: &'a SettingsRules,
    pub dealer: &'a Dealer,
    /// Levels rise only for someone who plays alone.
    pub alone: bool,
}

pub struct Player {
    pub field: Field,
    pub phase: Phase,
    /// Ticks since the phase began.
    pub age: u32,
    pub tray: Tray,
    pub score: u32,
    /// Points that have not yet become garbage.
    pub unspent: u32,
    /// Links so far in the running chain.
    pub links: u32,
    pub chain: u32,
    pub best_chain: u32,
    pub all_clear: bool,
    pub dealt: u32,
    pub placed: u32,
    pub level: u32,
    /// What happened in the latest tick.
    pub events: Vec<Event>,
    garbage_due: bool,
    rng: Rng,
}

impl Player {
    pub fn new(table: &Table, rng: Rng) -> Self {
        let Settings {
            width,
            height,
            board,
            ..
        } = table.settings;
        let mut player = Self {
            field: Field::new(*width, *height, board),
            phase: Phase::Lost,
            age: 0,
            tray: Tray::default(),
            score: 0,
            unspent: 0,
            links: 0,
            chain: 0,
            best_chain: 0,
            all_clear: false,
            dealt: 0,
            placed: 0,
            level: 1,
            events: Vec::new(),
            garbage_due: false,
            rng,
        };
        if board.is_empty() {
            player.go_on(table)
        } else {
            player.settle()
        }
        player
    }

    pub fn pair(&self) -> Option<&Pair> {
        if let Phase::Steering(pair) = &self.phase {
            Some(pair)
        } else {
            None
        }
    }

    pub fn has_lost(&self) -> bool {
        matches!(self.phase, Phase::Lost)
    }

    pub fn previews(&self, dealer: &Dealer, settings: &Settings) -> Vec<Colors> {
        (self.dealt..)
            .take(settings.previews)
            .map(|number| dealer.pair(number))
            .collect()
    }

    pub fn speed(&self, table: &Table) -> f32 {
        table.rules.speed(self.level as i32)
    }

    pub fn tick(&mut self, actions: &[Action], table: &Table) {
        self.events.clear();
        self.age += 1;
        match self.phase {
            Phase::Steering(pair) => self.steer(pair, actions, table),
            Phase::Settling { ticks } if self.age >= ticks => self.go_on(table),
            Phase::Popping if self.age >= POP_TICKS => {
                self.field.clear_marked();
                self.settle();
            }
            _ => {}
        }
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.age) = (phase, 0);
    }

    fn settle(&mut self) {
        let ticks = self.field.longest_fall().map_or(0, fall_ticks) + BOUNCE_TICKS;
        self.enter(Phase::Settling { ticks });
    }

    fn earn(&mut self, points: u32) {
        self.score = self.score.saturating_add(points);
        self.unspent = self.unspent.saturating_add(points);
    }

    fn steer(&mut self, mut pair: Pair, actions: &[Action], table: &Table) {
        for &action in actions {
            match (pair.act(action, &self.field, table.settings), action) {
                (false, Action::Down) => return self.lock(pair, table),
                (false, _) => {}
                (true, Action::Down) => {
                    pair.fall = sdk::Timer::default();
                    self.earn(table.settings.drop_bonus);
                }
                (true, _) => self.events.push(Event::Moved(action)),
            }
        }
        if pair.sink(self.speed(table), &self.field, table.settings.lock_delay) {
            return self.lock(pair, table);
        }
        self.phase = Phase::Steering(pair);
    }

    fn lock(&mut self, pair: Pair, table: &Table) {
        pair.halves()
            .into_iter()
            .for_each(|(cell, puyo)| self.field.drop(cell, puyo));
        self.placed += 1;
        self.garbage_due = true;
        self.events.push(Event::Locked);
        if table.alone && self.placed.is_multiple_of(table.settings.level_pairs) {
            self.level += 1;
            self.events.push(Event::LevelUp);
        }
        self.settle();
    }

    /// Everything is at rest: pop, else take garbage, else deal the next pair.
    fn go_on(&mut self, table: &Table) {
        if let Some(link) = self.field.mark_link(table.settings.pop) {
            self.links += 1;
            (self.chain, self.best_chain) = (self.links, self.best_chain.max(self.links));
            self.earn(table.rules.link_score(
                self.links as i32,
                link.puyos,
                link.colors,
                link.group_bonus,
            ));
            if std::mem::take(&mut self.all_clear) {
                self.earn(table.settings.all_clear_bonus);
            }
            self.events.push(Event::Link(self.links));
            return self.enter(Phase::Popping);
        }
        if std::mem::take(&mut self.links) > 0 {
            self.events.push(Event::ChainEnded);
            self.all_clear = self.field.slots().next().is_none();
            self.events
                .extend(self.all_clear.then_some(Event::AllClear));
        }
        if std::mem::take(&mut self.garbage_due) && self.tray.ready > 0 {
            self.tray
                .pour(&mut self.field, table.settings.garbage_limit, &mut self.rng);
            self.events.push(Event::Poured);
            self.settle();
        } else if self.field.is_free(self.field.entry()) {
            self.enter(Phase::Steering(Pair::new(
                table.dealer.pair(self.dealt),
                &self.field,
            )));
            self.dealt += 1;
        } else {
            self.enter(Phase::Lost);
        }
    }

    /// The field and the phase at another size, if everything fits.
    pub fn resized(&self, width: i32, height: i32) -> Option<(Field, Phase)> {
        let field = self.field.resized(width, height)?;
        let phase = match self.phase {
            Phase::Steering(pair) => Phase::Steering(pair.squeezed(&field)?),
            other => other,
        };
        Some((field, phase))
    }

    pub fn report(&self, over: bool, next: Vec<Colors>) -> Report {
        let y = |row: i32| self.field.height() - row;
        let pair = self.pair().map(|pair| {
            let report = Report::new()
                .with("x", pair.axis.x)
                .with("y", y(pair.axis.row));
            report
                .with("child", [pair.child().x, y(pair.child().row)])
                .with("colors", deal::spell(pair.colors))
        });
        Report::new()
            .with("score", self.score)
            .with("over", over)
            .with("lost", self.has_lost())
            .with("chain", self.chain)
            .with("best_chain", self.best_chain)
            .with("placed", self.placed)
            .with("level", self.level)
            .with("board", self.field.rows())
            .with("pair", pair)
            .with(
                "next",
                next.into_iter().map(deal::spell).collect::<Vec<_>>(),
            )
            .with("garbage", self.tray.total())
    }
}

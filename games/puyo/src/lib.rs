//! Puyo, by the rules of Puyo Puyo Tsu. This file seats the players and carries garbage between
//! them; `player` plays a turn; `view` and `sound` only read what happened.

mod controls;
mod cpu;
mod deal;
mod field;
mod garbage;
mod pair;
mod player;
mod score;
mod settings;
mod sound;
#[cfg(test)]
mod tests;
mod view;

use cpu::{Computer, Sight, StrengthSetting};
use deal::Dealer;
use player::{Event, Player, Table};
use sdk::prelude::*;
use settings::{Action, Mode, Settings};

struct Seat {
    player: Player,
    /// `None` for a person.
    computer: Option<Computer>,
}

pub struct Puyo {
    seats: Vec<Seat>,
    dealer: Dealer,
    /// Ticks played, for margin time.
    clock: u32,
    /// Ticks since the round ended.
    ended: Option<u32>,
    best: BestScore,
    art: view::Art,
}

/// Who sits in each seat: a person, or the computer at some strength.
fn line_up(settings: &Settings) -> &'static [Option<StrengthSetting>] {
    const CPU: Option<StrengthSetting> = Some(|settings| settings.strength);
    match settings.mode {
        Mode::Solo => &[None],
        Mode::Versus => &[None, None],
        Mode::Cpu => &[None, CPU],
        Mode::Demo => &[CPU],
        Mode::Duel => &[Some(|settings| settings.challenger), CPU],
    }
}

impl Game for Puyo {
    type Settings = Settings;
    type Action = Action;

    fn new(cx: &mut Context<Self>) -> Self {
        let (settings, line_up) = (cx.settings, line_up(cx.settings));
        let dealer = Dealer::new(cx.rng.bits(), settings, 0);
        let table = Table {
            settings,
            rules: &cx.rules,
            dealer: &dealer,
            alone: line_up.len() == 1,
        };
        let seats = line_up.iter().map(|strength| Seat {
            player: Player::new(&table, Rng::new(cx.rng.bits())),
            computer: strength.map(|strength| Computer::new(strength, Rng::new(cx.rng.bits()))),
        });
        let seats = seats.collect();
        Self {
            seats,
            dealer,
            clock: 0,
            ended: None,
            best: BestScore::new(cx),
            art: view::Art::new(settings),
        }
    }

    fn update(&mut self, cx: &mut Context<Self>) {
        if let Some(ticks) = &mut self.ended {
            return *ticks += 1;
        }
        self.clock += 1;
        let table = Table {
            settings: cx.settings,
            rules: &cx.rules,
            dealer: &self.dealer,
            alone: self.seats.len() == 1,
        };
        for (number, Seat { player, computer }) in self.seats.iter_mut().enumerate() {
            match computer {
                Some(computer) => {
                    player.tick(computer.act(Sight::of(player, &table)).as_slice(), &table)
                }
                None => player.tick(&controls::actions(cx.player(number), cx.settings), &table),
            }
        }
        if let [first, second] = self.seats.as_mut_slice() {
            let target = garbage::target(cx.settings, self.clock);
            send_garbage(&mut first.player, &mut second.player, target, cx.settings);
            send_garbage(&mut second.player, &mut first.player, target, cx.settings);
        }
        self.players()
            .flat_map(|player| &player.events)
            .for_each(|&event| sound::play(event, cx));
        if self.players().any(Player::has_lost) {
            self.finish(cx);
        }
    }

    fn settings_changed(&mut self, old: &Settings, cx: &mut Context<Self>) {
        let new = cx.settings;
        let fresh = self.ended.is_none() && self.players().all(|player| player.placed == 0);
        let redeal = (&old.sequence, old.color_count, old.deal)
            != (&new.sequence, new.color_count, new.deal);
        if fresh && (redeal || (old.mode, &old.board) != (new.mode, &new.board)) {
            return *self = Self::new(cx);
        }
        cx.defer("mode", "this round has begun");
        cx.defer("board", "this round has begun");
        if !self.resize(new.width, new.height) {
            cx.defer("width", "the puyos do not fit");
            cx.defer("height", "the puyos do not fit");
        }
        if redeal {
            self.dealer.change(
                new,
                self.players().map(|player| player.dealt).max().unwrap_or(0),
            );
        }
        if old.palette != new.palette {
            self.art = view::Art::new(new);
        }
        if fresh && self.seats[0].player.score == 0 {
            self.best = BestScore::new(cx);
        } else if self.ended.is_none() {
            self.best.watch(cx);
        }
    }

    fn check(settings: &Settings, problems: &mut Problems) {
        settings.check(problems);
    }

    fn size(&self, _: &Settings) -> (i32, i32) {
        view::size(self)
    }

    fn background(&self, _: &Settings) -> Color {
        self.art.sky
    }

    fn draw(&self, settings: &Settings, screen: &mut Screen) {
        view::draw(self, settings, screen);
    }

    fn report(&self, settings: &Settings) -> Report {
        let report = |player: &Player| {
            player.report(
                self.ended.is_some(),
                player.previews(&self.dealer, settings),
            )
        };
        let first = report(&self.seats[0].player).with("best", self.best.get());
        self.players()
            .skip(1)
            .fold(first, |first, rival| first.with("rival", report(rival)))
    }
}

sdk::export!(Puyo);

fn send_garbage(sender: &mut Player, receiver: &mut Player, target: u32, settings: &Settings) {
    if sender
        .events
        .iter()
        .any(|event| matches!(event, Event::Link(_)))
    {
        let amount = sender.unspent / target;
        sender.unspent %= target;
        let amount = if settings.offsetting {
            sender.tray.offset(amount)
        } else {
            amount
        };
        receiver.tray.coming = receiver.tray.coming.saturating_add(amount);
    }
    if sender.events.contains(&Event::ChainEnded) {
        receiver.tray = garbage::Tray {
            ready: receiver.tray.total(),
            coming: 0,
        };
    }
}

impl Puyo {
    fn players(&self) -> impl Iterator<Item = &Player> {
        self.seats.iter().map(|seat| &seat.player)
    }

    /// Gives every field the new size, unless one of them cannot take it.
    fn resize(&mut self, width: i32, height: i32) -> bool {
        let resized: Option<Vec<_>> = self
            .players()
            .map(|player| player.resized(width, height))
            .collect();
        let Some(resized) = resized else { return false };
        for (seat, state) in self.seats.iter_mut().zip(resized) {
            (seat.player.field, seat.player.phase) = state;
        }
        true
    }

    fn finish(&mut self, cx: &mut Context<Self>) {
        self.ended = Some(0);
        if let Seat {
            player,
            computer: None,
        } = &self.seats[0]
        {
            self.best.submit(player.score, cx);
        }
        sound::ending(
            self.seats
                .iter()
                .any(|seat| seat.computer.is_none() && !seat.player.has_lost()),
            cx,
        );
        cx.end_round();
    }
}

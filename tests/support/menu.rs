//! Finds the way to a row of the menu, so that no test counts rows.

use host::clock::SystemClock;
use host_core::input::Key;
use host_core::player::{Event, Labels, Player};
use host_core::shell::page::Row;

use super::in_process::{Launch, compile};

/// By its label, or by what Lua calls it.
pub fn is_called(row: &Row, name: &str) -> bool {
    row.can_be_selected() && (row.label == name || row.details.ends_with(&format!(": {name}")))
}

/// Opens the menu unless it is open, and follows a route such as `Settings/width`: it enters each
/// row but the last, which it only selects. Returns the keys that this took.
#[track_caller]
pub fn walk(player: &mut Player, route: &str) -> String {
    let mut keys = Vec::new();
    let mut tap = |player: &mut Player, name: &'static str| {
        let key = Key::parse(name).unwrap();
        player.handle(Event::KeyDown(key));
        player.handle(Event::KeyUp(key));
        keys.push(name);
    };
    if player.menu_page().is_none() {
        tap(player, "Escape");
    }
    for (number, name) in route.split('/').enumerate() {
        if number > 0 {
            tap(player, "Return");
        }
        let rows = player.menu_page().unwrap().rows;
        let Some(wanted) = rows.iter().position(|row| is_called(row, name)) else {
            panic!("no row `{name}` in {rows:#?}");
        };
        while player.menu_page().unwrap().selected() != Some(wanted) {
            tap(player, "Down");
        }
    }
    keys.join(" ")
}

/// The keys of [`walk`], for a window that plays an embedded game or a module in its first mode.
#[track_caller]
pub fn keys_to(game: &str, route: &str) -> String {
    let session = Launch::new(compile(game), "").session();
    let mut player = Player::live(session, Labels::default(), SystemClock::start());
    walk(&mut player, route)
}

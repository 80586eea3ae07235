//! The pages of keys and of a pad's buttons. They differ only in their device.

use super::home::button;
use super::{Item, MenuAction, MenuData, Purpose, Section, settings};
use crate::config::Edit;
use crate::declaration::{Declaration, Value};
use crate::input::pad::PadBindings;
use crate::input::{Bindings, Target};
use crate::shell::caps;
use crate::shell::page::{self, Row};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    Keyboard,
    Pad,
}

/// An action's keys, or its buttons.
#[derive(Clone)]
pub(super) struct BindingRow {
    pub device: Device,
    pub path: String,
    pub target: Target,
    pub label: String,
    doc: String,
    /// As a config spells them.
    pub names: Vec<String>,
    pub default_names: Vec<String>,
    /// As the person knows them.
    caps: Vec<String>,
}

fn names_in(list: Value) -> Vec<String> {
    let mut names = Vec::new();
    if let Value::List(items) = list {
        for item in items {
            if let Value::Text(name) = item {
                names.push(name);
            }
        }
    }
    names
}

fn label_of(target: Target, declaration: &Declaration) -> String {
    match target {
        Target::Game(action) => declaration.actions[action.index].label(),
        Target::Host(command) => command.label().into(),
    }
}

impl BindingRow {
    /// The game's first, player by player, and then the host's.
    pub fn all(device: Device, data: &MenuData) -> Vec<Self> {
        match device {
            Device::Keyboard => Self::of_keyboard(data),
            Device::Pad => Self::of_pad(data),
        }
    }

    fn of_keyboard(data: &MenuData) -> Vec<Self> {
        let declaration = data.values.declaration;
        let bindings = &data.values.config.bindings;
        let mut controls = Vec::new();
        for (binding, default) in bindings.0.iter().zip(Bindings::defaults(declaration).0) {
            controls.push(Self {
                device: Device::Keyboard,
                path: binding.path.clone(),
                target: binding.target,
                label: label_of(binding.target, declaration),
                doc: binding.doc.clone(),
                names: names_in(binding.value()),
                default_names: names_in(default.value()),
                caps: caps::of_binding(binding, bindings, data.layout),
            });
        }
        controls
    }

    fn of_pad(data: &MenuData) -> Vec<Self> {
        let declaration = data.values.declaration;
        let bindings = &data.values.config.pad_bindings.all;
        let mut controls = Vec::new();
        for (binding, default) in bindings.iter().zip(PadBindings::defaults(declaration).all) {
            controls.push(Self {
                device: Device::Pad,
                path: binding.path.clone(),
                target: binding.target,
                label: label_of(binding.target, declaration),
                doc: binding.doc.clone(),
                names: names_in(binding.value()),
                default_names: names_in(default.value()),
                caps: names_in(binding.value()),
            });
        }
        controls
    }

    fn heading(&self, players: usize) -> String {
        match self.target {
            Target::Game(_) if players == 1 => "Game".into(),
            Target::Game(action) => format!("Player {}", action.player + 1),
            Target::Host(_) => "Pixelhost".into(),
        }
    }

    /// Its label, with its player where there are several.
    pub fn full_label(&self, players: usize) -> String {
        match self.target {
            Target::Game(_) if players > 1 => format!("{}: {}", self.heading(players), self.label),
            _ => self.label.clone(),
        }
    }

    fn is_changed(&self) -> bool {
        self.names != self.default_names
    }

    fn row(&self) -> Row {
        let mut row = Row::new(&self.label, page::Control::Caps(self.caps.clone()))
            .help(&self.doc)
            .details(format!("In Lua: {}", self.path));
        row.is_marked = self.is_changed();
        row
    }
}

pub(super) fn items<'a>(device: Device, data: &MenuData<'a>) -> Vec<Item<'a>> {
    let declaration = data.values.declaration;
    let controls = BindingRow::all(device, data);
    let mut items = Vec::new();
    let mut heading = String::new();
    for control in &controls {
        let its_heading = control.heading(declaration.players());
        if its_heading != heading {
            heading = its_heading;
            items.push(Item::heading(&heading));
        }
        items.push(Item::new(control.row(), Purpose::Rebind(control.clone())));
    }

    let handling = declaration.settings.iter().filter(|it| it.handling);
    let handling = settings::items_of(handling, &data.values);
    if device == Device::Keyboard && !handling.is_empty() {
        items.push(Item::heading("Handling"));
        items.extend(handling);
    }

    items.push(Item::heading("More"));
    items.push(reset_of(device, &controls));
    if device == Device::Keyboard {
        let help = "See and change the buttons of each player's gamepad.";
        items.push(Item::submenu(
            Section::Controls(Device::Pad),
            String::new(),
            help,
        ));
    }
    items
}

fn reset_of<'a>(device: Device, controls: &[BindingRow]) -> Item<'a> {
    let changed = controls.iter().filter(|control| control.is_changed());
    let edits: Vec<Edit> = changed
        .map(|control| Edit::to_default(&control.path))
        .collect();
    let is_idle = edits.is_empty();
    let help = match device {
        Device::Keyboard => "Put every key back to its default. No file is changed.",
        Device::Pad => "Put every button back to its default. No file is changed.",
    };
    let mut item = button("Back to defaults", help, MenuAction::Change(edits));
    item.row.is_dimmed = is_idle;
    item
}

//! The menu's first page.

use super::controls::Device;
use super::{Choice, Item, MenuData, OfferedMod, Purpose, Section, messages, settings};
use crate::shell::page::{Control, Row};

pub(super) fn button<'a>(label: &str, help: &str, choice: Choice) -> Item<'a> {
    let row = Row::new(label, Control::Button).help(help);
    Item::new(row, Purpose::Choose(choice))
}

pub(super) fn items<'a>(data: &MenuData<'a>) -> Vec<Item<'a>> {
    let mut items = if data.is_replay {
        vec![
            button("Continue", "Back to the replay.", Choice::Close),
            button("Restart", "Watch from the beginning.", Choice::Restart),
        ]
    } else {
        of_game(data)
    };
    items.push(Item::door(
        Section::Controls(Device::Keyboard),
        String::new(),
        "See and change every key and every button of a gamepad.",
    ));
    items.push(Item::door(
        Section::SoundAndDisplay,
        String::new(),
        "The volume, full screen and the window's size.",
    ));
    if data.has_config_file {
        let help = "Open the game's config in your editor. Each save changes the game at once.";
        let mut item = button("Edit the Lua file", help, Choice::EditConfig);
        item.row.details = data.config_place.into();
        items.push(item);
    }
    items.push(Item::door(
        Section::Messages,
        messages::summary(data),
        "Every error in full, and the latest notices.",
    ));
    let (to_library, to_quit) = if data.is_replay {
        ("Choose a game or another replay.", "Close the window.")
    } else {
        (
            "Choose another game, or see scores and replays. This round is kept.",
            "Close the window. This round is kept, so you can continue it later.",
        )
    };
    items.push(button("Library", to_library, Choice::Library));
    items.push(button("Quit", to_quit, Choice::Quit));
    items
}

fn of_game<'a>(data: &MenuData<'a>) -> Vec<Item<'a>> {
    let mut items = vec![
        button("Continue", "Back to the game.", Choice::Close),
        button("Restart", "Start a new round.", Choice::Restart),
    ];
    items.extend(settings::of_home(data));
    items.push(Item::door(
        Section::Mods,
        OfferedMod::summary(data.mods),
        "Other rules and new goals for this game. Tick as many as you like.",
    ));
    if !data.values.declaration.settings.is_empty() {
        items.push(Item::door(
            Section::Settings,
            settings::summary(data),
            "Change the game's rules. The round goes on with them.",
        ));
    }
    items
}

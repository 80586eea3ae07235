//! The host's own actions.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Menu,
    Pause,
    Restart,
    Rewind,
    Step,
    Stats,
    Mute,
    Screenshot,
    Clip,
    Fullscreen,
    Messages,
}

impl Command {
    pub fn label(self) -> &'static str {
        let entry = COMMANDS.iter().find(|entry| entry.command == self);
        entry.map_or("", |entry| entry.label)
    }
}

/// A command as a config and the menu know it.
pub struct CommandEntry {
    pub command: Command,
    pub name: &'static str,
    pub label: &'static str,
    pub default_keys: &'static [&'static str],
    pub doc: &'static str,
}

pub const COMMANDS: [CommandEntry; 11] = [
    CommandEntry {
        command: Command::Menu,
        name: "menu",
        label: "Menu",
        default_keys: &["Escape", "F1"],
        doc: "Pause, and open the menu.",
    },
    CommandEntry {
        command: Command::Pause,
        name: "pause",
        label: "Pause",
        default_keys: &["P"],
        doc: "Pause or go on.",
    },
    CommandEntry {
        command: Command::Restart,
        name: "restart",
        label: "Restart",
        default_keys: &["R", "F5"],
        doc: "Start a new round.",
    },
    CommandEntry {
        command: Command::Rewind,
        name: "rewind",
        label: "Rewind",
        default_keys: &["Backspace"],
        doc: "Hold to run the game backwards.",
    },
    CommandEntry {
        command: Command::Step,
        name: "step",
        label: "Step one tick",
        default_keys: &["Period"],
        doc: "Play one tick while paused.",
    },
    CommandEntry {
        command: Command::Stats,
        name: "stats",
        label: "Statistics",
        default_keys: &["F3"],
        doc: "Show times, fuel and memory.",
    },
    CommandEntry {
        command: Command::Mute,
        name: "mute",
        label: "Mute",
        default_keys: &["M"],
        doc: "Turn the sound off or on.",
    },
    CommandEntry {
        command: Command::Screenshot,
        name: "screenshot",
        label: "Screenshot",
        default_keys: &["F12"],
        doc: "Save the frame as a PNG.",
    },
    CommandEntry {
        command: Command::Clip,
        name: "clip",
        label: "Save a GIF",
        default_keys: &["F9"],
        doc: "Save the last ten seconds as a GIF.",
    },
    CommandEntry {
        command: Command::Fullscreen,
        name: "fullscreen",
        label: "Full screen",
        default_keys: &["F11"],
        doc: "Enter or leave full screen. Alt+Enter does too.",
    },
    CommandEntry {
        command: Command::Messages,
        name: "messages",
        label: "Messages",
        default_keys: &["F2"],
        doc: "Pause, and show every error and the latest notices in full.",
    },
];

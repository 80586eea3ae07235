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

/// A command as a config knows it.
pub struct CommandEntry {
    pub command: Command,
    pub name: &'static str,
    pub default_keys: &'static [&'static str],
    pub doc: &'static str,
}

pub const COMMANDS: [CommandEntry; 11] = [
    CommandEntry {
        command: Command::Menu,
        name: "menu",
        default_keys: &["Escape", "F1"],
        doc: "Pause, and show keys and settings.",
    },
    CommandEntry {
        command: Command::Pause,
        name: "pause",
        default_keys: &["P"],
        doc: "Pause or go on.",
    },
    CommandEntry {
        command: Command::Restart,
        name: "restart",
        default_keys: &["R", "F5"],
        doc: "Start a new round.",
    },
    CommandEntry {
        command: Command::Rewind,
        name: "rewind",
        default_keys: &["Backspace"],
        doc: "Hold to run the game backwards.",
    },
    CommandEntry {
        command: Command::Step,
        name: "step",
        default_keys: &["Period"],
        doc: "Play one tick while paused.",
    },
    CommandEntry {
        command: Command::Stats,
        name: "stats",
        default_keys: &["F3"],
        doc: "Show times, fuel and memory.",
    },
    CommandEntry {
        command: Command::Mute,
        name: "mute",
        default_keys: &["M"],
        doc: "Turn the sound off or on.",
    },
    CommandEntry {
        command: Command::Screenshot,
        name: "screenshot",
        default_keys: &["F12"],
        doc: "Save the frame as a PNG in the current folder.",
    },
    CommandEntry {
        command: Command::Clip,
        name: "clip",
        default_keys: &["F9"],
        doc: "Save the last ten seconds as a GIF in the current folder.",
    },
    CommandEntry {
        command: Command::Fullscreen,
        name: "fullscreen",
        default_keys: &["F11"],
        doc: "Enter or leave full screen. Alt+Enter does too.",
    },
    CommandEntry {
        command: Command::Messages,
        name: "messages",
        default_keys: &["F2"],
        doc: "Pause, and show every error and the latest notices in full.",
    },
];

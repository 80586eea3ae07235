//! Writes to standard error. Text from games, configs and file names stays text there.

use std::io::Write;

use host_core::text::{Message, one_line};

pub fn print_message(message: &Message) {
    match message {
        Message::Log(text) | Message::Notice(text) => print(text),
        Message::Warning(text) => print(&format!("warning: {text}")),
    }
}

/// If standard error is closed, there is nobody to tell.
pub fn print(text: &str) {
    let mut output = String::new();
    for line in text.split('\n') {
        output += &one_line(line, usize::MAX);
        output.push('\n');
    }
    _ = std::io::stderr().write_all(output.as_bytes());
}

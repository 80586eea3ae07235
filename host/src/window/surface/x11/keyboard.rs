//! Turns an X server's key codes into keys. No input method takes part: a game needs no text.

use std::collections::BTreeMap;
use std::io::IoSlice;

use anyhow::Result;
use host_core::input::Key;
use x11rb::connection::RequestConnection;
use x11rb::protocol::xproto::{ConnectionExt, Keycode};
use x11rb::rust_connection::RustConnection;

use super::keysyms;
use crate::window::surface::Signal;

// The two requests of the X Keyboard Extension that are needed, and their arguments.
const USE_EXTENSION: u8 = 0;
const PER_CLIENT_FLAGS: u8 = 21;
const MAJOR_VERSION: u16 = 1;
const MINOR_VERSION: u16 = 0;
const CORE_KEYBOARD: u16 = 0x100;
const DETECTABLE_AUTO_REPEAT: u32 = 1;

pub struct Keyboard {
    /// A key is released as what it was pressed as, even if the layout has changed meanwhile.
    down: BTreeMap<Keycode, Key>,
}

impl Keyboard {
    pub fn new(connection: &RustConnection) -> Result<Self> {
        repeat_without_releases(connection)?;
        Ok(Self {
            down: BTreeMap::new(),
        })
    }

    pub fn press(&mut self, connection: &RustConnection, code: Keycode) -> Option<Signal> {
        let key = match self.down.get(&code) {
            Some(&key) => key,
            None => look_up(connection, code)?,
        };
        self.down.insert(code, key);
        Some(Signal::Down(key))
    }

    pub fn release(&mut self, code: Keycode) -> Option<Signal> {
        self.down.remove(&code).map(Signal::Up)
    }

    pub fn release_all(&mut self) {
        self.down.clear();
    }
}

/// Asks at each press, so that a new layout counts at once.
fn look_up(connection: &RustConnection, code: Keycode) -> Option<Key> {
    let mapping = connection
        .get_keyboard_mapping(code, 1)
        .ok()?
        .reply()
        .ok()?;
    keysyms::key(&mapping.keysyms)
}

/// By default a held key repeats as a release and a press, which looks like tapping.
fn repeat_without_releases(connection: &RustConnection) -> Result<()> {
    let Some(extension) = connection.extension_information("XKEYBOARD")? else {
        return Ok(());
    };
    let opcode = extension.major_opcode;
    let version = [MAJOR_VERSION, MINOR_VERSION].map(u16::to_ne_bytes);
    send_request(connection, [opcode, USE_EXTENSION], version.as_flattened())?;

    let device_and_padding = [CORE_KEYBOARD, 0].map(u16::to_ne_bytes);
    // The flags to change, their new values, and three masks of controls that stay as they are.
    let masks = [DETECTABLE_AUTO_REPEAT, DETECTABLE_AUTO_REPEAT, 0, 0, 0].map(u32::to_ne_bytes);
    let body = [device_and_padding.as_flattened(), masks.as_flattened()].concat();
    send_request(connection, [opcode, PER_CLIENT_FLAGS], &body)
}

/// Sends an extension's request and ignores its reply. x11rb's own code for this extension is
/// behind a feature that compiles all of it.
fn send_request(connection: &RustConnection, opcodes: [u8; 2], body: &[u8]) -> Result<()> {
    let length_in_words = 1 + u16::try_from(body.len() / 4)?;
    let request = [&opcodes, &length_in_words.to_ne_bytes(), body].concat();
    connection.send_request_with_reply::<u8>(&[IoSlice::new(&request)], Vec::new())?;
    Ok(())
}

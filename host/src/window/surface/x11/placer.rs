//! Resizes a window, and takes it into full screen and back.

use anyhow::Result;
use host_core::frame::Size;
use host_core::player::Placement;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask, StackMode, Window,
};
use x11rb::rust_connection::RustConnection;

use super::monitors::{Area, Desktop, read_numbers};
use super::server::Atoms;

/// In a message to the window manager: it comes from an ordinary program, and not from a pager.
const FROM_APPLICATION: u32 = 1;

pub struct Placer {
    root: Window,
    window: Window,
    atoms: Atoms,
    desktop: Desktop,
    is_fullscreen: bool,
    /// Where the window was before it was made full screen without a window manager.
    former_area: Option<Area>,
    /// Since the last `catch_up`.
    has_moved: bool,
    has_new_state: bool,
}

impl Placer {
    pub fn new(root: Window, window: Window, atoms: Atoms, desktop: Desktop) -> Self {
        Self {
            root,
            window,
            atoms,
            desktop,
            is_fullscreen: false,
            former_area: None,
            has_moved: false,
            has_new_state: false,
        }
    }

    pub fn placement(&self) -> Placement {
        Placement {
            desktop: Some(self.desktop.room.size()),
            is_fullscreen: self.is_fullscreen,
        }
    }

    pub fn note_move(&mut self) {
        self.has_moved = true;
    }

    pub fn note_change_of(&mut self, property: Atom) {
        self.has_new_state |= property == self.atoms._NET_WM_STATE;
    }

    /// Asks the server about what was noted. A window manager has its own ways into full screen.
    pub fn catch_up(&mut self, connection: &RustConnection) -> Result<()> {
        if std::mem::take(&mut self.has_moved) {
            self.locate(connection)?;
        }
        if std::mem::take(&mut self.has_new_state) && self.former_area.is_none() {
            let state = read_numbers(connection, self.window, self.atoms._NET_WM_STATE)?;
            self.is_fullscreen = state.contains(&self.atoms._NET_WM_STATE_FULLSCREEN);
        }
        Ok(())
    }

    /// Finds the window's monitor, and returns where the window is.
    fn locate(&mut self, connection: &RustConnection) -> Result<Area> {
        let area = Area::of_window(connection, self.window)?;
        self.desktop = Desktop::around(area, connection, self.root, &self.atoms)?;
        Ok(area)
    }

    /// The window moves as far as it must to stay on its monitor.
    pub fn resize(&mut self, connection: &RustConnection, size: Size) -> Result<()> {
        let resized = self.locate(connection)?.with_size(size);
        let moved = resized.pushed_into(self.desktop.room);
        let mut change = change_to(moved);
        if moved == resized {
            // Some window managers shift a window that asks for the place it has.
            change = change.x(None).y(None);
        }
        connection.configure_window(self.window, &change)?;
        Ok(connection.flush()?)
    }

    pub fn set_fullscreen(&mut self, connection: &RustConnection, is_on: bool) -> Result<()> {
        let area = self.locate(connection)?;
        if self.desktop.offers_fullscreen && self.former_area.is_none() {
            self.ask_window_manager(connection, is_on)?;
        } else if is_on {
            self.former_area.get_or_insert(area);
            let change = change_to(self.desktop.monitor).stack_mode(StackMode::ABOVE);
            connection.configure_window(self.window, &change)?;
        } else if let Some(former_area) = self.former_area.take() {
            connection.configure_window(self.window, &change_to(former_area))?;
        }
        self.is_fullscreen = is_on;
        Ok(connection.flush()?)
    }

    fn ask_window_manager(&self, connection: &RustConnection, is_on: bool) -> Result<()> {
        let fullscreen = self.atoms._NET_WM_STATE_FULLSCREEN;
        let words = [is_on.into(), fullscreen, 0, FROM_APPLICATION, 0];
        let bits_per_word = 32;
        let message =
            ClientMessageEvent::new(bits_per_word, self.window, self.atoms._NET_WM_STATE, words);
        let listeners = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        let propagates = false;
        connection.send_event(propagates, self.root, listeners, message)?;
        Ok(())
    }
}

fn change_to(area: Area) -> ConfigureWindowAux {
    let Size { width, height } = area.size();
    ConfigureWindowAux::new()
        .x(area.left)
        .y(area.top)
        .width(width as u32)
        .height(height as u32)
}

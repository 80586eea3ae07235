//! Finds out which monitor a window is on, and how much of it a window may take.

use std::io::IoSlice;

use anyhow::Result;
use host_core::frame::Size;
use x11rb::connection::RequestConnection;
use x11rb::errors::ParseError;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, Rectangle, Window};
use x11rb::rust_connection::RustConnection;
use x11rb::x11_utils::TryParse;

use super::server::Atoms;

/// Room for what a window manager draws around a window. It is not known before there is one.
const TITLE_BAR: i32 = 40;
const BORDER: i32 = 4;
/// Of a property, at most this many numbers are read.
const LONGEST_PROPERTY: u32 = 4096;
const XINERAMA_QUERY_SCREENS: u8 = 5;
const REPLY_HEADER_BYTES: usize = 32;

/// A rectangle on the screen, which may span several monitors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    /// Where a window's inside is.
    pub fn of_window(connection: &RustConnection, window: Window) -> Result<Self> {
        let geometry = connection.get_geometry(window)?.reply()?;
        let request = connection.translate_coordinates(window, geometry.root, 0, 0)?;
        let corner = request.reply()?;
        Ok(Self {
            left: corner.dst_x.into(),
            top: corner.dst_y.into(),
            width: geometry.width.into(),
            height: geometry.height.into(),
        })
    }

    /// Never empty.
    pub fn size(self) -> Size {
        Size {
            width: self.width.max(1) as usize,
            height: self.height.max(1) as usize,
        }
    }

    pub fn with_size(self, size: Size) -> Self {
        Self {
            width: size.width as i32,
            height: size.height as i32,
            ..self
        }
    }

    /// An area of this size, in the middle of this one.
    pub fn centred(self, size: Size) -> Self {
        let inner = self.with_size(size);
        Self {
            left: self.left + (self.width - inner.width) / 2,
            top: self.top + (self.height - inner.height) / 2,
            ..inner
        }
    }

    /// Moved left and up as far as it sticks out of `room`, but not out at the other side.
    pub fn pushed_into(self, room: Self) -> Self {
        let last_left = (room.right() - self.width).max(room.left);
        let last_top = (room.bottom() - self.height).max(room.top);
        Self {
            left: self.left.min(last_left),
            top: self.top.min(last_top),
            ..self
        }
    }

    fn right(self) -> i32 {
        self.left.saturating_add(self.width)
    }

    fn bottom(self) -> i32 {
        self.top.saturating_add(self.height)
    }

    fn overlap(self, other: Self) -> Option<Self> {
        let left = self.left.max(other.left);
        let top = self.top.max(other.top);
        let width = self.right().min(other.right()).saturating_sub(left);
        let height = self.bottom().min(other.bottom()).saturating_sub(top);
        let overlap = Self {
            left,
            top,
            width,
            height,
        };
        (width > 0 && height > 0).then_some(overlap)
    }

    fn within_decorations(self) -> Self {
        Self {
            left: self.left + BORDER,
            top: self.top + TITLE_BAR,
            width: self.width - 2 * BORDER,
            height: self.height - TITLE_BAR - BORDER,
        }
    }
}

/// One monitor.
#[derive(Clone, Copy)]
pub struct Desktop {
    pub monitor: Area,
    /// Where a window's inside may be: clear of panels, and with room for its title bar.
    pub room: Area,
    /// Whether a window manager runs that can make a window full screen.
    pub offers_fullscreen: bool,
}

impl Desktop {
    /// Where a new window is likely to appear.
    pub fn at_pointer(connection: &RustConnection, root: Window, atoms: &Atoms) -> Result<Self> {
        let pointer = connection.query_pointer(root)?.reply()?;
        let area = Area {
            left: pointer.root_x.into(),
            top: pointer.root_y.into(),
            width: 1,
            height: 1,
        };
        Self::around(area, connection, root, atoms)
    }

    /// The monitor that shows most of `area`.
    pub fn around(
        area: Area,
        connection: &RustConnection,
        root: Window,
        atoms: &Atoms,
    ) -> Result<Self> {
        let screen = Area::of_window(connection, root)?;
        let monitor = showing_most_of(area, &monitors(connection)?).unwrap_or(screen);
        let mut desktop = Self {
            monitor,
            room: monitor,
            offers_fullscreen: false,
        };
        if has_window_manager(connection, root, atoms)? {
            let work_area = work_area(connection, root, atoms)?.unwrap_or(monitor);
            let free = monitor.overlap(work_area).unwrap_or(monitor);
            desktop.room = free.within_decorations();
            let supported = read_numbers(connection, root, atoms._NET_SUPPORTED)?;
            desktop.offers_fullscreen = supported.contains(&atoms._NET_WM_STATE_FULLSCREEN);
        }
        Ok(desktop)
    }
}

fn showing_most_of(area: Area, monitors: &[Area]) -> Option<Area> {
    let pixels_shown = |monitor: &Area| {
        let shown = monitor.overlap(area);
        shown.map_or(0, |shown| i64::from(shown.width) * i64::from(shown.height))
    };
    monitors.iter().copied().max_by_key(pixels_shown)
}

/// Empty if the window has no such property.
pub fn read_numbers(connection: &RustConnection, window: Window, name: Atom) -> Result<Vec<u32>> {
    let deletes = false;
    let request =
        connection.get_property(deletes, window, name, AtomEnum::ANY, 0, LONGEST_PROPERTY)?;
    let property = request.reply()?;
    Ok(property.value32().into_iter().flatten().collect())
}

/// One that has ended leaves its properties behind, but not the window that they name.
fn has_window_manager(connection: &RustConnection, root: Window, atoms: &Atoms) -> Result<bool> {
    let name = atoms._NET_SUPPORTING_WM_CHECK;
    let Some(&window) = read_numbers(connection, root, name)?.first() else {
        return Ok(false);
    };
    let echo = read_numbers(connection, window, name);
    Ok(echo.is_ok_and(|echo| echo == [window]))
}

/// The part of the screen that panels leave free.
fn work_area(connection: &RustConnection, root: Window, atoms: &Atoms) -> Result<Option<Area>> {
    let current = read_numbers(connection, root, atoms._NET_CURRENT_DESKTOP)?;
    let index = current.first().copied().unwrap_or(0) as usize;
    let numbers = read_numbers(connection, root, atoms._NET_WORKAREA)?;
    let (areas, _) = numbers.as_chunks();
    Ok(areas.get(index).map(|&[left, top, width, height]| Area {
        left: left.cast_signed(),
        top: top.cast_signed(),
        width: width.cast_signed(),
        height: height.cast_signed(),
    }))
}

/// The reply to Xinerama's `QueryScreens`, which a server with RandR answers too.
struct Monitors(Vec<Area>);

impl TryParse for Monitors {
    fn try_parse(reply: &[u8]) -> Result<(Self, &[u8]), ParseError> {
        let list = reply.get(REPLY_HEADER_BYTES..);
        let mut rest = list.ok_or(ParseError::InsufficientData)?;
        let mut monitors = Vec::new();
        while let Ok((rectangle, after)) = Rectangle::try_parse(rest) {
            monitors.push(Area {
                left: rectangle.x.into(),
                top: rectangle.y.into(),
                width: rectangle.width.into(),
                height: rectangle.height.into(),
            });
            rest = after;
        }
        Ok((Self(monitors), rest))
    }
}

/// Empty if the server does not tell.
fn monitors(connection: &RustConnection) -> Result<Vec<Area>> {
    let Some(extension) = connection.extension_information("XINERAMA")? else {
        return Ok(Vec::new());
    };
    let length_in_words = 1_u16.to_ne_bytes();
    let opcodes = [extension.major_opcode, XINERAMA_QUERY_SCREENS];
    let request = [opcodes, length_in_words].concat();
    let cookie = connection.send_request_with_reply(&[IoSlice::new(&request)], Vec::new())?;
    let reply: Result<Monitors, _> = cookie.reply();
    Ok(reply.map_or(Vec::new(), |monitors| monitors.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn area(left: i32, top: i32, width: i32, height: i32) -> Area {
        Area {
            left,
            top,
            width,
            height,
        }
    }

    #[test]
    fn a_window_is_on_the_monitor_that_shows_most_of_it() {
        let monitors = [area(0, 0, 1920, 1080), area(1920, 0, 3840, 2160)];
        let of = |left| showing_most_of(area(left, 100, 600, 400), &monitors);
        assert_eq!(of(1500), Some(monitors[0]));
        assert_eq!(of(1700), Some(monitors[1]));
    }

    #[test]
    fn a_window_moves_only_as_far_as_it_sticks_out() {
        let room = area(1000, 40, 800, 560);
        let pushed = |window: Area| window.pushed_into(room);
        assert_eq!(pushed(area(1100, 50, 300, 200)), area(1100, 50, 300, 200));
        assert_eq!(pushed(area(1700, 500, 300, 200)), area(1500, 400, 300, 200));
        assert_eq!(pushed(area(1700, 500, 900, 900)), area(1000, 40, 900, 900));
    }
}

//! Sends an X server only the pixels that have changed. minifb sends the whole window each time,
//! which costs fifty times what a game does.

use anyhow::{Result, bail, ensure};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, CreateGCAux, EventMask, ImageFormat, ImageOrder,
};
use x11rb::rust_connection::RustConnection;

use host_core::frame::{Frame, Region};

/// Every server takes a request of 256 KiB.
const REQUEST_PIXELS: usize = 60_000;

/// A connection of its own to a window that minifb has opened.
pub struct Patcher {
    connection: RustConnection,
    window: u32,
    context: u32,
    depth: u8,
}

impl Patcher {
    /// Fails if the window is not X11's, or its pixels are not laid out like a frame's.
    pub fn new(window: &impl HasWindowHandle) -> Result<Self> {
        let Ok(RawWindowHandle::Xlib(handle)) =
            window.window_handle().map(|handle| handle.as_raw())
        else {
            bail!("not X11")
        };
        let (window, (connection, _)) = (handle.window.try_into()?, RustConnection::connect(None)?);
        let (depth, setup) = (
            connection.get_geometry(window)?.reply()?.depth,
            connection.setup(),
        );
        let whole_words = setup
            .pixmap_formats
            .iter()
            .any(|format| format.depth == depth && format.bits_per_pixel == 32);
        ensure!(
            depth == 24 && whole_words && setup.image_byte_order == ImageOrder::LSB_FIRST,
            "another pixel format"
        );
        let context = connection.generate_id()?;
        connection.create_gc(context, window, &CreateGCAux::new())?;
        connection.change_window_attributes(
            window,
            &ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE),
        )?;
        Ok(Self {
            connection,
            window,
            context,
            depth,
        })
    }

    /// Whether the server has dropped any of the window's pixels since this was last asked.
    pub fn was_exposed(&self) -> bool {
        let events = std::iter::from_fn(|| self.connection.poll_for_event().ok()?);
        events
            .filter(|event| matches!(event, Event::Expose(_)))
            .count()
            > 0
    }

    pub fn put(&self, frame: &Frame, Region { left, top, size }: Region) -> Result<()> {
        let (band, mut bytes) = ((REQUEST_PIXELS / size.width).max(1), Vec::new());
        for first in (top..top + size.height).step_by(band) {
            let rows = band.min(top + size.height - first);
            bytes.clear();
            for row in frame
                .pixels
                .chunks_exact(frame.size.width)
                .skip(first)
                .take(rows)
            {
                bytes.extend(
                    row[left..left + size.width]
                        .iter()
                        .flat_map(|pixel| pixel.to_le_bytes()),
                );
            }
            let (width, height, x, y) = (size.width as u16, rows as u16, left as i16, first as i16);
            self.connection.put_image(
                ImageFormat::Z_PIXMAP,
                self.window,
                self.context,
                width,
                height,
                x,
                y,
                0,
                self.depth,
                &bytes,
            )?;
        }
        Ok(self.connection.flush()?)
    }
}

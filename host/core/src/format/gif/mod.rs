//! Writes frames as an animated GIF.
//!
//! Each frame is stored as a patch over the one before. A picture of up to 256 colours is always
//! exact. One with more is approximated at first, and corrected as later patches have room.

mod palette;
mod patch;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::frame::{Frame, Size};
use patch::Canvas;

/// A GIF counts time in hundredths of a second.
const MILLISECONDS_PER_UNIT: u128 = 10;
/// Viewers replace a shorter delay with a long one.
const SHORTEST_DELAY: u16 = 2;

pub struct Encoder<W: Write> {
    file: gif::Encoder<W>,
    /// The latest frame, at the GIF's size.
    scaled: Frame,
    canvas: Canvas,
    /// A patch's delay is known only when the next one comes.
    waiting: Option<TimedPatch>,
}

struct TimedPatch {
    patch: gif::Frame<'static>,
    start: Duration,
}

impl<W: Write> Encoder<W> {
    /// Starts a GIF that loops.
    pub fn new(writer: W, size: Size) -> Result<Self> {
        let width = u16::try_from(size.width).context("too wide for a GIF")?;
        let height = u16::try_from(size.height).context("too high for a GIF")?;
        let mut file = gif::Encoder::new(writer, width, height, &[])?;
        file.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self {
            file,
            scaled: Frame::black(size),
            canvas: Canvas::new(size),
            waiting: None,
        })
    }

    /// Shows `frame` from `time` on. A frame of another size than the GIF's is scaled to fit.
    pub fn add_frame(&mut self, frame: &Frame, time: Duration) -> Result<()> {
        frame.scale_into(&mut self.scaled);
        if let Some(patch) = self.canvas.update(&self.scaled.pixels) {
            self.write_waiting(time)?;
            self.waiting = Some(TimedPatch { patch, start: time });
        }
        Ok(())
    }

    /// Shows the last frame until `end`, and flushes the writer.
    pub fn finish(mut self, end: Duration) -> Result<W> {
        self.write_waiting(end)?;
        let mut writer = self.file.into_inner()?;
        writer.flush()?;
        Ok(writer)
    }

    fn write_waiting(&mut self, end: Duration) -> Result<()> {
        if let Some(TimedPatch { mut patch, start }) = self.waiting.take() {
            patch.delay = delay(start, end);
            self.file.write_frame(&patch)?;
        }
        Ok(())
    }
}

/// Rounds the two times and not their difference, so that rounding errors do not add up.
fn delay(start: Duration, end: Duration) -> u16 {
    let start = start.as_millis() / MILLISECONDS_PER_UNIT;
    let end = end.as_millis() / MILLISECONDS_PER_UNIT;
    let delay = u16::try_from(end.saturating_sub(start)).unwrap_or(u16::MAX);
    delay.max(SHORTEST_DELAY)
}

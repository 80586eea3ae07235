//! Puts a game's frame and the overlay into the window.

use std::io::Write;

use anyhow::{Context, Result};

use super::stats::Timing;
use super::surface::Surface;
use host_core::frame::{Frame, Region, Size};
use host_core::shell::overlay::Overlay;
use host_core::text::{one_line, show_path};

/// A first window is no larger than this if the frame allows, and no smaller than the host's text needs.
const USUAL: Size = Size {
    width: 1000,
    height: 740,
};
const SMALLEST: Size = Size {
    width: 480,
    height: 360,
};
const LARGEST: Size = Size {
    width: 4096,
    height: 4096,
};

fn open_surface(name: &str, frame: Size, scale: Option<usize>) -> Result<Surface> {
    let size = match scale {
        Some(scale) => {
            frame
                .fit(Size {
                    width: (frame.width * scale).min(LARGEST.width),
                    height: (frame.height * scale).min(LARGEST.height),
                })
                .size
        }
        None => {
            let roomy = if frame.width <= USUAL.width && frame.height <= USUAL.height {
                USUAL
            } else {
                Size {
                    width: 1600,
                    height: 1000,
                }
            };
            let size = frame.fit(roomy).size;
            Size {
                width: size.width.max(SMALLEST.width),
                height: size.height.max(SMALLEST.height),
            }
        }
    };
    Surface::open(&format!("{} - Pixelhost", one_line(name, 60)), size)
}

/// What stands in for a game that has not drawn yet.
pub const BLANK: Size = Size {
    width: 320,
    height: 240,
};

pub struct Display {
    pub surface: Surface,
    /// The game's latest frame.
    pub frame: Frame,
    name: String,
    scale: Option<usize>,
    /// The window's pixels, and the overlay that is in them.
    canvas: Frame,
    overlay: Overlay,
}

impl Display {
    pub fn open(name: &str, frame: Size, scale: Option<usize>) -> Result<Self> {
        let (surface, (canvas, overlay)) = (open_surface(name, frame, scale)?, Default::default());
        Ok(Self {
            surface,
            frame: Frame::black(frame),
            name: name.into(),
            scale,
            canvas,
            overlay,
        })
    }

    /// minifb cannot resize a window, so another scale takes a new one.
    pub fn rescale(&mut self, scale: Option<usize>) -> Result<()> {
        if std::mem::replace(&mut self.scale, scale) != scale {
            self.surface = open_surface(&self.name, self.frame.size, scale)?;
            self.surface.lose_focus();
            self.canvas = Frame::default();
        }
        Ok(())
    }

    /// In frame pixels.
    pub fn pointer(&self) -> Option<(i32, i32)> {
        let ((x, y), fit) = (
            self.surface.pointer()?,
            self.frame.size.fit(self.surface.size()),
        );
        let scale = self.frame.size.width as f32 / fit.size.width as f32;
        Some((
            ((x - fit.left as f32) * scale).floor() as i32,
            ((y - fit.top as f32) * scale).floor() as i32,
        ))
    }

    pub fn screenshot(&self) -> Result<String> {
        let name = (1..)
            .map(|n| format!("{}-{n}.png", self.name))
            .find(|name| std::fs::symlink_metadata(name).is_err())
            .unwrap_or_default();
        let png = self.frame.png()?;
        std::fs::File::create_new(&name)
            .and_then(|mut file| file.write_all(&png))
            .with_context(|| format!("cannot write {}", show_path(&name)))?;
        Ok(format!("saved {}", show_path(&name)))
    }

    /// Presenting costs many times what a game does, so it is done only for what has changed.
    pub fn present(
        &mut self,
        overlay: Overlay,
        changed: Option<Region>,
        timing: &mut Timing,
    ) -> Result<()> {
        let size = self.surface.size();
        let all =
            self.surface.needs_repaint() || overlay != self.overlay || size != self.canvas.size;
        if size != self.canvas.size {
            self.canvas = Frame::black(size);
        }
        let Some(changed) = all.then(|| self.frame.whole()).or(changed) else {
            return Ok(());
        };
        self.overlay = overlay;
        timing.measure(|| {
            self.frame.scale_into(&mut self.canvas);
            self.overlay.paint(&mut self.canvas);
            self.surface.present(
                &self.canvas,
                self.frame.scaled_region(changed, &self.canvas),
            )
        })
    }
}

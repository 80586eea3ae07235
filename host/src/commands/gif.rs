//! `host replay --gif`

use std::io::{BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::Result;
use gif::{Encoder, Repeat};

use crate::disk::files;
use crate::playback::Playback;
use crate::sandbox::Fault;
use host_core::frame::{Frame, Size};

/// Viewers do not show more than 50 frames a second, so every second tick is a frame.
const STRIDE: usize = 2;
/// The last frame stays this long, in hundredths of a second.
const LAST_DELAY: u64 = 150;

/// Visits every `stride`th frame and each round's last, with its time in ticks. A round ends early
/// where its game fails.
fn frames(
    playback: &mut Playback,
    stride: usize,
    mut visit: impl FnMut(&Frame, u64) -> Result<()>,
) -> Result<Option<Fault>> {
    let (mut start, mut fault) = (0, None);
    for number in 0..playback.rounds().len() {
        let (mut round, length) = (playback.start(number)?, playback.length(number));
        for tick in (0..length).step_by(stride).chain([length]) {
            let sought = if tick == length {
                playback.seek_end(number, &mut round)
            } else {
                round.seek(tick)
            };
            match sought.and_then(|()| round.draw()) {
                Ok(frame) => visit(frame, start + u64::from(tick))?,
                Err(why) => {
                    fault = Some(why);
                    break;
                }
            }
        }
        start += u64::from(length) + STRIDE as u64;
    }
    Ok(fault)
}

/// The rectangle that differs, with the pixels that stay transparent. `None` if nothing does.
fn patch(old: &Frame, new: &Frame) -> Option<gif::Frame<'static>> {
    let width = new.size.width;
    let differs = |at: usize| old.pixels.get(at) != Some(&new.pixels[at]);
    let (mut left, mut right, mut top, mut bottom) = (width, 0, None, 0);
    for y in (0..new.size.height).filter(|y| {
        old.pixels.get(y * width..(y + 1) * width) != new.pixels.get(y * width..(y + 1) * width)
    }) {
        left = left.min((0..width).find(|x| differs(y * width + x))?);
        right = right.max((0..width).rfind(|x| differs(y * width + x))?);
        (top, bottom) = (top.or(Some(y)), y);
    }
    let (top, rgba) = (top?, |at: usize| {
        if differs(at) {
            (new.pixels[at] << 8 | 0xFF).to_be_bytes()
        } else {
            [0; 4]
        }
    });
    let mut bytes: Vec<u8> = (top..=bottom)
        .flat_map(|y| y * width + left..=y * width + right)
        .flat_map(rgba)
        .collect();
    let patch = gif::Frame::from_rgba_speed(
        (right - left + 1) as u16,
        (bottom - top + 1) as u16,
        &mut bytes,
        10,
    );
    Some(gif::Frame {
        left: left as u16,
        top: top as u16,
        ..patch
    })
}

fn show_progress(percent: u64, shown: &mut u64) {
    let (step, end) = if std::io::stderr().is_terminal() && percent < 100 {
        (1, '\r')
    } else {
        (10, '\n')
    };
    if percent / step > std::mem::replace(shown, percent) / step {
        _ = write!(std::io::stderr(), "writing the GIF: {percent}%{end}");
    }
}

pub fn write(playback: &mut Playback, output: &Path) -> Result<()> {
    let total: u64 = (0..playback.rounds().len())
        .map(|number| u64::from(playback.length(number)) + STRIDE as u64)
        .sum();
    let mut fault = None;
    files::replace(output, |file| {
        // A GIF has one size, and a game may change its own.
        let mut size = Size {
            width: 1,
            height: 1,
        };
        frames(playback, sdk::abi::TICKS_PER_SECOND as usize, |frame, _| {
            size = Size {
                width: size.width.max(frame.size.width),
                height: size.height.max(frame.size.height),
            };
            Ok(())
        })?;
        let mut encoder = Encoder::new(
            BufWriter::new(file),
            size.width as u16,
            size.height as u16,
            &[],
        )?;
        encoder.set_repeat(Repeat::Infinite)?;
        let (mut shown, mut canvas, mut progress) = (Frame::default(), Frame::black(size), 0);
        // A frame's delay is known only when the next one differs.
        let mut waiting: Option<(gif::Frame, u64)> = None;
        let mut flush = |next: Option<gif::Frame<'static>>, time: u64| {
            let Some((frame, since)) =
                std::mem::replace(&mut waiting, next.map(|next| (next, time)))
            else {
                return Ok(());
            };
            encoder.write_frame(&gif::Frame {
                delay: (time - since).clamp(2, u16::MAX.into()) as u16,
                ..frame
            })
        };
        fault = frames(playback, STRIDE, |frame, tick| {
            frame.scale_into(&mut canvas);
            if let Some(patch) = patch(&shown, &canvas) {
                flush(Some(patch), tick * 100 / 60)?;
                shown.clone_from(&canvas);
            }
            show_progress(tick * 100 / total, &mut progress);
            Ok(())
        })?;
        flush(None, total * 100 / 60 + LAST_DELAY)?;
        show_progress(100, &mut progress);
        Ok(encoder.into_inner()?.flush()?)
    })?;
    fault.map_or(Ok(()), |fault| {
        Err(anyhow::Error::new(fault).context("the GIF was written up to a fault"))
    })
}

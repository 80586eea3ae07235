//! `host replay --gif`

use std::io::{BufWriter, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::disk::files;
use crate::playback::Playback;
use host_core::format::gif::Encoder;
use host_core::frame::{Frame, Size};
use host_core::guest::Fault;

/// Viewers do not show more than 50 frames a second, so every second tick is a frame.
const STRIDE: usize = 2;
/// The last frame stays this long.
const LAST_DELAY: Duration = Duration::from_millis(1500);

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

fn time_of(tick: u64) -> Duration {
    Duration::from_secs(tick) / sdk::abi::TICKS_PER_SECOND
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
        let mut encoder = Encoder::new(BufWriter::new(file), size)?;
        let mut progress = 0;
        fault = frames(playback, STRIDE, |frame, tick| {
            show_progress(tick * 100 / total, &mut progress);
            encoder.add_frame(frame, time_of(tick))
        })?;
        encoder.finish(time_of(total) + LAST_DELAY)?;
        show_progress(100, &mut progress);
        Ok(())
    })?;
    fault.map_or(Ok(()), |fault| {
        Err(anyhow::Error::new(fault).context("the GIF was written up to a fault"))
    })
}

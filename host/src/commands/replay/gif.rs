//! `host replay --gif`

use std::io::{BufWriter, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use host_core::format::gif::Encoder;
use host_core::format::replay::{Recorded, Replay};
use host_core::frame::{Frame, Size};
use host_core::guest::Fault;
use host_core::round::Tick;
use sdk::abi::TICKS_PER_SECOND;

use super::builds::Builds;
use crate::disk::files;
use crate::signals::StopSignal;

/// Viewers do not show more than 50 frames a second, so every second tick is a frame.
const TICKS_PER_FRAME: u32 = 2;
const LAST_FRAME_TIME: Duration = Duration::from_millis(1500);

pub fn write(replay: &Replay, builds: &mut Builds, output: &Path) -> Result<()> {
    let stop = StopSignal::listen()?;
    let mut film = Film {
        replay,
        builds,
        stop: &stop,
        fault: None,
    };
    let written = files::replace(output, |file| film.encode(BufWriter::new(file)));
    stop.pass_on()?;
    written?;
    match film.fault {
        Some(fault) => Err(fault).context("the GIF was written up to a fault"),
        None => Ok(()),
    }
}

/// The rounds of a replay, one after the other.
struct Film<'a> {
    replay: &'a Replay,
    builds: &'a mut Builds,
    stop: &'a StopSignal,
    /// A round ends early where its game fails.
    fault: Option<Fault>,
}

/// With one frame's time for its last frame.
fn ticks_of(round: &Recorded) -> u64 {
    u64::from(round.last_tick().0 + TICKS_PER_FRAME)
}

fn time_of(ticks: u64) -> Duration {
    Duration::from_secs(ticks) / TICKS_PER_SECOND
}

impl Film<'_> {
    fn encode(&mut self, output: impl Write) -> Result<()> {
        let total: u64 = self.replay.rounds.iter().map(ticks_of).sum();
        let mut encoder = Encoder::new(output, self.largest_size()?)?;
        let mut progress = Progress::default();
        self.visit_frames(TICKS_PER_FRAME, |frame, ticks| {
            progress.show(100 * ticks / total);
            encoder.add_frame(frame, time_of(ticks))
        })?;
        encoder.finish(time_of(total) + LAST_FRAME_TIME)?;
        progress.show(100);
        Ok(())
    }

    /// A GIF has one size, and a game may change its own.
    fn largest_size(&mut self) -> Result<Size> {
        let mut size = Size {
            width: 1,
            height: 1,
        };
        self.visit_frames(TICKS_PER_SECOND, |frame, _| {
            size.width = size.width.max(frame.size.width);
            size.height = size.height.max(frame.size.height);
            Ok(())
        })?;
        Ok(size)
    }

    /// Visits a frame every `stride` ticks, and each round's last, with the ticks before it.
    fn visit_frames(
        &mut self,
        stride: u32,
        mut visit: impl FnMut(&Frame, u64) -> Result<()>,
    ) -> Result<()> {
        let mut ticks_before = 0;
        for recorded in &self.replay.rounds {
            let mut round = self.builds.start(recorded)?;
            let ticks = (0..recorded.last_tick().0)
                .step_by(stride as usize)
                .map(Tick);
            for goal in ticks.chain([recorded.end_goal()]) {
                ensure!(!self.stop.has_come(), "it was interrupted");
                round.seek(goal);
                let ticks = ticks_before + u64::from(round.tick().0);
                match round.draw() {
                    Ok(frame) => visit(frame, ticks)?,
                    Err(fault) => {
                        self.fault = Some(fault);
                        break;
                    }
                }
            }
            ticks_before += ticks_of(recorded);
        }
        Ok(())
    }
}

#[derive(Default)]
struct Progress {
    shown_percent: u64,
}

impl Progress {
    /// A terminal gets one line that counts up, and a log gets a line for each tenth.
    fn show(&mut self, percent: u64) {
        let mut stderr = std::io::stderr();
        let overwrites = stderr.is_terminal() && percent < 100;
        let step = if overwrites { 1 } else { 10 };
        if percent / step > self.shown_percent / step {
            let end = if overwrites { '\r' } else { '\n' };
            _ = write!(stderr, "writing the GIF: {percent}%{end}");
        }
        self.shown_percent = percent;
    }
}

//! `host check`

use std::path::Path;

use anyhow::{Context, Result};
use sdk::Rng;

use super::{Verdict, print};
use crate::cli::ConfigFlags;
use crate::game::Game;
use crate::round::{Checkpoint, Input, Round, Tick};
use crate::session::{Output, Session};
use crate::storage::Archive;
use crate::terminal;
use host_core::config::Severity;
use host_core::declaration::ActionId;
use host_core::guest::Fault;
use host_core::limits;

const TICKS: Tick = 3600;
/// Ticks played after a round is over, before the next begins.
const AFTERMATH: Tick = 30;
/// One rewind for this many ticks.
const REWIND_EVERY: usize = 100;

#[derive(Default)]
struct Peaks {
    fuel: u64,
    memory: usize,
}

/// Plays random input, drawing after each tick. Returns the state at tick 0 and after each tick.
fn play(session: &mut Session, most: Tick, rng: &mut Rng) -> Result<Vec<Checkpoint>, Fault> {
    let (round, mut input) = (&mut session.round, Input::default());
    let declaration = round.program.declaration().clone();
    let actions: Vec<ActionId> = declaration.action_ids().map(|(id, _)| id).collect();
    let mut states = vec![round.checkpoint()?];
    while round.tick() < round.over().map_or(most, |over| most.min(over + AFTERMATH)) {
        input.presses = rng
            .choose(&actions)
            .filter(|_| rng.range(0..6) == 0)
            .copied()
            .into_iter()
            .collect();
        input.held.extend(&input.presses);
        input.held.retain(|_| rng.range(0..5) > 0);
        if declaration.pointer && rng.range(0..4) == 0 {
            let size = round.draw_with(|size, _| size)?;
            input.pointer = Some((
                rng.range(-8..size.width as i32 + 8),
                rng.range(-8..size.height as i32 + 8),
            ));
        }
        round.step(&input)?;
        round
            .effects()
            .retain(|effect| matches!(effect, host_core::guest::Effect::Save(_)));
        states.push(round.checkpoint()?);
    }
    Ok(states)
}

/// Plays the journal again: first straight through without drawing, then back and forth.
fn replay(played: &Round, states: &[Checkpoint], rng: &mut Rng) -> Result<Option<String>> {
    let start = || Round::start(played.program.clone(), played.journal().clone(), None);
    let agrees = |round: &mut Round, state: &Checkpoint| {
        round.seek(state.tick).and_then(|()| round.checkpoint()) == Ok(*state)
    };
    let mut round = start()?;
    if states.last().is_some_and(|last| !agrees(&mut round, last)) {
        let tick = states
            .partition_point(|state| start().is_ok_and(|mut round| agrees(&mut round, state)));
        return Ok(Some(format!(
            "tick {tick} differs when the game does not draw on the way. Does `draw` or `report` change its state?"
        )));
    }
    let mut probes = (0..states.len().div_ceil(REWIND_EVERY)).filter_map(|_| rng.choose(states));
    let differs = probes.find(|state| !agrees(&mut round, state));
    Ok(differs.map(|state| {
        format!(
            "tick {} differs after a rewind. Does `draw` or `report` change the game's state?",
            state.tick
        )
    }))
}

pub fn check(game: &Path, flags: &ConfigFlags) -> Result<Verdict> {
    let (game, seed) = (Game::open(game)?, flags.seed.unwrap_or(0));
    let (program, layers) = (game.compile()?, super::layers(&game, flags)?);
    let stack = super::load_config(program.clone(), layers)?;
    let mut session = Session::new(program, stack, seed, Archive::default())?;
    let (mut rng, mut peaks, mut left, mut rounds) = (Rng::new(seed), Peaks::default(), TICKS, 0);
    while left > 0 {
        rounds += 1;
        let played = play(&mut session, left, &mut rng);
        session.outputs().iter().for_each(Output::print);
        let round = &mut session.round;
        let states =
            played.with_context(|| format!("in round {rounds}, after tick {}", round.tick()))?;
        super::game_report(round)?;
        if let Some(difference) = replay(round, &states, &mut rng)? {
            terminal::print(&format!(
                "error: the game is not deterministic: in round {rounds}, {difference}"
            ));
            return Ok(Verdict::Failed);
        }
        peaks = Peaks {
            fuel: peaks.fuel.max(round.peak_fuel),
            memory: peaks.memory.max(round.memory_bytes()),
        };
        left -= round.tick();
        session.restart()?;
    }
    print(&format!(
        "deterministic over {TICKS} ticks of random input, in {rounds} round(s)\npeak fuel: {} of {} for one call\npeak memory: {} KiB of {}\n",
        peaks.fuel,
        limits::FUEL,
        peaks.memory >> 10,
        limits::size(limits::MEMORY_BYTES)
    ))?;
    let sound = session
        .stack
        .diagnostics()
        .iter()
        .all(|diagnostic| diagnostic.severity == Severity::Caution);
    if !sound {
        terminal::print("error: the check fails because of the config's warnings");
    }
    Ok(Verdict::of(sound))
}

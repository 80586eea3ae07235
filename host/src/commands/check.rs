//! `host check`

use std::path::Path;

use anyhow::{Context, Result};
use host_core::config::Severity;
use host_core::declaration::ActionId;
use host_core::guest::{Effect, Fault};
use host_core::input::{Input, Pointer};
use host_core::limits;
use host_core::player::{Recording, Request, Session};
use host_core::round::{Checkpoint, Round, Tick};
use sdk::Rng;
use sdk::abi::save::Save;

use super::{Verdict, layers, print};
use crate::cli::ConfigFlags;
use crate::game::Game;
use crate::terminal;

const TICKS: u32 = 3600;
/// Ticks played after a round is over, before the next begins.
const TICKS_AFTER_OVER: u32 = 30;
const TICKS_PER_REWIND: usize = 100;

// On average, each of these happens once in so many ticks.
const TICKS_PER_PRESS: i32 = 6;
const TICKS_PER_RELEASE: i32 = 5;
const TICKS_PER_MOVE: i32 = 4;
/// The pointer strays this far out of the frame.
const POINTER_MARGIN: i32 = 8;

pub fn check(game: &Path, flags: &ConfigFlags) -> Result<Verdict> {
    let game = Game::open(game)?;
    let program = game.compile()?;
    let stack = layers::load(&game, &program, flags)?;
    let seed = flags.seed.unwrap_or(0);
    let mut session = Session::new(program, stack, seed, Save::default(), Recording::default())?;
    let mut rng = Rng::new(seed);
    let mut peak_fuel = 0;
    let mut peak_memory = 0;
    let mut ticks_left = TICKS;
    let mut rounds = 0;
    while ticks_left > 0 {
        rounds += 1;
        let played = play_at_random(&mut session, Tick(ticks_left), &mut rng);
        print_messages(&mut session);
        let round = session.round_mut();
        let states =
            played.with_context(|| format!("in round {rounds}, after tick {}", round.tick()))?;
        round.report()?;
        if let Some(difference) = find_difference(round, &states, &mut rng)? {
            terminal::print(&format!(
                "error: the game is not deterministic: in round {rounds}, {difference}"
            ));
            return Ok(Verdict::Failed);
        }
        peak_fuel = peak_fuel.max(round.take_peak_fuel());
        peak_memory = peak_memory.max(round.memory_bytes());
        ticks_left -= round.tick().0;
        session.restart()?;
    }
    print(&format!(
        "deterministic over {TICKS} ticks of random input, in {rounds} round(s)\n\
         peak fuel: {peak_fuel} of {} for one call\n\
         peak memory: {} KiB of {}\n",
        limits::FUEL,
        peak_memory >> 10,
        limits::size(limits::MEMORY_BYTES)
    ))?;
    if session
        .diagnostics()
        .iter()
        .any(|diagnostic| diagnostic.severity != Severity::MildWarning)
    {
        terminal::print("error: the check fails because of the config's warnings");
        return Ok(Verdict::Failed);
    }
    Ok(Verdict::Passed)
}

fn print_messages(session: &mut Session) {
    for request in session.take_requests() {
        if let Request::Print(message) = request {
            terminal::print_message(&message);
        }
    }
}

fn happens(once_in: i32, rng: &mut Rng) -> bool {
    rng.range(0..once_in) == 0
}

/// Draws after each tick. Returns the state at tick 0 and after each tick.
fn play_at_random(
    session: &mut Session,
    mut last_tick: Tick,
    rng: &mut Rng,
) -> Result<Vec<Checkpoint>, Fault> {
    let declaration = session.round().program().declaration().clone();
    let actions: Vec<ActionId> = declaration.action_ids().map(|(id, _)| id).collect();
    let mut input = Input::default();
    let mut states = vec![session.round_mut().checkpoint()?];
    while session.round().tick() < last_tick {
        let round = session.round_mut();
        input.presses.clear();
        if let Some(&action) = rng.choose(&actions)
            && happens(TICKS_PER_PRESS, rng)
        {
            input.presses.push(action);
            input.held.push(action);
        }
        input.held.retain(|_| !happens(TICKS_PER_RELEASE, rng));
        if declaration.pointer && happens(TICKS_PER_MOVE, rng) {
            let size = round.draw_with(|size, _| size)?;
            let mut along = |side: usize| rng.range(-POINTER_MARGIN..side as i32 + POINTER_MARGIN);
            input.pointer = Some(Pointer {
                x: along(size.width),
                y: along(size.height),
            });
        }
        round.step(&input);
        // What a game says under random input is of no interest. Its next round needs the save.
        round.retain_effects(|effect| matches!(effect, Effect::Save(_)));
        states.push(round.checkpoint()?);
        if let Some(over) = round.over() {
            last_tick = last_tick.min(over + TICKS_AFTER_OVER);
        }
        print_messages(session);
    }
    Ok(states)
}

fn agrees(round: &mut Round, state: &Checkpoint) -> bool {
    round.seek(state.tick);
    round.checkpoint() == Ok(*state)
}

/// Plays the journal again: first straight through without drawing, then back and forth.
fn find_difference(played: &Round, states: &[Checkpoint], rng: &mut Rng) -> Result<Option<String>> {
    let start = || Round::of_journal(played.program().clone(), played.journal().clone(), None);
    let mut round = start()?;
    if states.last().is_some_and(|last| !agrees(&mut round, last)) {
        let agrees_afresh =
            |state: &Checkpoint| start().is_ok_and(|mut round| agrees(&mut round, state));
        let tick = states.partition_point(agrees_afresh);
        return Ok(Some(format!(
            "tick {tick} differs when the game does not draw on the way. Does `draw` or `report` \
             change its state?"
        )));
    }
    for _ in 0..states.len().div_ceil(TICKS_PER_REWIND) {
        if let Some(state) = rng.choose(states)
            && !agrees(&mut round, state)
        {
            return Ok(Some(format!(
                "tick {} differs after a rewind. Does `draw` or `report` change the game's state?",
                state.tick
            )));
        }
    }
    Ok(None)
}

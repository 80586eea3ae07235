//! The functions that a game imports. Each checks its pointers, its phase and its quota.

use std::ops::Range;
use std::rc::Rc;

use sdk::abi::{self, MODULE};
use wasmtime::{
    Caller, Engine, Linker, Memory, ResourceLimiter, Result, Trap, bail, ensure, format_err,
};

use super::Fault;
use super::settings::{Settings, Slot};
use host_core::frame::Size;
use host_core::limits;
use host_core::text::one_line;
use sdk::abi::save::{Save, Write};

/// What a call of an import costs, beside one unit for each byte that it moves.
const IMPORT_FUEL: usize = 100;

/// What a game wants of the world.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Tone(abi::Tone),
    Log(String),
    Notice(String),
    /// The game rejects a setting, or puts its change off.
    Refusal {
        setting: String,
        reason: String,
    },
    Save(Write),
}

/// Answers the rules that a config gives functions for.
pub trait Oracle {
    /// `first` marks the first question of a call into the game.
    fn answer(&self, config: u32, rule: &str, arguments: &[f64], first: bool) -> Option<f64>;
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    Load,
    Declare,
    Check,
    Start,
    Event,
    Update,
    Draw,
    Report,
}

impl Phase {
    pub fn name(self) -> &'static str {
        match self {
            Self::Load => "its start function",
            Self::Declare => "`ph_declare`",
            Self::Check => "`ph_check`",
            Self::Start => "`ph_start`",
            Self::Event => "`ph_event`",
            Self::Update => "`ph_update`",
            Self::Draw => "`ph_draw`",
            Self::Report => "`ph_report`",
        }
    }
}

/// What one call into the game has used and produced.
#[derive(Default)]
pub(super) struct Call {
    pub phase: Phase,
    pub reply: Option<Vec<u8>>,
    pub frame: Option<(Size, Range<usize>)>,
    lines: u32,
    tones: u32,
    rule_calls: u32,
    save_writes: u32,
    asked: bool,
}

#[derive(Default)]
pub(super) struct Host {
    pub memory: Option<Memory>,
    pub call: Call,
    pub settings: Rc<Settings>,
    /// The settings before these, while the game is being told of the change.
    pub replaced: Option<Rc<Settings>>,
    pub save: Rc<Save>,
    pub oracle: Option<Rc<dyn Oracle>>,
    pub effects: Vec<Effect>,
    pub limiter: Limiter,
}

#[derive(Default)]
pub(super) struct Limiter;

impl ResourceLimiter for Limiter {
    fn memory_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        ensure!(
            desired <= limits::MEMORY_BYTES,
            "it wants more memory than the limit of {}",
            limits::size(limits::MEMORY_BYTES)
        );
        Ok(true)
    }

    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> Result<()> {
        bail!("its memory cannot grow: {error}")
    }

    fn table_growing(&mut self, _: usize, desired: usize, _: Option<usize>) -> Result<bool> {
        ensure!(
            desired <= limits::TABLE_ENTRIES,
            "it wants a table larger than the limit of {} entries",
            limits::TABLE_ENTRIES
        );
        Ok(true)
    }
}

type Guest<'a> = Caller<'a, Host>;

fn spend(used: &mut u32, limit: u32, what: &str) -> Result<()> {
    *used += 1;
    ensure!(
        *used <= limit,
        "it made more than the limit of {limit} {what} in one call"
    );
    Ok(())
}

fn charge(guest: &mut Guest, bytes: usize) -> Result<()> {
    let fuel = guest
        .get_fuel()?
        .checked_sub((IMPORT_FUEL + bytes) as u64)
        .ok_or(Trap::OutOfFuel)?;
    guest.set_fuel(fuel)
}

/// The game's memory, the part of it that `import` was given, and the host's side.
fn view<'a>(
    guest: &'a mut Guest,
    import: &str,
    pointer: u32,
    len: usize,
) -> Result<(&'a mut [u8], Range<usize>, &'a mut Host)> {
    let memory = guest
        .data()
        .memory
        .ok_or_else(|| format_err!("`{import}` cannot be called yet"))?;
    let (bytes, host) = memory.data_and_store_mut(guest);
    let range = pointer as usize..(pointer as usize).saturating_add(len);
    ensure!(
        range.end <= bytes.len(),
        "`{import}` was given {len} bytes at {pointer}, out of the bounds of its {} bytes of memory",
        bytes.len()
    );
    Ok((bytes, range, host))
}

/// Up to `most` of the bytes that `import` was given.
fn read(guest: &mut Guest, import: &str, pointer: u32, len: u32, most: usize) -> Result<Vec<u8>> {
    charge(guest, most.min(len as usize))?;
    let (bytes, range, _) = view(guest, import, pointer, len as usize)?;
    Ok(bytes[range][..most.min(len as usize)].to_vec())
}

fn read_text(guest: &mut Guest, import: &str, pointer: u32, len: u32) -> Result<String> {
    spend(
        &mut guest.data_mut().call.lines,
        limits::LOG_LINES,
        "log lines",
    )?;
    Ok(String::from_utf8_lossy(&read(guest, import, pointer, len, limits::LINE_BYTES)?).into())
}

/// Copies as much of `data` as there is room for, and returns its whole length.
fn give(guest: &mut Guest, import: &str, pointer: u32, room: u32, data: &[u8]) -> Result<i32> {
    let len = data.len().min(room as usize);
    charge(guest, len)?;
    let (bytes, range, _) = view(guest, import, pointer, room as usize)?;
    bytes[range][..len].copy_from_slice(&data[..len]);
    Ok(data.len() as i32)
}

/// Calls that the host may skip must not touch anything that lasts.
fn ensure_playing(guest: &Guest, import: &str) -> Result<()> {
    let playing = matches!(
        guest.data().call.phase,
        Phase::Start | Phase::Event | Phase::Update
    );
    ensure!(
        playing,
        "`{import}` is closed here: only `ph_start`, `ph_event` and `ph_update` may call it"
    );
    Ok(())
}

fn reply(mut guest: Guest, pointer: u32, len: u32) -> Result<()> {
    let (what, limit) = match guest.data().call.phase {
        Phase::Declare => ("declaration", limits::DECLARATION_BYTES),
        Phase::Report => ("report", limits::REPORT_BYTES),
        _ => bail!("only `ph_declare` and `ph_report` may call `reply`"),
    };
    ensure!(
        len as usize <= limit,
        "its {what} is larger than the limit of {}",
        limits::size(limit)
    );
    guest.data_mut().call.reply = Some(read(&mut guest, "reply", pointer, len, limit)?);
    Ok(())
}

fn frame(mut guest: Guest, pointer: u32, width: i32, height: i32) -> Result<()> {
    ensure!(
        guest.data().call.phase == Phase::Draw,
        "only `ph_draw` may call `frame`"
    );
    let (side, area) = (limits::FRAME_SIDE as i32, limits::FRAME_PIXELS as i32);
    let sound =
        (1..=side).contains(&width) && (1..=side).contains(&height) && width * height <= area;
    ensure!(
        sound,
        "a frame of {width}x{height} is past the limit of 1 to {side} pixels a side and {area} in all"
    );
    charge(&mut guest, 0)?;
    let size = Size {
        width: width as usize,
        height: height as usize,
    };
    let (_, range, host) = view(&mut guest, "frame", pointer, 4 * size.width * size.height)?;
    host.call.frame = Some((size, range));
    Ok(())
}

fn say(mut guest: Guest, kind: i32, pointer: u32, len: u32) -> Result<()> {
    let text = read_text(&mut guest, "say", pointer, len)?;
    let effect = match kind {
        abi::say::PANIC => return Err(Fault(format!("the game panicked: {text}")).into()),
        abi::say::NOTICE => Effect::Notice(one_line(&text, 200)),
        _ => Effect::Log(text),
    };
    guest.data_mut().effects.push(effect);
    Ok(())
}

fn setting(mut guest: Guest, index: u32, pointer: u32, room: u32) -> Result<i32> {
    let settings = guest.data().settings.clone();
    let Some(Slot::Bytes(bytes)) = settings.slots.get(index as usize) else {
        bail!("`setting` was given {index}, which is no plain setting")
    };
    give(&mut guest, "setting", pointer, room, bytes)
}

fn refuse(mut guest: Guest, index: u32, pointer: u32, len: u32) -> Result<()> {
    let reason = one_line(&read_text(&mut guest, "refuse", pointer, len)?, 300);
    let host = guest.data_mut();
    let declaration = host.settings.declaration.clone();
    let Some(setting) = declaration.settings.get(index as usize) else {
        bail!("`refuse` was given {index}, which is no setting")
    };
    let matters = match &host.replaced {
        Some(_) if setting.is_rule() => {
            bail!(
                "the rule `{}` cannot be put off; a game need simply not ask it again",
                setting.name
            )
        }
        Some(old) => Rc::make_mut(&mut host.settings).keep(old, index as usize),
        None if host.call.phase == Phase::Check => true,
        None => {
            bail!("only `ph_check`, and `ph_event` when the settings change, may call `refuse`")
        }
    };
    host.effects.extend(matters.then(|| Effect::Refusal {
        setting: setting.name.clone(),
        reason,
    }));
    Ok(())
}

fn rule(mut guest: Guest, index: u32, pointer: u32) -> Result<f64> {
    ensure_playing(&guest, "rule")?;
    // The quota bounds this work, so it costs no fuel.
    spend(
        &mut guest.data_mut().call.rule_calls,
        limits::RULE_CALLS,
        "rule calls",
    )?;
    match guest.data().settings.slots.get(index as usize) {
        Some(Slot::Unset) => {
            return Ok(guest.data().settings.declaration.settings[index as usize].fallback());
        }
        Some(&Slot::Constant(value)) => return Ok(value),
        Some(Slot::Function) => {}
        _ => bail!("`rule` was given {index}, which is no rule"),
    }
    let settings = guest.data().settings.clone();
    let rule = &settings.declaration.settings[index as usize];
    let (bytes, range, host) = view(
        &mut guest,
        "rule",
        pointer,
        8 * rule.arguments.as_ref().map_or(0, Vec::len),
    )?;
    let arguments: Vec<f64> = bytes[range]
        .as_chunks()
        .0
        .iter()
        .map(|bytes| f64::from_le_bytes(*bytes))
        .collect();
    let first = !std::mem::replace(&mut host.call.asked, true);
    let answer = host
        .oracle
        .as_ref()
        .and_then(|oracle| oracle.answer(settings.config, &rule.name, &arguments, first));
    Ok(answer
        .filter(|answer| !answer.is_nan())
        .map_or(rule.fallback(), |answer| rule.clamp(answer)))
}

fn fingerprint(mut guest: Guest) -> Result<u64> {
    charge(&mut guest, limits::SETTINGS)?;
    Ok(guest.data().settings.fingerprint())
}

fn tone(mut guest: Guest, pointer: u32, len: u32) -> Result<()> {
    ensure_playing(&guest, "tone")?;
    spend(&mut guest.data_mut().call.tones, limits::TONES, "tones")?;
    let tone = abi::Tone::from_bytes(&read(
        &mut guest,
        "tone",
        pointer,
        len,
        size_of::<abi::Tone>(),
    )?);
    guest.data_mut().effects.push(Effect::Tone(tone));
    Ok(())
}

fn save_key(guest: &mut Guest, import: &str, pointer: u32, len: u32) -> Result<String> {
    ensure_playing(guest, import)?;
    let limit = limits::SAVE_KEY_BYTES;
    let key = String::from_utf8(read(guest, import, pointer, len, limit)?).ok();
    key.filter(|_| (1..=limit).contains(&(len as usize)))
        .ok_or_else(|| format_err!("a key of the save is UTF-8 of 1 to {limit} bytes"))
}

/// Says whether the write fitted.
fn store(host: &mut Host, write: Write) -> Result<bool> {
    spend(
        &mut host.call.save_writes,
        limits::SAVE_WRITES,
        "writes to the save",
    )?;
    if !host.save.is_changed_by(&write) {
        return Ok(true);
    }
    let fits = Rc::make_mut(&mut host.save).apply(&write);
    let full = || {
        Effect::Notice(format!(
            "the game's save is full: the limit is {}",
            limits::size(limits::SAVE_BYTES)
        ))
    };
    host.effects
        .push(if fits { Effect::Save(write) } else { full() });
    Ok(fits)
}

fn save_get(mut guest: Guest, key: u32, key_len: u32, pointer: u32, room: u32) -> Result<i32> {
    let (key, save) = (
        save_key(&mut guest, "save_get", key, key_len)?,
        guest.data().save.clone(),
    );
    save.data.get(&key).map_or(Ok(-1), |data| {
        give(&mut guest, "save_get", pointer, room, data)
    })
}

fn save_set(mut guest: Guest, key: u32, key_len: u32, pointer: u32, len: u32) -> Result<i32> {
    let key = save_key(&mut guest, "save_set", key, key_len)?;
    let data = read(&mut guest, "save_set", pointer, len, limits::SAVE_BYTES)?;
    Ok(store(guest.data_mut(), Write::Data(key, data))?.into())
}

fn save_max(mut guest: Guest, key: u32, key_len: u32, value: i64) -> Result<i64> {
    let key = save_key(&mut guest, "save_max", key, key_len)?;
    if value != i64::MIN {
        store(guest.data_mut(), Write::Record(key.clone(), value))?;
    }
    Ok(guest
        .data()
        .save
        .records
        .get(&key)
        .copied()
        .unwrap_or(i64::MIN))
}

pub(super) fn linker(engine: &Engine) -> Result<Linker<Host>> {
    let mut linker = Linker::new(engine);
    macro_rules! define {
        ($($function:ident)*) => { $(linker.func_wrap(MODULE, stringify!($function), $function)?;)* };
    }
    define!(reply frame say setting refuse rule fingerprint tone save_get save_set save_max);
    Ok(linker)
}

//! `on`, `every` and `after`.

use std::rc::Rc;

use mlua::{Function, Lua, Table, Value};
use sdk::abi::TICKS_PER_SECOND;

use super::api::{Api, Phase, fail, unknown};
use crate::config::lua::convert::{describe, word};
use crate::limits;
use crate::mods::{Callback, Topic};
use crate::round::Tick;

/// The field of a timer's handle that holds its number.
const NUMBER: &str = "id";

#[derive(Clone, Copy, PartialEq)]
enum Timer {
    Every,
    After,
}

pub fn define(api: &Rc<Api>, lua: &Lua) -> mlua::Result<()> {
    api.globals.raw_set("on", api.function(lua, "on", on)?)?;
    let cancel = api.function(lua, "cancel", cancel)?;
    for (name, timer) in [("every", Timer::Every), ("after", Timer::After)] {
        let cancel = cancel.clone();
        let function = api.function(lua, name, move |api, lua, (seconds, function)| {
            let ticks = ticks_in(name, &seconds)?;
            let usage = format!("{name}(1, function() ... end)");
            let callback = add_timer(api, timer, ticks, require_function(function, &usage)?)?;
            let handle = lua.create_table()?;
            handle.raw_set(NUMBER, callback.0)?;
            handle.raw_set("cancel", &cancel)?;
            Ok(handle)
        })?;
        api.globals.raw_set(name, function)?;
    }
    Ok(())
}

fn on(api: &Api, _: &Lua, (event, function): (Value, Value)) -> mlua::Result<()> {
    let declaration = api.declaration();
    let Some(name) = word(&event) else {
        return fail(format!(
            "`on` takes an event's name in quotes, such as \"tick\", not {}",
            describe(&event)
        ));
    };
    let Some(topic) = Topic::named(&name, declaration) else {
        let names = Topic::all(declaration).map(|topic| topic.name(declaration));
        return Err(unknown("there is no event", &name, names));
    };
    let usage = format!("on(\"{name}\", function(e) ... end)");
    let callback = keep(api, require_function(function, &usage)?)?;
    api.agenda.borrow_mut().add_handler(topic, callback);
    Ok(())
}

fn require_function(value: Value, usage: &str) -> mlua::Result<Function> {
    match value {
        Value::Function(function) => Ok(function),
        other => fail(format!(
            "a function must come second, not {}: write {usage}",
            describe(&other)
        )),
    }
}

fn keep(api: &Api, function: Function) -> mlua::Result<Callback> {
    if api.agenda.borrow().count() >= limits::CALLBACKS {
        return fail(format!(
            "the mod has reached the limit of {} handlers and timers",
            limits::CALLBACKS
        ));
    }
    let callback = api.agenda.borrow_mut().new_callback();
    api.callbacks.raw_set(callback.0, function)?;
    Ok(callback)
}

/// A time that no round reaches is as good as any longer one.
fn ticks_in(function: &str, seconds: &Value) -> mlua::Result<u32> {
    let number = match *seconds {
        Value::Integer(whole) => whole as f64,
        Value::Number(number) => number,
        _ => f64::NAN,
    };
    if number.is_nan() {
        return fail(format!(
            "`{function}` takes a number of seconds first, not {}",
            describe(seconds)
        ));
    }
    let ticks = (number * f64::from(TICKS_PER_SECOND)).round();
    Ok(ticks.clamp(1.0, f64::from(limits::ROUND_TICKS + 1)) as u32)
}

fn add_timer(api: &Api, timer: Timer, ticks: u32, function: Function) -> mlua::Result<Callback> {
    let now = api.now();
    // At the top of a file, time counts from the round's start.
    let due = match (api.phase.get(), timer) {
        (Phase::Loading, Timer::After) => Tick(ticks),
        (Phase::Loading, Timer::Every) => Tick((now.0 + 1).next_multiple_of(ticks)),
        _ => now + ticks,
    };
    if due <= now {
        return Ok(api.agenda.borrow_mut().new_callback());
    }
    let callback = keep(api, function)?;
    let period = (timer == Timer::Every).then_some(ticks);
    api.agenda.borrow_mut().add_timer(due, period, callback);
    Ok(callback)
}

fn cancel(api: &Api, _: &Lua, handle: Value) -> mlua::Result<()> {
    let number = handle
        .as_table()
        .map(|handle: &Table| handle.raw_get(NUMBER));
    let Some(Ok(Value::Integer(number))) = number else {
        return fail("`cancel` needs its timer: write `timer:cancel()`, with a colon");
    };
    let searched = api.agenda.borrow().count();
    api.spend(searched)?;
    remove(api, Callback(number))
}

/// The handler or the timer will not be called again.
pub fn remove(api: &Api, callback: Callback) -> mlua::Result<()> {
    api.agenda.borrow_mut().remove(callback);
    api.callbacks.raw_set(callback.0, Value::Nil)
}

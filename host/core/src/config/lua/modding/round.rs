//! `round`.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Lua, Table, Value};
use sdk::abi::TICKS_PER_SECOND;

use super::api::{Api, Phase, closed_to_rules, fail, strict_metatable, unknown};
use super::commands::read_value;
use crate::config::lua::convert::{describe, excerpt, word};
use crate::declaration::{ActionId, Overrides};
use crate::limits;
use crate::mods::{Act, Ending, ROUND_MEMBERS, Shown, Turn, Verdict};

pub const STATE: &str = "state";
pub const SAVED: &str = "saved";

/// The game checks new settings in a fresh instance.
const STEPS_PER_CHECK: usize = 100_000;
const STEPS_PER_BYTE_OF_JSON: usize = 32;
const STEPS_PER_FIELD: usize = 64;
const FUEL_PER_STEP: u64 = 8;

pub fn define(api: &Rc<Api>, lua: &Lua) -> mlua::Result<()> {
    let tick = |api: &Api, _: &Lua, ()| Ok(api.now().0);
    let seconds = |api: &Api, _: &Lua, ()| Ok(f64::from(api.now().0) / f64::from(TICKS_PER_SECOND));
    let win = |_: &Api, _: &Lua, turn: &RefCell<Turn>, text| end(turn, Verdict::Win, &text);
    let lose = |_: &Api, _: &Lua, turn: &RefCell<Turn>, text| end(turn, Verdict::Lose, &text);
    let round = &api.round;
    round.raw_set("tick", api.function(lua, "round.tick", tick)?)?;
    round.raw_set("seconds", api.function(lua, "round.seconds", seconds)?)?;
    round.raw_set("held", api.function(lua, "round.held", held)?)?;
    round.raw_set("report", api.function(lua, "round.report", report)?)?;
    round.raw_set("set", api.act(lua, "round.set", set)?)?;
    round.raw_set("show", api.act(lua, "round.show", show)?)?;
    round.raw_set("say", api.act(lua, "round.say", say)?)?;
    round.raw_set("win", api.act(lua, "round.win", win)?)?;
    round.raw_set("lose", api.act(lua, "round.lose", lose)?)?;
    round.raw_set("restart", api.act(lua, "round.restart", restart)?)?;
    round.raw_set(STATE, lua.create_table()?)?;
    round.raw_set(SAVED, lua.create_table()?)?;

    let owner = api.clone();
    let metatable = strict_metatable(lua, move |name| {
        if owner.phase.get() == Phase::Rules {
            Err(closed_to_rules(&format!("round.{name}")))
        } else if ROUND_MEMBERS.contains(&name) {
            // The mod has removed it.
            Ok(())
        } else {
            Err(unknown("`round` has no", name, ROUND_MEMBERS))
        }
    })?;
    round.set_metatable(Some(metatable))?;
    api.globals.raw_set("round", round)
}

fn held(api: &Api, lua: &Lua, (action, player): (Value, Value)) -> mlua::Result<bool> {
    let declaration = api.declaration();
    let Some(name) = word(&action) else {
        return fail(format!(
            "`round.held` takes an action's name in quotes, not {}",
            describe(&action)
        ));
    };
    let names = declaration
        .actions
        .iter()
        .map(|action| action.name.as_str());
    let Some(index) = names.clone().position(|other| other == name) else {
        return Err(unknown("there is no action", &name, names));
    };
    let players = declaration.players();
    let number = match player {
        Value::Nil => Some(1),
        Value::Integer(_) | Value::Number(_) => lua.coerce_integer(player.clone())?,
        _ => None,
    };
    let Some(number) = number.filter(|number| (1..=players as i64).contains(number)) else {
        return fail(format!(
            "the player must be a whole number from 1 to {players}, not {}",
            describe(&player)
        ));
    };
    let action = ActionId {
        player: number as usize - 1,
        index,
    };
    let turn = api.turn.borrow();
    Ok(turn
        .as_ref()
        .is_some_and(|turn| turn.borrow().held.contains(&action)))
}

fn report(api: &Api, lua: &Lua, (): ()) -> mlua::Result<Value> {
    let turn = api.turn.borrow().clone();
    let Some(turn) = turn.filter(|_| api.phase.get() == Phase::Handlers) else {
        return fail("`round.report` belongs in a handler: no game runs while the file loads");
    };
    let guest = turn.borrow().guest.clone();
    let json = guest.borrow_mut().report();
    let fuel = guest.borrow().fuel_used();
    let json = match json {
        Ok(json) => json,
        Err(fault) => {
            turn.borrow_mut().fault.get_or_insert(fault);
            return fail("the game has stopped");
        }
    };
    api.spend((fuel / FUEL_PER_STEP) as usize + STEPS_PER_BYTE_OF_JSON * json.len())?;
    match serde_json::from_slice(&json) {
        Ok(report) => json_to_lua(lua, &report),
        Err(why) => fail(format!("the game's report is not JSON: {why}")),
    }
}

fn json_to_lua(lua: &Lua, json: &serde_json::Value) -> mlua::Result<Value> {
    use serde_json::Value as Json;
    Ok(match json {
        Json::Null => Value::Nil,
        Json::Bool(value) => Value::Boolean(*value),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => Value::Integer(whole),
            None => Value::Number(number.as_f64().unwrap_or_default()),
        },
        Json::String(text) => Value::String(lua.create_string(text)?),
        Json::Array(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            for (index, item) in items.iter().enumerate() {
                table.raw_set(index + 1, json_to_lua(lua, item)?)?;
            }
            Value::Table(table)
        }
        Json::Object(members) => {
            let table = lua.create_table_with_capacity(0, members.len())?;
            for (name, member) in members {
                table.raw_set(name.as_str(), json_to_lua(lua, member)?)?;
            }
            Value::Table(table)
        }
    })
}

fn set(api: &Api, _: &Lua, turn: &RefCell<Turn>, settings: Value) -> mlua::Result<()> {
    let Value::Table(settings) = settings else {
        return fail("`round.set` takes one table: write round.set { name = value }");
    };
    let values = read_settings(api, &settings)?;
    let changes = turn.borrow().changes_among(values);
    if changes.is_empty() {
        return Ok(());
    }
    let config_bytes = turn.borrow().config.bytes();
    api.spend(STEPS_PER_CHECK + STEPS_PER_BYTE_OF_JSON * config_bytes)?;
    turn.borrow_mut().set(changes).or_else(fail)
}

fn read_settings(api: &Api, settings: &Table) -> mlua::Result<Overrides> {
    let declaration = api.declaration();
    let mut given = Vec::new();
    settings.for_each(|name: Value, value: Value| {
        given.push((word(&name).unwrap_or_else(|| describe(&name)), value));
        api.spend(STEPS_PER_FIELD)
    })?;
    // Of several errors, the same one must come first in each run.
    given.sort_by(|(one, _), (other, _)| one.cmp(other));
    let mut values = Overrides::new();
    for (name, value) in given {
        let Some(setting) = declaration.setting(&name) else {
            let names = declaration
                .settings
                .iter()
                .map(|setting| setting.name.as_str());
            return Err(unknown("the game has no setting", &name, names));
        };
        if value.is_function() {
            return fail(format!(
                "`round.set` takes constants, so `{name}` cannot be a function"
            ));
        }
        values.insert(name, read_value(api, setting, &value)?);
    }
    Ok(values)
}

/// A text or a number, as one short line.
fn line(lua_name: &str, value: &Value) -> mlua::Result<String> {
    match value {
        Value::String(text) => Ok(excerpt(text, limits::MOD_TEXT_CHARACTERS)),
        Value::Integer(_) | Value::Number(_) => Ok(describe(value)),
        other => fail(format!("`{lua_name}` takes text, not {}", describe(other))),
    }
}

fn show(
    _: &Api,
    _: &Lua,
    turn: &RefCell<Turn>,
    (label, value): (Value, Value),
) -> mlua::Result<()> {
    let label = line("round.show", &label)?;
    let value = match value {
        Value::Nil => None,
        Value::Boolean(value) => Some(Shown::Boolean(value)),
        Value::Integer(whole) => Some(Shown::Integer(whole)),
        Value::Number(number) if number.is_finite() => Some(Shown::of_number(number)),
        other => Some(Shown::Text(line("round.show", &other)?)),
    };
    turn.borrow_mut().show(label, value).or_else(fail)
}

fn say(_: &Api, _: &Lua, turn: &RefCell<Turn>, text: Value) -> mlua::Result<()> {
    let text = line("round.say", &text)?;
    turn.borrow_mut().acts.push(Act::Say(text));
    Ok(())
}

fn end(turn: &RefCell<Turn>, result: Verdict, text: &Value) -> mlua::Result<()> {
    let text = match text {
        Value::Nil => String::new(),
        text => line(&format!("round.{}", result.name()), text)?,
    };
    turn.borrow_mut().end(Ending { result, text });
    Ok(())
}

fn restart(_: &Api, _: &Lua, turn: &RefCell<Turn>, (): ()) -> mlua::Result<()> {
    turn.borrow_mut().wants_restart = true;
    Ok(())
}

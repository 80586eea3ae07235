//! Metatables, protected calls, the collector, `math.max` and `math.min`.

use std::cell::Cell;
use std::cmp::Ordering;

use mlua::{Function, IntoLuaMulti, MultiValue, Table, Value};

use super::Builder;
use super::call::{Call, STEPS_PER_VALUE, first};
use crate::config::lua::metatables::metatable_of;

/// Lua's defaults, which stay in force.
const COLLECTOR_MODE: &str = "incremental";
const COLLECTOR_PAUSE: i64 = 200;
const COLLECTOR_STEP_MULTIPLIER: i64 = 100;

pub fn define(builder: &Builder) -> mlua::Result<()> {
    let helpers = &builder.library.helpers;
    builder.globals.raw_set("pcall", &helpers.guarded_pcall)?;
    builder.globals.raw_set("xpcall", &helpers.guarded_xpcall)?;
    builder.define("getmetatable", get_metatable)?;
    builder.define("setmetatable", set_metatable)?;
    builder.wrap("rawset", raw_set)?;
    let seems_running = Cell::new(true);
    builder.wrap("collectgarbage", move |call, original| {
        collect_garbage(call, original, &seems_running)
    })?;
    builder.wrap("math.max", |call, max| {
        extreme(call, max, Ordering::Greater)
    })?;
    builder.wrap("math.min", |call, min| extreme(call, min, Ordering::Less))
}

fn get_metatable(call: &Call) -> mlua::Result<Value> {
    let value = call.required(1)?;
    // The config may add metamethods to the metatable of strings.
    call.library.budget.hook_calls(call.lua);
    if let Value::Table(table) = value {
        call.library.orders.unwatch(table)?;
    }
    let Some(metatable) = metatable_of(call.lua, value) else {
        return Ok(Value::Nil);
    };
    match metatable.raw_get("__metatable")? {
        Value::Nil => Ok(Value::Table(metatable)),
        stand_in => Ok(stand_in),
    }
}

fn set_metatable(call: &Call) -> mlua::Result<Table> {
    let table = call.table(1)?;
    let metatable = match call.arguments.get(1) {
        Some(Value::Nil) => None,
        Some(Value::Table(metatable)) => Some(metatable.clone()),
        _ => return Err(call.wrong_type(2, "nil or table")),
    };
    call.library.orders.unwatch(table)?;
    if !call.metafield(call.argument(1), "__metatable")?.is_nil() {
        return Err(call.error("cannot change a protected metatable"));
    }
    if let Some(metatable) = &metatable
        && !metatable.raw_get::<Value>("__gc")?.is_nil()
    {
        return Err(
            call.error("a config cannot have finalisers: remove `__gc` from this metatable")
        );
    }
    call.library.budget.hook_calls(call.lua);
    call.library.metatables.attach(call.lua, table, metatable)?;
    Ok(table.clone())
}

fn raw_set(call: &Call, original: &Function) -> mlua::Result<MultiValue> {
    call.library.orders.unwatch(call.table(1)?)?;
    call.delegate(original, &call.arguments)
}

/// Options that tune the collector have no effect: they could make every allocation a full cycle.
/// Nor does `stop`, since the checks on metatables rely on the collector.
fn collect_garbage(
    call: &Call,
    original: &Function,
    seems_running: &Cell<bool>,
) -> mlua::Result<MultiValue> {
    let option = call
        .optional_string(1)?
        .map(|option| option.to_string_lossy());
    // Lua reads an option up to its first zero byte.
    match option
        .as_deref()
        .and_then(|option| option.split('\0').next())
    {
        Some("incremental" | "generational") => COLLECTOR_MODE.into_lua_multi(call.lua),
        Some("setpause") => COLLECTOR_PAUSE.into_lua_multi(call.lua),
        Some("setstepmul") => COLLECTOR_STEP_MULTIPLIER.into_lua_multi(call.lua),
        Some(option @ ("stop" | "restart")) => {
            seems_running.set(option == "restart");
            0.into_lua_multi(call.lua)
        }
        Some("isrunning") => seems_running.get().into_lua_multi(call.lua),
        Some("count") => call.delegate(original, &call.arguments),
        _ => {
            call.library.metatables.restrain_all(call.lua)?;
            call.delegate(original, &call.arguments)
        }
    }
}

/// Lua compares any values here, long strings too, so it gets them two at a time.
fn extreme(call: &Call, original: &Function, wanted: Ordering) -> mlua::Result<Value> {
    let mut best = call.required(1)?.clone();
    for candidate in call.arguments.iter().skip(1) {
        call.meter().spend(STEPS_PER_VALUE)?;
        match compare_numbers(candidate, &best) {
            Some(ordering) if ordering == wanted => best = candidate.clone(),
            Some(_) => {}
            None => best = first(call.delegate(original, (best, candidate))?),
        }
    }
    Ok(best)
}

/// `None` unless both are numbers that Rust compares as Lua does.
fn compare_numbers(left: &Value, right: &Value) -> Option<Ordering> {
    let exact_float = |value: &Value| match value {
        Value::Number(float) => Some(*float),
        Value::Integer(integer) => i32::try_from(*integer).ok().map(f64::from),
        _ => None,
    };
    match (left, right) {
        (Value::Integer(left), Value::Integer(right)) => Some(left.cmp(right)),
        _ => exact_float(left)?.partial_cmp(&exact_float(right)?),
    }
}

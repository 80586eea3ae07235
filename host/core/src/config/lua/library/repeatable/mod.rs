//! What a mod gets in place of the functions whose results could differ between two runs, or whose
//! state a snapshot could not reach.

mod keys;
mod numbers;
#[cfg(test)]
mod tests;

use mlua::{Function, IntoLuaMulti, MultiValue, Table, Value};

pub use self::keys::KeyCache;
use super::call::Call;
use super::{Builder, compile_own, patterns, resolve};

/// What `repeatable.lua` defines.
const WRITTEN_IN_LUA: [&str; 6] = [
    "pairs",
    "tostring",
    "math.random",
    "math.randomseed",
    "string.gmatch",
    "table.sort",
];

/// Returns a table from which all the state of these functions can be reached.
pub fn define(builder: &Builder, seed: u64) -> mlua::Result<Table> {
    let Builder { lua, library, .. } = builder;
    builder.define("next", keys::next)?;
    builder.define("collectgarbage", collect_garbage)?;
    numbers::define(builder)?;

    let support = lua.create_table()?;
    support.raw_set("seed", seed.cast_signed())?;
    let sorted_keys = library.function(lua, "pairs", keys::sorted_keys)?;
    support.raw_set("sorted_keys", sorted_keys)?;
    let next_match = library.function(lua, "string.gmatch", patterns::next_match)?;
    support.raw_set("next_match", next_match)?;
    support.raw_set("metafield", library.function(lua, "tostring", metafield)?)?;

    let functions: Table = compile_own(lua, include_str!("repeatable.lua"))?.call(support)?;
    for path in WRITTEN_IN_LUA {
        let (table, name) = resolve(builder.globals.clone(), path)?;
        table.raw_set(name, functions.raw_get::<Function>(name)?)?;
    }
    let tostring = functions.raw_get("tostring")?;
    library.tostring_without_addresses.get_or_init(|| tostring);
    Ok(functions)
}

fn metafield(call: &Call) -> mlua::Result<Value> {
    call.metafield(call.argument(1), &call.string(2)?.to_str()?)
}

/// What the collector has done would differ from run to run, so a mod learns nothing of it.
fn collect_garbage(call: &Call) -> mlua::Result<MultiValue> {
    match call.optional_string(1)? {
        Some(option) if option == "step" || option == "isrunning" => true.into_lua_multi(call.lua),
        _ => 0.into_lua_multi(call.lua),
    }
}

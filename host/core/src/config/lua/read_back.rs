//! Whether a value is the same after a config has given it.

use mlua::{Lua, LuaOptions, StdLib};

use super::convert;
use crate::config::schema::Schema;
use crate::declaration::Value;

/// A declaration may spell a value in another way than the one that configs are read into.
pub fn reads_back(schema: &Schema, path: &str, value: &Value) -> bool {
    let Ok(lua) = Lua::new_with(StdLib::NONE, LuaOptions::default()) else {
        return false;
    };
    let Ok(in_lua) = convert::to_lua(&lua, value) else {
        return false;
    };
    let read = convert::from_lua(schema, path, &in_lua);
    read.is_ok_and(|read| read.as_ref() == Some(value))
}

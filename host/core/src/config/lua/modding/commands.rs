//! `game`, which has a function for each of the game's commands.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{Lua, MultiValue, Value};

use super::api::{Api, fail, strict_metatable, unknown};
use crate::config::diagnostic::Diagnostic;
use crate::config::lua::convert;
use crate::declaration::{self, Setting};
use crate::limits;
use crate::mods::{Act, Turn};

/// What a value costs for each of its bytes, on its way from Lua into the journal.
const STEPS_PER_BYTE: usize = 8;
/// A wrong value may have taken long to read. So many steps make the budget look at the time.
const STEPS_PER_REFUSAL: usize = 10_000;

pub fn define(api: &Rc<Api>, lua: &Lua) -> mlua::Result<()> {
    let game = lua.create_table()?;
    for (index, command) in api.declaration().commands.iter().enumerate() {
        let name = format!("game.{}", command.name);
        let function = api.act(lua, &name, move |api, lua, turn, arguments| {
            send(
                api,
                lua,
                turn,
                &api.declaration().commands[index],
                arguments,
            )
        })?;
        game.raw_set(command.name.as_str(), function)?;
    }
    let owner = api.clone();
    let metatable = strict_metatable(lua, move |name| {
        let commands = owner.declaration().commands.iter();
        let names = commands.map(|command| command.name.as_str());
        Err(unknown("the game has no command", name, names))
    })?;
    game.set_metatable(Some(metatable))?;
    api.globals.raw_set("game", game)
}

fn send(
    api: &Api,
    lua: &Lua,
    turn: &RefCell<Turn>,
    command: &Setting,
    mut arguments: MultiValue,
) -> mlua::Result<()> {
    let fields = match arguments.pop_front() {
        None => Value::Table(lua.create_table()?),
        Some(fields @ Value::Table(_)) if arguments.is_empty() => fields,
        Some(_) => return fail(usage(command)),
    };
    let fields = read_value(api, command, &fields)?;
    if size_of_value(command, &fields) > limits::COMMAND_BYTES {
        let limit = limits::size(limits::COMMAND_BYTES);
        return fail(format!(
            "the fields of `game.{}` are larger than the limit of {limit}",
            command.name
        ));
    }
    let act = Act::Command(command.name.clone(), fields);
    turn.borrow_mut().acts.push(act);
    Ok(())
}

fn usage(command: &Setting) -> String {
    let name = &command.name;
    let fields = command.fields.iter();
    let fields: Vec<String> = fields
        .map(|field| format!("{} = ...", field.name))
        .collect();
    format!(
        "`game.{name}` takes one table: write game.{name} {{ {} }}",
        fields.join(", ")
    )
}

/// As the game gets it.
fn size_of_value(kind: &Setting, value: &declaration::Value) -> usize {
    kind.encode(value).map_or(0, |bytes| bytes.len())
}

/// A command's fields, or a setting's value, checked and paid for.
pub fn read_value(api: &Api, kind: &Setting, value: &Value) -> mlua::Result<declaration::Value> {
    match convert::read(kind, value) {
        Ok(value) => {
            api.spend(STEPS_PER_BYTE * size_of_value(kind, &value))?;
            Ok(value)
        }
        Err(Diagnostic { message, help, .. }) => {
            api.spend(STEPS_PER_REFUSAL)?;
            // A config may give a rule a function, but a handler may not.
            let message = message.replacen(", or a function, not", ", not", 1);
            match help {
                Some(help) => fail(format!("{message}: {help}")),
                None => fail(message),
            }
        }
    }
}

//! The functions of `math` whose last bits differ between the C libraries of two platforms.

use mlua::Value;

use crate::config::lua::library::Builder;
use crate::config::lua::library::call::Call;

pub fn define(builder: &Builder) -> mlua::Result<()> {
    let define = |path, function: fn(f64) -> f64| {
        builder.define(path, move |call| Ok(function(number(call, 1)?)))
    };
    define("math.sin", libm::sin)?;
    define("math.cos", libm::cos)?;
    define("math.tan", libm::tan)?;
    define("math.asin", libm::asin)?;
    define("math.acos", libm::acos)?;
    define("math.exp", libm::exp)?;
    define("math.sinh", libm::sinh)?;
    define("math.cosh", libm::cosh)?;
    define("math.tanh", libm::tanh)?;
    define("math.log10", libm::log10)?;
    builder.define("math.pow", |call| {
        Ok(libm::pow(number(call, 1)?, number(call, 2)?))
    })?;
    builder.define("math.atan", arc_tangent)?;
    builder.define("math.log", logarithm)
}

fn number(call: &Call, position: usize) -> mlua::Result<f64> {
    let argument = call.argument(position);
    if let Value::String(digits) = argument {
        call.meter().spend(digits.as_bytes().len())?;
    }
    let number = call.lua.coerce_number(argument.clone())?;
    number.ok_or_else(|| call.wrong_type(position, "number"))
}

fn optional_number(call: &Call, position: usize) -> mlua::Result<Option<f64>> {
    match call.argument(position) {
        Value::Nil => Ok(None),
        _ => number(call, position).map(Some),
    }
}

fn arc_tangent(call: &Call) -> mlua::Result<f64> {
    let y = number(call, 1)?;
    let x = optional_number(call, 2)?.unwrap_or(1.0);
    Ok(libm::atan2(y, x))
}

fn logarithm(call: &Call) -> mlua::Result<f64> {
    let x = number(call, 1)?;
    Ok(match optional_number(call, 2)? {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    })
}

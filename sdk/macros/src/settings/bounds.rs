//! The numbers that a type or a setting can hold.

use proc_macro2::Literal;
use serde_json::{Value, json};
use syn::{Expr, RangeLimits, Result};

use crate::syntax::{self, error_at};

/// The largest size of a number that need not be whole.
const FLOAT_LIMIT: f64 = 1e15;

#[derive(Clone, Copy, PartialEq)]
pub enum NumberKind {
    Integer,
    Float,
}

/// Both ends are included.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub kind: NumberKind,
    pub min: f64,
    pub max: f64,
}

impl Bounds {
    fn integers(min: impl Into<f64>, max: impl Into<f64>) -> Self {
        Self {
            kind: NumberKind::Integer,
            min: min.into(),
            max: max.into(),
        }
    }

    /// All that the type of this name can hold, if it is a number type.
    pub fn of_type(name: &str) -> Option<Self> {
        match name {
            "u8" => Some(Self::integers(0, u8::MAX)),
            "u16" => Some(Self::integers(0, u16::MAX)),
            "u32" | "usize" => Some(Self::integers(0, u32::MAX)),
            "i32" => Some(Self::integers(i32::MIN, i32::MAX)),
            "f32" | "f64" => Some(Self {
                kind: NumberKind::Float,
                min: -FLOAT_LIMIT,
                max: FLOAT_LIMIT,
            }),
            _ => None,
        }
    }

    /// Reads `min..=max`, which must lie within these bounds.
    pub fn narrowed(mut self, expr: &Expr) -> Result<Self> {
        if let Expr::Range(range) = expr
            && let RangeLimits::Closed(_) = range.limits
            && let Some(min) = &range.start
            && let Some(max) = &range.end
        {
            // The new minimum is in force when the maximum is read, which keeps the two in order.
            self.min = self.read(min)?;
            self.max = self.read(max)?;
            return Ok(self);
        }
        error_at(expr, "write bounds as `min..=max`")
    }

    /// Reads a number, which must lie within these bounds.
    pub fn read(self, expr: &Expr) -> Result<f64> {
        let Self { kind, min, max } = self;
        let value = syntax::number(expr)?;
        if kind == NumberKind::Integer && value.fract() != 0.0 {
            return error_at(expr, "expected a whole number");
        }
        if !(min..=max).contains(&value) {
            return error_at(expr, format!("{value} lies outside {min}..={max}"));
        }
        Ok(value)
    }
}

impl NumberKind {
    /// Without a suffix, a literal takes the setting's own type.
    pub fn to_rust(self, value: f64) -> Literal {
        match self {
            Self::Integer => Literal::i64_unsuffixed(value as i64),
            Self::Float => Literal::f64_unsuffixed(value),
        }
    }

    pub fn to_json(self, value: f64) -> Value {
        match self {
            Self::Integer => json!(value as i64),
            Self::Float => json!(value),
        }
    }
}

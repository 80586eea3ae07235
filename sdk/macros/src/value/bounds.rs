//! The numbers that a type or a setting can hold.

use std::fmt;

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Expr, Ident, RangeLimits, Result};

use super::Checks;
use crate::json::Json;
use crate::syntax::{self, error_at};

/// The largest size of a number that need not be whole.
const FLOAT_LIMIT: f64 = 1e15;

#[derive(Clone, Copy, PartialEq)]
pub enum NumberKind {
    Integer,
    /// `f32`
    Single,
    /// `f64`
    Double,
}

#[derive(Clone)]
pub enum Number {
    Literal(f64),
    /// A constant expression of any number type.
    Constant(Box<Expr>),
}

/// As an `f64`.
impl ToTokens for Number {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Literal(value) => quote!(#value),
            Self::Constant(expr) => quote_spanned!(syntax::start_of(expr)=> ((#expr) as f64)),
        });
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Literal(value) => write!(f, "{value}"),
            Self::Constant(expr) => write!(f, "{}", expr.to_token_stream()),
        }
    }
}

/// Both ends are included.
#[derive(Clone)]
pub struct Bounds {
    pub kind: NumberKind,
    ty: Ident,
    pub min: Number,
    pub max: Number,
}

impl Bounds {
    /// All that the type of this name can hold, if it is a number type.
    pub fn of_type(name: &str) -> Option<Self> {
        let (kind, min, max) = match name {
            "u8" => (NumberKind::Integer, 0.0, u8::MAX.into()),
            "u16" => (NumberKind::Integer, 0.0, u16::MAX.into()),
            "u32" | "usize" => (NumberKind::Integer, 0.0, u32::MAX.into()),
            "i32" => (NumberKind::Integer, i32::MIN.into(), i32::MAX.into()),
            "f32" => (NumberKind::Single, -FLOAT_LIMIT, FLOAT_LIMIT),
            "f64" => (NumberKind::Double, -FLOAT_LIMIT, FLOAT_LIMIT),
            _ => return None,
        };
        Some(Self {
            kind,
            ty: format_ident!("{name}"),
            min: Number::Literal(min),
            max: Number::Literal(max),
        })
    }

    /// Reads `min..=max`, which must lie within these bounds.
    pub fn narrow(&mut self, expr: &Expr, checks: &mut Checks) -> Result<()> {
        if let Expr::Range(range) = expr
            && let RangeLimits::Closed(_) = range.limits
            && let Some(min) = &range.start
            && let Some(max) = &range.end
        {
            // The new minimum is in force when the maximum is read, which keeps the two in order.
            self.min = self.read(min, checks)?;
            self.max = self.read(max, checks)?;
            return Ok(());
        }
        error_at(expr, "write bounds as `min..=max`")
    }

    /// Reads a number, which must lie within these bounds.
    pub fn read(&self, expr: &Expr, checks: &mut Checks) -> Result<Number> {
        let number = match syntax::number(expr) {
            Ok(value) => Number::Literal(value),
            Err(error) if matches!(expr, Expr::Lit(_) | Expr::Array(_)) => return Err(error),
            Err(_) => Number::Constant(Box::new(expr.clone())),
        };
        if self.kind == NumberKind::Integer {
            require_whole(&number, expr, checks)?;
        }
        self.require_within(&number, expr, checks)?;
        Ok(number)
    }

    fn require_within(&self, number: &Number, place: &Expr, checks: &mut Checks) -> Result<()> {
        let Self { min, max, .. } = self;
        let message = format!("{number} lies outside {min}..={max}");
        if let (Number::Literal(min), Number::Literal(value), Number::Literal(max)) =
            (min, number, max)
        {
            if !(min..=max).contains(&value) {
                return error_at(place, message);
            }
            return Ok(());
        }
        // An `f32` of 0.1 is a little more than the `f64`, and yet lies within `0..=0.1`.
        let float = match self.kind {
            NumberKind::Single => quote!(f32),
            _ => quote!(f64),
        };
        let condition = quote! {
            (#min as #float) <= (#number as #float) && (#number as #float) <= (#max as #float)
        };
        checks.require(condition, place, &message);
        Ok(())
    }

    /// The number in the type that these bounds belong to.
    pub fn to_rust(&self, number: &Number) -> TokenStream {
        let ty = &self.ty;
        // Without a suffix, a literal takes the setting's own type.
        match *number {
            Number::Literal(value) if self.kind == NumberKind::Integer => {
                Literal::i64_unsuffixed(value as i64).into_token_stream()
            }
            Number::Literal(value) => Literal::f64_unsuffixed(value).into_token_stream(),
            Number::Constant(_) => quote!((#number as #ty)),
        }
    }

    pub fn to_json(&self, number: &Number) -> Json {
        match *number {
            Number::Literal(value) if self.kind == NumberKind::Integer => Json::from(value as i64),
            Number::Literal(value) => Json::from(value),
            Number::Constant(_) => Json::of_value(&self.to_rust(number)),
        }
    }
}

fn require_whole(number: &Number, place: &Expr, checks: &mut Checks) -> Result<()> {
    const MESSAGE: &str = "expected a whole number";
    match number {
        Number::Literal(value) if value.fract() != 0.0 => return error_at(place, MESSAGE),
        Number::Literal(_) => {}
        Number::Constant(_) => checks.require(quote!(#number.fract() == 0.0), place, MESSAGE),
    }
    Ok(())
}

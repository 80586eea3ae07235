//! The types that a setting can have, and their literals.

use std::ops::RangeInclusive;

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::{
    Error, Expr, ExprLit, ExprRange, GenericArgument, ItemEnum, Lit, PathArguments, RangeLimits,
    Result, Type, UnOp,
};

use crate::names;
use crate::spelling::{list, quoted, snake_case, string_literal};

pub enum Leaf {
    Boolean,
    Integer(RangeInclusive<f64>),
    Number(RangeInclusive<f64>),
    Text,
    Color,
    Choice(Box<ItemEnum>),
}

/// A leaf inside `depth` lists.
pub struct Shape {
    pub leaf: Leaf,
    pub depth: usize,
}

pub fn number(expr: &Expr) -> Result<f64> {
    match expr {
        Expr::Lit(ExprLit {
            lit: Lit::Int(n), ..
        }) => n.base10_parse(),
        Expr::Lit(ExprLit {
            lit: Lit::Float(n), ..
        }) => n.base10_parse(),
        Expr::Unary(minus) if matches!(minus.op, UnOp::Neg(_)) => Ok(-number(&minus.expr)?),
        _ => Err(Error::new_spanned(expr, "expected a number, written out")),
    }
}

fn within(expr: &Expr, range: &RangeInclusive<f64>, whole: bool) -> Result<f64> {
    let value = number(expr)?;
    if whole && value.fract() != 0.0 {
        return Err(Error::new_spanned(expr, "expected a whole number"));
    }
    if !range.contains(&value) {
        return Err(Error::new_spanned(
            expr,
            format!("{value} lies outside {}..={}", range.start(), range.end()),
        ));
    }
    Ok(value)
}

/// The values that a number type can hold, and whether they are whole.
pub fn capacity(name: &str) -> Option<(RangeInclusive<f64>, bool)> {
    Some(match name {
        "u8" => (0.0..=u8::MAX.into(), true),
        "u16" => (0.0..=u16::MAX.into(), true),
        "u32" | "usize" => (0.0..=u32::MAX.into(), true),
        "i32" => (i32::MIN.into()..=i32::MAX.into(), true),
        "f32" | "f64" => (-1e15..=1e15, false),
        _ => return None,
    })
}

fn bounded(
    ty: &Type,
    bounds: Option<&Expr>,
    capacity: RangeInclusive<f64>,
    whole: bool,
) -> Result<Leaf> {
    let (min, max) = match bounds {
        Some(Expr::Range(ExprRange {
            start: Some(min),
            end: Some(max),
            limits: RangeLimits::Closed(_),
            ..
        })) => (min, max),
        Some(other) => return Err(Error::new_spanned(other, "write bounds as `min..=max`")),
        None => {
            return Err(Error::new_spanned(
                ty,
                "a number needs bounds after its default, as in `= 5, 0..=10;`",
            ));
        }
    };
    let min = within(min, &capacity, whole)?;
    let range = min..=within(max, &(min..=*capacity.end()), whole)?;
    Ok(if whole {
        Leaf::Integer(range)
    } else {
        Leaf::Number(range)
    })
}

impl Shape {
    pub fn of(ty: &Type, bounds: Option<&Expr>, enums: &[ItemEnum]) -> Result<Self> {
        let unknown = || {
            let known = "bool, u8, u16, u32, usize, i32, f32, f64, String, Color, an enum of this block, or a Vec of one of these";
            Error::new_spanned(ty, format!("a setting's type is {known}"))
        };
        let Type::Path(path) = ty else {
            return Err(unknown());
        };
        let last = path.path.segments.last().ok_or_else(unknown)?;
        let name = last.ident.to_string();
        if let ("Vec", PathArguments::AngleBracketed(inner)) = (name.as_str(), &last.arguments) {
            let Some(GenericArgument::Type(item)) = inner.args.first() else {
                return Err(unknown());
            };
            let Self { leaf, depth } = Self::of(item, bounds, enums)?;
            if depth == names::LIST_DEPTH {
                return Err(Error::new_spanned(
                    ty,
                    format!("lists nest at most {depth} deep"),
                ));
            }
            return Ok(Self {
                leaf,
                depth: depth + 1,
            });
        }
        let leaf = match (name.as_str(), capacity(&name), bounds) {
            (_, Some((capacity, whole)), _) => bounded(ty, bounds, capacity, whole)?,
            ("bool", _, None) => Leaf::Boolean,
            ("String", _, None) => Leaf::Text,
            ("Color", _, None) => Leaf::Color,
            ("bool" | "String" | "Color", _, Some(bounds)) => {
                return Err(Error::new_spanned(bounds, "only numbers have bounds"));
            }
            _ => Leaf::Choice(
                enums
                    .iter()
                    .find(|e| e.ident == name && bounds.is_none())
                    .ok_or_else(unknown)?
                    .clone()
                    .into(),
            ),
        };
        Ok(Self { leaf, depth: 0 })
    }

    /// The fields of the declaration that describe this type.
    pub fn json(&self) -> String {
        let range = |name, r: &RangeInclusive<f64>| {
            format!(r#""{name}","min":{},"max":{}"#, r.start(), r.end())
        };
        let leaf = match &self.leaf {
            Leaf::Boolean => quoted("boolean"),
            Leaf::Integer(bounds) => range("integer", bounds),
            Leaf::Number(bounds) => range("number", bounds),
            Leaf::Text => quoted("text"),
            Leaf::Color => quoted("color"),
            Leaf::Choice(item) => {
                format!(
                    r#""choice","choices":{}"#,
                    list(item.variants.iter().map(|v| quoted(&snake_case(&v.ident))))
                )
            }
        };
        format!(r#""type":{leaf},"lists":{}"#, self.depth)
    }

    /// Code that tells whether a reference's numbers are within the bounds.
    pub fn bounds_test(&self, reference: TokenStream) -> TokenStream {
        let (Leaf::Integer(range) | Leaf::Number(range)) = &self.leaf else {
            return quote!(true);
        };
        let whole = matches!(self.leaf, Leaf::Integer(_));
        let [min, max] = [*range.start(), *range.end()].map(|n| {
            if whole {
                Literal::i64_unsuffixed(n as i64)
            } else {
                Literal::f64_unsuffixed(n)
            }
        });
        let flatten = std::iter::repeat_n(quote!(.flatten()), self.depth);
        quote!([#reference].into_iter() #(#flatten)* .all(|&n| (#min..=#max).contains(&n)))
    }

    /// A literal of this type, as Rust and as JSON.
    pub fn literal(&self, expr: &Expr) -> Result<(TokenStream, String)> {
        self.leaf.literal(expr, self.depth)
    }
}

impl Leaf {
    fn literal(&self, expr: &Expr, depth: usize) -> Result<(TokenStream, String)> {
        let expected = |what: &str| Error::new_spanned(expr, format!("expected {what}"));
        if depth > 0 {
            let Expr::Array(items) = expr else {
                return Err(expected("a list in square brackets"));
            };
            let items = items.elems.iter().map(|item| self.literal(item, depth - 1));
            let (rust, json): (Vec<_>, Vec<_>) = items.collect::<Result<_>>()?;
            return Ok((quote!(::std::vec![#(#rust),*]), list(json)));
        }
        Ok(match self {
            Self::Boolean => match expr {
                Expr::Lit(ExprLit {
                    lit: Lit::Bool(value),
                    ..
                }) => (quote!(#value), value.value.to_string()),
                _ => return Err(expected("`true` or `false`")),
            },
            Self::Integer(range) => {
                let value = Literal::i64_unsuffixed(within(expr, range, true)? as i64);
                (quote!(#value), value.to_string())
            }
            Self::Number(range) => {
                let value = Literal::f64_unsuffixed(within(expr, range, false)?);
                (quote!(#value), value.to_string())
            }
            Self::Text => (
                quote!(::std::string::String::from(#expr)),
                quoted(&string_literal(expr)?),
            ),
            Self::Color => {
                let text = string_literal(expr)?;
                let digits = text
                    .strip_prefix('#')
                    .filter(|d| d.len() == 6 && !d.starts_with('+'));
                let rgb = digits.and_then(|d| u32::from_str_radix(d, 16).ok());
                let rgb = rgb.ok_or_else(|| expected(r##"a colour such as "#FF8800""##))?;
                (quote!(::sdk::Color::hex(#rgb)), quoted(&text))
            }
            Self::Choice(item) => {
                let name = &item.ident;
                let last = if let Expr::Path(path) = expr {
                    path.path.segments.last()
                } else {
                    None
                };
                let variant = last
                    .map(|last| &last.ident)
                    .filter(|last| item.variants.iter().any(|v| v.ident == **last));
                let variant = variant.ok_or_else(|| expected(&format!("a variant of `{name}`")))?;
                (quote!(#name::#variant), quoted(&snake_case(variant)))
            }
        })
    }
}

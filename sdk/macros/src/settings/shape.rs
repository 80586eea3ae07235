//! The types that a setting can have.

use proc_macro2::TokenStream;
use quote::quote;
use serde_json::{Value, json};
use syn::{Expr, GenericArgument, ItemEnum, PathArguments, PathSegment, Result, Type};

use super::bounds::{Bounds, NumberKind};
use crate::names;
use crate::spelling::snake_case;
use crate::syntax::error_at;

const UNKNOWN_TYPE: &str = "a setting's type is bool, u8, u16, u32, usize, i32, f32, f64, \
    String, Color, an enum of this block, or a Vec of one of these";
const NEEDS_BOUNDS: &str = "a number needs bounds after its default, as in `= 5, 0..=10;`";

/// A type that is no list.
#[derive(Clone, Copy)]
pub enum Leaf<'a> {
    Boolean,
    Number(Bounds),
    Text,
    Color,
    Choice(&'a ItemEnum),
}

/// A leaf inside `depth` lists.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub leaf: Leaf<'a>,
    pub depth: usize,
}

/// The `Color` of `sdk::Color`.
fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match ty {
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    }
}

/// The `T` of `Vec<T>`.
fn item_type(segment: &PathSegment) -> Option<&Type> {
    if segment.ident == "Vec"
        && let PathArguments::AngleBracketed(brackets) = &segment.arguments
        && let Some(GenericArgument::Type(item)) = brackets.args.first()
    {
        return Some(item);
    }
    None
}

impl<'a> Leaf<'a> {
    fn of(ty: &Type, name: &str, bounds: Option<&Expr>, enums: &'a [ItemEnum]) -> Result<Self> {
        if let Some(capacity) = Bounds::of_type(name) {
            let Some(bounds) = bounds else {
                return error_at(ty, NEEDS_BOUNDS);
            };
            return Ok(Self::Number(capacity.narrowed(bounds)?));
        }
        let leaf = match name {
            "bool" => Self::Boolean,
            "String" => Self::Text,
            "Color" => Self::Color,
            _ => match enums.iter().find(|item| item.ident == name) {
                Some(item) => Self::Choice(item),
                None => return error_at(ty, UNKNOWN_TYPE),
            },
        };
        match bounds {
            Some(bounds) => error_at(bounds, "only numbers have bounds"),
            None => Ok(leaf),
        }
    }

    /// Its name in the declaration.
    fn name(self) -> &'static str {
        match self {
            Self::Boolean => "boolean",
            Self::Number(bounds) if bounds.kind == NumberKind::Integer => "integer",
            Self::Number(_) => "number",
            Self::Text => "text",
            Self::Color => "color",
            Self::Choice(_) => "choice",
        }
    }
}

impl<'a> Shape<'a> {
    pub fn of(ty: &Type, bounds: Option<&Expr>, enums: &'a [ItemEnum]) -> Result<Self> {
        let Some(segment) = last_segment(ty) else {
            return error_at(ty, UNKNOWN_TYPE);
        };
        let Some(item) = item_type(segment) else {
            let leaf = Leaf::of(ty, &segment.ident.to_string(), bounds, enums)?;
            return Ok(Self { leaf, depth: 0 });
        };
        let mut shape = Self::of(item, bounds, enums)?;
        if shape.depth == names::LIST_DEPTH {
            return error_at(ty, format!("lists nest at most {} deep", shape.depth));
        }
        shape.depth += 1;
        Ok(shape)
    }

    /// Adds the fields that describe this type to a setting's declaration.
    pub fn declare(self, declaration: &mut Value) {
        declaration["type"] = json!(self.leaf.name());
        declaration["lists"] = json!(self.depth);
        match self.leaf {
            Leaf::Number(Bounds { kind, min, max }) => {
                declaration["min"] = kind.to_json(min);
                declaration["max"] = kind.to_json(max);
            }
            Leaf::Choice(item) => {
                let variants = item.variants.iter();
                let choices = variants.map(|variant| snake_case(&variant.ident));
                declaration["choices"] = choices.collect();
            }
            Leaf::Boolean | Leaf::Text | Leaf::Color => {}
        }
    }

    /// Code that tells whether a reference's numbers are within the bounds.
    pub fn bounds_test(self, reference: TokenStream) -> TokenStream {
        let Leaf::Number(bounds) = self.leaf else {
            return quote!(true);
        };
        let min = bounds.kind.to_rust(bounds.min);
        let max = bounds.kind.to_rust(bounds.max);
        let flatten = std::iter::repeat_n(quote!(.flatten()), self.depth);
        quote!([#reference].into_iter() #(#flatten)* .all(|&n| (#min..=#max).contains(&n)))
    }
}

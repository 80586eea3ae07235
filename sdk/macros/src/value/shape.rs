//! The types that a setting, a field or a rule's argument can have.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, GenericArgument, Ident, ItemEnum, PathArguments, Result, Type};

use super::{Bounds, Checks, NumberKind};
use crate::json::{Json, Members};
use crate::names;
use crate::syntax::{self, error_at};

const UNKNOWN_TYPE: &str = "a setting's or a field's type is bool, u8, u16, u32, usize, i32, f32, \
    f64, String, Color, Point, an enum or a struct of `sdk::types!`, or a Vec of one of these";
const MISPLACED_OPTION: &str = "only a field or a rule's argument can be an `Option`, and not \
    inside a list or another `Option`";
const MISPLACED_BOUNDS: &str = "only numbers have bounds, and `Point`, for both of its numbers";

/// A type that is no list.
#[derive(Clone)]
pub enum Leaf {
    Boolean,
    Number(Bounds),
    Text,
    Color,
    /// An enum of the same block, by its variants.
    Choice(Vec<Ident>),
    /// `Point`, a record or another block's enum. The macro cannot see these, so they describe
    /// themselves through the trait `Named`. The bounds matter only to `Point`.
    Named(Bounds),
}

/// A leaf inside `depth` lists.
#[derive(Clone)]
pub struct Shape {
    pub leaf: Leaf,
    pub leaf_type: TokenStream,
    pub depth: usize,
    /// Whether an `Option` lies around it all.
    pub optional: bool,
}

/// A type that came through a `macro_rules!` lies in invisible brackets.
fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        _ => ty,
    }
}

/// The `T` of `Vec<T>`, if `wrapper` is "Vec".
fn inside<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    if let Type::Path(path) = ungrouped(ty)
        && let Some(segment) = path.path.segments.last()
        && segment.ident == wrapper
        && let PathArguments::AngleBracketed(brackets) = &segment.arguments
        && let Some(GenericArgument::Type(item)) = brackets.args.first()
    {
        return Some(item);
    }
    None
}

impl Leaf {
    fn of(ty: &Type, enums: &[ItemEnum]) -> Result<Self> {
        let Type::Path(path) = ungrouped(ty) else {
            return error_at(ty, UNKNOWN_TYPE);
        };
        let Some(last) = path.path.segments.last() else {
            return error_at(ty, UNKNOWN_TYPE);
        };
        let name = last.ident.to_string();
        if let Some(capacity) = Bounds::of_type(&name) {
            return Ok(Self::Number(capacity));
        }
        match name.as_str() {
            "bool" => return Ok(Self::Boolean),
            "String" => return Ok(Self::Text),
            "Color" => return Ok(Self::Color),
            _ => {}
        }
        if let Some(item) = enums.iter().find(|item| item.ident == name) {
            let variants = item.variants.iter().map(|variant| variant.ident.clone());
            return Ok(Self::Choice(variants.collect()));
        }
        if !name.starts_with(char::is_uppercase) || !last.arguments.is_none() {
            return error_at(ty, UNKNOWN_TYPE);
        }
        let coordinate = Bounds::of_type("i32").expect("`i32` is a number type");
        Ok(Self::Named(coordinate))
    }
}

impl Shape {
    /// The shape of a setting or of a rule's answer. `enums` are those of the same block.
    pub fn of(ty: &Type, enums: &[ItemEnum]) -> Result<Self> {
        if inside(ty, "Option").is_some() {
            return error_at(ty, MISPLACED_OPTION);
        }
        let Some(item) = inside(ty, "Vec") else {
            return Ok(Self {
                leaf: Leaf::of(ty, enums)?,
                leaf_type: ty.to_token_stream(),
                depth: 0,
                optional: false,
            });
        };
        let mut shape = Self::of(item, enums)?;
        if shape.depth == names::LIST_DEPTH {
            return error_at(ty, format!("lists nest at most {} deep", shape.depth));
        }
        shape.depth += 1;
        Ok(shape)
    }

    /// The shape of a field or an argument, which may be absent.
    pub fn of_field(ty: &Type, enums: &[ItemEnum]) -> Result<Self> {
        let present = inside(ty, "Option");
        let mut shape = Self::of(present.unwrap_or(ty), enums)?;
        shape.optional = present.is_some();
        Ok(shape)
    }

    /// Puts `min..=max` in force.
    pub fn narrow(&mut self, range: &Expr, checks: &mut Checks) -> Result<()> {
        let ty = &self.leaf_type;
        match &mut self.leaf {
            Leaf::Number(bounds) => bounds.narrow(range, checks),
            Leaf::Named(bounds) => {
                let has_bounds = quote!(<#ty as ::sdk::internal::Named>::HAS_BOUNDS);
                checks.require(has_bounds, range, MISPLACED_BOUNDS);
                bounds.narrow(range, checks)
            }
            _ => error_at(range, MISPLACED_BOUNDS),
        }
    }

    /// The leaf, unless it lies in a list or may be absent.
    pub fn bare_leaf(&self) -> Option<&Leaf> {
        if self.depth > 0 || self.optional {
            return None;
        }
        Some(&self.leaf)
    }

    /// The type, without any `Option`.
    pub fn rust_type(&self) -> TokenStream {
        let mut ty = self.leaf_type.clone();
        for _ in 0..self.depth {
            ty = quote!(::std::vec::Vec<#ty>);
        }
        ty
    }

    /// Code for the `Bounds` that the SDK's functions take.
    pub fn bounds(&self) -> TokenStream {
        match &self.leaf {
            Leaf::Number(Bounds { min, max, .. }) | Leaf::Named(Bounds { min, max, .. }) => {
                quote!(::sdk::internal::Bounds { min: #min, max: #max })
            }
            _ => quote!(::sdk::internal::Bounds::UNUSED),
        }
    }

    /// Code for how deep records nest in it, if it may be a record.
    pub fn record_depth(&self) -> Option<TokenStream> {
        let Leaf::Named(_) = self.leaf else {
            return None;
        };
        let ty = &self.leaf_type;
        Some(quote!(<#ty as ::sdk::internal::Named>::DEPTH))
    }

    /// Requires that records nest no deeper than the limit, when `around` more lie around this one.
    /// It is also where a type that no macro has declared gets its first error.
    pub fn check_depth(&self, around: usize, checks: &mut Checks) {
        if let Some(depth) = self.record_depth() {
            let limit = names::RECORD_DEPTH;
            let message = format!("records nest at most {limit} deep, counting this one");
            checks.require(
                quote!(#depth + #around <= #limit),
                &self.leaf_type,
                &message,
            );
        }
    }

    /// Any other type is an error at `place`.
    pub fn require_boolean_or_choice(
        &self,
        place: &Ident,
        message: &str,
        checks: &mut Checks,
    ) -> Result<()> {
        match self.bare_leaf() {
            Some(Leaf::Boolean | Leaf::Choice(_) | Leaf::Named(_)) => {}
            _ => return error_at(place, message),
        }
        if let Some(depth) = self.record_depth() {
            checks.require(quote!(#depth == 0), place, message);
        }
        Ok(())
    }

    /// Adds the members that describe this type to a declaration.
    pub fn declare(&self, members: &mut Members) {
        members.add("lists", self.depth);
        if self.optional {
            members.add("optional", true);
        }
        match &self.leaf {
            Leaf::Boolean => members.add("type", "boolean"),
            Leaf::Text => members.add("type", "text"),
            Leaf::Color => members.add("type", "color"),
            Leaf::Number(bounds) => {
                let is_whole = bounds.kind == NumberKind::Integer;
                members.add("type", if is_whole { "integer" } else { "number" });
                members.add("min", bounds.to_json(&bounds.min));
                members.add("max", bounds.to_json(&bounds.max));
            }
            Leaf::Choice(_) | Leaf::Named(_) => {
                let ty = &self.leaf_type;
                let bounds = self.bounds();
                members.add_all(Json::code(quote_spanned! {syntax::start_of(ty)=>
                    <#ty as ::sdk::internal::Named>::declare(#bounds)
                }));
            }
        }
    }

    /// Tells the host if the game keeps only an `f32`, so that a replay need keep no more.
    pub fn declare_precision(&self, members: &mut Members) {
        if let Leaf::Number(bounds) = &self.leaf
            && bounds.kind == NumberKind::Single
        {
            members.add("single", true);
        }
    }
}

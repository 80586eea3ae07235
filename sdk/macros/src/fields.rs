//! The fields of a record, an event or a command.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, Ident, ItemEnum, Result, Token, Type, Visibility, braced};

use crate::json::{Json, Members};
use crate::names;
use crate::spelling::checked_names;
use crate::syntax::{self, error_at};
use crate::value::{Checks, Constant, Shape, parse_bounds};

/// `name: type = default, bounds`, of which the last two may be left out.
pub struct Line {
    docs: Vec<Attribute>,
    name: Ident,
    ty: Type,
    pub default: Option<Expr>,
    bounds: Option<Expr>,
}

impl Parse for Line {
    fn parse(input: ParseStream) -> Result<Self> {
        let docs = syntax::only_docs(input)?;
        // Every field is public, so `pub` changes nothing.
        input.parse::<Visibility>()?;
        let name = input.parse()?;
        input.parse::<Token![:]>()?;
        let ty = input.parse()?;
        let default = match input.parse::<Option<Token![=]>>()? {
            Some(_) => Some(input.parse()?),
            None => None,
        };
        Ok(Self {
            docs,
            name,
            ty,
            default,
            bounds: parse_bounds(input, "field")?,
        })
    }
}

/// Takes `{ line; line; }`.
pub fn parse_lines(input: ParseStream) -> Result<Vec<Line>> {
    let body;
    braced!(body in input);
    let lines = body.parse_terminated(Line::parse, Token![;])?;
    Ok(lines.into_iter().collect())
}

pub struct Field {
    pub name: Ident,
    pub config_name: String,
    pub shape: Shape,
    docs: Vec<Attribute>,
    ty: Type,
    /// Code for its value if it is left out, unless it is required.
    pub default: Option<TokenStream>,
    declaration: Json,
}

impl Field {
    /// `enums` are those of the same block.
    pub fn read_all(
        lines: Vec<Line>,
        enums: &[ItemEnum],
        checks: &mut Checks,
    ) -> Result<Vec<Self>> {
        let idents = lines.iter().map(|line| &line.name);
        let config_names = checked_names(idents, names::FIELDS, names::field_objection)?;
        let mut fields = Vec::new();
        for (line, config_name) in lines.into_iter().zip(config_names) {
            fields.push(Self::read(line, config_name, enums, checks)?);
        }
        Ok(fields)
    }

    fn read(
        line: Line,
        config_name: String,
        enums: &[ItemEnum],
        checks: &mut Checks,
    ) -> Result<Self> {
        let mut shape = Shape::of_field(&line.ty, enums)?;
        if let Some(bounds) = &line.bounds {
            shape.narrow(bounds, checks)?;
        }
        shape.check_depth(1, checks);
        let mut members = Members::default();
        members.add("name", config_name.as_str());
        members.add("doc", syntax::doc(&line.docs)?);
        shape.declare(&mut members);
        shape.declare_precision(&mut members);
        let default = match &line.default {
            Some(expr) if shape.optional => {
                return error_at(expr, "an `Option` has no default: it is `None` if left out");
            }
            Some(expr) => {
                let constant = Constant::read(expr, &shape, checks)?;
                members.add("default", constant.json);
                Some(constant.rust)
            }
            None if shape.optional => Some(quote!(::std::option::Option::None)),
            None => None,
        };
        Ok(Self {
            name: line.name,
            config_name,
            shape,
            docs: line.docs,
            ty: line.ty,
            default,
            declaration: members.into_object(),
        })
    }
}

/// The list that a declaration holds under `fields`.
pub fn declare(fields: &[Field]) -> Json {
    let declarations = fields.iter().map(|field| field.declaration.clone());
    Json::list(declarations.collect())
}

/// The fields between braces, as Rust declares them.
pub fn define(fields: &[Field], visibility: TokenStream) -> TokenStream {
    let lines = fields.iter().map(|field| {
        let Field { docs, name, ty, .. } = field;
        quote!(#(#docs)* #visibility #name: #ty)
    });
    quote!({ #(#lines),* })
}

/// The fields between braces, each with its value taken from `bytes`.
pub fn decode(fields: &[Field]) -> TokenStream {
    let names = fields.iter().map(|field| &field.name);
    quote!({ #(#names: ::sdk::internal::Value::decode(bytes)),* })
}

//! The grammar of a `settings!` block.

use quote::ToTokens;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{
    Attribute, Expr, Ident, ItemEnum, Result, Token, Type, Visibility, braced, parenthesized,
    parse_quote,
};

use super::condition::Term;
use crate::syntax::{self, attribute_text, attribute_value, error_at};
use crate::value::parse_bounds;

syn::custom_keyword!(rule);

const SECOND_STRUCT: &str =
    "`settings!` holds one struct and any number of enums. Records go into `sdk::types!`";

const COMMON_ATTRIBUTES: &str =
    "`label`, `group`, `mode`, `cosmetic`, `handling`, `when`, `with_mods`";

pub struct Block {
    pub enums: Vec<ItemEnum>,
    pub structure: Structure,
}

pub struct Structure {
    pub attributes: Vec<Attribute>,
    pub visibility: Visibility,
    pub name: Ident,
    pub settings: Vec<Setting>,
}

/// `name: type = default, bounds`
pub struct Setting {
    pub attributes: Attributes,
    pub name: Ident,
    pub kind: Kind,
    pub ty: Type,
    pub default: Expr,
    pub bounds: Option<Expr>,
}

pub enum Kind {
    Field,
    Rule(Vec<Argument>),
}

pub struct Argument {
    pub name: Ident,
    pub ty: Type,
}

#[derive(Default)]
pub struct Attributes {
    pub docs: Vec<Attribute>,
    pub label: Option<String>,
    /// The group that starts at this setting.
    pub group: Option<String>,
    pub mode: bool,
    pub cosmetic: bool,
    pub handling: bool,
    pub when: Vec<Term>,
    pub with_mods: bool,
    pub next_round: bool,
    pub fresh: bool,
    pub example: Option<String>,
    pub starts_at: Option<Expr>,
}

impl Parse for Block {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut enums = Vec::new();
        let mut structure = None;
        while !input.is_empty() {
            if syntax::enum_follows(input) {
                enums.push(input.parse()?);
            } else if structure.is_none() {
                structure = Some(input.parse()?);
            } else {
                return Err(input.error(SECOND_STRUCT));
            }
        }
        match structure {
            Some(structure) => Ok(Self { enums, structure }),
            None => Err(input.error("expected `struct Settings { .. }`")),
        }
    }
}

impl Parse for Structure {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        input.parse::<Token![struct]>()?;
        let name = input.parse()?;
        let body;
        braced!(body in input);
        let settings = body.parse_terminated(Setting::parse, Token![;])?;
        Ok(Self {
            attributes,
            visibility,
            name,
            settings: settings.into_iter().collect(),
        })
    }
}

impl Parse for Setting {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        // Every field is public, so `pub` changes nothing.
        input.parse::<Visibility>()?;
        let name = input.parse()?;
        input.parse::<Token![:]>()?;
        let kind = input.parse()?;
        let ty = input.parse()?;
        if input.parse::<Token![=]>().is_err() {
            return error_at(ty, "expected `= default` after this type");
        }
        let default = input.parse()?;
        let bounds = parse_bounds(input, "setting")?;
        Ok(Self {
            attributes: Attributes::read(attributes, &kind)?,
            name,
            kind,
            ty,
            default,
            bounds,
        })
    }
}

impl Parse for Kind {
    /// Takes `rule(a, b) ->`, if it is there.
    fn parse(input: ParseStream) -> Result<Self> {
        if input.parse::<Option<rule>>()?.is_none() {
            return Ok(Self::Field);
        }
        let inside;
        parenthesized!(inside in input);
        let arguments = inside.parse_terminated(Argument::parse, Token![,])?;
        input.parse::<Token![->]>()?;
        Ok(Self::Rule(arguments.into_iter().collect()))
    }
}

impl Parse for Argument {
    fn parse(input: ParseStream) -> Result<Self> {
        let name = input.parse()?;
        let ty: Type = match input.parse::<Option<Token![:]>>()? {
            Some(_) => input.parse()?,
            None => parse_quote!(i32),
        };
        Ok(Self { name, ty })
    }
}

impl Attributes {
    fn read(attributes: Vec<Attribute>, kind: &Kind) -> Result<Self> {
        let is_rule = matches!(kind, Kind::Rule(_));
        let help = match kind {
            Kind::Field => format!("a setting takes {COMMON_ATTRIBUTES} and `next_round`"),
            Kind::Rule(_) => {
                format!("a rule takes {COMMON_ATTRIBUTES}, `fresh`, `example` and `starts_at`")
            }
        };
        let mut found = Self::default();
        for attribute in attributes {
            let name = attribute.path().to_token_stream().to_string();
            match name.as_str() {
                "doc" => found.docs.push(attribute),
                "label" => found.label = Some(attribute_text(&attribute)?),
                "group" => found.group = Some(attribute_text(&attribute)?),
                "mode" => found.mode = true,
                "cosmetic" => found.cosmetic = true,
                "handling" => found.handling = true,
                "when" => {
                    let terms = Punctuated::<Term, Token![,]>::parse_terminated;
                    found.when.extend(attribute.parse_args_with(terms)?);
                }
                "with_mods" => found.with_mods = true,
                "next_round" if !is_rule => found.next_round = true,
                "fresh" if is_rule => found.fresh = true,
                "example" if is_rule => found.example = Some(attribute_text(&attribute)?),
                "starts_at" if is_rule => {
                    let number = attribute_value(&attribute)?;
                    found.starts_at = Some(number.clone());
                }
                _ => return error_at(attribute, help),
            }
        }
        Ok(found)
    }
}

//! `settings!`

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::parse::{Parse, ParseStream};
use syn::{
    Attribute, Error, Expr, Ident, ItemEnum, Result, Token, Type, Visibility, braced,
    parenthesized, parse_quote,
};

use crate::names;
use crate::spelling::{checked_names, doc, list, quoted, string_literal};
use crate::types::{Leaf, Shape, capacity, number};

syn::custom_keyword!(rule);

pub struct Block {
    enums: Vec<ItemEnum>,
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    lines: Vec<Line>,
}

#[derive(Default)]
struct Marks {
    docs: Vec<Attribute>,
    cosmetic: bool,
    next_round: bool,
    example: Option<String>,
    starts_at: Option<Expr>,
}

struct Line {
    marks: Marks,
    name: Ident,
    /// Present for a rule.
    arguments: Option<Vec<(Ident, Type)>>,
    ty: Type,
    default: Expr,
    bounds: Option<Expr>,
}

impl Parse for Block {
    fn parse(input: ParseStream) -> Result<Self> {
        let (mut enums, mut found) = (Vec::new(), None);
        while !input.is_empty() {
            let (attributes, visibility) = (input.call(Attribute::parse_outer)?, input.parse()?);
            if input.peek(Token![enum]) {
                enums.push(ItemEnum {
                    attrs: attributes,
                    vis: visibility,
                    ..input.parse()?
                });
            } else if found.is_some() {
                return Err(input.error("`settings!` holds one struct and any number of enums"));
            } else {
                input.parse::<Token![struct]>()?;
                let name = input.parse()?;
                let body;
                braced!(body in input);
                let lines = body
                    .parse_terminated(Line::parse, Token![;])?
                    .into_iter()
                    .collect();
                found = Some(Self {
                    enums: Vec::new(),
                    attributes,
                    visibility,
                    name,
                    lines,
                });
            }
        }
        Ok(Self {
            enums,
            ..found.ok_or_else(|| input.error("expected `struct Settings { .. }`"))?
        })
    }
}

fn argument(input: ParseStream) -> Result<(Ident, Type)> {
    let name = input.parse()?;
    let ty: Type = if input.parse::<Option<Token![:]>>()?.is_some() {
        input.parse()?
    } else {
        parse_quote!(i32)
    };
    match capacity(&ty.to_token_stream().to_string()) {
        Some(_) => Ok((name, ty)),
        None => Err(Error::new_spanned(ty, "a rule's arguments are numbers")),
    }
}

fn marks(attributes: Vec<Attribute>, is_rule: bool) -> Result<Marks> {
    let mut marks = Marks::default();
    for attribute in attributes {
        let value = || attribute.meta.require_name_value().map(|meta| &meta.value);
        match (
            attribute.path().to_token_stream().to_string().as_str(),
            is_rule,
        ) {
            ("doc", _) => marks.docs.push(attribute),
            ("cosmetic", _) => marks.cosmetic = true,
            ("next_round", false) => marks.next_round = true,
            ("example", true) => marks.example = Some(string_literal(value()?)?),
            ("starts_at", true) => marks.starts_at = Some(value()?.clone()),
            (_, true) => {
                return Err(Error::new_spanned(
                    attribute,
                    "a rule takes `cosmetic`, `example` and `starts_at`",
                ));
            }
            (_, false) => {
                return Err(Error::new_spanned(
                    attribute,
                    "a setting takes `cosmetic` and `next_round`",
                ));
            }
        }
    }
    Ok(marks)
}

impl Parse for Line {
    fn parse(input: ParseStream) -> Result<Self> {
        // Every field is public, so `pub` changes nothing.
        let (attributes, _, name) = (
            input.call(Attribute::parse_outer)?,
            input.parse::<Visibility>()?,
            input.parse()?,
        );
        input.parse::<Token![:]>()?;
        let mut arguments = None;
        if input.parse::<Option<rule>>()?.is_some() {
            let inside;
            parenthesized!(inside in input);
            arguments = Some(
                inside
                    .parse_terminated(argument, Token![,])?
                    .into_iter()
                    .collect(),
            );
            input.parse::<Token![->]>()?;
        }
        let ty = input.parse()?;
        input
            .parse::<Token![=]>()
            .map_err(|_| Error::new_spanned(&ty, "expected `= default` after this type"))?;
        let default = input.parse()?;
        let mut bounds = None;
        if let Some(comma) = input.parse::<Option<Token![,]>>()? {
            if input.is_empty() || input.peek(Token![#]) || input.peek2(Token![:]) {
                return Err(Error::new_spanned(comma, "a setting ends with `;`"));
            }
            bounds = Some(input.parse()?);
        }
        Ok(Self {
            marks: marks(attributes, arguments.is_some())?,
            name,
            arguments,
            ty,
            default,
            bounds,
        })
    }
}

fn choice(item: &ItemEnum) -> Result<TokenStream> {
    if let Some(odd) = item
        .variants
        .iter()
        .find(|v| !v.fields.is_empty() || v.discriminant.is_some())
    {
        return Err(Error::new_spanned(odd, "a choice is a bare name"));
    }
    let (name, variants) = (
        &item.ident,
        item.variants.iter().map(|variant| &variant.ident),
    );
    checked_names(variants.clone(), names::SETTINGS, names::choice_fault)?;
    Ok(quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #item

        impl ::sdk::internal::Decode for #name {
            fn decode(bytes: &mut &[u8]) -> Self {
                [#(Self::#variants),*][<usize as ::sdk::internal::Decode>::decode(bytes)]
            }
        }
    })
}

/// A rule's method, and the fields of the declaration that only rules have.
fn rule_method(
    line: &Line,
    arguments: &[(Ident, Type)],
    shape: &Shape,
    index: usize,
) -> Result<(TokenStream, String)> {
    let Line {
        name,
        ty,
        default,
        marks:
            Marks {
                docs,
                example,
                starts_at,
                ..
            },
        ..
    } = line;
    let (idents, types): (Vec<_>, Vec<_>) = arguments.iter().cloned().unzip();
    let spelled = checked_names(idents.iter(), names::RULE_ARGUMENTS, names::argument_fault)?;
    let (answer, computed) = match (&shape.leaf, shape.depth) {
        (Leaf::Boolean, 0) => (quote!(answer != 0.0), quote!(#default)),
        (Leaf::Integer(range) | Leaf::Number(range), 0) => {
            let (min, max) = (range.start(), range.end());
            let round = matches!(shape.leaf, Leaf::Integer(_)).then(|| quote!(.floor()));
            let fit = quote!(.clamp(#min, #max) #round as #ty);
            (quote!(answer #fit), quote!(({ #default } as f64) #fit))
        }
        _ => return Err(Error::new_spanned(ty, "a rule yields a number or a `bool`")),
    };
    let constant = matches!(default, Expr::Lit(_)) || number(default).is_ok();
    let mut json = format!(
        r#""arguments":{},"varies":{}"#,
        list(spelled.iter().map(|name| quoted(name))),
        !constant
    );
    if let Some(shown) = if constant {
        Some(default)
    } else {
        starts_at.as_ref()
    } {
        json += &format!(r#","default":{}"#, shape.literal(shown)?.1);
    }
    if let Some(example) = example {
        json += &format!(r#","example":{}"#, quoted(example));
    }
    let fallback = if constant {
        shape.literal(default)?.0
    } else {
        computed
    };
    let method = quote! {
        #(#docs)*
        #[allow(unused_braces, clippy::unnecessary_cast, clippy::too_many_arguments)]
        pub fn #name(&self, #(#idents: #types),*) -> #ty {
            match ::sdk::internal::rule(#index, &[#(#idents as f64),*]) {
                Some(answer) => #answer,
                None => #fallback,
            }
        }
    };
    Ok((method, json))
}

pub fn expand(
    Block {
        enums,
        attributes,
        visibility,
        name,
        lines,
    }: Block,
) -> Result<TokenStream> {
    let choices = enums.iter().map(choice).collect::<Result<Vec<_>>>()?;
    let spelled = checked_names(
        lines.iter().map(|line| &line.name),
        names::SETTINGS,
        names::setting_fault,
    )?;
    let (mut json, mut methods, mut members, mut defaults) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let (mut fields, mut indices, mut inspections, mut next_round) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, line) in lines.iter().enumerate() {
        let Line {
            name,
            ty,
            marks: Marks { docs, cosmetic, .. },
            ..
        } = line;
        let shape = Shape::of(ty, line.bounds.as_ref(), &enums)?;
        let rest = if let Some(arguments) = &line.arguments {
            let (method, rest) = rule_method(line, arguments, &shape, index)?;
            methods.push(method);
            inspections.push(quote!(::sdk::internal::Inspection { value: None, cosmetic: #cosmetic, in_bounds: true }));
            rest
        } else {
            let (default, rest) = shape.literal(&line.default)?;
            members.push(quote!(#(#docs)* pub #name: #ty));
            defaults.push(default);
            fields.push(name);
            indices.push(index);
            let in_bounds = shape.bounds_test(quote!(&self.#name));
            inspections.push(quote!(::sdk::internal::Inspection { value: Some(::std::format!("{:?}", self.#name)), cosmetic: #cosmetic, in_bounds: #in_bounds }));
            next_round.extend(line.marks.next_round.then_some(index));
            format!(r#""default":{rest}"#)
        };
        let (name, doc, shape) = (&spelled[index], quoted(&doc(docs)?), shape.json());
        json.push(format!(
            r#"{{"name":"{name}","doc":{doc},"cosmetic":{cosmetic},{shape},{rest}}}"#
        ));
    }
    let json = format!(r#""settings":{}"#, list(json));
    let rules = format_ident!("{name}Rules");
    Ok(quote! {
        #(#choices)*

        #(#attributes)*
        #[derive(Clone, Debug, PartialEq)]
        #visibility struct #name { #(#members),* }

        /// The game's rules. `Context::rules` has this type.
        #visibility struct #rules(());

        impl #rules { #(#methods)* }

        #[automatically_derived]
        impl ::std::default::Default for #name {
            fn default() -> Self {
                Self { #(#fields: #defaults),* }
            }
        }

        #[allow(unused_variables)]
        impl ::sdk::Settings for #name {
            type Rules = #rules;
            const RULES: #rules = #rules(());
            const JSON: &'static str = #json;
            const NAMES: &'static [&'static str] = &[#(#spelled),*];
            const NEXT_ROUND: &'static [usize] = &[#(#next_round),*];

            fn decode(fetch: fn(usize) -> ::std::vec::Vec<u8>) -> Self {
                Self { #(#fields: ::sdk::internal::Decode::decode(&mut fetch(#indices).as_slice())),* }
            }

            fn restore(&mut self, old: &Self, index: usize) {
                match index {
                    #(#indices => self.#fields = ::std::clone::Clone::clone(&old.#fields),)*
                    _ => {}
                }
            }

            fn inspect(&self) -> ::std::vec::Vec<::sdk::internal::Inspection> {
                ::std::vec![#(#inspections),*]
            }
        }
    })
}

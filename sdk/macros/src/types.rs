//! `types!`: choices and records.

use proc_macro2::TokenStream;
use quote::quote;
use serde_json::{Map, Value};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Ident, ItemEnum, Result, Token, Visibility};

use crate::fields::{self, Field, Line};
use crate::json::Members;
use crate::names;
use crate::spelling::checked_names;
use crate::syntax::{self, error_at};
use crate::value::Checks;

pub struct Block {
    enums: Vec<ItemEnum>,
    records: Vec<Record>,
}

struct Record {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    lines: Vec<Line>,
}

impl Parse for Block {
    fn parse(input: ParseStream) -> Result<Self> {
        let mut enums = Vec::new();
        let mut records = Vec::new();
        while !input.is_empty() {
            if syntax::enum_follows(input) {
                enums.push(input.parse()?);
            } else {
                records.push(input.parse()?);
            }
        }
        Ok(Self { enums, records })
    }
}

impl Parse for Record {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        input.parse::<Token![struct]>()?;
        Ok(Self {
            attributes,
            visibility,
            name: input.parse()?,
            lines: fields::parse_lines(input)?,
        })
    }
}

pub fn expand(block: Block) -> Result<TokenStream> {
    let mut code = TokenStream::new();
    let mut checks = Checks::default();
    for item in &block.enums {
        code.extend(expand_choice(item)?);
    }
    for record in block.records {
        code.extend(expand_record(record, &block.enums, &mut checks)?);
    }
    Ok(quote!(#checks #code))
}

pub fn expand_choice(item: &ItemEnum) -> Result<TokenStream> {
    let mut variants = Vec::new();
    for variant in &item.variants {
        if !variant.fields.is_empty() || variant.discriminant.is_some() {
            return error_at(variant, "a choice is a bare name");
        }
        variants.push(&variant.ident);
    }
    let choices = checked_names(variants.clone(), names::SETTINGS, names::choice_objection)?;
    let indices = 0..variants.len();
    let quoted = choices.iter().map(|choice| format!("\"{choice}\""));
    let mut members = Members::default();
    members.add("type", "choice");
    members.add("choices", choices.clone());
    let mut item = item.clone();
    let labels = take_labels(&mut item, &choices)?;
    if !labels.is_empty() {
        members.add("choice_labels", labels);
    }
    let declaration = members.without_braces();
    let name = &item.ident;
    Ok(quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #item

        #[allow(unreachable_code)]
        impl ::sdk::internal::Encode for #name {
            fn encode(&self, bytes: &mut ::std::vec::Vec<u8>) {
                let index: usize = match *self { #(Self::#variants => #indices),* };
                ::sdk::internal::Encode::encode(&index, bytes);
            }
        }

        #[allow(unreachable_code)]
        impl ::sdk::internal::Value for #name {
            fn decode(bytes: &mut &[u8]) -> Self {
                [#(Self::#variants),*][<usize as ::sdk::internal::Value>::decode(bytes)]
            }

            fn to_json(&self) -> ::std::string::String {
                let json: &str = match *self { #(Self::#variants => #quoted),* };
                json.into()
            }
        }

        impl ::sdk::internal::Named for #name {
            fn declare(_: ::sdk::internal::Bounds) -> ::std::string::String {
                #declaration
            }
        }
    })
}

/// Removes the variants' labels, and returns them by the names in `choices`.
fn take_labels(item: &mut ItemEnum, choices: &[String]) -> Result<Map<String, Value>> {
    let mut labels = Map::new();
    for (variant, choice) in item.variants.iter_mut().zip(choices) {
        if let Some(label) = syntax::take_label(&mut variant.attrs)? {
            labels.insert(choice.clone(), label.into());
        }
    }
    Ok(labels)
}

fn expand_record(record: Record, enums: &[ItemEnum], checks: &mut Checks) -> Result<TokenStream> {
    let Record {
        attributes,
        visibility,
        name,
        lines,
    } = record;
    if lines.is_empty() {
        return error_at(name, "a record needs a field");
    }
    let fields = Field::read_all(lines, enums, checks)?;
    for field in &fields {
        let ty = &field.shape.leaf_type;
        if name == ty.to_string() || ty.to_string() == "Self" {
            return error_at(ty, "a record cannot hold itself");
        }
    }
    let body = fields::define(&fields, quote!(pub));
    let default = implement_default(&name, &fields);
    let value = implement_value(&name, &fields);
    Ok(quote! {
        #(#attributes)*
        #[derive(Clone, Debug, PartialEq)]
        #visibility struct #name #body

        #default
        #value
    })
}

/// A record has a default if none of its fields is required.
fn implement_default(name: &Ident, fields: &[Field]) -> Option<TokenStream> {
    let mut values = Vec::new();
    for Field { name, default, .. } in fields {
        let default = default.as_ref()?;
        values.push(quote!(#name: #default));
    }
    Some(quote! {
        #[automatically_derived]
        impl ::std::default::Default for #name {
            fn default() -> Self {
                Self { #(#values),* }
            }
        }
    })
}

fn implement_value(name: &Ident, fields: &[Field]) -> TokenStream {
    let idents = Vec::from_iter(fields.iter().map(|field| &field.name));
    let config_names = fields.iter().map(|field| &field.config_name);
    let bounds = fields.iter().map(|field| field.shape.bounds());
    let depths = fields.iter().filter_map(|field| field.shape.record_depth());
    let decoded = fields::decode(fields);
    let mut members = Members::default();
    members.add("type", "record");
    members.add("fields", fields::declare(fields));
    let declaration = members.without_braces();
    quote! {
        impl ::sdk::internal::Encode for #name {
            fn encode(&self, bytes: &mut ::std::vec::Vec<u8>) {
                #(::sdk::internal::Encode::encode(&self.#idents, bytes);)*
            }
        }

        impl ::sdk::internal::Value for #name {
            fn decode(bytes: &mut &[u8]) -> Self {
                Self #decoded
            }

            fn to_json(&self) -> ::std::string::String {
                ::sdk::internal::record_to_json(&[
                    #((#config_names, ::sdk::internal::Value::to_json(&self.#idents))),*
                ])
            }

            fn fit(&mut self, _: ::sdk::internal::Bounds) {
                #(::sdk::internal::Value::fit(&mut self.#idents, #bounds);)*
            }
        }

        impl ::sdk::internal::Named for #name {
            const DEPTH: usize = 1 + ::sdk::internal::deepest(&[#(#depths),*]);

            fn declare(_: ::sdk::internal::Bounds) -> ::std::string::String {
                #declaration
            }
        }
    }
}

//! `events!` and `commands!`: the messages between a game and its mods.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Ident, Result, Token, Visibility, braced, token};

use crate::fields::{self, Field, Line};
use crate::json::{Json, Members};
use crate::names;
use crate::spelling::checked_names;
use crate::syntax::{self, error_at};
use crate::value::Checks;

pub struct Block {
    attributes: Vec<Attribute>,
    visibility: Visibility,
    name: Ident,
    variants: Vec<Variant>,
}

struct Variant {
    docs: Vec<Attribute>,
    name: Ident,
    lines: Vec<Line>,
}

impl Parse for Block {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        input.parse::<Token![enum]>()?;
        let name = input.parse()?;
        let body;
        braced!(body in input);
        let variants = body.parse_terminated(Variant::parse, Token![,])?;
        if !input.is_empty() {
            let message = "this block holds one enum. Choices and records go into `sdk::types!`";
            return Err(input.error(message));
        }
        Ok(Self {
            attributes,
            visibility,
            name,
            variants: variants.into_iter().collect(),
        })
    }
}

impl Parse for Variant {
    fn parse(input: ParseStream) -> Result<Self> {
        let docs = syntax::only_docs(input)?;
        let name = input.parse()?;
        if input.peek(token::Paren) {
            return Err(
                input.error("Lua needs a name for each field, as in `Hit { damage: u32; }`")
            );
        }
        let mut lines = Vec::new();
        if input.peek(token::Brace) {
            lines = fields::parse_lines(input)?;
        }
        Ok(Self { docs, name, lines })
    }
}

/// One event or one command.
struct Message {
    name: Ident,
    fields: Vec<Field>,
}

impl Message {
    /// A pattern that binds a reference to each field, under the field's name.
    fn pattern(&self) -> TokenStream {
        let name = &self.name;
        let idents = self.fields.iter().map(|field| &field.name);
        quote!(Self::#name { #(ref #idents),* })
    }
}

pub fn expand_events(block: Block) -> Result<TokenStream> {
    for line in block.variants.iter().flat_map(|variant| &variant.lines) {
        if let Some(default) = &line.default {
            return error_at(
                default,
                "an event's field has no default: the game fills it",
            );
        }
    }
    let name = block.name.clone();
    let (code, events) = expand(block, names::EVENTS, names::event_objection)?;
    let arms = events.iter().enumerate().map(|(index, event)| {
        let pattern = event.pattern();
        let idents = event.fields.iter().map(|field| &field.name);
        quote!(#pattern => (#index, ::sdk::internal::encode_all(&[#(#idents),*])))
    });
    Ok(quote! {
        #code

        impl ::sdk::internal::Events for #name {
            fn encode(&self) -> (usize, ::std::vec::Vec<u8>) {
                match *self { #(#arms),* }
            }
        }
    })
}

pub fn expand_commands(block: Block) -> Result<TokenStream> {
    let name = block.name.clone();
    let (code, commands) = expand(block, names::COMMANDS, names::command_objection)?;
    let arms = commands.iter().map(|command| {
        let pattern = command.pattern();
        let inspections = command.fields.iter().map(|field| {
            let Field {
                name, config_name, ..
            } = field;
            let bounds = field.shape.bounds();
            quote!((#config_name, ::sdk::internal::Value::fits(#name, #bounds)))
        });
        quote!(#pattern => ::std::vec![#(#inspections),*])
    });
    Ok(quote! {
        #code

        impl ::sdk::internal::Commands for #name {
            fn inspect(&self) -> ::std::vec::Vec<(&'static str, bool)> {
                match *self { #(#arms),* }
            }
        }
    })
}

/// The code that events and commands share: the enum, its declaration and its decoder.
fn expand(
    block: Block,
    limit: usize,
    why_not: fn(&str) -> Option<&'static str>,
) -> Result<(TokenStream, Vec<Message>)> {
    let idents = block.variants.iter().map(|variant| &variant.name);
    let config_names = checked_names(idents, limit, why_not)?;
    let mut checks = Checks::default();
    let mut messages = Vec::new();
    let mut definitions = Vec::new();
    let mut declarations = Vec::new();
    let mut decoders = Vec::new();
    for (variant, config_name) in block.variants.into_iter().zip(config_names) {
        let Variant { docs, name, lines } = variant;
        let fields = Field::read_all(lines, &[], &mut checks)?;

        let mut members = Members::default();
        members.add("name", config_name);
        members.add("doc", syntax::doc(&docs)?);
        members.add("fields", fields::declare(&fields));
        declarations.push(members.into_object());

        let mut definition = quote!(#(#docs)* #name);
        if !fields.is_empty() {
            definition.extend(fields::define(&fields, TokenStream::new()));
        }
        definitions.push(definition);

        let index = messages.len();
        let decoded = fields::decode(&fields);
        decoders.push(quote!(#index => Self::#name #decoded));
        messages.push(Message { name, fields });
    }

    let Block {
        attributes,
        visibility,
        name,
        ..
    } = block;
    let declaration = Json::list(declarations);
    let code = quote! {
        #checks

        #(#attributes)*
        #[derive(Clone, Debug, PartialEq)]
        #visibility enum #name { #(#definitions),* }

        #[allow(unused_variables)]
        impl ::sdk::internal::Messages for #name {
            fn declare() -> ::std::string::String {
                #declaration
            }

            fn decode(index: usize, bytes: &mut &[u8]) -> Self {
                match index {
                    #(#decoders,)*
                    _ => ::std::panic!("the host sends only what the game declares"),
                }
            }
        }
    };
    Ok((code, messages))
}

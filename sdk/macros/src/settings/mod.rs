//! `settings!`: from one block come the struct, its rules and the JSON that the host reads.

mod bounds;
mod constant;
mod parse;
mod rule;
mod shape;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use serde_json::{Value, json};
use syn::{ItemEnum, Result};

use crate::names;
use crate::spelling::checked_names;
use crate::syntax::{self, error_at};
use constant::Constant;
use parse::{Block, Kind, Setting, Structure};
use rule::Rule;
use shape::Shape;

pub fn expand(block: Block) -> Result<TokenStream> {
    let mut code = TokenStream::new();
    for item in &block.enums {
        code.extend(expand_enum(item)?);
    }
    let settings = &block.structure.settings;
    let idents = settings.iter().map(|setting| &setting.name);
    let config_names = checked_names(idents, names::SETTINGS, names::setting_objection)?;
    let mut parts = Parts::default();
    for (setting, config_name) in settings.iter().zip(config_names) {
        let shape = Shape::of(&setting.ty, setting.bounds.as_ref(), &block.enums)?;
        parts.add(setting, config_name, shape)?;
    }
    code.extend(parts.assemble(&block.structure));
    Ok(code)
}

fn expand_enum(item: &ItemEnum) -> Result<TokenStream> {
    let mut variants = Vec::new();
    for variant in &item.variants {
        if !variant.fields.is_empty() || variant.discriminant.is_some() {
            return error_at(variant, "a choice is a bare name");
        }
        variants.push(&variant.ident);
    }
    checked_names(variants.clone(), names::SETTINGS, names::choice_objection)?;
    let name = &item.ident;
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

/// What the settings contribute to each part of the generated code, in their order.
#[derive(Default)]
struct Parts {
    // One for each setting.
    config_names: Vec<String>,
    declarations: Vec<Value>,
    inspections: Vec<TokenStream>,
    // One for each rule.
    methods: Vec<TokenStream>,
    // One for each field.
    fields: Vec<TokenStream>,
    defaults: Vec<TokenStream>,
    decoders: Vec<TokenStream>,
    restorers: Vec<TokenStream>,
    /// The indices of the fields whose changes wait.
    next_round: Vec<usize>,
}

impl Parts {
    fn add(&mut self, setting: &Setting, config_name: String, shape: Shape) -> Result<()> {
        let index = self.declarations.len();
        let mut declaration = json!({
            "name": config_name,
            "doc": syntax::doc(&setting.attributes.docs)?,
            "cosmetic": setting.attributes.cosmetic,
        });
        shape.declare(&mut declaration);
        match &setting.kind {
            Kind::Field => {
                let default = Constant::read(&setting.default, shape)?;
                declaration["default"] = default.json;
                self.add_field(setting, index, default.rust);
            }
            Kind::Rule(arguments) => {
                let rule = Rule {
                    setting,
                    arguments,
                    shape,
                    index,
                };
                self.methods.push(rule.method()?);
                rule.declare(&mut declaration)?;
            }
        }
        self.config_names.push(config_name);
        self.declarations.push(declaration);
        self.inspections.push(inspection(setting, shape));
        Ok(())
    }

    fn add_field(&mut self, setting: &Setting, index: usize, default: TokenStream) {
        let Setting { name, ty, .. } = setting;
        let docs = &setting.attributes.docs;
        self.fields.push(quote!(#(#docs)* pub #name: #ty));
        self.defaults.push(quote!(#name: #default));
        self.decoders.push(quote! {
            #name: ::sdk::internal::Decode::decode(&mut fetch(#index).as_slice())
        });
        self.restorers.push(quote! {
            #index => self.#name = ::std::clone::Clone::clone(&old.#name)
        });
        if setting.attributes.next_round {
            self.next_round.push(index);
        }
    }

    fn assemble(self, structure: &Structure) -> TokenStream {
        let Self {
            config_names,
            declarations,
            inspections,
            methods,
            fields,
            defaults,
            decoders,
            restorers,
            next_round,
        } = self;
        let Structure {
            attributes,
            visibility,
            name,
            ..
        } = structure;
        let rules = format_ident!("{name}Rules");
        // This is one field of the declaration. `actions!` writes the others.
        let json = format!(r#""settings":{}"#, Value::Array(declarations));
        quote! {
            #(#attributes)*
            #[derive(Clone, Debug, PartialEq)]
            #visibility struct #name { #(#fields),* }

            /// The game's rules. `Context::rules` has this type.
            #visibility struct #rules(());

            impl #rules { #(#methods)* }

            #[automatically_derived]
            impl ::std::default::Default for #name {
                fn default() -> Self {
                    Self { #(#defaults),* }
                }
            }

            #[allow(unused_variables)]
            impl ::sdk::Settings for #name {
                type Rules = #rules;
                const RULES: #rules = #rules(());
                const JSON: &'static str = #json;
                const NAMES: &'static [&'static str] = &[#(#config_names),*];
                const NEXT_ROUND: &'static [usize] = &[#(#next_round),*];

                fn decode(fetch: fn(usize) -> ::std::vec::Vec<u8>) -> Self {
                    Self { #(#decoders),* }
                }

                fn restore(&mut self, old: &Self, index: usize) {
                    match index {
                        #(#restorers,)*
                        _ => {}
                    }
                }

                fn inspect(&self) -> ::std::vec::Vec<::sdk::internal::Inspection> {
                    ::std::vec![#(#inspections),*]
                }
            }
        }
    }
}

/// Code that describes the setting's present value to the harness.
fn inspection(setting: &Setting, shape: Shape) -> TokenStream {
    let name = &setting.name;
    let cosmetic = setting.attributes.cosmetic;
    if let Kind::Rule(_) = setting.kind {
        return quote! {
            ::sdk::internal::Inspection { value: None, cosmetic: #cosmetic, in_bounds: true }
        };
    }
    let in_bounds = shape.bounds_test(quote!(&self.#name));
    quote! {
        ::sdk::internal::Inspection {
            value: Some(::std::format!("{:?}", self.#name)),
            cosmetic: #cosmetic,
            in_bounds: #in_bounds,
        }
    }
}

//! `settings!`: from one block come the struct, its rules and the JSON that the host reads.

mod condition;
mod parse;
mod rule;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{ItemEnum, Result};

use crate::json::{Json, Members};
use crate::spelling::checked_names;
use crate::syntax::{self, error_at};
use crate::value::{Checks, Constant, Leaf, Shape};
use crate::{names, types};
use condition::Condition;
use parse::{Attributes, Block, Kind, Setting, Structure};
use rule::Rule;

const NEEDS_BOUNDS: &str = "a number needs bounds after its default, as in `= 5, 0..=10;`";

pub fn expand(block: Block) -> Result<TokenStream> {
    let mut code = TokenStream::new();
    for item in &block.enums {
        code.extend(types::expand_choice(item)?);
    }
    let settings = &block.structure.settings;
    let idents = settings.iter().map(|setting| &setting.name);
    let config_names = checked_names(idents, names::SETTINGS, names::setting_objection)?;
    let mut parts = Parts::default();
    for (setting, config_name) in settings.iter().zip(config_names) {
        parts.add(setting, config_name, &block)?;
    }
    code.extend(parts.assemble(&block.structure));
    Ok(code)
}

fn shape_of(setting: &Setting, enums: &[ItemEnum], checks: &mut Checks) -> Result<Shape> {
    let mut shape = Shape::of(&setting.ty, enums)?;
    shape.check_depth(0, checks);
    if let Some(bounds) = &setting.bounds {
        shape.narrow(bounds, checks)?;
    } else if let Leaf::Number(_) = shape.leaf {
        return error_at(shape.leaf_type, NEEDS_BOUNDS);
    }
    Ok(shape)
}

/// What the settings contribute to each part of the generated code, in their order.
#[derive(Default)]
struct Parts {
    // One for each setting.
    config_names: Vec<String>,
    declarations: Vec<Json>,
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
    checks: Checks,
    /// The group of the latest setting.
    group: Option<String>,
}

impl Parts {
    fn add(&mut self, setting: &Setting, config_name: String, block: &Block) -> Result<()> {
        let index = self.declarations.len();
        let enums = &block.enums;
        let attributes = &setting.attributes;
        let shape = shape_of(setting, enums, &mut self.checks)?;
        let condition = Condition::of(setting, &block.structure.settings, enums, &mut self.checks)?;
        let mut members = Members::default();
        members.add("name", config_name.as_str());
        members.add("doc", syntax::doc(&attributes.docs)?);
        if !attributes.when.is_empty() {
            members.add("when", condition.json);
        }
        self.declare_attributes(attributes, &mut members);
        shape.declare(&mut members);

        let is_exempt = attributes.cosmetic || attributes.handling;
        let when = condition.rust;
        let bearing = quote!(::sdk::internal::Bearing { is_exempt: #is_exempt, when: #when });
        let inspection = match &setting.kind {
            Kind::Field => {
                let default = Constant::read(&setting.default, &shape, &mut self.checks)?;
                members.add("default", default.json);
                self.add_field(setting, index, default.rust);
                let name = &setting.name;
                let bounds = shape.bounds();
                quote!(::sdk::internal::Inspection::of_field(&self.#name, #bounds, #bearing))
            }
            Kind::Rule(arguments) => {
                let rule = Rule::new(setting, arguments, &shape, enums, &mut self.checks)?;
                rule.declare(&mut members, &mut self.checks)?;
                self.methods.push(rule.method(index));
                let signature = rule.signature();
                quote!(::sdk::internal::Inspection::of_rule(#signature, #bearing))
            }
        };
        self.config_names.push(config_name);
        self.declarations.push(members.into_object());
        self.inspections.push(inspection);
        Ok(())
    }

    fn declare_attributes(&mut self, attributes: &Attributes, members: &mut Members) {
        if attributes.group.is_some() {
            self.group = attributes.group.clone();
        }
        for (name, text) in [("label", &attributes.label), ("group", &self.group)] {
            if let Some(text) = text {
                members.add(name, text.as_str());
            }
        }
        for (name, is_marked) in [
            ("mode", attributes.mode),
            ("cosmetic", attributes.cosmetic),
            ("handling", attributes.handling),
            ("with_mods", attributes.with_mods),
        ] {
            if is_marked {
                members.add(name, true);
            }
        }
    }

    fn add_field(&mut self, setting: &Setting, index: usize, default: TokenStream) {
        let Setting { name, ty, .. } = setting;
        let docs = &setting.attributes.docs;
        self.fields.push(quote!(#(#docs)* pub #name: #ty));
        self.defaults.push(quote!(#name: #default));
        self.decoders.push(quote! {
            #name: ::sdk::internal::Value::decode(&mut fetch(#index).as_slice())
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
            checks,
            group: _,
        } = self;
        let Structure {
            attributes,
            visibility,
            name,
            ..
        } = structure;
        let rules = format_ident!("{name}Rules");
        let declaration = Json::list(declarations);
        quote! {
            #checks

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

            #[allow(unused_variables, unused_parens)]
            impl ::sdk::Settings for #name {
                type Rules = #rules;
                const RULES: #rules = #rules(());
                const NAMES: &'static [&'static str] = &[#(#config_names),*];
                const NEXT_ROUND: &'static [usize] = &[#(#next_round),*];

                fn declare() -> ::std::string::String {
                    #declaration
                }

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

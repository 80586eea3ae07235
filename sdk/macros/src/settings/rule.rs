//! Settings that a config may answer with a function.

use proc_macro2::TokenStream;
use quote::quote;
use serde_json::{Value, json};
use syn::{Expr, Result};

use super::bounds::{Bounds, NumberKind};
use super::constant::Constant;
use super::parse::{Argument, Setting};
use super::shape::{Leaf, Shape};
use crate::names;
use crate::spelling::checked_names;
use crate::syntax::{self, error_at};

pub struct Rule<'a> {
    pub setting: &'a Setting,
    pub arguments: &'a [Argument],
    pub shape: Shape<'a>,
    pub index: usize,
}

impl Rule<'_> {
    /// Whether the default is code, and not a value that is written out.
    fn varies(&self) -> bool {
        let default = &self.setting.default;
        !matches!(default, Expr::Lit(_)) && syntax::number(default).is_err()
    }

    /// Adds the fields that only rules have to a setting's declaration.
    pub fn declare(&self, declaration: &mut Value) -> Result<()> {
        let attributes = &self.setting.attributes;
        let idents = self.arguments.iter().map(|argument| &argument.name);
        let arguments = checked_names(idents, names::RULE_ARGUMENTS, names::argument_objection)?;
        declaration["arguments"] = json!(arguments);
        declaration["varies"] = json!(self.varies());
        let shown = if self.varies() {
            attributes.starts_at.as_ref()
        } else {
            Some(&self.setting.default)
        };
        if let Some(shown) = shown {
            declaration["default"] = Constant::read(shown, self.shape)?.json;
        }
        if let Some(example) = &attributes.example {
            declaration["example"] = json!(example);
        }
        Ok(())
    }

    /// The method that asks the host, and falls back on the default.
    pub fn method(&self) -> Result<TokenStream> {
        let Setting {
            name, ty, default, ..
        } = self.setting;
        let answer = match self.shape.leaf {
            Leaf::Boolean if self.shape.depth == 0 => quote!(answer != 0.0),
            Leaf::Number(bounds) if self.shape.depth == 0 => self.fit(quote!(answer), bounds),
            _ => return error_at(ty, "a rule yields a number or a `bool`"),
        };
        let fallback = if !self.varies() {
            Constant::read(default, self.shape)?.rust
        } else if let Leaf::Number(bounds) = self.shape.leaf {
            self.fit(quote!(({ #default } as f64)), bounds)
        } else {
            quote!(#default)
        };
        let docs = &self.setting.attributes.docs;
        let index = self.index;
        let idents = Vec::from_iter(self.arguments.iter().map(|argument| &argument.name));
        let types = self.arguments.iter().map(|argument| &argument.ty);
        Ok(quote! {
            #(#docs)*
            #[allow(unused_braces, clippy::unnecessary_cast, clippy::too_many_arguments)]
            pub fn #name(&self, #(#idents: #types),*) -> #ty {
                match ::sdk::internal::rule(#index, &[#(#idents as f64),*]) {
                    Some(answer) => #answer,
                    None => #fallback,
                }
            }
        })
    }

    /// Code that turns an `f64` into the rule's own type, within its bounds.
    fn fit(&self, number: TokenStream, bounds: Bounds) -> TokenStream {
        let Bounds { kind, min, max } = bounds;
        let ty = &self.setting.ty;
        match kind {
            NumberKind::Integer => quote!(#number.clamp(#min, #max).floor() as #ty),
            NumberKind::Float => quote!(#number.clamp(#min, #max) as #ty),
        }
    }
}

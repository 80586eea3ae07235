//! Settings that a config may answer with a function.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{ItemEnum, Result, Type, parse_quote};

use super::parse::{Argument, Setting};
use crate::json::{Json, Members};
use crate::names;
use crate::spelling::checked_names;
use crate::value::{Bounds, Checks, Constant, Leaf, NumberKind, Shape, convert, is_written_out};

pub struct Rule<'a> {
    setting: &'a Setting,
    arguments: &'a [Argument],
    argument_shapes: Vec<Shape>,
    shape: &'a Shape,
    /// The default, if it is written out. Otherwise it is code, and the rule varies.
    constant: Option<Constant>,
}

/// `Foe` for `&Foe`, `String` for `&str` and `Vec<Foe>` for `&[Foe]`.
fn owned(ty: &Type) -> Type {
    let Type::Reference(reference) = ty else {
        return ty.clone();
    };
    match &*reference.elem {
        Type::Path(path) if path.path.is_ident("str") => parse_quote!(::std::string::String),
        Type::Slice(slice) => {
            let item = &slice.elem;
            parse_quote!(::std::vec::Vec<#item>)
        }
        other => other.clone(),
    }
}

fn is_number(shape: &Shape) -> bool {
    matches!(shape.bare_leaf(), Some(Leaf::Number(_)))
}

impl<'a> Rule<'a> {
    pub fn new(
        setting: &'a Setting,
        arguments: &'a [Argument],
        shape: &'a Shape,
        enums: &[ItemEnum],
        checks: &mut Checks,
    ) -> Result<Self> {
        let mut argument_shapes = Vec::new();
        for argument in arguments {
            let shape = Shape::of_field(&owned(&argument.ty), enums)?;
            shape.check_depth(0, checks);
            argument_shapes.push(shape);
        }
        let mut constant = None;
        if is_written_out(&setting.default, shape) {
            constant = Some(Constant::read(&setting.default, shape, checks)?);
        }
        Ok(Self {
            setting,
            arguments,
            argument_shapes,
            shape,
            constant,
        })
    }

    /// Whether it takes only numbers, and yields a number or a `bool`.
    fn is_numeric(&self) -> bool {
        let answer = self.shape.bare_leaf();
        matches!(answer, Some(Leaf::Number(_) | Leaf::Boolean))
            && self.argument_shapes.iter().all(is_number)
    }

    /// Whether the import `rule` can serve it. That costs less than `ask`.
    fn is_simple(&self) -> bool {
        let is_borrowed = |argument: &Argument| matches!(argument.ty, Type::Reference(_));
        self.is_numeric()
            && self.constant.is_some()
            && !self.setting.attributes.fresh
            && !self.arguments.iter().any(is_borrowed)
    }

    /// Adds the members that only rules have to a setting's declaration.
    pub fn declare(&self, members: &mut Members, checks: &mut Checks) -> Result<()> {
        let attributes = &self.setting.attributes;
        members.add("arguments", self.declare_arguments()?);
        members.add("varies", self.constant.is_none());
        if let Some(constant) = &self.constant {
            members.add("default", constant.json.clone());
        } else if let Some(shown) = &attributes.starts_at {
            members.add("default", Constant::read(shown, self.shape, checks)?.json);
        }
        if let Some(example) = &attributes.example {
            members.add("example", example.as_str());
        }
        if attributes.fresh {
            members.add("fresh", true);
            self.shape.declare_precision(members);
        }
        Ok(())
    }

    fn declare_arguments(&self) -> Result<Json> {
        let idents = self.arguments.iter().map(|argument| &argument.name);
        let names = checked_names(idents, names::RULE_ARGUMENTS, names::argument_objection)?;
        let mut declarations = Vec::new();
        for (name, shape) in names.into_iter().zip(&self.argument_shapes) {
            if is_number(shape) {
                declarations.push(Json::from(name));
                continue;
            }
            let mut members = Members::default();
            members.add("name", name);
            shape.declare(&mut members);
            declarations.push(members.into_object());
        }
        Ok(Json::list(declarations))
    }

    /// The method that asks the host, and falls back on the game's own answer.
    pub fn method(&self, index: usize) -> TokenStream {
        let Setting { name, ty, .. } = self.setting;
        let docs = &self.setting.attributes.docs;
        let idents = Vec::from_iter(self.arguments.iter().map(|argument| &argument.name));
        let types = self.arguments.iter().map(|argument| &argument.ty);
        let own = self.own_answer();
        let bounds = self.shape.bounds();
        let body = if self.is_simple() {
            quote!(::sdk::internal::rule::<#ty>(#index, &[#(#idents as f64),*], #own, #bounds))
        } else {
            let arguments = quote!(::sdk::internal::encode_all(&[#(&#idents),*]));
            quote!(::sdk::internal::ask::<#ty>(#index, #arguments, || { #own }, #bounds))
        };
        quote! {
            #(#docs)*
            #[allow(unused_braces, clippy::unnecessary_cast, clippy::too_many_arguments)]
            pub fn #name(&self, #(#idents: #types),*) -> #ty {
                #body
            }
        }
    }

    /// Code for the game's own answer.
    fn own_answer(&self) -> TokenStream {
        let Setting { ty, default, .. } = self.setting;
        if let Some(constant) = &self.constant {
            return constant.rust.clone();
        }
        match self.shape.bare_leaf() {
            // The code may yield any type of number.
            Some(Leaf::Number(Bounds { kind, min, max, .. })) => {
                let clamped = quote!(({ #default } as f64).clamp(#min, #max));
                match kind {
                    NumberKind::Integer => quote!(#clamped.floor() as #ty),
                    _ => quote!(#clamped as #ty),
                }
            }
            Some(Leaf::Boolean) => quote!(#default),
            _ => {
                let code = convert(default);
                let bounds = self.shape.bounds();
                quote!(::sdk::internal::Value::fitted(#code, #bounds))
            }
        }
    }

    /// Code that describes the rule to the harness.
    pub fn signature(&self) -> TokenStream {
        let ty = &self.setting.ty;
        let types = self.arguments.iter().map(|argument| owned(&argument.ty));
        let is_numeric = self.is_numeric();
        let is_fresh = self.setting.attributes.fresh;
        quote! {
            ::sdk::internal::Signature {
                types: ::sdk::internal::Signature::types_of::<(#(#types),*), #ty>(),
                is_numeric: #is_numeric,
                is_fresh: #is_fresh,
            }
        }
    }
}

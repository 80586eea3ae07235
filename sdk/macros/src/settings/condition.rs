//! `#[when(mode = Cpu | Demo)]`

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{BinOp, Expr, Ident, ItemEnum, Result, Token};

use super::parse::{Kind, Setting};
use crate::json::{Json, Members};
use crate::names;
use crate::spelling::snake_case;
use crate::syntax::error_at;
use crate::value::{Checks, Constant, Shape};

const NO_SWITCH: &str = "`when` can only name a `bool` or a choice that is no rule";

/// `mode = Cpu | Demo`
pub struct Term {
    name: Ident,
    values: Vec<Expr>,
}

impl Parse for Term {
    fn parse(input: ParseStream) -> Result<Self> {
        let name = input.parse()?;
        input.parse::<Token![=]>()?;
        let values = alternatives(input.parse()?);
        Ok(Self { name, values })
    }
}

fn alternatives(expr: Expr) -> Vec<Expr> {
    match expr {
        Expr::Binary(both) if matches!(both.op, BinOp::BitOr(_)) => {
            let mut values = alternatives(*both.left);
            values.push(*both.right);
            values
        }
        value => vec![value],
    }
}

/// When one setting applies.
pub struct Condition {
    pub json: Json,
    /// Code for the harness's list of terms.
    pub rust: TokenStream,
}

impl Condition {
    pub fn of(
        owner: &Setting,
        settings: &[Setting],
        enums: &[ItemEnum],
        checks: &mut Checks,
    ) -> Result<Self> {
        let mut members = Members::default();
        let mut terms = Vec::new();
        let mut named = Vec::new();
        for Term { name, values } in &owner.attributes.when {
            let Some(index) = settings.iter().position(|other| other.name == *name) else {
                return error_at(name, format!("there is no setting `{name}`"));
            };
            if *name == owner.name {
                return error_at(name, "a setting cannot depend on itself");
            }
            if named.contains(&index) {
                return error_at(name, "it is named twice. Join its values with `|`");
            }
            if named.len() == names::CONDITION_SETTINGS {
                let limit = names::CONDITION_SETTINGS;
                return error_at(name, format!("this is one more than the limit of {limit}"));
            }
            named.push(index);

            let other = &settings[index];
            if let Kind::Rule(_) = other.kind {
                return error_at(name, NO_SWITCH);
            }
            let shape = Shape::of(&other.ty, enums)?;
            shape.require_boolean_or_choice(name, NO_SWITCH, checks)?;
            let mut json = Vec::new();
            let mut rust = Vec::new();
            for value in values {
                let constant = Constant::read(value, &shape, checks)?;
                json.push(constant.json);
                rust.push(constant.rust);
            }
            members.add(&snake_case(name), Json::list(json));
            terms.push(quote!(::sdk::internal::Term::new(#index, &[#(#rust),*])));
        }
        Ok(Self {
            json: members.into_object(),
            rust: quote!(::std::vec![#(#terms),*]),
        })
    }
}

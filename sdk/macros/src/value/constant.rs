//! Defaults. What is written out is checked here. What is code is left to the compiler, and its
//! value to the host.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprArray, Ident, Result};

use super::{Checks, Leaf, Shape};
use crate::color;
use crate::json::Json;
use crate::spelling::snake_case;
use crate::syntax::{self, error_at};

/// One value, for the game's code and for its declaration.
pub struct Constant {
    pub rust: TokenStream,
    pub json: Json,
}

impl Constant {
    /// Reads an expression, which must have this shape.
    pub fn read(expr: &Expr, shape: &Shape, checks: &mut Checks) -> Result<Self> {
        let is_literal = matches!(expr, Expr::Lit(_) | Expr::Array(_));
        if shape.depth > 0 {
            return match expr {
                Expr::Array(array) => Self::list(array, shape, checks),
                Expr::Lit(_) => error_at(expr, "expected a list in square brackets"),
                _ => Ok(Self::computed(convert(expr), shape)),
            };
        }
        match &shape.leaf {
            Leaf::Number(bounds) => {
                let number = bounds.read(expr, checks)?;
                Ok(Self {
                    rust: bounds.to_rust(&number),
                    json: bounds.to_json(&number),
                })
            }
            Leaf::Boolean if is_literal => Ok(Self {
                rust: expr.to_token_stream(),
                json: Json::from(syntax::boolean(expr)?),
            }),
            Leaf::Text if is_literal => Ok(Self {
                rust: quote!(::std::string::String::from(#expr)),
                json: Json::from(syntax::text(expr)?),
            }),
            Leaf::Color if is_literal => Self::color(expr),
            Leaf::Choice(variants) => Self::choice(expr, variants, shape),
            Leaf::Named(_) => Self::named(expr, shape),
            _ => Ok(Self::computed(convert(expr), shape)),
        }
    }

    fn computed(code: TokenStream, shape: &Shape) -> Self {
        let ty = shape.rust_type();
        let rust = quote!(::std::convert::identity::<#ty>(#code));
        let json = Json::of_value(&rust);
        Self { rust, json }
    }

    fn list(array: &ExprArray, shape: &Shape, checks: &mut Checks) -> Result<Self> {
        let mut item_shape = shape.clone();
        item_shape.depth -= 1;
        let mut rust = Vec::new();
        let mut json = Vec::new();
        for element in &array.elems {
            let item = Self::read(element, &item_shape, checks)?;
            rust.push(item.rust);
            json.push(item.json);
        }
        Ok(Self {
            rust: quote!(::std::vec![#(#rust),*]),
            json: Json::list(json),
        })
    }

    fn color(expr: &Expr) -> Result<Self> {
        let text = syntax::text(expr)?;
        let Some(rgb) = color::parse(&text) else {
            let message = r##"expected a colour such as "#FF8800", "#F80" or "orange""##;
            return error_at(expr, message);
        };
        // Fingerprints depend on whether a config spells the default alike, so its case stays.
        let full = format!("#{rgb:06X}");
        let is_full = text.eq_ignore_ascii_case(&full);
        Ok(Self {
            rust: quote!(::sdk::Color::hex(#rgb)),
            json: Json::from(if is_full { text } else { full }),
        })
    }

    fn choice(expr: &Expr, variants: &[Ident], shape: &Shape) -> Result<Self> {
        let ty = &shape.leaf_type;
        let is_wrong = match last_name(expr) {
            Some(name) if variants.contains(name) => {
                return Ok(Self {
                    rust: quote!(#ty::#name),
                    json: Json::from(snake_case(name)),
                });
            }
            Some(name) => looks_like_variant(name),
            None => matches!(expr, Expr::Lit(_) | Expr::Array(_)),
        };
        if is_wrong {
            return error_at(expr, format!("expected a variant of `{ty}`"));
        }
        Ok(Self::computed(convert(expr), shape))
    }

    fn named(expr: &Expr, shape: &Shape) -> Result<Self> {
        let ty = &shape.leaf_type;
        if let Expr::Lit(_) | Expr::Array(_) = expr {
            return error_at(expr, format!("expected a `{ty}`, as Rust writes one"));
        }
        if let Expr::Path(path) = expr
            && let Some(name) = path.path.get_ident()
            && looks_like_variant(name)
        {
            return Ok(Self::computed(quote!(<#ty>::#name), shape));
        }
        Ok(Self::computed(convert(expr), shape))
    }
}

/// The `Calm` of `Mode::Calm`.
fn last_name(expr: &Expr) -> Option<&Ident> {
    match expr {
        Expr::Path(path) => Some(&path.path.segments.last()?.ident),
        _ => None,
    }
}

/// `Calm` and `N` do. `CALM` is taken for a constant.
fn looks_like_variant(name: &Ident) -> bool {
    let name = name.to_string();
    name.starts_with(char::is_uppercase) && (name.len() == 1 || name.contains(char::is_lowercase))
}

/// Whether an expression for this shape is a plain value, with no constant and no computation.
pub fn is_written_out(expr: &Expr, shape: &Shape) -> bool {
    let is_plain = |part| is_written_out(part, shape);
    match (expr, &shape.leaf) {
        (Expr::Lit(_), _) => true,
        (Expr::Array(array), _) => array.elems.iter().all(is_plain),
        (Expr::Struct(record), Leaf::Named(_)) => {
            record.rest.is_none() && record.fields.iter().all(|field| is_plain(&field.expr))
        }
        (Expr::Path(_), Leaf::Choice(variants)) => {
            last_name(expr).is_some_and(|name| variants.contains(name) || looks_like_variant(name))
        }
        (Expr::Path(_), Leaf::Named(_)) => last_name(expr).is_some_and(looks_like_variant),
        _ => syntax::number(expr).is_ok(),
    }
}

/// Code that turns an expression into the type that is wanted of it: an array into a `Vec`, and
/// text into a `String` or a `Color`. It does so inside a record and inside `Some` too.
pub fn convert(expr: &Expr) -> TokenStream {
    match expr {
        Expr::Array(array) => {
            let items = array.elems.iter().map(convert);
            quote!(::std::vec![#(#items),*])
        }
        Expr::Struct(record) => {
            let path = &record.path;
            let names = record.fields.iter().map(|field| &field.member);
            let values = record.fields.iter().map(|field| convert(&field.expr));
            let rest = record.rest.iter();
            quote!(#path { #(#names: #values,)* #(..#rest)* })
        }
        Expr::Call(call) if last_name(&call.func).is_some_and(|name| name == "Some") => {
            let some = &call.func;
            let values = call.args.iter().map(convert);
            quote!(#some(#(#values),*))
        }
        _ => quote_spanned! {syntax::start_of(expr)=>
            ::sdk::internal::FromDefault::from_default(#expr)
        },
    }
}

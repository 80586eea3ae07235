//! Defaults that are written out.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use serde_json::{Value, json};
use syn::{Expr, ItemEnum, Result};

use super::shape::{Leaf, Shape};
use crate::spelling::snake_case;
use crate::syntax::{self, error_at};

/// One value, for the game's code and for its declaration.
pub struct Constant {
    pub rust: TokenStream,
    pub json: Value,
}

impl Constant {
    /// Reads an expression, which must have this shape.
    pub fn read(expr: &Expr, shape: Shape) -> Result<Self> {
        if shape.depth > 0 {
            return Self::list(expr, shape);
        }
        match shape.leaf {
            Leaf::Boolean => {
                let value = syntax::boolean(expr)?;
                Ok(Self {
                    rust: expr.to_token_stream(),
                    json: json!(value),
                })
            }
            Leaf::Number(bounds) => {
                let value = bounds.read(expr)?;
                Ok(Self {
                    rust: bounds.kind.to_rust(value).to_token_stream(),
                    json: bounds.kind.to_json(value),
                })
            }
            Leaf::Text => {
                let text = syntax::text(expr)?;
                Ok(Self {
                    rust: quote!(::std::string::String::from(#expr)),
                    json: json!(text),
                })
            }
            Leaf::Color => Self::color(expr),
            Leaf::Choice(item) => Self::choice(expr, item),
        }
    }

    fn list(expr: &Expr, shape: Shape) -> Result<Self> {
        let Expr::Array(array) = expr else {
            return error_at(expr, "expected a list in square brackets");
        };
        let item_shape = Shape {
            depth: shape.depth - 1,
            ..shape
        };
        let mut rust = Vec::new();
        let mut json = Vec::new();
        for element in &array.elems {
            let item = Self::read(element, item_shape)?;
            rust.push(item.rust);
            json.push(item.json);
        }
        Ok(Self {
            rust: quote!(::std::vec![#(#rust),*]),
            json: Value::Array(json),
        })
    }

    fn color(expr: &Expr) -> Result<Self> {
        let text = syntax::text(expr)?;
        let Some(rgb) = parse_color(&text) else {
            return error_at(expr, r##"expected a colour such as "#FF8800""##);
        };
        Ok(Self {
            rust: quote!(::sdk::Color::hex(#rgb)),
            json: json!(text),
        })
    }

    fn choice(expr: &Expr, item: &ItemEnum) -> Result<Self> {
        let name = &item.ident;
        if let Expr::Path(path) = expr
            && let Some(last) = path.path.segments.last()
            && item.variants.iter().any(|known| known.ident == last.ident)
        {
            let variant = &last.ident;
            return Ok(Self {
                rust: quote!(#name::#variant),
                json: json!(snake_case(variant)),
            });
        }
        error_at(expr, format!("expected a variant of `{name}`"))
    }
}

fn parse_color(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('#')?;
    // `from_str_radix` alone would take a sign.
    if digits.len() != "RRGGBB".len() || digits.starts_with('+') {
        return None;
    }
    u32::from_str_radix(digits, 16).ok()
}

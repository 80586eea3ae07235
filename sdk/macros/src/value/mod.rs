//! Types, bounds and defaults, as settings, rules and fields share them.

mod bounds;
mod constant;
mod shape;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote_spanned};
use syn::parse::ParseStream;
use syn::{Expr, Result, Token};

use crate::syntax::{self, error_at};
pub use bounds::{Bounds, NumberKind};
pub use constant::{Constant, convert, is_written_out};
pub use shape::{Leaf, Shape};

/// The checks that need the value of a constant. A macro cannot see that, so the compiler makes
/// them. They go before the other generated code, so that their errors are read first.
#[derive(Default)]
pub struct Checks(TokenStream);

impl Checks {
    /// Makes it a compile error at `place` if the condition is false.
    fn require(&mut self, condition: TokenStream, place: impl ToTokens, message: &str) {
        self.0.extend(quote_spanned! {syntax::start_of(place)=>
            #[allow(unused_parens, clippy::all)]
            const _: () = ::std::assert!(#condition, "{}", #message);
        });
    }
}

impl ToTokens for Checks {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

/// Takes `, min..=max` from the end of a line, if it is there. `noun` says what the line declares.
pub fn parse_bounds(input: ParseStream, noun: &str) -> Result<Option<Expr>> {
    let Some(comma) = input.parse::<Option<Token![,]>>()? else {
        return Ok(None);
    };
    // An ordinary struct has commas between its fields, so this slip is common.
    let name_follows = input.peek2(Token![:]) && !input.peek2(Token![::]);
    if input.is_empty() || input.peek(Token![#]) || input.peek(Token![pub]) || name_follows {
        return error_at(comma, format!("a {noun} ends with `;`"));
    }
    Ok(Some(input.parse()?))
}

//! The macros of the Pixelhost SDK. They are documented where `sdk` exports them.

#![forbid(unsafe_code)]

mod actions;
mod image;
#[path = "../../src/abi/names.rs"]
mod names;
mod settings;
mod spelling;
mod syntax;

use proc_macro::TokenStream;

fn finish(result: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    result.unwrap_or_else(syn::Error::into_compile_error).into()
}

#[proc_macro]
pub fn settings(input: TokenStream) -> TokenStream {
    finish(syn::parse(input).and_then(settings::expand))
}

#[proc_macro]
pub fn actions(input: TokenStream) -> TokenStream {
    finish(syn::parse(input).and_then(actions::expand))
}

#[proc_macro]
pub fn png(input: TokenStream) -> TokenStream {
    finish(syn::parse(input).and_then(image::expand))
}

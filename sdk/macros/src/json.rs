//! The declaration's JSON. Parts of it, such as the value of a constant, are known only when the
//! game runs, so it becomes an expression that joins text and code.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

#[derive(Clone)]
enum Piece {
    Text(String),
    /// An expression of type `String`.
    Code(TokenStream),
}

/// Some JSON. As tokens it is an expression of type `String`.
#[derive(Clone, Default)]
pub struct Json(Vec<Piece>);

impl<T: Into<serde_json::Value>> From<T> for Json {
    fn from(value: T) -> Self {
        Self(vec![Piece::Text(value.into().to_string())])
    }
}

impl Json {
    /// The JSON that an expression of type `String` yields.
    pub fn code(code: TokenStream) -> Self {
        Self(vec![Piece::Code(code)])
    }

    /// The JSON of the value that an expression yields.
    pub fn of_value(value: &TokenStream) -> Self {
        Self::code(quote!(::sdk::internal::Value::to_json(&#value)))
    }

    pub fn list(items: Vec<Self>) -> Self {
        Self::join("[", items, "]")
    }

    fn join(open: &str, items: Vec<Self>, close: &str) -> Self {
        let mut joined = Self::default();
        joined.push_text(open);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                joined.push_text(",");
            }
            joined.append(item);
        }
        joined.push_text(close);
        joined
    }

    fn push_text(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(Piece::Text(last)) => last.push_str(text),
            _ => self.0.push(Piece::Text(text.into())),
        }
    }

    fn append(&mut self, other: Self) {
        for piece in other.0 {
            match piece {
                Piece::Text(text) => self.push_text(&text),
                code => self.0.push(code),
            }
        }
    }
}

impl ToTokens for Json {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let pieces = self.0.iter().map(|piece| match piece {
            Piece::Text(text) => quote!(#text),
            Piece::Code(code) => quote!(#code.as_str()),
        });
        tokens.extend(quote!([#(#pieces),*].concat()));
    }
}

/// The members of an object.
#[derive(Default)]
pub struct Members(Vec<Json>);

impl Members {
    pub fn add(&mut self, name: &str, value: impl Into<Json>) {
        let mut member = Json::from(name);
        member.push_text(":");
        member.append(value.into());
        self.0.push(member);
    }

    /// Adds the members that [`Members::without_braces`] gave.
    pub fn add_all(&mut self, members: Json) {
        self.0.push(members);
    }

    pub fn into_object(self) -> Json {
        Json::join("{", self.0, "}")
    }

    /// For an object that is completed elsewhere.
    pub fn without_braces(self) -> Json {
        Json::join("", self.0, "")
    }
}

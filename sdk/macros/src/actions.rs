//! `actions!`

use proc_macro2::TokenStream;
use quote::quote;
use syn::{BinOp, Error, Expr, ItemEnum, Result};

use crate::names;
use crate::spelling::{checked_names, doc, list, quoted, string_literal};

/// The key lists of `["A"] | ["B"]`, one for each player.
fn players(expr: &Expr, taken: &mut Vec<String>) -> Result<Vec<String>> {
    match expr {
        Expr::Binary(both) if matches!(both.op, BinOp::BitOr(_)) => {
            let lists = [players(&both.left, taken)?, players(&both.right, taken)?].concat();
            if lists.len() > names::PLAYERS {
                return Err(Error::new_spanned(
                    &both.right,
                    "a game has at most four players",
                ));
            }
            Ok(lists)
        }
        Expr::Array(keys) => {
            let keys: Result<Vec<_>> = keys.elems.iter().map(|expr| key(expr, taken)).collect();
            Ok(vec![list(keys?)])
        }
        _ => Err(Error::new_spanned(
            expr,
            r#"expected a list of keys, such as ["Left", "A"]"#,
        )),
    }
}

fn key(expr: &Expr, taken: &mut Vec<String>) -> Result<String> {
    let name = string_literal(expr)?;
    let Some(known) = names::keys().find(|known| known.eq_ignore_ascii_case(&name)) else {
        let all = names::keys().collect::<Vec<_>>().join(" ");
        return Err(Error::new_spanned(
            expr,
            format!("there is no key `{name}`. The keys are: {all}"),
        ));
    };
    if taken.iter().any(|key| key == known) {
        return Err(Error::new_spanned(
            expr,
            format!("the key `{known}` is bound twice"),
        ));
    }
    taken.push(known.into());
    Ok(quoted(known))
}

pub fn expand(mut item: ItemEnum) -> Result<TokenStream> {
    let pointer = item
        .attrs
        .extract_if(.., |a| a.path().is_ident("pointer"))
        .count()
        > 0;
    let idents: Vec<_> = item
        .variants
        .iter()
        .map(|variant| variant.ident.clone())
        .collect();
    let spelled = checked_names(idents.iter(), names::ACTIONS, names::action_fault)?;
    let (mut actions, mut taken) = (Vec::new(), Vec::new());
    for (variant, name) in item.variants.iter_mut().zip(spelled) {
        let Some((_, keys)) = variant
            .discriminant
            .take()
            .filter(|_| variant.fields.is_empty())
        else {
            return Err(Error::new_spanned(
                variant,
                r#"an action needs its keys, as in `Jump = ["Space"]`"#,
            ));
        };
        let (doc, keys) = (
            quoted(&doc(&variant.attrs)?),
            list(players(&keys, &mut taken)?),
        );
        actions.push(format!(r#"{{"name":"{name}","doc":{doc},"keys":{keys}}}"#));
    }
    let json = format!(r#""pointer":{pointer},"actions":{}"#, list(actions));
    let name = &item.ident;
    let indices = 0..idents.len();
    Ok(quote! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #item

        impl ::sdk::Actions for #name {
            const JSON: &'static str = #json;
            const ALL: &'static [Self] = &[#(Self::#idents),*];
            fn index(self) -> usize {
                match self { #(Self::#idents => #indices),* }
            }
        }
    })
}

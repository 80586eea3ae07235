//! Layouts and bindings for tests.

use serde_json::json;

use super::{Bindings, Key, Layout, Legend};
use crate::declaration::{Declaration, Value};

const US: &str = "`1234567890-= qwertyuiop[] asdfghjkl;'\\ zxcvbnm,./";

pub fn key(name: &str) -> Key {
    Key::parse(name).unwrap()
}

/// Both texts are in the order of [`US`]. `shifted` may end early.
fn layout(plain: &str, shifted: &str) -> Layout {
    let mut shifted = shifted.chars();
    let mut legends = Vec::new();
    for (us, plain) in US.chars().zip(plain.chars()) {
        let legend = Legend {
            plain: Some(plain),
            shifted: shifted.next(),
        };
        if us != ' ' {
            legends.push((key(&format!("@{us}")), legend));
        }
    }
    Layout::new(legends.into_iter().collect())
}

pub fn french() -> Layout {
    let plain = "²&é\"'(-è_çà)= azertyuiop^$ qsdfghjklmù* wxcvbn,;:!";
    layout(plain, "~1234567890°+ AZERTYUIOP¨£ QSDFGHJKLM%µ WXCVBN?./§")
}

pub fn german() -> Layout {
    let plain = "^1234567890ß´ qwertzuiopü+ asdfghjklöä# yxcvbnm,.-";
    layout(plain, "°!\"§$%&/()=?`")
}

pub fn russian() -> Layout {
    layout("ё1234567890-= йцукенгшщзхъ фывапролджэ\\ ячсмитьбю.", "")
}

pub fn greek() -> Layout {
    layout("`1234567890-= ;ςερτυθιοπ[] ασδφγηξκλ´'\\ ζχψωβνμ,./", "")
}

/// Takes a game's defaults and the user's choices, each as `left=A right=D`.
pub fn bindings(defaults: &str, chosen: &str) -> Bindings {
    fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
        let words = text.split_whitespace();
        words.map(|pair| pair.split_once('=').unwrap())
    }
    let actions = pairs(defaults).map(|(name, key)| json!({"name": name, "keys": [[key]]}));
    let game = json!({"actions": Vec::from_iter(actions)}).to_string();
    let chosen = pairs(chosen).map(|(name, key)| {
        let keys = Value::List(vec![Value::Text(key.into())]);
        (format!("keys.{name}"), keys)
    });
    let declaration = Declaration::parse(game.as_bytes()).unwrap();
    Bindings::new(&declaration, &chosen.collect(), |_, _, _| {})
}

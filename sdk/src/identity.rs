//! What `export!` is told of a game.

use crate::abi::id;
use crate::value::Value;

#[doc(hidden)]
#[macro_export]
macro_rules! export_identity {
    ($($name:ident = $text:expr),*) => {{
        #[allow(clippy::needless_update)]
        let identity = $crate::internal::Identity {
            $($name: ::std::option::Option::Some($text),)*
            ..$crate::internal::Identity::UNKNOWN
        };
        identity
    }};
}

#[derive(Clone, Copy)]
pub struct Identity {
    pub title: Option<&'static str>,
    pub author: Option<&'static str>,
    pub id: Option<&'static str>,
    pub about: Option<&'static str>,
}

impl Identity {
    pub const UNKNOWN: Self = Self {
        title: None,
        author: None,
        id: None,
        about: None,
    };

    /// Runs as the game is compiled, so a panic is a compile error.
    pub const fn check(self) {
        if let Some(id) = self.id
            && let Some(why) = id::objection(id)
        {
            panic!("{}", why);
        }
    }

    /// Members of the declaration, each with a comma after it.
    pub fn declare(self) -> String {
        let mut members = String::new();
        for (name, text) in [
            ("title", self.title),
            ("author", self.author),
            ("id", self.id),
            ("about", self.about),
        ] {
            if let Some(text) = text {
                members += &format!(r#""{name}":{},"#, String::from(text).to_json());
            }
        }
        members
    }
}

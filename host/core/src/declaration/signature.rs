//! Tells whether the answers that a rule gave in one build mean the same in another.

use xxhash_rust::xxh3::Xxh3Default;

use super::{Kind, Setting};

impl Setting {
    /// Whether this rule takes numbers, and yields a number or a boolean.
    pub fn is_numeric_rule(&self) -> bool {
        let is_number = |argument: &Setting| {
            let is_single_value = argument.lists == 0 && !argument.optional;
            is_single_value && matches!(argument.kind, Kind::Integer | Kind::Number)
        };
        let yields_number = matches!(self.kind, Kind::Boolean | Kind::Integer | Kind::Number);
        yields_number && self.lists == 0 && self.arguments().iter().all(is_number)
    }

    /// A hash of this rule's name and types. Replays hold it, so its input must never change.
    ///
    /// It is `None` for a numeric rule that is asked once: its answers are numbers, and outlast a
    /// change of type. A fresh rule's arguments do not count, since its answers go by their order.
    pub fn signature(&self) -> Option<u64> {
        if self.is_numeric_rule() && !self.fresh {
            return None;
        }
        let mut hasher = Xxh3Default::new();
        hash_name(&self.name, &mut hasher);
        hash_type(self, &mut hasher);
        if !self.fresh {
            for argument in self.arguments() {
                hash_type(argument, &mut hasher);
            }
        }
        Some(hasher.digest())
    }
}

fn hash_name(name: &str, hasher: &mut Xxh3Default) {
    hasher.update(name.as_bytes());
    hasher.update(b" ");
}

/// Bounds do not count, since an answer is clamped when it is read.
fn hash_type(setting: &Setting, hasher: &mut Xxh3Default) {
    let tag = match setting.kind {
        Kind::Boolean => 0,
        Kind::Integer | Kind::Number => 1,
        Kind::Text => 2,
        Kind::Color => 3,
        Kind::Choice => 4,
        Kind::Record => 5,
    };
    hasher.update(&[tag, setting.lists as u8, u8::from(setting.optional)]);
    for choice in &setting.choices {
        hash_name(choice, hasher);
    }
    for field in &setting.fields {
        hash_name(&field.name, hasher);
        hash_type(field, hasher);
    }
    hasher.update(b";");
}

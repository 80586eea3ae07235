//! From a game's bytes to a value. They are not trusted.

use std::collections::BTreeMap;

use crate::declaration::color::spell_color;
use crate::declaration::{Kind, Setting, Value};

/// A colour's bits. A game may keep anything above them, as it may in a pixel.
const RGB: u32 = 0xFF_FFFF;

impl Setting {
    /// The inverse of `as_number`. A number need not be within the bounds.
    pub fn of_number(&self, number: f64) -> Option<Value> {
        if !self.has_value_for(number) {
            return None;
        }
        Some(match self.kind {
            Kind::Boolean => Value::Boolean(number == 1.0),
            Kind::Color => Value::Text(spell_color(number as u32 & RGB)),
            Kind::Choice => Value::Text(self.choices[number as usize].clone()),
            _ => Value::Number(number),
        })
    }

    fn has_value_for(&self, number: f64) -> bool {
        let whole = number as u32;
        let is_whole = f64::from(whole) == number;
        match self.kind {
            Kind::Integer | Kind::Number => true,
            Kind::Boolean => is_whole && whole <= 1,
            Kind::Color => is_whole,
            Kind::Choice => is_whole && (whole as usize) < self.choices.len(),
            Kind::Text | Kind::Record => false,
        }
    }

    /// Whether `decode` takes these bytes. It is much quicker, since it builds nothing.
    pub fn can_decode(&self, bytes: &[u8]) -> bool {
        let mut rest = Rest(bytes);
        rest.skip_value(self, self.lists).is_some() && rest.0.is_empty()
    }

    /// The same for `decode_arguments`.
    pub fn can_decode_arguments(&self, bytes: &[u8]) -> bool {
        let mut rest = Rest(bytes);
        rest.skip_fields(self.arguments()).is_some() && rest.0.is_empty()
    }

    /// The value that exactly these bytes hold. A number need not be within the bounds.
    pub fn decode(&self, bytes: &[u8]) -> Option<Value> {
        let mut rest = Rest(bytes);
        let value = rest.value(self, self.lists)?;
        rest.finish(value)
    }

    /// The same for the arguments of this rule. An optional one may be `None`.
    pub fn decode_arguments(&self, bytes: &[u8]) -> Option<Vec<Option<Value>>> {
        let mut rest = Rest(bytes);
        let mut arguments = Vec::with_capacity(self.arguments().len());
        for argument in self.arguments() {
            arguments.push(rest.field(argument)?);
        }
        rest.finish(arguments)
    }
}

/// The bytes that have yet to be read. Each method gives `None` if they are malformed.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn finish<T>(self, result: T) -> Option<T> {
        if self.0.is_empty() {
            Some(result)
        } else {
            None
        }
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn count(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.take()?) as usize)
    }

    fn number(&mut self) -> Option<f64> {
        self.take().map(f64::from_le_bytes)
    }

    fn text(&mut self) -> Option<&'a str> {
        let length = self.count()?;
        str::from_utf8(self.0.split_off(..length)?).ok()
    }

    fn is_present(&mut self, field: &Setting) -> Option<bool> {
        if !field.optional {
            return Some(true);
        }
        match self.count()? {
            0 => Some(false),
            1 => Some(true),
            _ => None,
        }
    }

    fn skip_value(&mut self, setting: &Setting, lists: usize) -> Option<()> {
        if lists > 0 {
            for _ in 0..self.count()? {
                self.skip_value(setting, lists - 1)?;
            }
        } else if setting.kind == Kind::Text {
            self.text()?;
        } else if setting.kind == Kind::Record {
            self.skip_fields(&setting.fields)?;
        } else if !setting.has_value_for(self.number()?) {
            return None;
        }
        Some(())
    }

    fn skip_fields(&mut self, fields: &[Setting]) -> Option<()> {
        for field in fields {
            if self.is_present(field)? {
                self.skip_value(field, field.lists)?;
            }
        }
        Some(())
    }

    fn value(&mut self, setting: &Setting, lists: usize) -> Option<Value> {
        if lists > 0 {
            // Every item takes some bytes, so a false count soon fails.
            let mut items = Vec::new();
            for _ in 0..self.count()? {
                items.push(self.value(setting, lists - 1)?);
            }
            return Some(Value::List(items));
        }
        match setting.kind {
            Kind::Text => Some(Value::Text(self.text()?.into())),
            Kind::Record => {
                let mut record = BTreeMap::new();
                for field in &setting.fields {
                    if let Some(value) = self.field(field)? {
                        record.insert(field.name.clone(), value);
                    }
                }
                Some(Value::Record(record))
            }
            _ => setting.of_number(self.number()?),
        }
    }

    /// The inner `None` is an optional field that is absent.
    fn field(&mut self, field: &Setting) -> Option<Option<Value>> {
        if !self.is_present(field)? {
            return Some(None);
        }
        self.value(field, field.lists).map(Some)
    }
}

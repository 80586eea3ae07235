//! `--set spawn.x=3`: an assignment to one field of a record.

use super::schema::Schema;
use super::source::Assignment;
use crate::declaration::{Kind, Setting};

fn is_record(setting: &Setting) -> bool {
    setting.kind == Kind::Record && setting.lists == 0
}

impl Assignment {
    /// A layer gives whole settings. So `spawn.x=3` becomes `spawn={ x = 3, y = spawn.y }`.
    pub(super) fn of_whole_setting(&self, schema: &Schema) -> Self {
        let names: Vec<&str> = self.name.split('.').collect();
        let name = names[0];
        match schema.setting(name) {
            Some(record) if is_record(record) && names.len() > 1 => Self {
                name: name.into(),
                value: self.spell_record(record, &names, 1),
                origin: self.origin.clone(),
            },
            _ => self.clone(),
        }
    }

    /// The first `depth` of the names lead to this record.
    fn spell_record(&self, record: &Setting, names: &[&str], depth: usize) -> String {
        let is_last = depth + 1 == names.len();
        let (name, value) = match record.field(names[depth]) {
            Some(field) if is_last => (names[depth].into(), self.expression_for(field)),
            Some(field) if is_record(field) => {
                let inner = self.spell_record(field, names, depth + 1);
                (names[depth].into(), inner)
            }
            // Whatever it is given, this is reported as an unknown field.
            _ => (format!("[\"{}\"]", names[depth..].join(".")), "0".into()),
        };
        let path = names[..depth].join(".");
        let mut fields = vec![format!("{name} = {value}")];
        for other in record.fields.iter().filter(|other| other.name != name) {
            fields.push(format!("{0} = {path}.{0}", other.name));
        }
        format!("{{ {} }}", fields.join(", "))
    }
}

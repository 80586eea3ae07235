//! Cuts a chunk into pieces, and notes what each can touch. Each assignment to a setting is a
//! piece, and so is what remains of each top-level statement.

use std::collections::BTreeSet;
use std::ops::Range;

use super::setting_assignments;
use crate::config::schema::{self, Schema};
use crate::config::syntax::{Access, Chunk, Name, STANDARD_TABLES};

/// A function that is missing here counts as the config's own, which is the careful choice.
const STANDARD_FUNCTIONS: [&str; 19] = [
    "assert",
    "error",
    "ipairs",
    "next",
    "pairs",
    "pcall",
    "print",
    "rawequal",
    "rawget",
    "rawlen",
    "rawset",
    "select",
    "setmetatable",
    "tonumber",
    "tostring",
    "type",
    "warn",
    "xpcall",
    "_VERSION",
];
/// Through these, code can reach a global without naming it.
const WAYS_TO_ANY_GLOBAL: [&str; 3] = ["_G", "load", "require"];

/// What two pieces can share, so that one may affect the other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    /// By the token that declares it.
    Local(usize),
    /// One of the config's own.
    Global(String),
    /// The state of `math.random`.
    Random,
}

pub struct SettingRead {
    /// A setting, an action or a group.
    pub path: String,
    pub in_function: bool,
}

#[derive(Default)]
pub struct Piece {
    /// For an assignment to a setting, the piece of the statement around it.
    pub statement: Option<usize>,
    /// The settings that it assigns.
    pub assigns: Vec<String>,
    pub reads: Vec<SettingRead>,
    pub variables: Vec<Variable>,
    /// Whether running it can change more than the variables that it assigns.
    pub has_side_effects: bool,
    /// Whether it uses the standard library while the chunk runs, or in a function.
    pub uses_library_now: bool,
    pub uses_library_later: bool,
    pub may_change_library: bool,
    pub reaches_any_global: bool,
    /// Whether it can make the chunk skip or repeat other statements.
    pub jumps: bool,
    pub returns: bool,
}

/// The settings and keys that some Lua could read.
#[derive(Clone, Debug, Default)]
pub struct Reads {
    pub everything: bool,
    /// A group stands for all its members.
    pub paths: BTreeSet<String>,
}

impl Reads {
    pub fn includes(&self, path: &str) -> bool {
        self.everything || self.paths.iter().any(|read| schema::is_within(path, read))
    }
}

#[derive(Default)]
pub struct Pieces {
    pub pieces: Vec<Piece>,
    /// For each token, the index of its piece.
    pub owners: Vec<usize>,
    /// What the whole chunk could read.
    pub reads: Reads,
    /// The globals that it names, besides settings and the standard ones.
    pub globals: BTreeSet<String>,
}

impl Pieces {
    pub fn new(chunk: &Chunk, schema: &Schema) -> Self {
        let returned_local = setting_assignments::returned_local(chunk);
        let mut this = Self {
            owners: vec![0; chunk.tokens.count()],
            ..Self::default()
        };
        for statement in &chunk.outline.statements {
            this.add(statement.clone(), Piece::default());
        }
        for assignment in setting_assignments::find(chunk, schema, returned_local) {
            let piece = Piece {
                statement: Some(chunk.outline.statement_at(assignment.tokens.start)),
                assigns: assignment.names,
                ..Piece::default()
            };
            this.add(assignment.tokens, piece);
        }
        for name in &chunk.outline.names {
            let piece = this.piece_at(name.token);
            let stands_for_settings = name.local.is_some() && name.local == returned_local;
            if !(stands_for_settings && piece.statement.is_some() && !name.in_function) {
                piece.note_name(name, chunk, schema);
            }
        }
        this.note_calls(chunk);
        this.note_jumps(chunk);
        this.sum_up();
        this
    }

    fn add(&mut self, tokens: Range<usize>, piece: Piece) {
        self.owners[tokens].fill(self.pieces.len());
        self.pieces.push(piece);
    }

    fn piece_at(&mut self, token: usize) -> &mut Piece {
        &mut self.pieces[self.owners[token]]
    }

    fn note_calls(&mut self, chunk: &Chunk) {
        for callee in &chunk.outline.callees {
            let piece = self.piece_at(callee.start);
            piece.uses_library_now = true;
            piece.has_side_effects |= !only_computes(chunk, callee);
        }
        // A string's methods are the functions of `string`.
        for token in 0..chunk.tokens.count() {
            if chunk.tokens.text(token) == ":" {
                self.piece_at(token).uses_library_later = true;
            }
        }
    }

    fn note_jumps(&mut self, chunk: &Chunk) {
        let last_statement = chunk.outline.statements.last().map(|last| last.start);
        for &jump in &chunk.outline.jumps {
            let piece = self.piece_at(jump);
            let returns = chunk.tokens.text(jump) == "return";
            piece.returns |= returns;
            piece.jumps |= !returns || Some(jump) != last_statement;
        }
    }

    fn sum_up(&mut self) {
        for piece in &self.pieces {
            self.reads.everything |= piece.reaches_any_global;
            for read in &piece.reads {
                self.reads.paths.insert(read.path.clone());
            }
            for variable in &piece.variables {
                if let Variable::Global(name) = variable {
                    self.globals.insert(name.clone());
                }
            }
        }
    }
}

/// Whether a callee is a standard function that changes nothing and calls nothing.
fn only_computes(chunk: &Chunk, callee: &Range<usize>) -> bool {
    let name = chunk.outline.name_at(callee.start);
    if name.is_none_or(|name| name.local.is_some()) || callee.len() > 3 {
        return false;
    }
    let words: Vec<&str> = callee.clone().map(|at| chunk.tokens.text(at)).collect();
    match words[..] {
        ["math", ".", "random" | "randomseed"] | ["string", ".", "gsub"] => false,
        ["math" | "string" | "utf8", ".", _] | ["table", ".", "concat" | "unpack"] => true,
        ["tonumber" | "tostring" | "type" | "select"] => true,
        _ => false,
    }
}

impl Piece {
    fn note_name(&mut self, name: &Name, chunk: &Chunk, schema: &Schema) {
        let text = chunk.tokens.text(name.token);
        if text == "_ENV" {
            self.reaches_any_global = true;
        } else if let Some(declaration) = name.local {
            self.variables.push(Variable::Local(declaration));
        } else if schema.contains(text) {
            self.note_setting(name, chunk, schema);
        } else if WAYS_TO_ANY_GLOBAL.contains(&text) {
            self.reaches_any_global = true;
        } else if STANDARD_TABLES.contains(&text) {
            self.note_standard_table(name, chunk);
        } else if STANDARD_FUNCTIONS.contains(&text) {
            self.uses_library_later = true;
            self.may_change_library |= name.access != Access::Read;
        } else if text == "getmetatable" {
            // A string's metatable leads to `string`.
            self.may_change_library = true;
        } else {
            self.variables.push(Variable::Global(text.into()));
        }
    }

    fn note_standard_table(&mut self, name: &Name, chunk: &Chunk) {
        let tokens = &chunk.tokens;
        let reads_one_field = name.access == Access::Read && tokens.text(name.token + 1) == ".";
        let names_random = tokens.text(name.token + 2).starts_with("random");
        self.uses_library_later = true;
        self.may_change_library |= !reads_one_field;
        if tokens.text(name.token) == "math" && (names_random || !reads_one_field) {
            self.variables.push(Variable::Random);
        }
    }

    fn note_setting(&mut self, name: &Name, chunk: &Chunk, schema: &Schema) {
        let mut path = chunk.tokens.text(name.token).to_string();
        let assigns = match name.access {
            Access::WriteField => schema.is_group(&path),
            access => access == Access::Write,
        };
        if assigns {
            self.assigns.push(path);
            return;
        }
        self.has_side_effects |= name.access == Access::WriteField && !name.in_function;
        let mut dot = name.token + 1;
        while schema.is_group(&path) && chunk.tokens.text(dot) == "." {
            path = schema::join(&path, chunk.tokens.text(dot + 1));
            dot += 2;
        }
        if !schema.contains(&path) {
            // The config may keep a field of its own in a group.
            path = chunk.tokens.text(name.token).into();
        }
        self.reads.push(SettingRead {
            path,
            in_function: name.in_function,
        });
    }
}

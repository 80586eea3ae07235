//! Small modules in wasm's text format.

const DECLARATION: &str = r#"{
    "settings": [
        {"name": "n", "type": "integer", "min": 0, "max": 9, "default": 1},
        {"name": "r", "type": "number", "min": 0, "max": 9, "default": 1, "arguments": ["x"]}
    ],
    "actions": [{"name": "go", "keys": [["Space"]]}]
}"#;

/// Reports the fingerprint as a JSON string of 16 hex digits.
const REPORT_FINGERPRINT: &str = r#"
    (func (export "ph_report") (local $digit i32)
        (loop $next
            (i32.store8
                (i32.sub (i32.const 116) (local.get $digit))
                (i32.load8_u offset=16 (i32.and (i32.const 15) (i32.wrap_i64 (i64.shr_u
                    (call $fingerprint)
                    (i64.extend_i32_u (i32.mul (local.get $digit) (i32.const 4))))))))
            (local.set $digit (i32.add (local.get $digit) (i32.const 1)))
            (br_if $next (i32.lt_u (local.get $digit) (i32.const 16))))
        (i32.store8 (i32.const 100) (i32.const 34))
        (i32.store8 (i32.const 117) (i32.const 34))
        (call $reply (i32.const 100) (i32.const 18)))"#;

/// A module that does nothing, until its parts are replaced. Each part is a function's body.
#[derive(Clone)]
pub struct Module {
    pub version: i32,
    pub declaration: String,
    pub imports: &'static str,
    /// Further functions, tables and the like.
    pub items: String,
    pub declare: Option<&'static str>,
    pub start: &'static str,
    pub event: &'static str,
    pub update: String,
    pub draw: &'static str,
    /// Lies at address 16.
    pub text: &'static str,
}

impl Default for Module {
    fn default() -> Self {
        Self {
            version: 1,
            declaration: DECLARATION.into(),
            imports: "",
            items: String::new(),
            declare: None,
            start: "",
            event: "",
            update: String::new(),
            // The one pixel at address 0.
            draw: "(call $frame (i32.const 0) (i32.const 1) (i32.const 1))",
            text: "key",
        }
    }
}

impl Module {
    pub fn updating(update: &str) -> Self {
        Self {
            update: update.into(),
            ..Self::default()
        }
    }

    pub fn reporting_fingerprint(declaration: &str) -> Self {
        Self {
            declaration: declaration.into(),
            imports: r#"(import "pixelhost" "fingerprint" (func $fingerprint (result i64)))"#,
            items: REPORT_FINGERPRINT.into(),
            text: "0123456789abcdef",
            ..Self::default()
        }
    }

    pub fn wat(&self) -> String {
        let Self {
            version,
            imports,
            items,
            start,
            event,
            update,
            draw,
            ..
        } = self;
        let declaration = escape(&self.declaration);
        let text = escape(self.text);
        let length = self.declaration.len();
        let declare = match self.declare {
            Some(body) => body.into(),
            None => format!("(call $reply (i32.const 1024) (i32.const {length}))"),
        };
        format!(
            r#"(module
            (import "pixelhost" "reply" (func $reply (param i32 i32)))
            (import "pixelhost" "frame" (func $frame (param i32 i32 i32)))
            (import "pixelhost" "say" (func $say (param i32 i32 i32)))
            (import "pixelhost" "setting" (func $setting (param i32 i32 i32) (result i32)))
            (import "pixelhost" "rule" (func $rule (param i32 i32) (result f64)))
            (import "pixelhost" "tone" (func $tone (param i32 i32)))
            (import "pixelhost" "save_set" (func $save_set (param i32 i32 i32 i32) (result i32)))
            (import "pixelhost" "save_max" (func $save_max (param i32 i32 i64) (result i64)))
            {imports}
            (memory (export "memory") 8)
            (global $ticks (mut i32) (i32.const 0))
            (data (i32.const 16) "{text}") (data (i32.const 1024) "{declaration}")
            {items}
            (func (export "ph_version") (result i32) (i32.const {version}))
            (func (export "ph_declare") {declare})
            (func (export "ph_start") (param $seed i64) {start})
            (func (export "ph_event") (param $kind i32) (param $a i32) (param $b i32) {event})
            (func (export "ph_update") (result i32)
                (global.set $ticks (i32.add (global.get $ticks) (i32.const 1)))
                {update} (i32.const 0))
            (func (export "ph_draw") {draw}))"#
        )
    }

    pub fn wasm(&self) -> Vec<u8> {
        wat::parse_str(self.wat()).unwrap()
    }
}

/// For a string in wasm's text format.
fn escape(text: &str) -> String {
    text.bytes().map(|byte| format!("\\{byte:02x}")).collect()
}

/// Does something in one tick only.
pub fn at_tick(tick: u32, action: &str) -> String {
    format!("(if (i32.eq (global.get $ticks) (i32.const {tick})) (then {action}))")
}

/// Shows the number of ticks, which only a global holds, as its pixel.
pub const SHOW_TICKS: &str = "(i32.store (i32.const 0) (global.get $ticks))";

/// A module with these files among its presets, whether or not they are valid.
pub fn with_packed_files(module: &[u8], files: &[(&str, &[u8])]) -> Vec<u8> {
    use wasm_encoder::{CustomSection, Section};

    let mut module = module.to_vec();
    for (path, content) in files {
        let section = CustomSection {
            name: format!("pixelhost.presets/{path}").into(),
            data: (*content).into(),
        };
        section.append_to(&mut module);
    }
    module
}

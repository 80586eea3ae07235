use std::collections::BTreeMap;

use super::{Identifier, Identity, Pieces};
use crate::config::schema::Schema;
use crate::config::syntax::{Chunk, Source};
use crate::config::testing::declaration;

const RULE: &str = "speed = function(n) return n end";

/// The identity of `speed`, as the file at index `own` gives it.
fn identify_in(files: &[&str], own: usize) -> Identity {
    let schema = Schema::new(&declaration(99));
    let chunk = |text: &&str| Chunk::new(Source::file("test", text), text.to_string());
    let chunks: Vec<Chunk> = files.iter().map(chunk).collect();
    let cut = |chunk| Pieces::new(chunk, &schema);
    let pieces: Vec<Pieces> = chunks.iter().map(cut).collect();
    let both: Vec<_> = chunks.iter().zip(&pieces).collect();
    Identifier::new(&both, &schema).identify("speed", own, &BTreeMap::new())
}

/// Files are separated by `|`, and the last gives the rule.
fn identify(config: &str) -> Identity {
    let files: Vec<&str> = config.split('|').collect();
    identify_in(&files, files.len() - 1)
}

/// Whether putting another number in place of `@` changes the essence.
fn edit_matters(config: &str) -> bool {
    let essence = |number| identify(&config.replace('@', number)).function.essence;
    essence("1") != essence("2")
}

#[test]
fn the_essence_is_the_hash_when_there_is_nothing_to_leave_out() {
    for config in [
        RULE,
        "function speed(n) return width end width = 8 keys.go = 'A'",
        "return { speed = function(n) return n end, palette = {} }",
        "width, speed = 8, function(n) return n end",
        "local map = { 'ab' } width = math.max(#map, 4) speed = function() return #map end",
        "if width > 9 then speed = function() return 1 end else wrap = true end",
        "local function f() speed = function() end end f()",
        "local red = 1 speed = function() return _G.x end",
        "speed = function() return 1 end | local old = speed speed = function() return old() end",
    ] {
        let function = identify(config).function;
        assert_eq!(function.essence, Some(function.hash), "{config}");
    }
}

#[test]
fn what_only_feeds_other_settings_is_left_out() {
    let plain = identify(RULE).function.hash;
    for extra in [
        "local red = '#FF0000' palette = { red }",
        "local function rgb(n) return string.format('#%06X', n) end palette = { rgb(1) }",
        "function rgb(n) return ('#%06X'):format(n) end palette = { rgb(1) }",
        "local theme = {} theme.red = '#FF0000' function theme.get() end palette = { theme.red }",
        "local all = {} for n = 1, 4 do table.insert(all, '#000000') end palette = all",
        "if width > 9 then palette = {} else wrap = true end",
        "local n = math.random(9) width = n",
        "speed = 1 |",
        "local fast = 9 return { speed = function() return fast end } |",
    ] {
        let function = identify(&format!("{extra} {RULE}")).function;
        assert_ne!(function.hash, plain, "{extra}");
        assert_eq!(function.essence, Some(plain), "{extra}");
    }
}

#[test]
fn an_edit_beside_the_rule_does_not_matter() {
    for config in [
        "local red = @ local base = 3 palette = { red, base } speed = function() return base end",
        "local half = width // @ speed = function() return math.floor(width) end",
        "local red = math.floor(@) speed = function() return math.random(9) end",
        "local red = @ return { palette = { f(red) }, speed = function() end }",
        "local red = @ local t = { width = @ } t.palette = { red } function t.speed() end return t",
        "local n = 1 wall = function() return n + @ end speed = function() return n end",
        "width = @ | width = 9 speed = function() return width end",
    ] {
        assert!(!edit_matters(config), "{config}");
    }
}

#[test]
fn an_edit_that_can_reach_the_rule_matters() {
    for config in [
        "local a = @ local b = a speed = function() return b end",
        "local t = {} local alias = t alias.x = @ speed = function() return t.x end",
        "local t = {} local function fill(u) u.x = @ end width = fill(t) speed = function() return t.x end",
        "local n local function set(v) n = v end width = set(@) speed = function() return n end",
        "local t = {} foods = t table.insert(foods, @) speed = function() return t[1] end",
        "local t = {} foods = t foods[1] = @ speed = function() return t[1] end",
        "math.randomseed(@) speed = function() return math.random() end",
        "local x = math.random(@) local r = math.random speed = function() return r() end",
        "local m = math local x = m.random(@) speed = function() return math.random() end",
        "function string.f() return @ end speed = function() return ('').f() end",
        "getmetatable('').__index.f = @ speed = function() return ('').f end",
        "tostring = function() return @ end speed = function() return tostring() end",
        "x = @ speed = function() return _ENV['x'] end",
        "x = @ speed = load('return x')",
        "local on = @ if on == 1 then return end speed = function() end",
        "local rooms = { { width = @ } } speed = function() return rooms[1].width end",
        "local width width = @ speed = function() return width end",
        "width = @ local w = width width = 9 speed = function() return w end",
        "local t = { width = @ } t.speed = function() return t.width end return t",
        "local n speed = function(v) n = n or v return n end local first = speed(@)",
        "function helper() return @ end | speed = function() return helper() end",
        "return { base = @ } | speed = function() return base end",
        "speed = @ | local old = speed speed = function() return old end",
    ] {
        assert!(edit_matters(config), "{config}");
    }
}

#[test]
fn a_comma_before_a_sign_matters() {
    let with = identify("local t = { 3, -1 } speed = function() return t[1] end").function;
    let without = identify("local t = { 3 -1 } speed = function() return t[1] end").function;
    assert_ne!(with.essence, without.essence);
    assert_eq!(with.hash, without.hash);
}

#[test]
fn it_matters_whether_a_setting_is_assigned_before_it_is_read() {
    let essence = |start: &str| {
        let config = format!("{start} speed = function() return half end");
        identify(&config).function.essence
    };
    assert_ne!(
        essence("local half = width // 2 width = 30"),
        essence("width = 30 local half = width // 2")
    );
}

#[test]
fn a_later_file_matters_only_if_it_can_reach_the_rule() {
    let rule = "speed = function() return math.random() end";
    let essence = |later| identify_in(&[rule, later], 0).function.essence;
    assert_eq!(essence("local x = 1 width = x"), essence(""));
    assert_ne!(essence("math.randomseed(5)"), essence(""));
}

#[test]
fn a_rule_reads_the_settings_that_its_pieces_name() {
    let config = "local w = width local unused = wrap keys.go = 'A'
        speed = function(height) return w + height + host.volume end";
    let reads = identify(config).reads;
    assert_eq!(Vec::from_iter(reads.paths), ["host.volume", "width"]);
    assert!(
        identify("function speed() return keys.p1 end")
            .reads
            .includes("keys.go")
    );
    assert!(
        identify("function speed() return _G.x end")
            .reads
            .includes("wrap")
    );
}

//! `_G`, `keys` and `host` under metatables and raw access.

use super::*;

#[test]
fn no_way_of_assigning_a_setting_is_lost() {
    for text in [
        "_G.width = 9",
        "_G._G['width'] = 9",
        "rawset(_ENV, 'width', 9)",
        "load('width = 9')()",
        "setmetatable(_G, nil) width = 9",
        "setmetatable(_G, { __newindex = function() error('strict') end }) width = 9",
        "return setmetatable({}, { __index = { width = 9, method = print } })",
        "local _ENV = setmetatable({}, { __index = _G }) height = width return { width = 9 }",
        "width = 9 return setmetatable({}, { __index = _G })",
    ] {
        assert_gives_width_9(text);
    }
    let wanted = config("keys.go = 'J' host.volume = 0.5").values;
    let raw = "rawset(setmetatable(keys, {}), 'go', 'J') rawset(host, 'volume', 0.5)";
    assert_eq!(config(raw).values, wanted);
}

#[test]
fn raw_reads_see_the_values_in_force() {
    for text in [
        "height = 9 width = rawget(_G, 'height')",
        "width = rawget(_G, 'missing') or 9",
        "width = rawget(keys.p1, 'go')[1] == 'Space' and 9",
        "width = next(host) == 'first_to' and next(host, 'fullscreen') == 'keys' and 9",
        "width = getmetatable(_G) == nil and 9",
        "local _, state = pairs(_G) state.width = 9",
    ] {
        assert_gives_width_9(text);
    }
}

#[test]
fn a_metatable_on_the_globals_answers_for_unknown_names() {
    assert_gives_width_9("setmetatable(_G, { __index = math }) width = floor(9.5)");
    assert_gives_width_9("local t = {} setmetatable(_G, { __newindex = t }) x = 9 width = t.x");
    let said = diagnostics("setmetatable(_G, { __index = math }) wrap = yes");
    assert!(said.contains("`yes` is not defined"), "{said}");
}

#[test]
fn converting_a_value_runs_no_metamethod_and_tells_what_it_skips() {
    let traps = "local function trap() print('ran') end
        local traps = { __index = trap, __pairs = trap, __tostring = trap, __eq = trap }";
    for (code, wanted) in [
        ("foods = setmetatable({ 1, 2 }, traps)", None),
        (
            "foods = setmetatable({}, traps)",
            Some("whose metatable gives it items"),
        ),
        (
            "foods = setmetatable({ 1 }, { __len = trap })",
            Some("whose metatable"),
        ),
        ("width = setmetatable({}, traps)", Some("not a table")),
        ("return setmetatable({}, traps)", Some("are not read")),
    ] {
        let loaded = load_text(&format!("{traps} {code}"));
        let said = render(&loaded.diagnostics);
        assert_eq!(loaded.printed, [], "{code}");
        assert!(
            wanted.map_or(said.is_empty(), |text| said.contains(text)),
            "{code}: {said}"
        );
    }
}

#[test]
fn a_setting_is_found_among_any_number_of_unknown_fields() {
    let text = "local t = { width = 9 } for i = 1, 5000 do t['x' .. i] = i end return t";
    assert!(
        load_text(text)
            .config
            .unwrap()
            .overrides
            .contains_key("width")
    );
}

#[test]
fn a_setting_wins_over_a_standard_global_of_its_name() {
    let mut declaration = declaration(99);
    declaration.settings[1].name = "load".into();
    declaration.settings[2].name = "rawget".into();
    let text = "width = load + 1 load = 9 rawget = 3 function speed() return load + _G.rawget end";
    let config = load_for(&Game(declaration), text).config.unwrap();
    assert_eq!(config.overrides["width"].number(), Some(21.0));
    assert_eq!(ask_numbers(&config.rules, "speed", &[1.0]), Some(12.0));
}

#[test]
fn pcall_catches_the_reading_of_an_undefined_global_only_in_a_rule() {
    let read = "pcall(function() return missing end)";
    let loaded = load_text(read);
    assert!(loaded.config.is_none());
    assert!(render(&loaded.diagnostics).contains("`missing` is not defined"));
    let rules = config(&format!("speed = function() return {read} and 1 or 2 end")).rules;
    assert_eq!(ask_numbers(&rules, "speed", &[1.0]), Some(2.0));
    assert_eq!(rules.diagnostics().count(), 0);
}

//! A hint is given only where it is true.

use super::*;

#[test]
fn another_languages_syntax_gets_luas_own_and_no_other_message() {
    for (text, hint) in [
        ("if width != 3 then wrap = true end", "write `~=`"),
        ("if width = 3 then wrap = true end", "write `==`"),
        ("while wrap\nand width = 3 do end", "write `==`"),
        ("wrap = width > 1 && height > 1", "write `and`"),
        ("wrap = width > 1 || height > 1", "write `or`"),
        ("wrap = !wrap", "write `not`"),
        ("width += 1", "`x = x + 1`"),
        ("width == 8", "write one `=`"),
        ("return width = 8", "remove `return`"),
        (
            "speed = function(n) return n > 1 and n = 3 end",
            "write `==`",
        ),
        ("width = 10, height = 10", "remove the comma"),
        ("width = height,\nkeys.go = 'J'", "remove the comma"),
        ("foods = { 1, 2 },", "remove the comma"),
        ("width = wrap ? 8 : 9", "`condition and this or that`"),
        ("foods = [\n1,\n2 ]", "in braces"),
        ("palette = { #00FF00 }", "write \"#00FF00\""),
        ("/* two\nlines */ width = 9", "`--[[`"),
        ("; my settings\nwidth = 9", "comments start with `--`"),
        (
            "speed = 3\n// my comment\nwidth = 8",
            "comments start with `--`",
        ),
        ("mode: 'duel'\nwidth = 8", "with `=`, not `:`"),
    ] {
        let found = load_text(text).diagnostics;
        let said = render(&found);
        assert!(found.len() == 1 && said.contains(hint), "{text}: {said}");
    }
}

#[test]
fn quotes_are_suggested_only_where_text_is_wanted() {
    for text in [
        "mode = duel",
        "keys.go = { 'A', J }",
        "return { keys = { p1 = { go = J } } }",
    ] {
        assert!(diagnostics(text).contains("text needs quotes"), "{text}");
    }
    for (text, hint) in [
        ("local base = 3 speed = bsae", "did you mean `base`?"),
        ("height = widht", "did you mean `width`?"),
        ("pritn('a')", "did you mean `print`?"),
        ("width = maht.floor(8.5)", "did you mean `math`?"),
        ("width = floor(8.5)", "did you mean `math.floor`?"),
        ("mode = choose()", "local function choose()"),
        ("width = size\nlocal size = 9", "the local `size` of line 2"),
        ("width = xyzzy", "local xyzzy = ..."),
        ("wrap = on", "write `true` or `false`"),
        ("width = null", "write `nil`"),
        ("speed = 3 // faster", "a comment starts with `--`"),
        ("os.exit()", "no files"),
    ] {
        let said = diagnostics(text);
        assert!(
            said.contains(hint) && !said.contains("quotes"),
            "{text}: {said}"
        );
    }
}

#[test]
fn several_results_are_called_a_decimal_only_if_they_look_like_one() {
    assert!(diagnostics("\nreturn width, height").contains("test:2"));
    assert!(diagnostics("return width, height").contains("in one table"));
    assert!(diagnostics("return { width = 8 }, { height = 9 }").contains("only the first"));
    for (body, hint) in [
        ("return 2,5", "decimals"),
        ("return length, 5", "one value"),
        ("return lenght", "did you mean `length`?"),
    ] {
        let rules = config(&format!("speed = function(length) {body} end")).rules;
        assert_eq!(ask_numbers(&rules, "speed", &[1.0]), None);
        let said = rules.diagnostics().next().unwrap().to_string();
        assert!(said.contains(hint), "{said}");
    }
}

#[test]
fn a_very_long_file_gets_fewer_repairs() {
    let slips = "width: 9\n".repeat(30);
    let padding = "-- padding\n".repeat(90_000);
    assert_eq!(load_text(&slips).diagnostics.len(), 20);
    assert_eq!(load_text(&(slips + &padding)).diagnostics.len(), 3);
}

/// What is said of a `speed` that fails, in a game that has a setting named much like a parameter.
fn failure_of_speed(text: &str) -> String {
    let mut declaration = declaration(99);
    declaration.settings[2].name = "start_length".into();
    let argument = |name: &str| crate::declaration::Setting {
        name: name.into(),
        ..Default::default()
    };
    declaration.settings[7].arguments = Some(vec![argument("length"), argument("level")]);
    let loaded = load_for(&Game(declaration), text);
    let Some(config) = loaded.config else {
        return render(&loaded.diagnostics);
    };
    assert_eq!(
        ask_numbers(&config.rules, "speed", &[8.0, 1.0]),
        None,
        "{text}"
    );
    config.rules.diagnostics().next().unwrap().to_string()
}

#[test]
fn a_rule_that_reads_a_parameter_without_naming_it_is_told_to_name_it() {
    for text in [
        "speed = function() return length / 2 end",
        "speed = function(length) return length // level end",
        "wall = function(length) end function speed() return length end",
        "local function half() return length / 2 end speed = function() return half() end",
        "speed = length / 2",
    ] {
        let said = failure_of_speed(text);
        assert!(said.contains("function(length, level)"), "{text}: {said}");
        assert!(!said.contains("start_length"), "{text}: {said}");
    }
    for text in [
        "speed = function() return n end",
        "width = length",
        "speed = length local length = 3",
    ] {
        let said = failure_of_speed(text);
        assert!(said.contains("is not defined"), "{text}: {said}");
        assert!(!said.contains("function(length"), "{text}: {said}");
    }
}

/// The help of a config's only diagnostic.
#[track_caller]
fn only_hint(text: &str) -> String {
    let found = load_text(text).diagnostics;
    assert_eq!(found.len(), 1, "{text}: {}", render(&found));
    found[0].help.clone().unwrap_or_default()
}

#[test]
fn a_misspelt_local_in_a_list_gets_its_spelling_and_no_other_message() {
    for list in [
        "palette = { color, colour, colour, colour }",
        "palette = {\n colour,\n color,\n colour,\n}",
        "local all = { color, colour }\nreturn { palette = all }",
        "keys.go = { color, 'A' }",
    ] {
        let text = format!("local colour = '#000000' {list}");
        assert_eq!(only_hint(&text), "did you mean `colour`?", "{text}");
    }
    let said = diagnostics("wrap = yes palette = { '#000000', nil, '#000000' }");
    assert!(said.contains("gaps"), "{said}");
}

#[test]
fn the_text_that_a_hint_puts_in_quotes_is_valid() {
    for (template, word, text) in [
        ("mode = @", "dual", "\"duel\""),
        ("keys.go = @", "Tab", "\"Tab\""),
        ("keys.go = @", "Lefft", "\"Left\""),
        ("for j = 1, 2 do end keys.go = @", "J", "\"J\""),
        ("palette = { @ }", "FF0000", "\"#FF0000\""),
        ("palette = { @ }", "orange", "\"orange\""),
        ("palette = { @ }", "#F80", "\"#F80\""),
        ("palette = { @ }", "#0F0", "\"#0F0\""),
        ("palette = { @ }", "#123", "\"#123\""),
        ("palette = { @ }", "sunburst", "\"#FF8000\""),
    ] {
        let hint = only_hint(&template.replace('@', word));
        assert!(hint.ends_with(text), "{word}: {hint}");
        config(&template.replace('@', text));
    }
}

#[test]
fn a_second_return_is_never_suggested() {
    assert_gives_width_9("local usual = { width = 9 } local hard = { width = 5 } return usual");
    for (text, hint) in [
        ("local t = { width = 9 }", "end the file with `return t`"),
        (
            "local t = { width = 9 } if wrap then return end",
            "end the file with `return t`",
        ),
        (
            "local t = { width = 9 }\nreturn",
            "make the `return` of line 2 `return t`",
        ),
        (
            "local t = { width = 9 }\nreturn { height = 9 }",
            "move them into the table that line 2",
        ),
        ("do local t = { width = 9 } end", "assign each setting"),
    ] {
        let said = only_hint(text);
        assert!(said.starts_with(hint), "{text}: {said}");
    }
}

#[test]
fn a_local_that_starts_as_a_missing_global_is_told_what_to_read() {
    for (template, name, mended) in [
        ("local unpack = @ or table.unpack", "unpack", "table.unpack"),
        ("local unpack = @", "unpack", "table.unpack"),
        ("width = @({ 9 })", "unpack", "table.unpack"),
        ("local floor = @", "floor", "math.floor"),
        (
            "local max = @ or 9 width = max",
            "max",
            "rawget(_G, \"max\")",
        ),
    ] {
        let hint = only_hint(&template.replace('@', name));
        assert!(hint.contains(&format!("`{mended}`")), "{template}: {hint}");
        config(&template.replace('@', mended));
    }
}

#[test]
fn a_colour_that_lua_reads_as_a_number_needs_quotes() {
    for text in [
        "palette = { #112233 }",
        "palette = {\n '#000000',\n #112233,\n}",
    ] {
        assert_eq!(only_hint(text), "a colour needs quotes, as in \"#112233\"");
    }
    assert_eq!(only_hint("width = #height"), "");
}

#[test]
fn only_a_comma_between_statements_is_to_be_removed() {
    let found = load_text("width = 10,\nheight = 10,\nwrap = true,\n").diagnostics;
    assert_eq!(render(&found).matches("remove the comma").count(), 3);
    assert_eq!(found.len(), 3);
    for text in [
        "width,\nheight = 8, 9 wrap = !wrap",
        "keys.go, keys.stop = 'J', 'K' wrap = !wrap",
        "return { width = 8, wrap = !wrap, height = 9 }",
    ] {
        assert!(only_hint(text).contains("write `not`"), "{text}");
    }
}

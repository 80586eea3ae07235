use std::rc::Rc;
use std::time::Duration;

use crate::config::lua::machine::{FailureKind, Machine, SourceLine};
use crate::config::lua::testing::{Bench, FakeStopwatch, READING};
use crate::stopwatch::Stopwatch;

const LIMIT: Duration = Duration::from_millis(10);

const SET_UP: &str = "
    function spin() while true do end end
    closer = setmetatable({}, { __close = spin })
    endless = setmetatable({}, { __len = function() return 1 << 30 end, __index = rawlen, __newindex = rawequal })
    digits = (' '):rep(1e5) .. '1'
    many = {}
    for i = 1, 1e4 do many[i] = digits end";

/// Each line takes far more steps than `LIMIT` allows.
const RUNAWAYS: &str = "
    while true do end
    while true do pcall(spin) end
    return pcall(spin)
    xpcall(spin, spin)
    xpcall(error, spin)
    local x <close> = closer while true do end
    local x <close> = closer error('closing')
    local class = {} local t = setmetatable({}, class) class.__close = spin local x <close> = t while true do end
    getmetatable('').__close = spin local x <close> = '' while true do end
    error(setmetatable({}, { __tostring = spin }))
    load(spin)
    load(function() return ' ' end)
    load(('a=1 '):rep(1e5))
    string.match(('a'):rep(40), ('a*'):rep(40) .. 'b')
    string.find(' ' .. ('?'):rep(3000), '%f[?]?*?*?*?*b')
    string.find(digits, '[' .. ('a'):rep(1e5) .. ' ]*b')
    string.find(digits, '(.*)%1b')
    string.gsub(('('):rep(1e5), '%b()', '')
    string.gsub(digits, '', ('%0'):rep(1e5))
    for _ in digits:gmatch('.-b') do end
    string.char(table.unpack(many))
    utf8.char(table.unpack(many))
    string.pack(('b'):rep(1e4), table.unpack(many))
    string.format(('%d'):rep(1e4), table.unpack(many))
    math.max(table.unpack(many))
    print(table.unpack(many))
    table.sort(many)
    table.sort(endless, rawequal)
    table.move({}, 1, 1e15, 2)
    table.insert(endless, 1, 0)
    table.remove(endless, 1)
    table.concat(endless)
    table.unpack(endless, 1, 9e5)";

#[test]
fn every_runaway_ends_at_the_limit_with_its_line() {
    for code in RUNAWAYS.trim().lines() {
        let bench = Bench::new();
        bench.run(SET_UP).unwrap();
        // What runs in `spin` is on no line of this chunk.
        let machine = &bench.machine;
        let chunk = machine
            .compile(1, &format!("\n\n{code}"), &machine.globals)
            .unwrap();
        machine.allow(LIMIT);
        let start = bench.stopwatch.processor_time();
        let failure = machine.run(|| chunk.call::<()>(())).expect_err(code);
        assert_eq!(
            failure.message, "it ran longer than the limit of 10 ms",
            "{code}"
        );
        let in_spin = SourceLine { chunk: 0, line: 2 };
        let in_code = SourceLine { chunk: 1, line: 3 };
        assert!(
            [Some(in_spin), Some(in_code)].contains(&failure.line),
            "{code}: {failure:?}"
        );
        let took = bench.stopwatch.processor_time() - start;
        assert!(took <= LIMIT + 2 * READING, "{code}: {took:?}");
    }
}

#[test]
fn work_that_only_looks_large_is_done() {
    for (code, result) in [
        ("return string.rep('', 2e9)", "<>"),
        ("return #('.'):rep(84):match('(.-)%.(.-)%.(.-)%.(.*)')", "0"),
        (
            "return ('a'):rep(1e6):find(('a'):rep(1e5) .. 'b', 1, true)",
            "nil",
        ),
    ] {
        let bench = Bench::new();
        bench.machine.allow(LIMIT);
        assert_eq!(bench.run(code).unwrap(), result);
    }
}

#[test]
fn the_compiler_stops_at_the_limit_on_the_line_that_it_has_reached() {
    let bench = Bench::new();
    bench.machine.allow(LIMIT);
    let failure = bench.compile(&"a = 1\n".repeat(100_000)).unwrap_err();
    assert_eq!(failure.kind, FailureKind::Limit);
    assert!(
        (1000..100_000).contains(&failure.line.unwrap().line),
        "{failure:?}"
    );
}

#[test]
fn runs_share_their_time_and_the_machine_works_again_with_more() {
    let bench = Bench::new();
    bench
        .run("closer = setmetatable({}, { __close = function() closed = true end })")
        .unwrap();
    bench.machine.allow(LIMIT);
    bench
        .run("local x <close> = closer while true do end")
        .unwrap_err();
    assert_eq!(bench.run("return 1").unwrap_err().kind, FailureKind::Limit);
    bench.machine.allow(LIMIT);
    let code = "local before = closed do local x <close> = closer end return before, closed";
    assert_eq!(bench.run(code).unwrap(), "nil true");
}

#[test]
fn time_spent_waiting_for_a_processor_does_not_count() {
    struct Starved(FakeStopwatch);

    impl Stopwatch for Starved {
        fn wall_time(&self) -> Duration {
            self.0.wall_time() * 1000
        }

        fn processor_time(&self) -> Duration {
            self.0.processor_time()
        }
    }

    let machine = Machine::new(Rc::new(Starved(FakeStopwatch::default()))).unwrap();
    machine.allow(LIMIT);
    let chunk = machine
        .compile(0, "for _ = 1, ... do end", &machine.globals)
        .unwrap();
    assert_eq!(machine.run(|| chunk.call::<()>(10_000)), Ok(()));
    machine.run(|| chunk.call::<()>(1_000_000)).unwrap_err();
}

#[test]
fn a_full_heap_is_named_with_its_limit_and_its_line() {
    for code in [
        "local s = 'x' while true do s = s .. s end",
        "local t = {} while true do t = { t, t, t, t } end",
        "local function f() return 1 + f() end f()",
        "string.rep('x', 1e9)",
        "string.gsub(('x'):rep(1e4), '.', ('y'):rep(1e4))",
        "local t = {} for i = 1, 4e5 do t[i] = 'x' end math.max(table.unpack(t))",
    ] {
        let failure = Bench::new().run(&format!("\n{code}")).unwrap_err();
        assert_eq!(
            failure.message, "it needs more memory than the limit of 16 MiB",
            "{code}"
        );
        assert_eq!(
            failure.line,
            Some(SourceLine { chunk: 0, line: 2 }),
            "{code}"
        );
    }
}

//! The mods that come with Snake and Puyo, played through the binary.

use serde_json::{Value, json};

use crate::support::Home;

/// The reports of a script that gives no warning. `arguments` are split at spaces.
#[track_caller]
fn play(arguments: &str, script: &str) -> Vec<Value> {
    let arguments: Vec<&str> = arguments.split_whitespace().collect();
    let ran = Home::new().run(&arguments, script);
    let has_complained = ran.stderr.contains("warning") || ran.stderr.contains("error");
    assert!(!has_complained, "{arguments:?}: {}", ran.stderr);
    ran.reports()
}

#[track_caller]
fn outcome(arguments: &str, script: &str) -> Value {
    let mut reports = play(arguments, &format!("{script}\nreport"));
    reports.pop().unwrap()
}

/// So many separate presses of an action, two ticks each.
fn taps(count: i64, action: &str) -> String {
    format!("1 {action}\n1\n").repeat(count as usize)
}

/// At this speed each press is one step.
const SNAKE_BY_STEPS: &str = "snake --set=speed=0";

/// The setting that serves food on each cell of the top row, from the second on.
fn food_along_the_top(count: i64) -> String {
    let cells: Vec<String> = (1..=count).map(|x| format!("{{{x},0}}")).collect();
    format!("--set=start={{0,0}} --set=foods={{{}}}", cells.join(","))
}

#[test]
fn each_portal_leads_to_the_other_and_the_body_follows() {
    let body_after = |start: &str, script: String| {
        let flags = format!(
            "{SNAKE_BY_STEPS} --mod=portals --set=start={start} --set=start_length=3 \
             --set=foods={{{{0,19}}}}"
        );
        outcome(&flags, &script)["game"]["body"].take()
    };
    assert_eq!(
        body_after("{2,4}", taps(3, "right")),
        json!([[16, 15], [15, 15], [3, 4]])
    );
    assert_eq!(
        body_after("{15,17}", taps(3, "up")),
        json!([[4, 3], [4, 4], [15, 16]])
    );
}

#[test]
fn portals_follow_a_resize_and_leave_no_paint_behind() {
    let flags = format!("{SNAKE_BY_STEPS} --set=start={{1,4}} --set=foods={{{{0,19}}}}");
    let modded = format!("{flags} --mod=portals");
    let usual = outcome(&modded, "9");
    assert_ne!(usual["frame"], outcome(&flags, "9")["frame"]);

    let there_and_back = "3\nset width=10\n3\nset width=20\n3";
    assert_eq!(outcome(&modded, there_and_back)["frame"], usual["frame"]);
    let narrow = outcome(
        &modded,
        &format!("3\nset width=10\n3\n{}", taps(1, "right")),
    );
    assert_eq!(narrow["game"]["body"], json!([[7, 15]]));
}

#[test]
fn the_moving_walls_slide_and_kill() {
    let reports = play(
        &format!("{SNAKE_BY_STEPS} --mod=moving-walls --set=width=6 --set=start={{2,5}}"),
        "1\nreport\n30\nreport\n1 down\nreport",
    );
    let walls = |index: usize| &reports[index]["game"]["added_walls"];
    assert_eq!(*walls(0), json!([[0, 6], [1, 6], [4, 13], [5, 13]]));
    assert_eq!(*walls(1), json!([[1, 6], [2, 6], [3, 13], [4, 13]]));
    assert_eq!(reports[2]["game"]["over"], true);
}

#[test]
fn the_moving_walls_leave_a_maze_as_they_found_it() {
    let flags = format!("{SNAKE_BY_STEPS} --mod=maze --mod=moving-walls --set=start={{2,6}}");
    let dies_going = |way| outcome(&flags, &format!("160\n1 {way}"))["game"]["over"].take();
    assert_eq!(dies_going("left"), false);
    assert_eq!(dies_going("right"), true);
}

fn added_food<'a>(report: &'a Value, kind: &str) -> Option<&'a Value> {
    let foods = report["game"]["added_foods"].as_array()?;
    foods.iter().find(|food| food["kind"] == kind)
}

/// The steps down and then across, from the head to a food.
fn way_to(food: &Value, report: &Value) -> String {
    let head = &report["game"]["body"][0];
    let across = food["x"].as_i64().unwrap() - head[0].as_i64().unwrap();
    let down = food["y"].as_i64().unwrap() - head[1].as_i64().unwrap();
    assert!(down > 0, "this seed puts the food behind the snake");
    let side = if across < 0 { "left" } else { "right" };
    taps(down, "down") + &taps(across.abs(), side)
}

#[test]
fn gold_comes_with_the_third_meal_pays_five_and_does_not_last() {
    // With this seed no poison lies on the way to the gold.
    let foods = food_along_the_top(4);
    let flags = format!("{SNAKE_BY_STEPS} --mod=golden --seed=1 {foods}");
    assert_eq!(
        added_food(&outcome(&flags, &taps(2, "right")), "gold"),
        None
    );

    let three_meals = taps(3, "right");
    let served = outcome(&flags, &three_meals);
    let way = way_to(added_food(&served, "gold").unwrap(), &served);
    let eaten = outcome(&flags, &format!("{three_meals}{way}"));
    assert_eq!(eaten["game"]["score"], 8);

    let waited = play(&flags, &format!("{three_meals}470\nreport\n20\nreport"));
    assert!(added_food(&waited[0], "gold").is_some());
    assert_eq!(added_food(&waited[1], "gold"), None);
}

#[test]
fn poison_costs_three_points_and_three_cells_and_comes_back() {
    let flags = format!("{SNAKE_BY_STEPS} --mod=golden {}", food_along_the_top(5));
    let four_meals = taps(4, "right");
    let before = outcome(&flags, &four_meals);
    let way = way_to(added_food(&before, "poison").unwrap(), &before);
    let after = outcome(&flags, &format!("{four_meals}{way}"));
    assert_eq!(after["game"]["score"], 1);
    assert_eq!(after["game"]["body"].as_array().unwrap().len(), 2);
    assert!(added_food(&after, "poison").is_some());
}

#[test]
fn the_race_is_lost_a_minute_after_the_first_step() {
    let reports = play(
        &format!("{SNAKE_BY_STEPS} --mod=race {}", food_along_the_top(2)),
        "5000\nreport\n1 right\n3599\nreport\n100\nreport",
    );
    let round = |index: usize| &reports[index]["round"];
    assert_eq!(round(0)["shown"], json!({"goal": "0/15", "time": 60}));
    assert_eq!(round(1)["shown"], json!({"goal": "1/15", "time": 1}));
    assert_eq!(round(1)["result"], Value::Null);
    assert_eq!(round(2)["result"], "lose");
    assert_eq!(reports[2]["tick"], 5001 + 3600);
}

#[test]
fn the_race_is_won_at_its_goal() {
    let flags = format!("{SNAKE_BY_STEPS} --mod=race {}", food_along_the_top(15));
    let result_after = |meals| outcome(&flags, &taps(meals, "right"))["round"]["result"].take();
    assert_eq!(result_after(14), Value::Null);
    assert_eq!(result_after(15), "win");
}

#[test]
fn snakes_mods_play_together_on_boards_of_every_shape() {
    let wander = "20 right\n9 down\n".repeat(20);
    let script = format!("1\nreport\n{wander}set width=9\nset height=5\n{wander}report");
    for (width, height) in [(4, 4), (4, 128), (128, 4), (7, 5), (128, 128)] {
        let flags = format!(
            "snake --mod=portals --mod=moving-walls --mod=golden --mod=race --mod=rush \
             --set=wrap=true --set=width={width} --set=height={height}"
        );
        let first = &play(&flags, &script)[0];
        assert!(added_food(first, "poison").is_some(), "{first}");
        assert!(first["game"]["added_walls"].is_array(), "{first}");
        assert_eq!(first["round"]["shown"]["time"], 60);
    }
}

fn garbage_on(field: &Value) -> usize {
    field["board"].to_string().matches('O').count()
}

#[test]
fn rain_gathers_every_ten_seconds_and_falls_after_the_next_pair() {
    let reports = play(
        "puyo --mod=rain --set=speed=0",
        "599\nreport\n2\nreport\n600\nreport\n26 down\n100\nreport",
    );
    let waiting: Vec<&Value> = reports.iter().map(|it| &it["game"]["garbage"]).collect();
    assert_eq!(waiting, [0, 1, 3, 0]);
    assert_eq!(reports[0]["round"]["shown"]["rain in"], 1);
    assert_eq!(garbage_on(&reports[3]["game"]), 3);
}

#[test]
fn rain_grows_with_the_board_and_falls_on_both_players() {
    for (width, height, garbage) in [(3, 4, 1), (32, 30, 6)] {
        let flags = format!(
            "puyo --mod=rain --set=speed=0 --set=mode=versus --set=width={width} \
             --set=height={height}"
        );
        let game = outcome(&flags, "601\n62 down p2.down\n200")["game"].take();
        assert_eq!(garbage_on(&game), garbage);
        assert_eq!(garbage_on(&game["rival"]), garbage);
    }
}

/// For each level and each of its pairs: the column of the axis, and the side of the child.
const SOLUTIONS: [&[(i64, &str)]; 12] = [
    &[(0, "up")],
    &[(4, "up")],
    &[(1, "up")],
    &[(2, "left")],
    &[(0, "down")],
    &[(2, "up"), (4, "up")],
    &[(1, "up"), (0, "up")],
    &[(2, "down"), (0, "right")],
    &[(3, "up"), (3, "right")],
    &[(1, "right"), (2, "up")],
    &[(0, "up"), (1, "right")],
    &[(3, "right"), (4, "up"), (4, "left")],
];

const ENTRY_COLUMN: i64 = 2;

/// Places each pair, waits for its chain, and reports at the end.
fn placing(pairs: &[(i64, &str)]) -> String {
    let mut script = String::from("1\n");
    for &(column, child) in pairs {
        let sides = ["up", "right", "down", "left"];
        let turns = sides.iter().position(|&side| side == child).unwrap();
        let way = if column < ENTRY_COLUMN {
            "left"
        } else {
            "right"
        };
        script += &taps(turns as i64, "rotate_cw");
        script += &taps((column - ENTRY_COLUMN).abs(), way);
        script += "26 down\n400\n";
    }
    script + "report\n"
}

#[test]
fn every_puzzle_is_lost_by_a_wrong_play_and_solved_at_the_second_try() {
    let mut script = String::new();
    for solution in SOLUTIONS {
        let thoughtless = vec![(ENTRY_COLUMN, "up"); solution.len()];
        script += &format!("{}restart\n", placing(&thoughtless));
        script += &format!("{}restart\n", placing(solution));
    }
    let reports = play("puyo --mod=puzzles", &format!("{script}1\nreport"));

    let (levels, [afterwards]) = reports.as_chunks() else {
        panic!("a report is missing");
    };
    assert_eq!(levels.len(), SOLUTIONS.len());
    for (index, [wrong, right]) in levels.iter().enumerate() {
        let level = format!("{}/{}", index + 1, SOLUTIONS.len());
        for (report, result) in [(wrong, "lose"), (right, "win")] {
            assert_eq!(report["round"]["shown"]["level"], level);
            assert_eq!(report["round"]["result"], result, "{report}");
            assert_eq!(report["game"]["placed"], SOLUTIONS[index].len());
        }
    }
    assert_eq!(afterwards["round"]["shown"]["level"], "1/12");
}

#[test]
fn a_puzzle_previews_only_the_pairs_that_it_has() {
    let mut script = String::new();
    for solution in &SOLUTIONS[..5] {
        script += &format!("{}restart\n", placing(solution));
    }
    script += &placing(&[]);
    script += &placing(&SOLUTIONS[5][..1]);
    let reports = play("puyo --mod=puzzles", &script);
    assert_eq!(reports[5]["game"]["next"], json!(["RY"]));
    assert_eq!(reports[6]["game"]["next"], json!([]));
    assert_eq!(reports[6]["round"]["shown"]["pairs"], 1);
}

#[test]
fn a_puzzle_keeps_its_rules_under_other_settings_and_mods() {
    for others in [
        "--set=width=3 --set=height=4",
        "--set=width=32 --set=height=30 --set=pop=12",
        "--set=mode=duel",
        "--mod=giant",
        "--mod=puzzle",
        "--mod=classic",
        "--mod=rain",
    ] {
        let flags = format!("puyo {others} --mod=puzzles");
        let script = format!("{}restart\n", placing(SOLUTIONS[0]));
        let reports = play(&flags, &(script + &placing(SOLUTIONS[1])));
        assert_eq!(reports[1]["round"]["shown"]["level"], "2/12", "{others}");
        assert_eq!(reports[1]["round"]["result"], "win", "{others}");
    }
}

//! Snake and Puyo stay within their fuel when a mod asks a great deal of them.

use host_core::limits::FUEL;
use serde_json::Value;

use crate::support::Home;
use crate::support::in_process::runner;

/// An endless snake, with paint and either a food or a wall under each of its cells.
const CROWD_THE_BOARD: &str = r#"
    speed, wrap, start = 60, true, { 0, 0 }
    on("start", function() game.add_food { x = 1, y = 0, growth = 20000 } end)
    on("step", function(e)
      game.mark { x = e.x, y = e.y, color = "red" }
      if e.length <= 1025 then
        game.add_food { x = e.x, y = e.y, kind = ("k"):rep(48) }
      else
        game.set_wall { x = e.x, y = e.y }
      end
    end)
"#;

fn count(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn the_most_crowded_snake_board_leaves_fuel_to_spare() {
    // The largest board, the largest that is drawn in full detail, and one with large foods.
    for side in [128, 84, 35] {
        let config = format!("width, height = {side}, {side} {CROWD_THE_BOARD}");
        let mut runner = runner("snake", &config, 0);
        let row = format!("{} right", side - 1);
        for _ in 0..side - 2 {
            runner.play_line(&row).unwrap();
            runner.play_line("1 down").unwrap();
        }
        runner.play_line("set follow_tail=false").unwrap();

        let round = runner.player().round_mut();
        round.draw().unwrap();
        let report = round.report().unwrap();
        let cells = side * (side - 2);
        assert!(count(&report["body"]) >= cells);
        assert_eq!(count(&report["added_foods"]), 1024);
        assert!(count(&report["added_walls"]) >= cells - 1024);
        let fuel = round.take_peak_fuel();
        assert!(fuel < FUEL * 9 / 10, "{fuel} on a side of {side}");
    }
}

#[test]
fn huge_boards_and_sequences_do_not_stop_puyo() {
    let config = r#"
        after(0.1, function() game.set_pairs { sequence = ("YY "):rep(21000) } end)
        after(0.2, function() game.set_pairs { sequence = ("RG "):rep(87000) } end)
        after(0.3, function() game.set_board { rows = { ("R"):rep(262000) } } end)
        after(0.4, function()
          local rows = {}
          for number = 1, 50000 do rows[number] = "R" end
          game.set_board { rows = rows }
        end)
    "#;
    let ran = Home::new().configured("puyo", config, "60\nreport");
    let said = ["longer than 65536 bytes", "262000 cells", "50000 rows"];
    assert_eq!(ran.expect(0, &said).last()["game"]["pair"]["colors"], "YY");
}

//! A GIF's range and scale.

use crate::support::Home;

/// Two rounds, of four seconds and of two.
fn recorded() -> Home {
    let home = Home::new();
    let arguments = ["snake", "--record", "r", "--set=wrap=true"];
    home.run(&arguments, "240 right\nrestart\n120 down")
        .expect(0, &[]);
    home
}

/// Its width, and its length in hundredths of a second without the rest on its last frame.
fn measure(home: &Home, flags: &str) -> (u16, u16) {
    let mut arguments = vec!["replay", "r", "--gif", "r.gif"];
    arguments.extend(flags.split_whitespace());
    home.host(&arguments).expect(0, &["100%"]);
    let file = home.read("r.gif");
    let decoder = gif::DecodeOptions::new()
        .read_info(file.as_slice())
        .unwrap();
    let width = decoder.width();
    let length: u16 = decoder.into_iter().map(|frame| frame.unwrap().delay).sum();
    (width, length - 150)
}

#[test]
fn a_gif_takes_a_range_that_may_span_rounds_and_a_scale() {
    let home = recorded();
    assert_eq!(measure(&home, ""), (320, 606));
    assert_eq!(measure(&home, "--from 1 --to 0:02.5 --scale 2"), (640, 153));
    assert_eq!(measure(&home, "--from 3 --to 5"), (320, 203));
    assert_eq!(measure(&home, "--from 5 --to 9:00"), (320, 106));
    assert_eq!(measure(&home, "--to 0"), (320, 3));
}

#[test]
fn a_range_or_a_scale_that_makes_no_sense_is_refused_and_writes_nothing() {
    let home = recorded();
    for (flag, said) in [
        ("--from=7", "it lasts 6.0 seconds"),
        ("--from=soon", "such as 1:30"),
        ("--to=nan", "such as 1:30"),
        ("--scale=0", "1..=16"),
        ("--scale=16", "limit of 4096 pixels"),
    ] {
        home.host(&["replay", "r", "--gif", "r.gif", flag])
            .expect(2, &[said]);
    }
    home.host(&["replay", "r", "--gif", "r.gif", "--from=2", "--to=1"])
        .expect(2, &["must not come after"]);
    assert!(!home.path("r.gif").exists());
}

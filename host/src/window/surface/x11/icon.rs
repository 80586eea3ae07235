//! The window's icon: a little console with a snake on its screen.

const SIDE: usize = 16;
const SCALES: [usize; 5] = [1, 2, 3, 4, 8];
const PICTURE: [&[u8; SIDE]; SIDE] = [
    b"  ############  ",
    b" ############## ",
    b" #............# ",
    b" #.....ssss.o.# ",
    b" #.....s......# ",
    b" #.....s......# ",
    b" #.sssss......# ",
    b" #............# ",
    b" ############## ",
    b" ############## ",
    b" ###.#######oo# ",
    b" ##...###oo#oo# ",
    b" ###.####oo#### ",
    b" ############## ",
    b" #############  ",
    b"  ###########   ",
];

/// As `0xAARRGGBB`.
fn color_of(symbol: u8) -> u32 {
    match symbol {
        b'#' => 0xFFFF_D75E,
        b'.' => 0xFF0B_0D14,
        b's' => 0xFF5E_E07A,
        b'o' => 0xFFF5_484F,
        _ => 0,
    }
}

/// The value of `_NET_WM_ICON`: for each size its width, its height and its pixels.
pub fn in_all_sizes() -> Vec<u32> {
    let mut words = Vec::new();
    for scale in SCALES {
        let side = SIDE * scale;
        words.extend([side as u32; 2]);
        for y in 0..side {
            let row = PICTURE[y / scale];
            words.extend((0..side).map(|x| color_of(row[x / scale])));
        }
    }
    words
}

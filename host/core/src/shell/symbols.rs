//! The characters that the font lacks and the host needs. They are drawn as strokes, so they suit
//! any size.

/// In widths of a character's cell, from its middle.
type Point = (f32, f32);
/// A line through some points. A single point is a dot.
type Stroke = &'static [Point];

/// In widths of a cell.
const HALF_THICKNESS: f32 = 0.095;

#[derive(Clone, Copy)]
pub struct Symbol(&'static [Stroke]);

impl Symbol {
    pub fn of(character: char) -> Option<Self> {
        let strokes: &[Stroke] = match character {
            '→' => &[
                &[(-0.45, 0.0), (0.45, 0.0)],
                &[(0.05, -0.4), (0.45, 0.0), (0.05, 0.4)],
            ],
            '←' => &[
                &[(0.45, 0.0), (-0.45, 0.0)],
                &[(-0.05, -0.4), (-0.45, 0.0), (-0.05, 0.4)],
            ],
            '↑' => &[
                &[(0.0, 0.5), (0.0, -0.5)],
                &[(-0.4, -0.1), (0.0, -0.5), (0.4, -0.1)],
            ],
            '↓' => &[
                &[(0.0, -0.5), (0.0, 0.5)],
                &[(-0.4, 0.1), (0.0, 0.5), (0.4, 0.1)],
            ],
            '‹' => &[&[(0.2, -0.45), (-0.25, 0.0), (0.2, 0.45)]],
            '›' => &[&[(-0.2, -0.45), (0.25, 0.0), (-0.2, 0.45)]],
            '✓' => &[&[(-0.45, 0.0), (-0.12, 0.35), (0.48, -0.4)]],
            '…' => &[&[(-0.33, 0.45)], &[(0.0, 0.45)], &[(0.33, 0.45)]],
            _ => return None,
        };
        Some(Self(strokes))
    }

    /// How much of a pixel it covers, from 0 to 255. `x` and `y` are in pixels from its middle.
    pub fn coverage(self, x: f32, y: f32, cell_width: f32) -> u8 {
        let point = (x / cell_width, y / cell_width);
        let mut nearest = f32::MAX;
        for stroke in self.0 {
            let mut start = stroke[0];
            for &end in *stroke {
                nearest = nearest.min(distance_to_segment(point, start, end));
                start = end;
            }
        }
        let pixels_inside = (HALF_THICKNESS - nearest) * cell_width;
        let share = (pixels_inside + 0.5).clamp(0.0, 1.0);
        (share * f32::from(u8::MAX)) as u8
    }
}

fn distance_to_segment(point: Point, start: Point, end: Point) -> f32 {
    let (x, y) = (point.0 - start.0, point.1 - start.1);
    let (dx, dy) = (end.0 - start.0, end.1 - start.1);
    let squared_length = (dx * dx + dy * dy).max(f32::EPSILON);
    let along = ((x * dx + y * dy) / squared_length).clamp(0.0, 1.0);
    (x - along * dx).hypot(y - along * dy)
}

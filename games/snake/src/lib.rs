//! Snake. This file holds the rules; `view` only reads them.

mod board;
mod settings;
#[cfg(test)]
mod tests;
mod view;

use std::collections::VecDeque;

use board::Board;
use sdk::prelude::*;
use settings::{Direction, Settings, cell};

#[derive(Clone, Copy, PartialEq, Debug)]
enum State {
    Waiting,
    Moving,
    Dead,
    Won,
}

/// A cell of the body, and the way the head was going when it came there.
#[derive(Clone, Copy)]
struct Segment {
    at: Point,
    heading: Direction,
}

pub struct Snake {
    state: State,
    board: Board,
    /// Head first.
    body: VecDeque<Segment>,
    /// The cell that the tail left in the latest step.
    trail: Option<Segment>,
    /// Cells still to grow.
    growing: u32,
    turns: VecDeque<Direction>,
    timer: Timer,
    /// How far the latest step has played out, from 0 to 1.
    glide: f32,
    food: Option<Point>,
    /// How many of `Settings::foods` have been served.
    served: usize,
    score: u32,
    best: BestScore,
}

impl Game for Snake {
    type Settings = Settings;
    type Action = Direction;

    fn new(cx: &mut Context<Self>) -> Self {
        let mut board = build_board(cx.settings.width, cx.settings.height, cx);
        let start = cell(&cx.settings.start)
            .or_else(|| cx.rng.choose(board.free_cells()).copied())
            .unwrap_or_default();
        board.enter(start);
        let mut snake = Self {
            state: State::Waiting,
            board,
            body: [Segment {
                at: start,
                heading: Direction::Right,
            }]
            .into(),
            trail: None,
            growing: cx.settings.start_length - 1,
            turns: VecDeque::new(),
            timer: Timer::default(),
            glide: 1.0,
            food: None,
            served: 0,
            score: 0,
            best: BestScore::new(cx),
        };
        snake.serve(cx);
        snake
    }

    fn update(&mut self, cx: &mut Context<Self>) {
        let speed = cx.rules.speed(self.body.len() as i32);
        self.glide = (self.glide + if speed > 0.0 { speed / 60.0 } else { 0.25 }).min(1.0);
        for &direction in cx.input.presses() {
            if self.turn(direction, cx.settings) && speed == 0.0 {
                self.step(cx);
            }
        }
        if self.state == State::Moving && self.timer.tick(speed) > 0 {
            self.step(cx);
        }
    }

    fn settings_changed(&mut self, old: &Settings, cx: &mut Context<Self>) {
        let new = cx.settings;
        if (&old.start, old.start_length, &old.foods) != (&new.start, new.start_length, &new.foods)
        {
            if self.state == State::Waiting {
                return *self = Self::new(cx);
            }
            ["start", "start_length", "foods"]
                .iter()
                .for_each(|name| cx.defer(name, "the snake has set off"));
        }
        let (mut width, mut height) = (new.width, new.height);
        if self.body.iter().any(|part| part.at.x >= width) {
            cx.defer("width", "the snake does not fit");
            width = old.width;
        }
        if self.body.iter().any(|part| part.at.y >= height) {
            cx.defer("height", "the snake does not fit");
            height = old.height;
        }
        self.board = build_board(width, height, cx);
        self.body.iter().for_each(|part| self.board.enter(part.at));
        if self.food.is_none_or(|food| self.board.is_wall(food)) {
            self.serve(cx);
        }
        match self.state {
            State::Waiting => self.best = BestScore::new(cx),
            State::Moving => self.best.watch(cx),
            State::Dead | State::Won => {}
        }
    }

    fn check(settings: &Settings, problems: &mut Problems) {
        settings.check(problems);
    }

    fn size(&self, _: &Settings) -> (i32, i32) {
        view::Layout::of(&self.board).size()
    }

    fn background(&self, settings: &Settings) -> Color {
        view::background(settings)
    }

    fn draw(&self, settings: &Settings, screen: &mut Screen) {
        view::draw(self, settings, screen);
    }

    fn report(&self, _: &Settings) -> Report {
        Report::new()
            .with("score", self.score)
            .with("over", self.is_over())
            .with("won", self.state == State::Won)
            .with("best", self.best.get())
            .with("width", self.board.area.width)
            .with("height", self.board.area.height)
            .with(
                "body",
                self.body.iter().map(|part| part.at).collect::<Vec<_>>(),
            )
            .with("food", self.food)
    }
}

sdk::export!(Snake);

fn build_board(width: i32, height: i32, cx: &Context<Snake>) -> Board {
    Board::new(width, height, |at| cx.rules.wall(at.x, at.y))
}

impl Snake {
    fn is_over(&self) -> bool {
        matches!(self.state, State::Dead | State::Won)
    }

    /// Takes a press, and says whether the snake heeds it.
    fn turn(&mut self, direction: Direction, settings: &Settings) -> bool {
        match self.state {
            State::Dead | State::Won => return false,
            State::Waiting => (self.state, self.body[0].heading) = (State::Moving, direction),
            State::Moving => {}
        }
        let queued = self.turns.back().filter(|_| settings.turn_queue > 0);
        let latest = queued.copied().unwrap_or(self.body[0].heading);
        if settings.ignore_reversal && direction.reverses(latest) {
            return false;
        }
        if settings.turn_queue == 0 {
            self.turns = [direction].into();
        } else if direction != latest && self.turns.len() < settings.turn_queue {
            self.turns.push_back(direction);
        }
        true
    }

    fn step(&mut self, cx: &mut Context<Self>) {
        let heading = self.turns.pop_front().unwrap_or(self.body[0].heading);
        let ahead = self.body[0].at + heading.step();
        let at = if cx.settings.wrap {
            self.board.wrap(ahead)
        } else {
            ahead
        };
        let eats = self.food == Some(at);
        let growing = self.growing
            + if eats {
                cx.rules.growth(self.score as i32 + 1)
            } else {
                0
            };
        let tail_leaves = growing == 0 && self.body.back().is_some_and(|tail| tail.at == at);
        let follows_tail = tail_leaves && cx.settings.follow_tail && !self.board.is_wall(at);
        if !self.board.is_free(at) && !follows_tail {
            cx.play(Tone::new(Wave::Noise, 900.0, 0.3).slide_to(80.0));
            return self.finish(State::Dead, cx);
        }
        self.trail = if growing == 0 {
            self.body.pop_back()
        } else {
            None
        };
        self.trail.inspect(|tail| self.board.leave(tail.at));
        self.board.enter(at);
        self.body.push_front(Segment { at, heading });
        (self.growing, self.glide) = (growing.saturating_sub(1), 0.0);
        if eats {
            self.score += 1;
            let gulp = Tone::new(Wave::Triangle, 392.0, 0.07).slide_to(587.0);
            cx.play(gulp.transpose([0, 2, 4, 7, 9][(self.score as usize - 1) % 5]));
        }
        if eats || self.food.is_none() {
            self.serve(cx);
        }
        if self.board.free_cells().is_empty() {
            for (beat, note) in [0, 4, 7, 12].into_iter().enumerate() {
                cx.play(
                    Tone::new(Wave::Square, 523.25, 0.12)
                        .volume(0.25)
                        .transpose(note)
                        .after(beat as f32 * 0.12),
                );
            }
            self.food = None;
            self.finish(State::Won, cx);
        }
    }

    fn serve(&mut self, cx: &mut Context<Self>) {
        let mut listed = cx
            .settings
            .foods
            .iter()
            .skip(self.served)
            .inspect(|_| self.served += 1);
        let listed = listed.find_map(|pair| cell(pair).filter(|&at| !self.board.is_wall(at)));
        self.food = listed.or_else(|| cx.rng.choose(self.board.free_cells()).copied());
    }

    fn finish(&mut self, state: State, cx: &mut Context<Self>) {
        self.state = state;
        self.best.submit(self.score, cx);
        cx.end_round();
    }
}

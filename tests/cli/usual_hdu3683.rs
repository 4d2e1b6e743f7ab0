//! The usual solution of HDU 3683, which for every empty point rescans the whole board, and
//! seeded cases for it. The tests take it as an oracle and the benchmark as a baseline.

use std::{fmt::Write, hint::black_box};

const SIDE: i32 = 15;
const EMPTY: u8 = 2;

#[derive(Clone)]
struct Board([[u8; SIDE as usize]; SIDE as usize]);

impl Board {
    fn new() -> Self {
        Self([[EMPTY; SIDE as usize]; SIDE as usize])
    }

    fn holds(&self, x: i32, y: i32, color: u8) -> bool {
        (0..SIDE).contains(&x) && (0..SIDE).contains(&y) && self.0[x as usize][y as usize] == color
    }

    fn set(&mut self, (x, y): (i32, i32), color: u8) {
        self.0[x as usize][y as usize] = color;
    }

    fn makes_five(&self, (x, y): (i32, i32), color: u8) -> bool {
        let run = |dx, dy| (1..).take_while(|n| self.holds(x + n * dx, y + n * dy, color)).count();
        [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|&(dx, dy)| run(dx, dy) + run(-dx, -dy) >= 4)
    }

    fn free(&self) -> impl Iterator<Item = (i32, i32)> + '_ {
        let points = (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y)));
        points.filter(|&(x, y)| self.holds(x, y, EMPTY))
    }

    fn winning_points(&self, color: u8) -> Vec<(i32, i32)> {
        self.free().filter(|&point| self.makes_five(point, color)).collect()
    }

    fn answer(&self, me: u8, thrifty: bool) -> String {
        let name = ["white", "black"][usize::from(me)];
        if let Some((x, y)) = self.winning_points(me).first() {
            return format!("Place {name} at ({x},{y}) to win in 1 move.");
        }
        if self.winning_points(1 - me).len() > 1 {
            return "Lose in 2 moves.".to_owned();
        }
        let mut trial = self.clone();
        for (x, y) in self.free() {
            trial.set((x, y), me);
            let forks = trial.winning_points(me).len() > 1;
            let is_safe = (forks || !thrifty) && trial.winning_points(1 - me).is_empty();
            if black_box(is_safe) && forks {
                return format!("Place {name} at ({x},{y}) to win in 3 moves.");
            }
            trial.set((x, y), EMPTY);
        }
        "Cannot win in 3 moves.".to_owned()
    }
}

/// The output for well-formed `input`. Each point is followed by a scan for either side's winning
/// points; if `thrifty`, by the opponent's only where the point makes two of its own.
pub fn answers(input: &str, thrifty: bool) -> String {
    let mut numbers = input.split_ascii_whitespace().map(|word| word.parse::<i32>().unwrap());
    let mut output = String::new();
    while let Some(count @ 1..) = numbers.next() {
        let (mut board, mut black) = (Board::new(), 0);
        for _ in 0..count {
            let [x, y, color] = [(); 3].map(|()| numbers.next().unwrap());
            board.set((x, y), color as u8);
            black += color;
        }
        output += &match 2 * black - count {
            0 => board.answer(1, thrifty),
            1 => board.answer(0, thrifty),
            _ => "Invalid.".to_owned(),
        };
        output.push('\n');
    }
    output
}

/// Cases of about 40 stones in a cluster with no five, a few of them crowded or unbalanced.
pub fn cases(count: usize, seed: u64) -> String {
    let (mut random, mut input) = (fastrand::Rng::with_seed(seed), String::new());
    for _ in 0..count {
        let wanted =
            if random.u8(..25) == 0 { random.usize(80..=222) } else { random.usize(1..75) };
        let side = ((wanted as f64 * 2.6).sqrt() as i32 + 2).min(SIDE);
        let (left, bottom) = (random.i32(0..=SIDE - side), random.i32(0..=SIDE - side));
        let (mut board, mut stones) = (Board::new(), Vec::new());
        let first = u8::from(random.u8(..12) > 0);
        for _ in 0..wanted * 20 {
            let (x, y) = (left + random.i32(0..side), bottom + random.i32(0..side));
            let color = (first + stones.len() as u8) % 2;
            if stones.len() < wanted && board.holds(x, y, EMPTY) && !board.makes_five((x, y), color)
            {
                board.set((x, y), color);
                stones.push(format!("{x} {y} {color}\n"));
            }
        }
        random.shuffle(&mut stones);
        write!(input, "{}\n{}", stones.len(), stones.concat()).unwrap();
    }
    input + "0\n"
}

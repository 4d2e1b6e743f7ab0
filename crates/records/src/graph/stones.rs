//! A position as bare stones, and a key that its mirror images share.

use goren_rules::{Color, Move, Point, Position, Size, Symmetry};

pub const COLORS: [Color; 2] = [Color::Black, Color::White];

/// Stones on different points of a board. They need not be legal.
#[derive(Clone, Debug)]
pub struct Stones {
    /// Black's and White's.
    pub points: [Vec<Point>; 2],
    pub to_move: Color,
}

impl Stones {
    pub fn of(position: &Position) -> Self {
        let points = COLORS.map(|color| position.stones(color).collect());
        Self { points, to_move: position.to_move() }
    }

    pub fn of_color(&self, color: Color) -> &[Point] {
        &self.points[color as usize]
    }

    pub fn holds(&self, point: Point) -> bool {
        self.points.iter().any(|points| points.contains(&point))
    }

    /// Puts a stone on `point`, or with `None` clears it.
    pub fn set(&mut self, point: Point, color: Option<Color>) {
        self.points.iter_mut().for_each(|points| points.retain(|&other| other != point));
        if let Some(color) = color {
            self.points[color as usize].push(point);
        }
    }

    /// The position before `last`.
    pub fn before(&self, last: Move) -> Self {
        let mut before = Self { to_move: !self.to_move, ..self.clone() };
        if let Move::Place(point) = last {
            before.set(point, None);
        }
        before
    }

    /// Whether it has every stone of some image of `part`.
    pub fn includes(&self, part: &Self, size: Size) -> bool {
        Symmetry::ALL.iter().any(|&symmetry| {
            COLORS.into_iter().all(|color| {
                let mut turned = part.of_color(color).iter().map(|&at| image(at, symmetry, size));
                turned.all(|at| self.of_color(color).contains(&at))
            })
        })
    }
}

pub fn image(point: Point, symmetry: Symmetry, size: Size) -> Point {
    point.transformed(symmetry, size).expect("the point is on the board")
}

/// A hash of each of a position's eight images. The image with the least is its *frame*.
#[derive(Clone, Copy)]
pub struct Images {
    hashes: [u128; 8],
    size: Size,
}

impl Images {
    pub fn of(stones: &Stones, size: Size) -> Self {
        let turn = if stones.to_move == Color::White { TURN } else { 0 };
        let mut images = Self { hashes: [turn; 8], size };
        for color in COLORS {
            stones.of_color(color).iter().for_each(|&point| images.toggle(color, point));
        }
        images
    }

    /// Plays the move of `color`, or takes it back.
    pub fn moved(mut self, color: Color, next: Move) -> Self {
        self.hashes.iter_mut().for_each(|hash| *hash ^= TURN);
        if let Move::Place(point) = next {
            self.toggle(color, point);
        }
        self
    }

    fn toggle(&mut self, color: Color, point: Point) {
        for (hash, &symmetry) in self.hashes.iter_mut().zip(Symmetry::ALL) {
            let at = image(point, symmetry, self.size);
            let place = u64::from(at.column()) << 8 | u64::from(at.row());
            *hash ^= code((color as u64 + 1) << 16 | place);
        }
    }

    pub fn key(&self) -> u128 {
        self.hashes.into_iter().fold(u128::MAX, u128::min)
    }

    pub fn frame(&self) -> Frame {
        let key = self.key();
        let symmetries =
            self.hashes.iter().rev().fold(0, |set, &it| set << 1 | u8::from(it == key));
        Frame { symmetries, size: self.size }
    }
}

/// How a position lies to its frame: a bit for each symmetry that takes it there.
#[derive(Clone, Copy)]
pub struct Frame {
    symmetries: u8,
    size: Size,
}

impl Frame {
    fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        let places = (0..8).filter(move |place| self.symmetries >> place & 1 == 1);
        places.map(|place| Symmetry::ALL[place])
    }

    /// Where `point` of the position lies in the frame.
    pub fn inward(self, point: Point) -> Point {
        image(point, self.symmetries().next().unwrap_or_default(), self.size)
    }

    /// Where `point` of the frame lies in the position, which if symmetric has several such places.
    pub fn outward(self, point: Point) -> impl Iterator<Item = Point> {
        self.symmetries().map(move |symmetry| image(point, symmetry.inverse(), self.size))
    }
}

const TURN: u128 = code(1);

const fn code(number: u64) -> u128 {
    (mixed(2 * number) as u128) << 64 | mixed(2 * number + 1) as u128
}

/// SplitMix64.
const fn mixed(number: u64) -> u64 {
    let mut bits = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

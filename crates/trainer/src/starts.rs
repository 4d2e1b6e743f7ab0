//! Random starts that are about even, since a game that one side has already won teaches little.

use fastrand::Rng;
use goren_rules::{Point, Position, Rule, Size};
use goren_solver::train::sparring::Sparrer;

/// Each rule and size has a share of the games as large as its count here. Size 0 is any size.
const GAMES: [(Rule, u8, usize); 11] = [
    (Rule::Renju, 15, 30),
    (Rule::Standard, 15, 21),
    (Rule::Freestyle, 20, 18),
    (Rule::Freestyle, 15, 6),
    (Rule::Caro, 15, 7),
    (Rule::CaroOverline, 15, 3),
    (Rule::Renju, 0, 4),
    (Rule::Standard, 0, 3),
    (Rule::Freestyle, 0, 5),
    (Rule::Caro, 0, 2),
    (Rule::CaroOverline, 0, 1),
];
/// The points that are tried for the last stone, which evens the start.
const LAST_STONES: usize = 24;
/// A start is even if neither side leads by more, in log-odds. That is a score of 62%.
const EVEN: f32 = 0.5;
/// One uneven start in so many is kept all the same, for the judge must know those too.
const UNEVEN_KEPT: u32 = 12;

/// Stones in the order of play, Black's first.
#[derive(Clone, Debug)]
pub struct Start {
    pub position: Position,
    pub moves: Vec<Point>,
}

impl Start {
    fn with(&self, point: Point) -> Option<Self> {
        let mut next = self.clone();
        next.position.play(point.into()).ok()?;
        next.moves.push(point);
        Some(next)
    }
}

pub fn random_game(random: &mut Rng) -> (Rule, Size) {
    let shares = GAMES.iter().flat_map(|game| std::iter::repeat_n(game, game.2));
    let &(rule, side, _) = random.choice(shares.collect::<Vec<_>>()).expect("there are games");
    let any_size = random.u8(Size::MIN.get()..=Size::MAX.get());
    (rule, Size::new(side).or(Size::new(any_size)).expect("it is within the limits"))
}

/// A start that `player` finds even, in a search of so many `nodes`.
pub fn even_start(
    player: &mut Sparrer,
    rule: Rule,
    size: Size,
    nodes: u64,
    random: &mut Rng,
) -> Start {
    loop {
        let area = Area::random(size, random);
        let mut start = Start { position: Position::new(rule, size), moves: Vec::new() };
        // With at most eight stones nobody has a five.
        for _ in 0..random.usize(0..8) {
            start = start.with(area.point(random)).unwrap_or(start);
        }
        let tries = (0..LAST_STONES).filter_map(|_| start.with(area.point(random)));
        let judged = tries.map(|start| (player.glance(&start.position).0.abs(), start));
        let Some((_, start)) = judged.min_by(|a, b| a.0.total_cmp(&b.0)) else { continue };
        let is_even =
            player.choose(&start.position, nodes).is_some_and(|choice| choice.lead.abs() < EVEN);
        if is_even || random.u32(..UNEVEN_KEPT) == 0 {
            return start;
        }
    }
}

/// A few stones round the middle, as in the openings that players study. One side may be winning already.
pub fn central_start(rule: Rule, size: Size, random: &mut Rng) -> Start {
    let middle = size.get() / 2;
    let mut start = Start { position: Position::new(rule, size), moves: Vec::new() };
    for radius in [0, 1, 2, 2, 3, 3].into_iter().take(random.usize(3..=6)) {
        let area = Area { side: size.get(), centres: [[middle; 2]; 2], radius };
        start = start.with(area.point(random)).unwrap_or(start);
    }
    start
}

/// Where the stones of a start fall: near one centre, or near either of two.
struct Area {
    side: u8,
    centres: [[u8; 2]; 2],
    radius: u8,
}

impl Area {
    fn random(size: Size, random: &mut Rng) -> Self {
        let side = size.get();
        let margin = if random.bool() { 0 } else { side / 4 };
        let first = [(); 2].map(|()| random.u8(margin..side - margin));
        let second = if random.u8(..6) == 0 { [(); 2].map(|()| random.u8(..side)) } else { first };
        Self { side, centres: [first, second], radius: random.u8(1..=4) }
    }

    fn point(&self, random: &mut Rng) -> Point {
        let centre = self.centres[random.usize(..2)];
        let [column, row] = centre.map(|at| {
            random.u8(at.saturating_sub(self.radius)..self.side.min(at + self.radius + 1))
        });
        Point::new(column, row).expect("it is on the board")
    }
}

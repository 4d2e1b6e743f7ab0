//! Finds positions in games, in any order of moves and mirrored.

use std::collections::HashMap;

use goren_rules::{Color, Game, Move, Point, Position, Reason, Rule, Size, Symmetry};
use schemars::JsonSchema;
use serde::Serialize;

/// The points on a side of the largest board.
const SIDE: usize = 26;

/// Positions to look for. A game is walked once, however many they are.
///
/// ```
/// use goren_rules::{Game, Symmetry};
/// use goren_study::Finder;
///
/// let mut finder = Finder::default();
/// finder.add(&"h8 h9 j10".parse()?, true);
/// let game: Game = "f10 h9 h8 a1".parse()?;
/// let reached = finder.first(&game, true).expect("it is the mirror image");
/// assert_eq!((reached.after, reached.symmetry), (3, Symmetry::FlipLeftRight));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Finder {
    /// The rule of each position, if somebody named it.
    rules: Vec<Option<Rule>>,
    /// Each pair of size and named rule, once.
    boards: Vec<(Size, Option<Rule>)>,
    images: HashMap<Stones, Vec<Image>>,
    /// For each number of stones, whether some position has so many.
    is_sought: Vec<bool>,
}

/// One of the positions, turned or flipped.
#[derive(Clone, Copy, Debug)]
struct Image {
    number: usize,
    symmetry: Symmetry,
}

/// Where a game has a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reached {
    /// After so many of its moves.
    pub after: usize,
    /// What turns the position into the game's, such as `identity` or `rotate-90`.
    #[schemars(with = "String")]
    pub symmetry: Symmetry,
}

impl Finder {
    /// Adds a position, and returns its number. If its rule is only assumed, it is sought under every rule.
    pub fn add(&mut self, position: &Position, rule_assumed: bool) -> usize {
        let number = self.rules.len();
        let rule = (!rule_assumed).then(|| position.rule());
        self.rules.push(rule);
        if !self.boards.contains(&(position.size(), rule)) {
            self.boards.push((position.size(), rule));
        }
        let count = Stones::of(position).count;
        self.is_sought.resize(self.is_sought.len().max(count + 1), false);
        self.is_sought[count] = true;
        for &symmetry in Symmetry::ALL {
            let images =
                self.images.entry(Stones::of(&position.transformed(symmetry))).or_default();
            // A symmetric position has the same image more than once.
            if images.last().is_none_or(|image| image.number != number) {
                images.push(Image { number, symmetry });
            }
        }
        number
    }

    /// Whether `game` has the board and the rule of any of the positions. An assumed rule fits every rule.
    pub fn fits(&self, game: &Game, rule_assumed: bool) -> bool {
        let fits = |&(size, rule): &(Size, Option<Rule>)| {
            size == game.start().size() && has_rule(game.start(), rule_assumed, rule)
        };
        self.boards.iter().any(fits)
    }

    /// Where `game` first has one of the positions, if it ever does.
    pub fn first(&self, game: &Game, rule_assumed: bool) -> Option<Reached> {
        let mut first = None;
        self.each(game, rule_assumed, |_, reached| first = first.or(Some(reached)));
        first
    }

    /// Calls `found` with the number of each position that `game` has, up to its end.
    pub fn each(&self, game: &Game, rule_assumed: bool, found: impl FnMut(usize, Reached)) {
        self.each_along(game.start(), moves_on_board(game), rule_assumed, found);
    }

    /// As [`each`](Self::each), for `moves` that are known to be legal.
    pub(super) fn each_along(
        &self,
        start: &Position,
        moves: &[Move],
        rule_assumed: bool,
        mut found: impl FnMut(usize, Reached),
    ) {
        let mut stones = Stones::of(start);
        let mut moves = moves.iter();
        for after in 0.. {
            // No move takes a stone away.
            let Some(&is_sought) = self.is_sought.get(stones.count) else { return };
            let images = if is_sought { self.images.get(&stones) } else { None };
            for &Image { number, symmetry } in images.into_iter().flatten() {
                if has_rule(start, rule_assumed, self.rules[number]) {
                    found(number, Reached { after, symmetry });
                }
            }
            let Some(&next) = moves.next() else { return };
            stones.play(next);
        }
    }
}

fn has_rule(start: &Position, rule_assumed: bool, wanted: Option<Rule>) -> bool {
    rule_assumed || wanted.is_none_or(|rule| rule == start.rule())
}

/// The moves that each lead to a new position.
pub(super) fn moves_on_board(game: &Game) -> &[Move] {
    let count = match game.verdict() {
        None => game.moves().len(),
        Some(verdict) if matches!(verdict.reason, Reason::Occupied | Reason::Passes) => {
            verdict.at - 1
        }
        Some(verdict) => verdict.at,
    };
    &game.moves()[..count]
}

/// A position without its rule, which is cheap to play on and to hash.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Stones {
    size: Size,
    to_move: Color,
    count: usize,
    /// For Black and for White, a bit for each row of each column.
    columns: [[u32; SIDE]; 2],
}

impl Stones {
    fn of(position: &Position) -> Self {
        let mut stones = Self {
            size: position.size(),
            to_move: position.to_move(),
            count: 0,
            columns: Default::default(),
        };
        for color in [Color::Black, Color::White] {
            position.stones(color).for_each(|point| stones.put(point, color));
        }
        stones
    }

    fn put(&mut self, point: Point, color: Color) {
        let columns = &mut self.columns[usize::from(color == Color::White)];
        columns[usize::from(point.column())] |= 1 << point.row();
        self.count += 1;
    }

    fn play(&mut self, next: Move) {
        if let Move::Place(point) = next {
            self.put(point, self.to_move);
        }
        self.to_move = !self.to_move;
    }
}

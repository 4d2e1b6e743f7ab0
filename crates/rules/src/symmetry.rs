//! The eight symmetries of the square board.

use crate::{Color, Game, Move, Point, Position, Size, text::named};

/// A way to turn or flip the board onto itself. None changes how a game is judged.
///
/// ```
/// use goren_rules::{Game, Symmetry};
///
/// let game: Game = "renju 15x15 h8 h9 j10".parse()?;
/// assert_eq!(game.transformed(Symmetry::Rotate90).to_string(), "renju 15x15 h8 i8 j6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Nothing moves.
    #[default]
    Identity,
    /// A quarter turn clockwise.
    Rotate90,
    /// A half turn.
    Rotate180,
    /// A quarter turn anticlockwise.
    Rotate270,
    /// Left and right change places.
    FlipLeftRight,
    /// Top and bottom change places.
    FlipUpDown,
    /// A flip over the diagonal through a1.
    FlipDiagonal,
    /// A flip over the other diagonal.
    FlipAntidiagonal,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: &'static [Self] = &[
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::FlipLeftRight,
        Self::FlipUpDown,
        Self::FlipDiagonal,
        Self::FlipAntidiagonal,
    ];

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        match self {
            Self::Rotate90 => Self::Rotate270,
            Self::Rotate270 => Self::Rotate90,
            other => other,
        }
    }

    /// Bit 2 swaps columns with rows. After that, bit 0 reverses the columns and bit 1 the rows.
    #[inline]
    pub(crate) const fn number(self) -> u8 {
        [0, 6, 3, 5, 1, 2, 4, 7][self as usize]
    }

    /// The symmetry with this [`number`](Self::number).
    pub(crate) fn numbered(number: u8) -> Self {
        Self::ALL.iter().copied().find(|it| it.number() == number).unwrap_or_default()
    }

    /// The symmetry that applies `inner` and then this one.
    #[inline]
    pub(crate) const fn after(self, inner: Self) -> Self {
        const PRODUCTS: [[Symmetry; 8]; 8] = {
            let (all, mut products, mut at) = (Symmetry::ALL, [[Symmetry::Identity; 8]; 8], 0);
            while at < 8 * 8 * 8 {
                let (outer, inner, product) = (at / 64, at / 8 % 8, all[at % 8]);
                let (twice, once) =
                    (all[outer].apply(all[inner].apply((1, 2))), product.apply((1, 2)));
                if twice.0 == once.0 && twice.1 == once.1 {
                    products[outer][inner] = product;
                }
                at += 1;
            }
            products
        };
        PRODUCTS[self as usize][inner as usize]
    }

    /// Where a point goes that lies this far to the right of the centre, and this far above it.
    pub(crate) const fn apply(self, (right, up): (i8, i8)) -> (i8, i8) {
        match self {
            Self::Identity => (right, up),
            Self::Rotate90 => (up, -right),
            Self::Rotate180 => (-right, -up),
            Self::Rotate270 => (-up, right),
            Self::FlipLeftRight => (-right, up),
            Self::FlipUpDown => (right, -up),
            Self::FlipDiagonal => (up, right),
            Self::FlipAntidiagonal => (-up, -right),
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Identity => "identity",
            Self::Rotate90 => "rotate-90",
            Self::Rotate180 => "rotate-180",
            Self::Rotate270 => "rotate-270",
            Self::FlipLeftRight => "flip-left-right",
            Self::FlipUpDown => "flip-up-down",
            Self::FlipDiagonal => "flip-diagonal",
            Self::FlipAntidiagonal => "flip-antidiagonal",
        }
    }
}

named!(
    Symmetry,
    "a symmetry",
    "use identity, rotate-90, rotate-180, rotate-270, flip-left-right, flip-up-down, flip-diagonal or flip-antidiagonal"
);

impl Point {
    /// Where `symmetry` takes this point on a board of `size`, if that board has the point.
    #[inline]
    pub fn transformed(self, symmetry: Symmetry, size: Size) -> Option<Self> {
        if !size.contains(self) {
            return None;
        }
        let (number, column, row) = (symmetry.number(), self.column(), self.row());
        let (column, row) = if number & 4 == 0 { (column, row) } else { (row, column) };
        let reversed = |bit: u8, at: u8| if number & bit == 0 { at } else { size.get() - 1 - at };
        Self::new(reversed(1, column), reversed(2, row))
    }
}

impl Move {
    /// As [`Point::transformed`]. A pass stays a pass.
    pub fn transformed(self, symmetry: Symmetry, size: Size) -> Option<Self> {
        match self {
            Self::Place(point) => point.transformed(symmetry, size).map(Self::Place),
            Self::Pass => Some(Self::Pass),
        }
    }
}

impl Position {
    /// The position turned or flipped.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut image = Self::new(self.rule(), self.size());
        for color in [Color::Black, Color::White] {
            for point in self.stones(color).flat_map(|at| at.transformed(symmetry, self.size())) {
                image.put(point, color);
            }
        }
        if image.to_move() != self.to_move() {
            image.play_unchecked(Move::Pass);
        }
        image
    }

    /// The symmetries that leave the position as it is, the identity first.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> + '_ {
        Symmetry::ALL.iter().copied().filter(|&symmetry| self.transformed(symmetry) == *self)
    }
}

impl Game {
    /// The whole game turned or flipped: its start, its moves and its ending.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let size = self.start().size();
        let moves = self.moves().iter().flat_map(|next| next.transformed(symmetry, size));
        Self::replay(self.start().transformed(symmetry), &Vec::from_iter(moves), self.resignation())
            .expect("the image of a game is a game")
    }
}

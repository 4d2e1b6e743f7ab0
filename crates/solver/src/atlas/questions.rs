//! The questions that the atlas is about.

use goren_rules::{Game, Opening, Position, Rule, Size};

/// The smallest freestyle boards on which a win is known or sought.
const SMALL_BOARDS: [u8; 2] = [12, 11];

/// An empty board or a renju opening.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AtlasQuestion {
    /// Its short name: a rule such as `renju`, `freestyle-12x12`, or an opening such as `D4`.
    pub code: String,
    /// The opening, unless the board is empty.
    pub opening: Option<Opening>,
    /// It ends in the position that is asked about.
    pub game: Game,
}

impl AtlasQuestion {
    /// The empty boards, and then the 26 openings.
    pub fn all() -> Vec<Self> {
        let usual = |&rule: &Rule| Self::empty(rule.name().to_owned(), rule, Size::default());
        let small = SMALL_BOARDS.map(|side| {
            let size = Size::new(side).expect("it is a size");
            Self::empty(format!("freestyle-{side}x{side}"), Rule::Freestyle, size)
        });
        Rule::ALL
            .iter()
            .map(usual)
            .chain(small)
            .chain(Opening::all().map(Self::of_opening))
            .collect()
    }

    fn empty(code: String, rule: Rule, size: Size) -> Self {
        Self { code, opening: None, game: Game::new(Position::new(rule, size)) }
    }

    fn of_opening(opening: Opening) -> Self {
        let mut question = Self::empty(opening.code().to_owned(), Rule::Renju, Size::default());
        question.opening = Some(opening);
        for point in opening.points() {
            question.game.play(point.into()).expect("an opening is legal");
        }
        question
    }
}

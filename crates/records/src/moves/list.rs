//! From the words of a move string to a game.

use goren_rules::{Color, Game, Move, Point, Position, Rule, Size};

use super::{
    notation::Notation,
    token::{Token, Tokens},
};
use crate::{Error, GameResult, Hint, Record, limits, replay::set_up, text::narrowed};

/// Gathers the moves of one game from its lines.
pub struct MoveList {
    notation: Notation,
    most_nodes: usize,
    moves: Vec<Move>,
    result: Option<GameResult>,
    /// A number or colour that no move has followed yet.
    number: Option<usize>,
    color: Option<Color>,
    /// The index of the first move of Black's that dots give to White.
    dotted: Option<usize>,
    /// Whether the numbers so far could count single moves, and whether pairs.
    counts: (bool, bool),
    /// The number of the first move.
    first_number: usize,
    /// Each colour that was named, with the index of the move after it.
    colors: Vec<(Color, usize)>,
    /// How many of the braces of `{black stones}{white stones}` have been read.
    braces: usize,
    braced: [Vec<Point>; 2],
}

impl MoveList {
    pub fn new(notation: Notation, most_nodes: usize) -> Self {
        Self {
            notation,
            most_nodes,
            moves: Vec::new(),
            result: None,
            number: None,
            color: None,
            dotted: None,
            counts: (true, true),
            first_number: 1,
            colors: Vec::new(),
            braces: 0,
            braced: Default::default(),
        }
    }

    const fn has_all_braces(&self) -> bool {
        self.braces == 4
    }

    pub fn add_line(&mut self, narrowed: &str) -> Result<(), Error> {
        if self.moves.is_empty() && narrowed.trim_start().starts_with("...") {
            self.dotted = Some(0);
        }
        Tokens::of(narrowed).try_for_each(|token| {
            let place = self.moves.len() + 1;
            token
                .and_then(|token| self.add(token))
                .map_err(|error| error.within(format_args!("move {place}")))
        })
    }

    fn add(&mut self, token: Token) -> Result<(), Error> {
        match token {
            _ if self.result.is_some() => {
                return Err(Error::invalid("the moves go on after the result; put it last"));
            }
            Token::Result(outcome) => self.result = Some(outcome),
            Token::Brace { opens }
                if opens == self.braces.is_multiple_of(2) && !self.has_all_braces() =>
            {
                self.braces += 1
            }
            Token::Move(Move::Place(point)) if self.braces % 2 == 1 => {
                self.braced[self.braces / 2].extend(self.notation.read(point.into(), &[])?.point());
            }
            Token::Brace { .. } => return Err(misplaced_braces()),
            _ if self.braces > 0 => return Err(misplaced_braces()),
            Token::Number { number, has_dots } => {
                if has_dots && self.moves.len().is_multiple_of(2) {
                    self.dotted.get_or_insert(self.moves.len());
                }
                self.add_number(number)?;
            }
            Token::Color(color) => {
                self.color
                    .replace(color)
                    .map_or(Ok(()), |color| Err(without_move(color.title())))?;
            }
            Token::Move(next) => {
                self.number = None;
                self.colors.extend(self.color.take().map(|color| (color, self.moves.len())));
                self.moves.push(self.notation.read(next, &self.moves)?);
            }
        }
        limits::require_nodes(
            self.moves.len() + self.braced[0].len() + self.braced[1].len(),
            self.most_nodes,
        )
    }

    fn add_number(&mut self, number: usize) -> Result<(), Error> {
        let played = self.moves.len();
        if (played, number) == (0, 0) {
            self.first_number = 0;
        }
        self.counts.0 &= number == played + self.first_number;
        self.counts.1 &= number == played / 2 + self.first_number;
        if self.number.replace(number).is_some() || self.counts == (false, false) {
            return Err(Error::invalid(format_args!(
                "the number {number} is out of step with the moves; \
                 look for a missing move or column letter"
            )));
        }
        Ok(())
    }

    fn require_complete(&self) -> Result<(), Error> {
        match (self.number, self.color) {
            (Some(number), _) => Err(without_move(&format!("the number {number}"))),
            (_, Some(color)) => Err(without_move(color.title())),
            _ if !matches!(self.braces, 0 | 4) => Err(misplaced_braces()),
            _ => Ok(()),
        }
    }

    /// The moves, where set-up stones have no place.
    fn into_moves(self) -> Result<Vec<Move>, Error> {
        self.require_complete()?;
        if self.braces > 0 {
            return Err(Error::invalid("set-up stones cannot stand here; give only the moves"));
        }
        // A colour holds until the next is named.
        let ends = self.colors.iter().skip(1).map(|&(_, index)| index).chain([self.moves.len()]);
        for (&(color, start), end) in self.colors.iter().zip(ends) {
            if let Some(index) = (start..end).find(|index| index % 2 != color as usize) {
                return Err(Error::invalid(format_args!(
                    "move {}: {} is given to {}, but it is {}'s turn; name each move's \
                     colour, and add any pass",
                    index + 1,
                    self.moves[index],
                    color.title(),
                    (!color).title()
                )));
            }
        }
        Ok(self.moves)
    }

    /// Black's stones and White's, if these are lists of stones and not just moves in turn.
    fn stones(&self) -> Option<[Vec<Point>; 2]> {
        let mut stones = self.braced.clone();
        let color_of: &dyn Fn(usize) -> usize = match self.colors[..] {
            [] if self.braces > 0 => &|index| index % 2,
            [(first, 0), (second, from)] if first != second && self.moves.len() > 2 => {
                &move |index| if index < from { first as usize } else { second as usize }
            }
            _ => return None,
        };
        for (index, next) in self.moves.iter().enumerate() {
            stones[color_of(index)].extend(next.point());
        }
        Some(stones)
    }

    /// `to_move` is the user's word. What the text beside the moves has `said` changes no colour.
    pub fn into_record(
        self,
        rule: Option<Rule>,
        to_move: Option<Color>,
        said: Option<Color>,
    ) -> Result<Record, Error> {
        self.require_complete()?;
        let (notation, result) = (self.notation, self.result);
        let mut record = match self.stones() {
            Some([black, white]) => Record::from_position(&set_up(
                rule.unwrap_or_default(),
                notation.size,
                [&black, &white],
                to_move.or(said),
            )?),
            None if self.moves.is_empty() => {
                return Err(Error::invalid("there is no move here; write points such as h8 i9 j8"));
            }
            None => {
                let (dotted, moves) = (self.dotted, self.into_moves()?);
                let mut record = from_empty_board(&moves, notation.size, to_move);
                warn_of_other_turn(&mut record, moves.len(), said.filter(|_| to_move.is_none()));
                let first = record.tree.main_line().find_map(|node| record.tree.played(node));
                if let (Some(next), Some((Color::Black, _))) =
                    (dotted.and_then(|index| moves.get(index)), first)
                {
                    let warning = format!(
                        "the dots give {next} to White, but it is Black's turn, and it was read as \
                         Black's; put Black's move or a pass before it"
                    );
                    record.warn(warning, &[]);
                }
                if !notation.skip_i
                    && is_decided_only_without_i(&moves, rule.unwrap_or_default(), notation.size)
                {
                    record.warn(
                        "no move is in column I, and the last would win if the letters \
                         skipped it, as KataGomo's do; if so, say that",
                        &[Hint::SkipI],
                    );
                }
                record
            }
        };
        (record.rule, record.info.result) = (rule, result);
        Ok(record)
    }
}

impl Notation {
    /// The moves of a move string that is a value within another format.
    pub fn moves(self, text: &str) -> Result<Vec<Move>, Error> {
        let mut list = MoveList::new(self, limits::NODES);
        list.add_line(&narrowed(&text.replace('\n', " ")))?;
        list.into_moves()
    }

    /// As [`moves`](Self::moves), where a pass has no place.
    pub fn points(self, text: &str) -> Result<Vec<Point>, Error> {
        as_stones(&self.moves(text)?)
    }
}

pub fn as_stones(moves: &[Move]) -> Result<Vec<Point>, Error> {
    let refusal = || Error::invalid("a pass is not a stone; remove it");
    moves.iter().map(|next| next.point().ok_or_else(refusal)).collect()
}

fn without_move(word: &str) -> Error {
    Error::invalid(format_args!("no move follows {word}; add the move, or remove {word}"))
}

fn misplaced_braces() -> Error {
    Error::invalid(
        "braces hold set-up stones; write the moves and then {Black's}{White's}, as in \
         h8i9{d4e4}{a1c1}",
    )
}

fn is_decided_only_without_i(moves: &[Move], rule: Rule, size: Size) -> bool {
    let decided_at = |skip_i| {
        let (notation, mut game) =
            (Notation { skip_i, ..Notation::usual(size) }, Game::new(Position::new(rule, size)));
        moves.iter().try_for_each(|&next| game.play(notation.read(next, &[]).ok()?).ok())?;
        game.verdict().map(|verdict| verdict.at)
    };
    moves.len() >= 9
        && !Notation::uses_i(moves)
        && decided_at(true) == Some(moves.len())
        && decided_at(false).is_none()
}

/// A game from the empty board, for which a side to move may have been given. That side could be
/// the first to move or the next; where the two readings differ, Black begins, as the rules say.
pub fn from_empty_board(moves: &[Move], size: Size, to_move: Option<Color>) -> Record {
    let odd = moves.len() % 2 == 1;
    if to_move == Some(Color::White) && !odd {
        let start = Position::with_stones(Default::default(), size, &[], &[], to_move);
        if let Ok(start) = start {
            let mut record = Record { rule: None, ..Record::of_line(&start, moves) };
            let warning = "White is taken to have made the first move; to give White the turn after \
                a game that Black began, add a pass";
            if !moves.is_empty() {
                record.warn(warning, &[]);
            }
            return record;
        }
    }
    let mut record = Record::of_moves(None, size, moves);
    if to_move == Some(Color::Black) && odd {
        let warning = "Black made the first move and the last, so White is to move; \
            add a pass to give Black the turn";
        record.warn(warning, &[]);
    }
    record
}

/// Warns if the text beside a game of so many moves, which Black began, gives the turn wrongly.
pub fn warn_of_other_turn(record: &mut Record, moves: usize, said: Option<Color>) {
    let next = if moves.is_multiple_of(2) { Color::Black } else { Color::White };
    if said == Some(!next) {
        let (next, said) = (next.title(), (!next).title());
        let warning = format!(
            "the text names {said} to move, but Black moves first, so {next} is next; add a pass \
             to give {said} the turn"
        );
        record.warn(warning, &[]);
    }
}

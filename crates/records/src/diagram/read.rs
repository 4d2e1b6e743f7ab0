//! The boards of a text, with what the lines around them say.

use goren_rules::{Color, Move};

use super::{
    around::{self, Around, is_text, own_caption},
    block::{Row, first_board, next_block, refusal, signs_of},
    board::Board,
    doubts::{self, Doubt},
    printed::Printed,
    row::signs,
};
use crate::{
    Error, ErrorKind, Hint, ReadOptions, Record,
    caption::Caption,
    moves::warn_of_other_turn,
    replay::set_up,
    text::{LineCursor, filled_lines, narrowed},
};

pub struct Boards {
    printed: Printed,
    cursor: LineCursor,
    options: ReadOptions,
    /// Whether text between two boards belongs to the upper one.
    captions_below: bool,
}

impl Boards {
    pub fn new(text: &str, options: ReadOptions) -> Self {
        let printed = Printed::new(text);
        let last = filled_lines(&printed.text).filter(|line| is_text(line)).last();
        let captions_below = last.is_some_and(|line| signs(&narrowed(line)).is_none());
        Self { printed, cursor: LineCursor::default(), options, captions_below }
    }

    /// Reads the lines around the board that `rows` make, and steps over them. Returns also whether
    /// goren has drawn it.
    fn around(&mut self, rows: &[&Row]) -> (Around, bool) {
        let (text, board_end) = (self.printed.text.as_str(), rows[rows.len() - 1].cursor);
        let mut found = Around::default();
        for (line, _) in around::lines(text, self.cursor, rows[0].cursor.number) {
            found.add(line, rows.len(), self.options.swap_signs);
        }
        self.captions_below &= found.caption.to_move.is_none();
        for line in rows.iter().filter_map(|row| row.text.as_deref()) {
            found.caption.add(line, self.options.swap_signs);
        }
        let end = next_block(text, board_end, usize::MAX).map_or(usize::MAX, |next| {
            around::end_of_caption(text, board_end, next[0].cursor.number, self.captions_below)
                .number
                + 1
        });
        let below = || around::lines(text, board_end, end);
        self.cursor = below().last().map_or(board_end, |(_, after)| after);
        // goren's own caption settles everything, and the text around it is goren's answer.
        if let Some((rule, to_move)) =
            below().find(|(line, _)| is_text(line)).and_then(|(line, _)| own_caption(line))
        {
            found.caption = Caption { rule, to_move: Some(to_move), ..Caption::default() };
            return (found, true);
        }
        below().for_each(|(line, _)| found.add(line, rows.len(), self.options.swap_signs));
        (found, false)
    }

    fn read(&mut self, rows: &[&Row]) -> Result<Record, Error> {
        let (Around { caption, headers }, is_ours) = self.around(rows);
        let signs = signs_of(rows);
        let drawn = Board::new(&signs, true).filter(|board| is_ours && board.has_move_numbers());
        let is_ours = drawn.is_some();
        let mut board =
            drawn.or_else(|| Board::new(&signs, false)).ok_or_else(|| refusal(rows).0)?;
        let mut doubts = Vec::new();
        if is_ours {
            board.numbered.clear();
        } else {
            doubts = doubts::second_signs(&mut board);
        }
        let sign_doubt = doubts.first().map(|(doubt, _)| doubt.clone());
        doubts.extend(doubts::row_labels(&board, &self.options));
        doubts.extend(
            headers
                .iter()
                .find_map(|header| doubts::column_labels(header, board.size, &self.options)),
        );
        // A sign that was misread is the likeliest cause of stones that make no position.
        let mut record = self
            .record(&board, &caption, is_ours)
            .map_err(|error| sign_doubt.into_iter().fold(error, Error::adding))?;
        doubts.extend(self.unread(&caption, &record));
        doubts.into_iter().for_each(|(doubt, hints)| record.warn(doubt, hints));
        Ok(record)
    }

    fn record(&self, board: &Board, caption: &Caption, is_ours: bool) -> Result<Record, Error> {
        if let Some((_, expected)) =
            board.numbered.iter().zip(1..).find(|((number, _), expected)| number != expected)
        {
            return Err(Error::invalid(format_args!(
                "the numbers on the board do not run on at {expected}; number each move \
                 once, or write X and O"
            )));
        }
        let options = &self.options;
        let [black, white] = [Color::Black, Color::White]
            .map(|color| board.stones(if options.swap_signs { !color } else { color }));
        let may_be_swapped = !is_ours && !options.swap_signs && white.len() == black.len() + 1;
        let (rule, size) = (options.rule.or(caption.rule), options.size_or(Some(board.size)));
        // Numbered stones alone are a game, which Black begins whatever the text says.
        let is_game = black.is_empty() && white.is_empty() && !board.numbered.is_empty();
        let start = set_up(
            rule.unwrap_or_default(),
            size,
            [&black, &white],
            options.to_move.or(caption.to_move.filter(|_| !is_game)),
        );
        let start = start.map_err(|error| match error.hints() {
            [Hint::ToMove] if may_be_swapped => error
                .adding("if White's sign is Black's here, swap the signs instead")
                .with_hints(&[Hint::SwapSigns, Hint::ToMove]),
            _ => error,
        })?;
        let moves: Vec<Move> = board.numbered.iter().map(|&(_, point)| point.into()).collect();
        let mut record = Record { rule, ..Record::of_line(&start, &moves) };
        if is_game && options.to_move.is_none() {
            warn_of_other_turn(&mut record, moves.len(), caption.to_move);
        }
        if may_be_swapped {
            record.warn(
                "White has one stone more than Black; if White's sign is Black's here, swap \
                 the signs",
                &[Hint::SwapSigns],
            );
        }
        if !moves.is_empty() && black.len() + white.len() > 0 {
            let warning = "the numbered points were read as moves played; to leave them out, take the \
                position before them";
            record.warn(warning, &[Hint::AtStart]);
        }
        if let Some(said) = caption.size.filter(|&said| said != size) {
            record.warn(
                format!(
                    "the text says {said}x{said}, but the board is {size}x{size}; draw all of it"
                ),
                &[],
            );
        }
        Ok(record)
    }

    /// Names the text that was not understood, unless the user has said all that it could.
    fn unread(&self, caption: &Caption, record: &Record) -> Option<Doubt> {
        let named = caption.unread.named()?;
        let side = record.game().ok()?.position().to_move().title();
        let (open, hints): (_, &[Hint]) = match (self.options.to_move, self.options.rule) {
            (None, None) => ("the side to move or the rule", &[Hint::ToMove, Hint::Rule]),
            (None, Some(_)) => ("the side to move", &[Hint::ToMove]),
            (Some(_), None) => ("the rule", &[Hint::Rule]),
            (Some(_), Some(_)) => return None,
        };
        Some((
            format!(
                "the text {named} beside the board was not understood, and {side} is \
                 taken to be next; if it names {open}, give that"
            ),
            hints,
        ))
    }
}

impl Iterator for Boards {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(block) = next_block(&self.printed.text, self.cursor, usize::MAX) else {
            let is_first =
                self.cursor.number == 0 && self.cursor.next(&self.printed.text).is_some();
            let message = "there is no board here; draw one of at least 5x5 with X, O and .";
            return is_first.then(|| Err(Error::new(ErrorKind::NotAGame, message)));
        };
        // Dashes are a frame, unless they are how this board writes a free point.
        let unframed: Vec<_> = block.iter().filter(|row| !row.is_dashes).collect();
        let whole: Vec<_> = block.iter().collect();
        let found = [&whole, &unframed]
            .into_iter()
            .find_map(|rows| Some(rows.split_at(first_board(rows)?)));
        let Some((rows, rest)) = found else {
            let (error, end) = refusal(if unframed.len() >= 5 { &unframed } else { &whole });
            self.cursor = end;
            return Some(Err(error.on_source_line(|line| self.printed.source_line(line))));
        };
        let mut read = self.read(rows).map_err(|error| {
            error
                .on_line(rows[0].cursor.number)
                .on_source_line(|line| self.printed.source_line(line))
        });
        let last_line = rows[rows.len() - 1].cursor.number;
        if let (Ok(record), true) =
            (&mut read, rest.first().is_some_and(|next| next.cursor.number == last_line + 1))
        {
            let last_line = self.printed.source_line(last_line);
            record.warn(
                format!(
                    "the rows after line {last_line} were read as another board; put a blank line \
                     between boards"
                ),
                &[],
            );
        }
        Some(read)
    }
}

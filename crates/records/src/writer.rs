use std::io::Write;

use goren_rules::{Color, Game, Move, Point, Position, Rule, Size};
use serde::Serialize;
use serde_json::Value;

use crate::{
    Annotation, Diagram, Encoding, Error, ErrorKind, Format, Hint, Record, Task, Warning, Wording,
    db::Database,
    loss::{Loss, Losses},
    numbers::offsets,
    psq,
    renlib::Library,
    sgf, svg,
};

/// Writes records one after another into one file.
///
/// ```
/// use goren_records::{Format, Loss, ReadOptions, Reader, Writer};
///
/// let games = "(;B[hh]C[The centre.];W[ig]) (;B[hh];W[hg])";
/// let mut writer = Writer::new(Vec::new(), Format::Moves)?;
/// let mut losses = Vec::new();
/// for record in Reader::new(games.as_bytes(), &ReadOptions::default())? {
///     losses.extend(writer.write(&record?)?);
/// }
/// assert_eq!(writer.finish()?, b"h8i9\nh8h9\n");
/// assert_eq!(losses, [Loss::Comments]);
/// # Ok::<(), goren_records::Error>(())
/// ```
pub struct Writer<W> {
    out: W,
    format: Format,
    has_records: bool,
    library: Library,
    database: Database,
}

impl<W: Write> Writer<W> {
    /// # Errors
    ///
    /// `format` is not one of [`Format::WRITABLE`].
    pub fn new(out: W, format: Format) -> Result<Self, Error> {
        if !Format::WRITABLE.contains(&format) {
            let message = format!(
                "{format} is only read; write sgf, psq, lib, db, jsonl, moves, diagram, offsets or svg"
            );
            return Err(Error::new(ErrorKind::Unfit, message));
        }
        Ok(Self {
            out,
            format,
            has_records: false,
            library: Library::default(),
            database: Database::default(),
        })
    }

    /// Writes the comments and labels of a .lib in `encoding`; RenLib shows them in its user's code
    /// page. Without this, a .lib that was read keeps its encoding, and other text is UTF-8.
    ///
    /// # Errors
    ///
    /// The format is not .lib, the encoding is UTF-16, or a record has been written already.
    pub fn with_encoding(self, encoding: Encoding) -> Result<Self, Error> {
        let message = match self.format {
            _ if self.has_records => "the encoding must be named before the first record".into(),
            Format::Lib if encoding.is_utf16() => {
                "a .lib cannot hold UTF-16; name a code page, such as gbk".into()
            }
            Format::Lib => return Ok(Self { library: Library::in_encoding(encoding), ..self }),
            format => {
                format!("{format} is always written in UTF-8; name an encoding only for a .lib")
            }
        };
        Err(Error::new(ErrorKind::Unfit, message).with_hints(&[Hint::OutputEncoding]))
    }

    /// Which encoding a .lib is written in, if that was not given and its text so far needs one.
    /// For a .db, that a rule was assumed.
    pub fn warning(&self) -> Option<Warning> {
        if self.format == Format::Db {
            return self.database.warning();
        }
        Some(Warning {
            message: self.library.warning()?.to_owned(),
            hints: &[Hint::OutputEncoding],
        })
    }

    /// Writes `record`, and returns what the format could not hold of it.
    ///
    /// # Errors
    ///
    /// A record that is refused leaves no trace, so the next may follow; a failed write does not.
    pub fn write(&mut self, record: &Record) -> Result<Vec<Loss>, Error> {
        if self.has_records && matches!(self.format, Format::Psq | Format::Svg) {
            return Ok(vec![Loss::LaterGames]);
        }
        let mut losses = particulars_lost(record, self.format);
        let had_times = record.provenance.0.as_ref().is_some_and(|reading| reading.had_times);
        losses.add_if(had_times && self.format == Format::Psq, Loss::Times);
        let text = match self.format {
            Format::Sgf => sgf::write(record)?,
            Format::Lib => {
                self.library.add(record, &mut losses)?;
                losses.add_if(self.has_records, Loss::SeparateGames);
                String::new()
            }
            Format::Db => {
                self.database.add(record, &mut losses)?;
                String::new()
            }
            _ => self.main_line(record, &mut losses)?,
        };
        self.out.write_all(text.as_bytes())?;
        self.has_records = true;
        Ok(losses.0.into_iter().collect())
    }

    /// The text in one of the formats that hold a single line of play.
    fn main_line(&self, record: &Record, losses: &mut Losses) -> Result<String, Error> {
        let (game, tree) = (record.game()?, &record.tree);
        losses.add_if(tree.main_line().count() < tree.node_count(), Loss::Variations);
        let notes = tree.nodes().flat_map(|node| tree.notes(node).map(move |note| (node, note)));
        for (node, note) in notes {
            if self.format == Format::Jsonl && record.is_wording(node, note) {
                continue;
            }
            losses.add_if(matches!(note, Annotation::Comment(_)), Loss::Comments);
            losses.add_if(matches!(note, Annotation::Label(..)), Loss::Labels);
            losses.add_if(matches!(note, Annotation::Other(_)), Loss::Properties);
        }
        let mut played = tree.main_line().skip_while(|&node| tree.played(node).is_none()).skip(1);
        losses.add_if(
            played.any(|node| tree.notes(node).any(|note| matches!(note, Annotation::Stone(..)))),
            Loss::LateSetup,
        );
        let goes_on = game.verdict().is_some_and(|verdict| verdict.at < game.moves().len());
        losses.add_if(
            goes_on && matches!(self.format, Format::Diagram | Format::Svg),
            Loss::MovesAfterEnd,
        );
        Ok(match self.format {
            Format::Jsonl => json_line(record, &game)?,
            Format::Svg => svg::draw(record, &game),
            Format::Diagram => {
                losses.add_if(!game.moves().is_empty(), Loss::MoveOrder);
                let gap = if self.has_records { "\n" } else { "" };
                format!("{gap}{}", Diagram::of_game(&game).rule_assumed(record.rule.is_none()))
            }
            format => {
                let moves = [&as_moves(game.start(), losses), game.moves()].concat();
                losses.add_if(format == Format::Psq && moves.contains(&Move::Pass), Loss::Passes);
                match format {
                    Format::Psq => psq::write(record, &moves),
                    Format::Offsets => offsets::write(&moves, record.size)?,
                    _ if moves.is_empty() => {
                        let message = "a move string cannot hold an empty board; write .jsonl or .sgf \
                            instead";
                        return Err(Error::new(ErrorKind::Unfit, message));
                    }
                    _ => moves.iter().map(Move::to_string).collect::<String>() + "\n",
                }
            }
        })
    }

    /// Ends the file, and hands back what it was written to.
    ///
    /// # Errors
    ///
    /// Writing failed.
    pub fn finish(mut self) -> Result<W, Error> {
        match self.format {
            Format::Lib => self.out.write_all(&self.library.bytes())?,
            Format::Db => self.database.write(&mut self.out)?,
            _ => {}
        }
        self.out.flush()?;
        Ok(self.out)
    }
}

/// What `format` drops of all that is said about the game.
fn particulars_lost(record: &Record, format: Format) -> Losses {
    use Format::{Jsonl, Lib, Moves, Offsets, Psq, Sgf, Svg};

    let (info, mut losses) = (&record.info, Losses::default());
    let is_bare = matches!(format, Lib | Moves | Offsets);
    losses.add_if(is_bare && record.rule.is_some_and(|rule| rule != Rule::default()), Loss::Rule);
    losses.add_if(is_bare && record.size != Size::default(), Loss::Size);
    losses.add_if(!matches!(format, Sgf | Jsonl) && record.id.is_some(), Loss::Id);
    losses.add_if(!matches!(format, Sgf | Jsonl) && info.task.is_some(), Loss::Task);
    losses.add_if(!matches!(format, Sgf | Jsonl) && !info.answer.is_empty(), Loss::Answer);
    losses.add_if(format != Sgf && !info.rejected_fifths.is_empty(), Loss::RejectedFifths);
    if !matches!(format, Sgf | Svg) {
        losses
            .add_if(format != Psq && (info.black.is_some() || info.white.is_some()), Loss::Players);
        losses.add_if(info.result.is_some(), Loss::Result);
        losses.add_if(
            (format != Jsonl && info.title.is_some())
                || info.event.is_some()
                || info.date.is_some(),
            Loss::Details,
        );
    }
    losses
}

/// Moves from the empty board to `start`, with passes where the stones do not balance.
pub(crate) fn as_moves(start: &Position, losses: &mut Losses) -> Vec<Move> {
    let (mut black, mut white) =
        (start.stones(Color::Black).fuse(), start.stones(Color::White).fuse());
    let mut moves = Vec::new();
    while let pair @ ([Some(_), _] | [_, Some(_)]) = [black.next(), white.next()] {
        moves.extend(pair.map(|stone| stone.map_or(Move::Pass, Move::Place)));
    }
    if start.to_move() == Color::White && moves.pop_if(|last| *last == Move::Pass).is_none() {
        moves.push(Move::Pass);
    }
    losses.add_if(!moves.is_empty(), Loss::Setup);
    moves
}

fn json_line(record: &Record, game: &Game) -> Result<String, Error> {
    #[derive(Serialize)]
    struct Line<'a> {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<&'a Value>,
        #[serde(skip_serializing_if = "Option::is_none")]
        rule: Option<Rule>,
        size: Size,
        #[serde(flatten)]
        setup: Option<Setup>,
        #[serde(skip_serializing_if = "Option::is_none")]
        moves: Option<&'a [Move]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        title: Option<&'a str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        task: Option<Task>,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        answer: &'a [Point],
        #[serde(flatten)]
        wording: Wording,
    }
    #[derive(Serialize)]
    struct Setup {
        black: Vec<Point>,
        white: Vec<Point>,
        to_move: Color,
    }

    let start = game.start();
    let [black, white] = [Color::Black, Color::White].map(|color| start.stones(color).collect());
    let is_set_up = *start != Position::new(start.rule(), start.size());
    let line = Line {
        id: record.id.as_ref(),
        rule: record.rule,
        size: record.size,
        setup: is_set_up.then_some(Setup { black, white, to_move: start.to_move() }),
        moves: Some(game.moves()).filter(|moves| !is_set_up || !moves.is_empty()),
        title: record.info.title.as_deref(),
        task: record.info.task,
        answer: &record.info.answer,
        wording: record.wording(),
    };
    Ok(serde_json::to_string(&line).map_err(Error::invalid)? + "\n")
}

/// One record as a whole file, with what the format could not hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The file. Every format but .lib and .db is UTF-8 text.
    pub bytes: Vec<u8>,
    /// What was left out, each as a phrase.
    pub losses: Vec<String>,
}

impl Record {
    /// This record as a whole file. A [`Writer`] puts several into one.
    ///
    /// # Errors
    ///
    /// The format is not written, or cannot hold this record at all.
    pub fn write(&self, format: Format) -> Result<Written, Error> {
        let mut writer = Writer::new(Vec::new(), format)?;
        let losses = writer.write(self)?.iter().map(Loss::to_string).collect();
        Ok(Written { bytes: writer.finish()?, losses })
    }
}

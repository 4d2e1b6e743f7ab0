//! Obeys the requests, one after another.

use std::time::Instant;

use goren_rules::{Color, Move, Point, Rule, Size};
use goren_solver::{Book, Cancel, Engine, Options};

use super::{
    Received,
    board::Board,
    report::Report,
    request::Request,
    say,
    settings::{MOST_THREADS, Settings},
    think::{Question, Thought},
};

pub struct Session {
    settings: Settings,
    /// Why a setting was not taken. The client does not read after `INFO`, so it is told later.
    complaint: Option<String>,
    board: Option<Board>,
    barred: Vec<Point>,
    engine: Option<Engine>,
    book: Option<Book>,
    has_told_of_book: bool,
    /// The rule that a message has named.
    told_rule: Option<Rule>,
    /// Set by an `END` that does not wait.
    ended: Cancel,
}

impl Session {
    pub fn new(book: Option<Book>, ended: Cancel) -> Self {
        Self {
            settings: Settings::new(),
            complaint: None,
            board: None,
            barred: Vec::new(),
            engine: None,
            book,
            has_told_of_book: false,
            told_rule: None,
            ended,
        }
    }

    pub fn obey(&mut self, received: Received) {
        self.settings.client.speaks_yixin = received.speaks_yixin;
        if !self.ended.is_cancelled()
            && let Err(error) = self.try_to_obey(&received)
        {
            say(format!("ERROR {error}"));
        }
    }

    fn board(&self) -> Result<Board, String> {
        self.board.clone().ok_or_else(|| "there is no board yet; send START 15 first".into())
    }

    /// A request that fails leaves the board as it was.
    fn try_to_obey(&mut self, received: &Received) -> Result<(), String> {
        match &received.request {
            &Request::Start(width, height) => {
                let size = u8::try_from(width).ok().and_then(Size::new).filter(|_| width == height);
                self.start(size.ok_or(format!(
                    "there is no {width}x{height} board; use a square one from 5 to 26"
                ))?)?;
            }
            Request::Restart => self.start(self.board()?.size)?,
            Request::Begin => self.play(self.board()?, Question::Move, received)?,
            &Request::Turn(place) => {
                let mut board = self.board()?;
                board.play(place, false)?;
                self.play(board, Question::Move, received)?;
            }
            &Request::Takeback(place) => {
                let mut board = self.board()?;
                board.take_back(place)?;
                self.board = Some(board);
                say("OK");
            }
            Request::Board(stones, is_to_move) => {
                let mut board = Board::new(self.board()?.size);
                for &(place, field) in stones {
                    if field == 3 {
                        return Err("a stone marked 3 belongs to the continuous game, which goren does not play; turn that off".into());
                    }
                    if !matches!(field, 1 | 2) {
                        return Err(format!(
                            "a stone is 1 for goren's or 2 for the opponent's, not {field}"
                        ));
                    }
                    board.play(place, field == 1)?;
                }
                match is_to_move {
                    true => self.play(board, Question::Move, received)?,
                    false => self.board = Some(board),
                }
            }
            &Request::Best(count) => self.play(self.to_move()?, Question::Best(count), received)?,
            Request::Defend => self.play(self.to_move()?, Question::Defences, received)?,
            Request::Info(key, value) => {
                let resources = self.settings.resources();
                self.complaint = self.settings.set(key, value).err().or(self.complaint.take());
                self.engine.take_if(|_| self.settings.resources() != resources);
            }
            Request::About => {
                say(concat!(
                    r#"name="goren", version=""#,
                    env!("CARGO_PKG_VERSION"),
                    r#"", author="the goren project", country="none""#
                ));
            }
            Request::ShowForbidden => {
                let board = self.to_move()?;
                let game = board.game(self.settings.rule()?)?;
                let fouls = game
                    .position()
                    .forbidden()
                    .into_iter()
                    .filter(|_| game.position().to_move() == Color::Black);
                let places = fouls
                    .map(|(point, _)| board.place(point.into()))
                    .map(|[x, y]| format!("{x:02}{y:02}"));
                say(format!("FORBID {}.", places.collect::<String>()));
            }
            Request::ShowInfo => {
                say(format!("MESSAGE INFO MAX_THREAD_NUM {MOST_THREADS}"));
                say("MESSAGE INFO MAX_HASH_SIZE 24");
            }
            Request::ClearTables => self.engine = None,
            Request::Block(places, is_barred) => {
                let board = self.board()?;
                let points = places
                    .iter()
                    .map(|&place| board.point(place))
                    .collect::<Result<Vec<_>, _>>()?;
                self.barred.retain(|point| !points.contains(point));
                self.barred.extend(points.into_iter().filter(|_| *is_barred));
            }
            Request::ResetBlocks => self.barred.clear(),
            Request::Unknown(command) => say(format!("UNKNOWN goren has no command {command}")),
            Request::Bad(error) => return Err(error.clone()),
            Request::End | Request::Stop => {}
        }
        Ok(())
    }

    fn to_move(&self) -> Result<Board, String> {
        let mut board = self.board()?;
        board.take_turn();
        Ok(board)
    }

    fn start(&mut self, size: Size) -> Result<(), String> {
        self.complaint.take().map_or(Ok(()), Err)?;
        self.board = Some(Board::new(size));
        self.settings.clock.start();
        say("OK");
        Ok(())
    }

    /// The rule to play by. It is named whenever it changes, since its number may mean two things.
    fn rule(&mut self) -> Result<Rule, String> {
        let rule = self.settings.rule()?;
        if self.told_rule.replace(rule) != Some(rule) {
            say(format!("MESSAGE The rule is {rule}."));
        }
        Ok(rule)
    }

    fn play(
        &mut self,
        mut board: Board,
        question: Question,
        received: &Received,
    ) -> Result<(), String> {
        self.complaint.take().map_or(Ok(()), Err)?;
        let started = Instant::now();
        let game = board.game(self.rule()?)?;
        if game.is_over() {
            return Err(format!("the game is over. {}", goren_study::verdict(&game)));
        }
        let (settings, mut options) = (&self.settings, Options::default());
        (options.cancel, options.book, options.nodes) =
            (received.cancel.clone(), self.book.clone(), settings.nodes);
        let (engine, barred) = (&mut self.engine, self.barred.clone());
        let thought = Thought { engine, settings, board: &board, game, options, barred, started };
        let found = thought.answer(question);
        if self.ended.is_cancelled() {
            return Ok(());
        }
        found.remarks.iter().for_each(say);
        if let Some(failure) =
            self.book.as_ref().and_then(Book::failure).filter(|_| !self.has_told_of_book)
        {
            say(format!("MESSAGE Nothing more is written to the book: {failure}"));
            self.has_told_of_book = true;
        }
        let report =
            Report { settings, board: &board, nodes: found.nodes, time: started.elapsed() };
        report.show(&found.lines);
        // Only fouls are left. Some clients take this for a pass.
        let next = found.lines.first().map_or(Move::Pass, |line| line.moves[0]);
        board.play(board.place(next), true)?;
        say(board.name(next));
        self.settings.clock.spend(started.elapsed());
        self.board = Some(board);
        Ok(())
    }
}

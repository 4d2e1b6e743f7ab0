//! Obeys the requests, one after another.

use std::time::Instant;

use goren_rules::{Color, Move, Point, Rule, Size};
use goren_solver::{Book, Cancel, Level, Options};

use super::{
    Received,
    board::Board,
    brain::Brain,
    opening::{Ending, Opening},
    report::Report,
    request::{Place, Request, Step},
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
    brain: Brain,
    book: Option<Book>,
    has_told_of_book: bool,
    /// The rule that a message has named.
    told_rule: Option<Rule>,
    /// Set by an `END` that does not wait.
    ended: Cancel,
}

/// What stops the work on a request, and when that began.
struct Asked<'a> {
    cancel: &'a Cancel,
    started: Instant,
}

impl Session {
    pub fn new(level: Level, seed: Option<u64>, book: Option<Book>, ended: Cancel) -> Self {
        Self {
            settings: Settings::new(level),
            complaint: None,
            board: None,
            barred: Vec::new(),
            brain: Brain::new(seed),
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
        let asked = &Asked { cancel: &received.cancel, started: Instant::now() };
        match &received.request {
            &Request::Start(width, height) => {
                let size = u8::try_from(width).ok().and_then(Size::new).filter(|_| width == height);
                self.start(size.ok_or(format!(
                    "there is no {width}x{height} board; use a square one from 5 to 26"
                ))?)?;
            }
            Request::Restart => self.start(self.board()?.size)?,
            Request::Begin => self.play(self.board()?, Question::Move, asked)?,
            &Request::Turn(place) => {
                let mut board = self.board()?;
                board.play(place, false)?;
                self.play(board, Question::Move, asked)?;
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
                    true => self.play(board, Question::Move, asked)?,
                    false => self.board = Some(board),
                }
            }
            &Request::Analyse(question) => self.play(self.to_move()?, question, asked)?,
            Request::Opening(step @ Step::Swap2(2..), _) => {
                self.open(*step, &self.board()?.places(), asked)?;
            }
            Request::Opening(step, places) => self.open(*step, places, asked)?,
            Request::Info(key, value) => {
                let resources = self.settings.resources();
                self.complaint = self.settings.set(key, value).err().or(self.complaint.take());
                if self.settings.resources() != resources {
                    self.brain.clear();
                }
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
            Request::ClearTables => self.brain.clear(),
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

    fn thought<'a>(&'a mut self, board: &'a Board, asked: &Asked<'_>) -> Thought<'a> {
        let mut options = Options::default();
        options.cancel = asked.cancel.clone();
        options.book.clone_from(&self.book);
        options.nodes = self.settings.nodes;
        Thought {
            brain: &mut self.brain,
            settings: &self.settings,
            board,
            options,
            barred: self.barred.clone(),
            started: asked.started,
            nodes: 0,
        }
    }

    fn play(
        &mut self,
        mut board: Board,
        question: Question,
        asked: &Asked<'_>,
    ) -> Result<(), String> {
        self.complaint.take().map_or(Ok(()), Err)?;
        let game = board.game(self.rule()?)?;
        if game.is_over() {
            return Err(format!("the game is over. {}", goren_study::verdict(&game)));
        }
        let mut thought = self.thought(&board, asked);
        let lines = thought.answer(&game, question);
        let nodes = thought.nodes;
        if self.ended.is_cancelled() {
            return Ok(());
        }
        self.tell_of_book();
        let told = if matches!(question, Question::Defences) { 1 } else { lines.len() };
        lines.iter().take(told).for_each(|line| say(format!("MESSAGE {}", line.told())));
        Report { settings: &self.settings, board: &board, nodes, started: asked.started }
            .show(&lines);

        // Without a line only fouls are left. Some clients take the reply for a pass.
        let moves = lines.first().map_or(&[Move::Pass][..], |line| &line.moves);
        let count = if matches!(question, Question::Balance { is_pair: true, .. }) { 2 } else { 1 };
        let mut reply = Vec::new();
        for (&next, is_own) in moves.iter().zip([true, false]).take(count) {
            board.play(board.place(next), is_own)?;
            reply.push(board.name(next));
        }
        say(reply.join(" "));
        self.settings.clock.spend(asked.started.elapsed());
        self.board = Some(board);
        Ok(())
    }

    fn open(&mut self, step: Step, places: &[Place], asked: &Asked<'_>) -> Result<(), String> {
        self.complaint.take().map_or(Ok(()), Err)?;
        let board = self.board()?;
        let rule = self.rule()?;
        match Opening::take(&mut self.thought(&board, asked), rule, step, places)? {
            _ if self.ended.is_cancelled() => {}
            Ending::Move(board) => return self.play(board, Question::Move, asked),
            Ending::Messages(messages) => {
                messages.iter().for_each(|message| say(format!("MESSAGE {message}")));
            }
            Ending::Reply(reply, board) => {
                say(reply);
                self.board = Some(board);
            }
        }
        self.settings.clock.spend(asked.started.elapsed());
        Ok(())
    }

    fn tell_of_book(&mut self) {
        let failure = self.book.as_ref().and_then(Book::failure);
        if let Some(failure) = failure.filter(|_| !self.has_told_of_book) {
            say(format!("MESSAGE Nothing more is written to the book: {failure}"));
            self.has_told_of_book = true;
        }
    }
}

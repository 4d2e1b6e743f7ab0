//! Tells the caller how a running search stands.

use std::{
    sync::{Mutex, PoisonError},
    time::Duration,
};

use goren_rules::{Color, Move};

use crate::{
    answer::Outcome,
    board::Board,
    progress::{Effort, Progress},
};

const REPORT_EVERY: Duration = Duration::from_millis(100);

/// The caller's callback.
pub(crate) type Watch<'a> = &'a mut (dyn FnMut(&Progress) + Send);

/// Shared by the threads of one question.
pub(crate) struct Reporter<'a> {
    to_move: Color,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    watch: Option<Watch<'a>>,
    progress: Progress,
    due: Duration,
}

impl<'a> Reporter<'a> {
    pub fn new(to_move: Color, watch: Watch<'a>) -> Self {
        Self::after(Effort::default(), to_move, watch)
    }

    /// One for a search that goes on from `earlier` runs.
    pub fn after(earlier: Effort, to_move: Color, watch: Watch<'a>) -> Self {
        Self::to(Some(watch), to_move, earlier)
    }

    /// One that tells nobody.
    pub fn silent() -> Self {
        Self::to(None, Color::Black, Effort::default())
    }

    fn to(watch: Option<Watch<'a>>, to_move: Color, earlier: Effort) -> Self {
        let progress = Progress {
            ms: 0.0,
            nodes: 0,
            result: Outcome::Unknown,
            plies: None,
            ruled_out: 0,
            line: Vec::new(),
            replies: None,
            hinted: None,
            atlas: None,
            earlier,
            open_lines: Vec::new(),
            first_moves: Vec::new(),
        };
        Self { to_move, state: Mutex::new(State { watch, progress, due: REPORT_EVERY }) }
    }

    /// Changes what the next reports say.
    pub fn announce(&self, change: impl FnOnce(&mut Progress)) {
        change(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner).progress);
    }

    /// Reports the line on `board`, if a report is due and no other thread is making it.
    pub fn report(&self, elapsed: Duration, nodes: u64, board: Option<&Board>) {
        if elapsed < REPORT_EVERY {
            return;
        }
        let Ok(mut state) = self.state.try_lock() else { return };
        let State { watch: Some(watch), progress, due } = &mut *state else { return };
        if elapsed < *due {
            return;
        }
        *due = elapsed + REPORT_EVERY;
        progress.ms = elapsed.as_secs_f64() * 1e3;
        progress.nodes = nodes;
        progress.line.clear();
        let mut turn = self.to_move;
        for (color, cell) in board.into_iter().flat_map(Board::played) {
            progress.line.extend((color != turn).then_some(Move::Pass));
            progress.line.push(cell.to_move());
            turn = !color;
        }
        watch(progress);
    }
}

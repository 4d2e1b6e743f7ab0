//! The engine's part in an opening procedure: its stones, swaps, declarations, offers and picks.
//!
//! Whoever must let the opponent choose a colour makes the game even. Whoever may choose takes the
//! side that seems better.

use goren_rules::{Action, Choice, Color, Match, Move, Player, Point, Position, Procedure, Region};

use super::{Engine, Level, sparring::greatest};
use crate::{
    analysis::for_side,
    answer::Estimate,
    board::{Cell, after, distance, without_mirror_images},
    options::Options,
    play::Weighing,
};

/// The most nodes for an action below the top level.
const SPARRING_NODES: u64 = 100_000;
/// With neither colour better by more than this, the engine adds two stones in swap2.
const NEAR_EVEN: f64 = 0.04;
/// So many fourth moves are tried against the offers that would follow.
const FOURTH_MOVES: usize = 4;
/// The most offers that the engine declares, and the number that it expects before any is declared.
const MOST_DECLARED: usize = 8;
const USUAL_DECLARED: usize = 4;
/// Openings whose scores differ by less than this are a matter of taste, so that the games vary.
const TASTE: f32 = 0.1;

impl Engine {
    /// What to do for the player whose turn it is in a match, unless it is over. The match will take it.
    /// Of `options` it takes the limits and the book.
    ///
    /// ```
    /// use goren_rules::{Match, Procedure, Rule, Size};
    /// use goren_solver::{Engine, Options, Solver};
    ///
    /// let mut options = Options::default();
    /// options.nodes = Some(2_000);
    /// let mut engine = Engine::new(Solver::new());
    /// let mut played = Match::new(Rule::Renju, Size::default(), Some(Procedure::Soosyrv8))?;
    /// while played.game().moves().len() < 6 {
    ///     let player = played.turn().expect("nobody wins in six moves").player;
    ///     let action = engine.act(&played, &options).expect("it is not over");
    ///     played.act(player, action)?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn act(&mut self, played: &Match, options: &Options) -> Option<Action> {
        let turn = played.turn()?;
        let mut options = options.clone();
        if self.level < Level::TOP {
            options.nodes = Some(options.nodes.unwrap_or(u64::MAX).min(SPARRING_NODES));
        }
        let position = played.game().position();
        let mut opener = Opener { engine: self, played, position, player: turn.player, options };
        Some(opener.decide(&turn.choices))
    }
}

struct Opener<'a> {
    engine: &'a mut Engine,
    played: &'a Match,
    position: &'a Position,
    player: Player,
    options: Options,
}

/// What comes after the stone that is about to be placed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sequel {
    OwnStone,
    ChoiceOfColour,
    Play,
}

impl Opener<'_> {
    fn decide(&mut self, choices: &[Choice]) -> Action {
        match *choices {
            _ if choices.contains(&Choice::Swap) => self.choose_colour(choices),
            [Choice::Declare(most)] => self.declare(most),
            [Choice::Offer(due)] => self.offer(due),
            [Choice::Pick] => self.pick(),
            // Ten offers, of which White keeps the worst, or one stone that White may take over.
            [Choice::Place(_), Choice::Offer(due)]
                if self.blacks_score(self.position, due, &self.options.part(2)) > 0.5 =>
            {
                self.offer(due)
            }
            [Choice::Place(region), ..] => {
                Action::Play(self.place(region).map_or(Move::Pass, Move::Place))
            }
            _ => Action::Resign,
        }
    }

    fn choose_colour(&mut self, choices: &[Choice]) -> Action {
        // White declares after the swap, and can ask for the most.
        let offers = self.offers(MOST_DECLARED);
        let black = self.blacks_score(self.position, offers, &self.options.limits());
        let own = for_side(self.played.color_of(self.player), black);
        if choices.contains(&Choice::AddTwo) && (own - 0.5).abs() < NEAR_EVEN {
            Action::AddTwo
        } else if own < 0.5 {
            Action::Swap
        } else {
            Action::Keep
        }
    }

    fn declare(&mut self, most: usize) -> Action {
        let most = most.min(MOST_DECLARED);
        let scores = self.blacks_scores(self.position, most, &self.options.limits());
        let evenest = greatest(1..=scores.len(), |count| evenness(scores[count - 1]));
        Action::Declare(evenest.unwrap_or(1))
    }

    fn offer(&mut self, due: usize) -> Action {
        let is_barred =
            |&point: &Point| self.played.check(self.player, Action::Offer(point)).is_err();
        let barred: Vec<Point> = self.position.size().points().filter(is_barred).collect();
        let all = self.played.offers().len() + due;
        let chosen = self.engine.choose(self.position, &barred, &self.options.part(all as u32));
        chosen.map_or(Action::Resign, |chosen| Action::Offer(chosen.point))
    }

    fn pick(&mut self) -> Action {
        let offers = self.played.offers();
        let weighed = self.engine.weigh(self.position, offers, &self.options);
        Action::Pick(weighed.last().and_then(Estimate::point).unwrap_or(offers[0]))
    }

    fn place(&mut self, region: Region) -> Option<Point> {
        let size = self.position.size();
        let points = self.position.legal_points().filter(|&point| region.contains(point, size));
        let points: Vec<Point> = points.collect();
        let sequel = self.sequel(*points.first()?);
        let offers = self.offers(USUAL_DECLARED);
        match sequel {
            Sequel::OwnStone => self.any_stone(points),
            _ if offers > 1 => self.stone_before_offers(points, offers, sequel),
            Sequel::ChoiceOfColour => {
                self.engine.balance(self.position, &points, 0.5, &self.options)?.point()
            }
            Sequel::Play => {
                let barred: Vec<_> =
                    size.points().filter(|point| !points.contains(point)).collect();
                Some(self.engine.choose(self.position, &barred, &self.options)?.point)
            }
        }
    }

    /// The procedure is asked, by trying a stone on `any` point.
    fn sequel(&self, any: Point) -> Sequel {
        let mut tried = self.played.clone();
        // A declaration is refused where none is due.
        for action in [Action::Play(any.into()), Action::Declare(1)] {
            _ = tried.act(self.player, action);
        }
        match tried.turn() {
            Some(turn) if turn.player == self.player => Sequel::OwnStone,
            Some(turn) if turn.choices.contains(&Choice::Swap) => Sequel::ChoiceOfColour,
            _ => Sequel::Play,
        }
    }

    /// One near the last stone and off the edge, if there is such a one. A later stone evens the game.
    fn any_stone(&mut self, mut points: Vec<Point>) -> Option<Point> {
        let last = self.played.game().moves().last().and_then(|last| last.point());
        let inner = 1..self.position.size().get() - 1;
        let is_odd = |point: &Point| {
            let is_far = last.is_some_and(|last| distance(last, *point) > 2);
            is_far || !inner.contains(&point.column()) || !inner.contains(&point.row())
        };
        self.engine.random.shuffle(&mut points);
        points.into_iter().min_by_key(is_odd)
    }

    /// The third or fourth stone of a game in which Black will offer so many fifth moves.
    fn stone_before_offers(
        &mut self,
        points: Vec<Point>,
        offers: usize,
        sequel: Sequel,
    ) -> Option<Point> {
        let mover = self.position.to_move();
        let points = match mover {
            Color::Black => without_mirror_images(self.position, points),
            Color::White => self.best_points(self.position, FOURTH_MOVES, &self.options.part(5)),
        };
        let part = self.options.part(1 + points.len() as u32);
        greatest(points.into_iter(), |point| {
            let black = self.blacks_score(&after(self.position, point), offers, &part);
            match sequel {
                Sequel::ChoiceOfColour => evenness(black) + TASTE * self.engine.random.f32(),
                _ => for_side(mover, black) as f32,
            }
        })
    }

    /// How many fifth moves Black will have to offer, or `undeclared` if that is yet to be said.
    fn offers(&self, undeclared: usize) -> usize {
        match self.played.procedure() {
            _ if self.played.game().moves().len() > 4 => 1,
            Some(Procedure::Rif) => 2,
            Some(Procedure::Yamaguchi | Procedure::Soosyrv8) => {
                self.played.declared().unwrap_or(undeclared)
            }
            _ => 1,
        }
    }

    /// Black's expected score, if White keeps the worst of so many `offers`.
    fn blacks_score(&mut self, position: &Position, offers: usize, options: &Options) -> f64 {
        if offers > 1 {
            return self.blacks_scores(position, offers, options).pop().unwrap_or(0.5);
        }
        let estimate = self.engine.estimate(position, options);
        estimate.map_or(0.5, |estimate| for_side(position.to_move(), estimate.score()))
    }

    /// The same for each number of offers from one to `most`, in a position of three or four stones.
    fn blacks_scores(&mut self, position: &Position, most: usize, options: &Options) -> Vec<f64> {
        if position.to_move() == Color::Black {
            return self.best(position, most, options).iter().map(Estimate::score).collect();
        }
        let part = options.part(1 + FOURTH_MOVES as u32);
        let mut least = vec![1.0_f64; most];
        for fourth in self.best_points(position, FOURTH_MOVES, &part) {
            let scores = self.blacks_scores(&after(position, fourth), most, &part);
            for (count, least) in least.iter_mut().enumerate() {
                // An offer beyond the moves that are worth weighing loses.
                *least = least.min(scores.get(count).copied().unwrap_or(0.0));
            }
        }
        least
    }

    /// No two are mirror images.
    fn best(&mut self, position: &Position, count: usize, options: &Options) -> Vec<Estimate> {
        let distinct = without_mirror_images(position, position.legal_points());
        let among = distinct.into_iter().map(Cell::from).collect();
        let weighing = Weighing { best: count, among, ..Weighing::default() };
        self.engine.estimates(position, &weighing, options)
    }

    fn best_points(&mut self, position: &Position, count: usize, options: &Options) -> Vec<Point> {
        self.best(position, count, options).iter().filter_map(Estimate::point).collect()
    }
}

fn evenness(score: f64) -> f32 {
    -(score - 0.5).abs() as f32
}

//! Counts the moves that follow positions, one game at a time.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use goren_records::{Error, GameResult, Record};
use goren_rules::{Color, Game, Move, Point, Position, Rule, Size, Symmetry};

use super::{Finder, Reached};
use crate::words::count;

/// How one move has fared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// In how many of the games it followed the position.
    pub played: u64,
    /// Its player's points in them: 1 for a win, and a half for a draw.
    pub scored: f64,
    /// How many of them have no result, on the board or in the file.
    pub unfinished: u64,
}

/// What was played from one position.
#[derive(Clone, Debug)]
pub struct Played {
    rule: Rule,
    size: Size,
    mover: Color,
    /// Those that leave the position as it is.
    symmetries: Vec<Symmetry>,
    games: u64,
    /// Moves that are mirror images of each other are kept under the first of them.
    moves: BTreeMap<Point, Tally>,
}

impl Played {
    pub(super) fn new(position: &Position) -> Self {
        Self {
            rule: position.rule(),
            size: position.size(),
            mover: position.to_move(),
            symmetries: position.symmetries().collect(),
            games: 0,
            moves: BTreeMap::new(),
        }
    }

    /// How many games reach the position, with those that end or pass there.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// In a symmetric position a move and its mirror images are one move, and each has the tally of all.
    pub fn of(&self, point: Point) -> Tally {
        self.moves.get(&self.first_image(point)).copied().unwrap_or_default()
    }

    /// The moves that were played, the commonest first. Of mirror images there is one.
    pub fn commonest(&self) -> Vec<Point> {
        let mut points: Vec<Point> = self.moves.keys().copied().collect();
        points.sort_by_key(|point| Reverse(self.moves[point].played));
        points
    }

    /// The other points that are the same move as `point`.
    pub(crate) fn other_images(&self, point: Point) -> Vec<Point> {
        let mut images: BTreeSet<Point> = self.images(point).collect();
        images.remove(&point);
        images.into_iter().collect()
    }

    fn images(&self, point: Point) -> impl Iterator<Item = Point> {
        self.symmetries.iter().filter_map(move |&by| point.transformed(by, self.size))
    }

    fn first_image(&self, point: Point) -> Point {
        self.images(point).min().unwrap_or(point)
    }

    fn add(&mut self, game: &Game, reached: Reached, recorded: Option<GameResult>) {
        let has_ended = game.verdict().is_some_and(|verdict| verdict.at <= reached.after);
        let next = game.moves().get(reached.after).filter(|_| !has_ended);
        self.count(next.copied(), reached.symmetry, GameResult::of(game).or(recorded));
    }

    /// Counts a game that has the position under `symmetry`, and goes on with `next`.
    pub(super) fn count(
        &mut self,
        next: Option<Move>,
        symmetry: Symmetry,
        result: Option<GameResult>,
    ) {
        self.games += 1;
        let back = symmetry.inverse();
        let Some(point) = next.and_then(|next| next.point()?.transformed(back, self.size)) else {
            return;
        };
        let first = self.first_image(point);
        let tally = self.moves.entry(first).or_default();
        tally.played += 1;
        match result {
            Some(GameResult::Win(winner)) if winner == self.mover => tally.scored += 1.0,
            Some(GameResult::Win(_)) => {}
            Some(GameResult::Draw) => tally.scored += 0.5,
            None => tally.unfinished += 1,
        }
    }
}

/// What was played from some positions. Its memory does not grow with the number of games.
///
/// ```
/// use goren_records::Record;
/// use goren_study::Census;
///
/// let mut census = Census::default();
/// census.add_position(&"h8".parse()?, false);
/// for game in ["h8 h9 j10", "h8 i8", "h8 i9"] {
///     census.add_game(Record::from_game(&game.parse()?))?;
/// }
/// assert_eq!(census.played()[0].of("h7".parse()?).played, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Census {
    finder: Finder,
    played: Vec<Played>,
    /// The rules of the positions, each once.
    rules: Vec<Rule>,
    /// The games that have the rule and the board of no position.
    unfit: u64,
    with_variations: u64,
    /// The rule of a game that was counted for a position where another is assumed.
    unassumed_rule: Option<Rule>,
}

impl Census {
    /// Adds a position, as [`Finder::add`] does. Only later games are counted for it.
    pub fn add_position(&mut self, position: &Position, rule_assumed: bool) {
        self.finder.add(position, rule_assumed);
        self.played.push(Played::new(position));
        if !self.rules.contains(&position.rule()) {
            self.rules.push(position.rule());
        }
    }

    /// Counts the main line of `record`, by the board's result or else by the file's. If it names no
    /// rule, it is judged by that of each position.
    ///
    /// # Errors
    ///
    /// The record holds no game.
    pub fn add_game(&mut self, mut record: Record) -> Result<(), Error> {
        let rule_assumed = record.rule.is_none();
        let rules = record.rule.map_or_else(|| self.rules.clone(), |named| vec![named]);
        let mut fits = false;
        for rule in rules {
            record.rule = Some(rule);
            let game = record.game()?;
            fits |= self.finder.fits(&game, rule_assumed);
            self.finder.each(&game, rule_assumed, |number, reached| {
                let played = &mut self.played[number];
                if played.rule != rule {
                    if rule_assumed {
                        // It has its turn under its own rule.
                        return;
                    }
                    self.unassumed_rule = Some(rule);
                }
                played.add(&game, reached, record.info.result);
            });
        }
        let has_variations = record.tree.main_line().count() < record.tree.node_count();
        self.with_variations += u64::from(fits && has_variations);
        self.unfit += u64::from(!fits);
        Ok(())
    }

    /// What was played from each position, in the order in which they were added.
    pub fn played(&self) -> &[Played] {
        &self.played
    }

    /// What was left out or taken for granted, a sentence each without its full stop.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.unfit > 0 {
            let games = count(self.unfit, "game");
            remarks.push(format!("left out {games} of another rule or board size"));
        }
        if self.with_variations > 0 {
            let games = count(self.with_variations, "game");
            remarks.push(format!("counted only the main line of {games} with variations"));
        }
        if let Some(rule) = self.unassumed_rule {
            remarks.push(format!(
                "counted games of {rule}, though the moves are searched under an assumed rule; name the position's rule"
            ));
        }
        remarks
    }
}

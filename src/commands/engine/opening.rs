//! Swap2 and Soosyrv-8. A client sends only the stones, so the match that led to them is made anew.

use std::time::Duration;

use goren_rules::{Action, Color, Match, Move, Point, Procedure, Rule};
use goren_solver::Options;

use super::{
    board::Board,
    request::{Place, Step},
    say,
    think::Thought,
};

/// The most fifth moves of Soosyrv-8.
const MOST_OFFERS: usize = 8;
/// For one decision. Yixin-Board allows half an hour unless a time is set.
const MOST_TIME: Duration = Duration::from_secs(30);

/// How a step has ended.
pub enum Ending {
    /// With these lines for the client.
    Messages(Vec<String>),
    /// With this reply to `SWAP2BOARD`, and the board as it then stands.
    Reply(String, Board),
    /// The engine is White on this board, and replies with its move.
    Move(Board),
}

/// What the engine does when it may choose a colour in swap2.
enum Decision {
    Takes(Color),
    AddsTwo,
}

pub struct Opening<'a, 'b> {
    thought: &'a mut Thought<'b>,
    played: Match,
}

impl<'a, 'b> Opening<'a, 'b> {
    /// Takes `step`, whose stones are on `places`.
    pub fn take(
        thought: &'a mut Thought<'b>,
        rule: Rule,
        step: Step,
        places: &[Place],
    ) -> Result<Ending, String> {
        let board = thought.board;
        let stones: Vec<Point> =
            places.iter().map(|&place| board.point(place)).collect::<Result<_, _>>()?;
        require_stones(step, stones.len())?;
        let is_swap2 = matches!(step, Step::Swap2Board | Step::Swap2(_));
        let procedure = if is_swap2 { Procedure::Swap2 } else { Procedure::Soosyrv8 };
        let played =
            Match::new(rule, board.size, Some(procedure)).map_err(|breach| breach.to_string())?;
        let mut opening = Self { thought, played };
        for (number, &stone) in (1..).zip(&stones).take(if is_swap2 { 5 } else { 4 }) {
            if is_swap2 && number == 4 {
                opening.record(Action::AddTwo)?;
            }
            opening.record(Action::Play(stone.into()))?;
        }
        match step {
            Step::Swap2Board => opening.swap2_board(),
            Step::Swap2(_) => opening.swap2_messages().map(Ending::Messages),
            Step::Soosyrv { number, offers } => {
                let fifths = stones.get(4..).unwrap_or_default();
                opening.soosyrv_messages(number, offers, fifths).map(Ending::Messages)
            }
        }
    }

    fn swap2_board(&mut self) -> Result<Ending, String> {
        let placed = match self.stones() {
            0 => self.place_up_to(3)?,
            _ => match self.choose_colour(2)? {
                Decision::Takes(Color::White) => {
                    return Ok(Ending::Move(self.board(Color::White)?));
                }
                Decision::Takes(Color::Black) => Vec::new(),
                Decision::AddsTwo => self.place_up_to(5)?,
            },
        };
        let names: Vec<_> = placed.iter().map(|&stone| self.thought.board.name(stone)).collect();
        let reply = if names.is_empty() { "SWAP".to_owned() } else { names.join(" ") };
        // If the opponent now simply moves, it has taken White.
        Ok(Ending::Reply(reply, self.board(Color::Black)?))
    }

    fn swap2_messages(&mut self) -> Result<Vec<String>, String> {
        if self.stones() == 0 {
            return self.announce_stones("SWAP2", 3);
        }
        let is_first_choice = self.stones() == 3;
        let name = if is_first_choice { "SWAP1" } else { "SWAP2" };
        match self.choose_colour(if is_first_choice { 2 } else { 1 })? {
            // Either time, YES means that the engine takes Black.
            Decision::Takes(color) => {
                Ok(vec![format!("SWAP2 {name} {}", yes_or_no(color == Color::Black))])
            }
            Decision::AddsTwo => self.announce_stones("SWAP2", 5),
        }
    }

    fn soosyrv_messages(
        &mut self,
        step: u8,
        offers: usize,
        fifths: &[Point],
    ) -> Result<Vec<String>, String> {
        let message = match step {
            1 => return self.announce_stones("SOOSORV", 3),
            2 => format!("SWAP1 {}", yes_or_no(self.act(1)? == Action::Swap)),
            3 => {
                self.record(Action::Keep)?;
                let fourth = self.act(2)?;
                self.act(1)?;
                let declared = self.played.declared().unwrap_or(1);
                format!("MOVE4 {} {declared}", self.numbers(fourth))
            }
            4 => {
                self.record(Action::Declare(offers))?;
                format!("SWAP2 {}", yes_or_no(self.act(1)? == Action::Swap))
            }
            5 => return self.announce_offers(offers),
            _ => {
                self.record_offers(fifths)?;
                let picked = self.act(1)?;
                format!("MOVE5C {}", self.numbers(picked))
            }
        };
        Ok(vec![format!("SOOSORV {message}")])
    }

    fn announce_stones(&mut self, procedure: &str, last: usize) -> Result<Vec<String>, String> {
        let first = self.stones() + 1;
        let stones = (first..).zip(self.place_up_to(last)?);
        let message = |(number, stone)| {
            format!("{procedure} MOVE{number} {}", self.numbers(Action::Play(stone)))
        };
        Ok(stones.map(message).collect())
    }

    fn announce_offers(&mut self, count: usize) -> Result<Vec<String>, String> {
        self.record(Action::Declare(count))?;
        self.record(Action::Keep)?;
        // The engine shares the time of all the offers out by itself.
        let options = self.limits(1);
        let mut items = vec!["REFRESH".to_owned()];
        for _ in 0..count {
            let offer = self.act_within(&options)?;
            items.push(self.numbers(offer));
        }
        items.push("DONE".to_owned());
        Ok(items.iter().map(|item| format!("SOOSORV MOVE5 {item}")).collect())
    }

    /// Yixin-Board takes any offers. One that the procedure forbids is named and passed over, so that the game can go on.
    fn record_offers(&mut self, offers: &[Point]) -> Result<(), String> {
        let before = self.played.clone();
        self.record(Action::Declare(MOST_OFFERS))?;
        for &offer in offers {
            if let Err(breach) = self.record(Action::Offer(offer)) {
                say(format!("MESSAGE An offer is passed over: {breach}."));
            }
        }
        let allowed = std::mem::replace(&mut self.played, before).offers().to_vec();
        self.record(Action::Declare(allowed.len()))?;
        allowed.into_iter().try_for_each(|offer| self.record(Action::Offer(offer)))
    }

    fn choose_colour(&mut self, parts: u32) -> Result<Decision, String> {
        let chooser = self.played.turn().ok_or("the game is over")?.player;
        Ok(match self.act(parts)? {
            Action::AddTwo => Decision::AddsTwo,
            _ => Decision::Takes(self.played.color_of(chooser)),
        })
    }

    /// Places stones until there are `count`, and returns them. Only the last of them takes time.
    fn place_up_to(&mut self, count: usize) -> Result<Vec<Move>, String> {
        let before = self.stones();
        for _ in before..count {
            self.act(1)?;
        }
        Ok(self.played.game().moves()[before..].to_vec())
    }

    /// The engine's next action, in one of so many `parts` of the time that is left.
    fn act(&mut self, parts: u32) -> Result<Action, String> {
        self.act_within(&self.limits(parts))
    }

    fn limits(&self, parts: u32) -> Options {
        let mut options = self.thought.options(parts);
        options.time = options.time.map(|time| time.min(MOST_TIME));
        options
    }

    fn act_within(&mut self, options: &Options) -> Result<Action, String> {
        let settings = self.thought.settings;
        let engine = self.thought.brain.at_level(settings.level(), settings);
        let action = engine.act(&self.played, options).ok_or("the game is over")?;
        self.record(action)?;
        Ok(action)
    }

    /// An action of the player whose turn it is.
    fn record(&mut self, action: Action) -> Result<(), String> {
        let player = self.played.turn().ok_or("the game is over")?.player;
        self.played.act(player, action).map_err(|breach| breach.to_string())
    }

    fn stones(&self) -> usize {
        self.played.game().moves().len()
    }

    /// The stones so far, for an engine that holds `own`.
    fn board(&self, own: Color) -> Result<Board, String> {
        let mut board = Board::new(self.thought.board.size);
        let colors = [Color::Black, Color::White].into_iter().cycle();
        for (&stone, color) in self.played.game().moves().iter().zip(colors) {
            board.play(board.place(stone), color == own)?;
        }
        Ok(board)
    }

    /// The point of an action. In these messages a space parts its numbers.
    fn numbers(&self, action: Action) -> String {
        let stone = match action {
            Action::Play(next) => next,
            Action::Offer(point) | Action::Pick(point) => point.into(),
            _ => Move::Pass,
        };
        let [x, y] = self.thought.board.place(stone);
        format!("{x} {y}")
    }
}

fn require_stones(step: Step, count: usize) -> Result<(), String> {
    let (fits, wanted) = match step {
        Step::Swap2Board => (matches!(count, 0 | 3 | 5), "0, 3 or 5"),
        Step::Swap2(1) | Step::Soosyrv { number: 1, .. } => (count == 0, "0"),
        Step::Swap2(2) | Step::Soosyrv { number: 2 | 3, .. } => (count == 3, "3"),
        Step::Swap2(_) => (count == 5, "5"),
        Step::Soosyrv { number: 4 | 5, .. } => (count == 4, "4"),
        Step::Soosyrv { .. } => ((5..=4 + MOST_OFFERS).contains(&count), "5 to 12"),
    };
    if fits {
        Ok(())
    } else {
        Err(format!("this step of the opening needs {wanted} stones, not {count}"))
    }
}

const fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "YES" } else { "NO" }
}

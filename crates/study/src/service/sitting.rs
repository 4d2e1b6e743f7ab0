//! A game against goren. Nothing of it is held here: each request brings the whole game.

use goren_records::Record;
use goren_rules::{Action, Choice, Color, Game, Move, Point, Procedure, Reason, Region};
use goren_solver::Level;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{error::Error, json, position};
use crate::{Opponent, Sitting};

/// What a request has beside its position.
#[derive(Deserialize)]
struct Keys {
    /// As the last answer gave it. A new game has the next three keys instead.
    sitting: Option<String>,
    against: Option<u8>,
    #[serde(rename = "as")]
    color: Option<Color>,
    opening: Option<Procedure>,
    resigned: Option<Color>,
    act: Option<Action>,
    #[serde(default)]
    take_back: bool,
}

const KEYS: [&str; 7] = ["sitting", "against", "as", "opening", "resigned", "act", "take_back"];

/// How a game against goren stands.
#[derive(Serialize, JsonSchema)]
pub struct Seated {
    /// What the next request needs beside the moves. It is the value of the SGF property `SITTING`.
    sitting: String,
    moves: Vec<Move>,
    /// goren's level.
    level: u8,
    /// The colour that the user holds now.
    #[serde(rename = "as")]
    color: Color,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    opening: Option<Procedure>,
    /// goren's name as a player.
    goren: String,
    /// Who acts next.
    turn: Actor,
    /// What the procedure allows now, unless it leaves an ordinary move.
    #[serde(skip_serializing_if = "Option::is_none")]
    choices: Option<Choices>,
    /// The fifth moves on offer.
    offers: Vec<Point>,
    /// Those that were offered and not picked.
    rejected_fifths: Vec<Point>,
    /// What goren has done in the opening since the user last acted.
    #[schemars(with = "Vec<String>")]
    replies: Vec<Action>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resigned: Option<Color>,
    can_take_back: bool,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Actor {
    User,
    Goren,
    Nobody,
}

#[derive(Default, Serialize, JsonSchema)]
struct Choices {
    /// Where a stone may be placed.
    places: Vec<Point>,
    /// The side of the central square that it must be in.
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<u8>,
    /// The side of the central square that it must keep out of.
    #[serde(skip_serializing_if = "Option::is_none")]
    outside: Option<u8>,
    /// What may be offered as a fifth move.
    offerable: Vec<Point>,
    /// How many offers are still due.
    offers_due: usize,
    /// The most fifth moves that may be declared, or 0.
    declarable: usize,
    pick: bool,
    swap: bool,
    add_two: bool,
    pass: bool,
}

/// Carries out the request's `act` or `take_back`, if it has one.
pub fn go_on(body: &[u8]) -> Result<String, Error> {
    let keys: Keys = json::parse(body)?;
    let (game, record) = position::read(body, &KEYS)?;
    let mut sitting = match &keys.sitting {
        Some(saved) => Sitting::of_saved(saved, &game, keys.resigned).map_err(Error::invalid)?,
        None => begin(game, &keys)?,
    };
    if keys.take_back && sitting.take_back().is_empty() {
        return Err(Error::invalid("there is no move to take back"));
    }
    if let Some(action) = keys.act {
        require_legal(&sitting, action)?;
        sitting.act(action).map_err(Error::invalid)?;
    }
    position::answer(record.id, Seated::of(&sitting)?)
}

fn begin(game: Game, keys: &Keys) -> Result<Sitting, Error> {
    let unnamed = || Error::invalid("give `against` with a level, or the last answer's `sitting`");
    let level = Level::new(keys.against.ok_or_else(unnamed)?).map_err(Error::invalid)?;
    let mut sitting = match keys.opening {
        Some(procedure) => Sitting::following(procedure, &game).map_err(Error::invalid)?,
        None => Sitting::new(game),
    };
    let user = keys.color.map_or(sitting.player(), |color| sitting.player_of(color));
    sitting.opponent = Some(Opponent { level, player: !user });
    Ok(sitting)
}

/// A sitting would take a foul, for the sake of blind games.
fn require_legal(sitting: &Sitting, action: Action) -> Result<(), Error> {
    match action {
        Action::Play(next) => sitting.game().clone().try_play(next).map_err(Error::invalid),
        _ => Ok(()),
    }
}

impl Seated {
    fn of(sitting: &Sitting) -> Result<Self, Error> {
        let (Some(goren), Some(saved)) = (sitting.opponent, sitting.saved()) else {
            return Err(Error::invalid("this game is not against goren"));
        };
        let game = sitting.game();
        let turn = match game.is_over() {
            true => Actor::Nobody,
            false if sitting.is_opponents_turn() => Actor::Goren,
            false => Actor::User,
        };
        let resignation = game.verdict().filter(|verdict| verdict.reason == Reason::Resignation);
        Ok(Self {
            sitting: saved,
            moves: game.moves().to_vec(),
            level: goren.level.get(),
            color: sitting.color_of(!goren.player),
            opening: sitting.procedure(),
            goren: goren.name(),
            turn,
            choices: Choices::of(sitting),
            offers: sitting.offers().to_vec(),
            rejected_fifths: sitting.record(&Record::from_game(game)).info.rejected_fifths,
            replies: sitting.opening_replies(),
            resigned: resignation.and_then(|verdict| verdict.winner).map(|winner| !winner),
            can_take_back: !sitting.clone().take_back().is_empty(),
        })
    }
}

impl Choices {
    fn of(sitting: &Sitting) -> Option<Self> {
        let open = sitting.choices();
        if open.is_empty() {
            return None;
        }
        let allowed = |action: fn(Point) -> Action| {
            let points = sitting.game().start().size().points();
            points.filter(|&point| sitting.clone().act(action(point)).is_ok()).collect()
        };
        let mut choices = Self::default();
        for choice in open {
            match choice {
                Choice::Place(region) => {
                    choices.places = allowed(|point| Action::Play(point.into()));
                    match region {
                        Region::Within(side) => choices.within = Some(side),
                        Region::Outside(side) => choices.outside = Some(side),
                        _ => {}
                    }
                }
                Choice::Offer(due) => {
                    choices.offerable = allowed(Action::Offer);
                    choices.offers_due = due;
                }
                Choice::Declare(most) => choices.declarable = most,
                Choice::Pick => choices.pick = true,
                Choice::Swap => choices.swap = true,
                Choice::AddTwo => choices.add_two = true,
                Choice::Pass => choices.pass = true,
                // It is open whenever a swap is.
                _ => {}
            }
        }
        Some(choices)
    }
}

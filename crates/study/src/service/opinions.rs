//! What goren would play, and what it thinks of the best moves.

use goren_rules::{Action, Move};
use goren_solver::{Engine, Estimate, Level, Outcome};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    error::Error,
    json, position,
    request::Request,
    searches::{self, Search},
    state::Service,
};
use crate::{Problem, Resources, SearchKind, Sitting, verdict};

/// So many moves are weighed. Each more costs the others depth.
const BEST_WEIGHED: usize = 4;

/// goren's move, and what it knows of it.
#[derive(Serialize, JsonSchema)]
pub struct Chosen {
    /// A point or `pass`. In an opening procedure it may be another action, such as `swap` or `offer=g7`.
    #[serde(rename = "move")]
    #[schemars(with = "String")]
    action: Action,
    /// What is proved of the move, for its player.
    result: Outcome,
    /// For a win or loss, the most that it takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    plies: Option<u32>,
    /// Whether the win is the atlas's, and so was not proved in this search.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    by_atlas: bool,
    /// For an ordinary move that is not proved, its player's chances.
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<Estimate>,
    /// The move, and as much of the main line as is known or expected.
    line: Vec<Move>,
}

pub fn choose(service: &Service, request: &Request<'_>) -> Result<Search, Error> {
    #[derive(Deserialize)]
    struct Keys {
        level: Option<u8>,
        seed: Option<u64>,
        sitting: Option<String>,
    }
    let Keys { level, seed, sitting } = json::parse(request.body)?;
    let own = ["level", "seed", "sitting"];
    let (problem, record) = searches::read_with(service, request, SearchKind::Play, &own)?;
    require_open(&problem)?;
    let level = level.map_or(Ok(Level::TOP), Level::new).map_err(Error::invalid)?;
    let seed = seed.unwrap_or(request.id);
    let sitting = match sitting {
        Some(saved) => Sitting::of_saved(&saved, &problem.game, None).map_err(Error::invalid)?,
        None => Sitting::new(problem.game),
    };
    Ok(Search::new(move |service, _| {
        let mut engine = Engine::new(service.resources.solver()).with_level(level).with_seed(seed);
        let suggestion = sitting.suggestion(&mut engine, &problem.options);
        let (action, known) = suggestion.expect("the game is not over");
        let chosen = Chosen {
            action,
            result: known.as_ref().map_or(Outcome::Unknown, |known| known.result),
            plies: known.as_ref().and_then(|known| known.plies),
            by_atlas: known.as_ref().is_some_and(|known| known.is_from_atlas),
            estimate: known.as_ref().and_then(|known| known.estimate.clone()),
            line: known.map(|known| known.line).unwrap_or_default(),
        };
        position::answer(record.id, chosen)
    }))
}

/// The moves that seem best. Nothing of it is proved.
#[derive(Serialize, JsonSchema)]
pub struct Weighed {
    /// The best first, without mirror images. Each move is the first of its estimate's line.
    best: Vec<Estimate>,
}

pub fn weigh(service: &Service, request: &Request<'_>) -> Result<Search, Error> {
    let (problem, record) = searches::read(service, request, SearchKind::Opinion)?;
    require_open(&problem)?;
    Ok(Search::new(move |service, tell| {
        // It runs beside a proof search, which has more use for the other cores.
        let mut engine = Engine::new(Resources { threads: 1, ..service.resources }.solver());
        let watch = &mut |best: Vec<Estimate>| searches::send(tell, &Weighed { best });
        let position = problem.game.position();
        let best = engine.weigh_best(position, BEST_WEIGHED, &problem.options, watch);
        position::answer(record.id, Weighed { best })
    }))
}

fn require_open(problem: &Problem) -> Result<(), Error> {
    if problem.game.is_over() {
        return Err(Error::invalid(format_args!("the game is over. {}", verdict(&problem.game))));
    }
    Ok(())
}

//! Where was the game won and lost?

mod annotate;
mod chinese;
pub(crate) mod signature;
mod story;

use goren_records::Record;
use goren_solver::{Analyst, Review, ReviewProgress};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Judgement, Problem};

/// A game with its review. As JSON it has the keys of the judgement and of the review.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewReport {
    /// The referee's answer.
    #[serde(flatten)]
    pub judgement: Judgement,
    /// The solver's, move by move.
    #[serde(flatten)]
    pub review: Review,
    /// What was asked.
    #[serde(skip)]
    pub problem: Problem,
    /// The record, as it was given.
    #[serde(skip)]
    pub record: Record,
}

impl Problem {
    /// Reviews the game, which is the main line of `record`. The limits hold for each position.
    pub fn review(
        self,
        record: Record,
        analyst: &Analyst,
        watch: &mut (dyn FnMut(&ReviewProgress<'_>) + Send),
    ) -> ReviewReport {
        let review = analyst.review_watched(&self.game, &self.options, watch);
        ReviewReport {
            judgement: Judgement::new(&self.game, &record),
            review,
            problem: self,
            record,
        }
    }
}

//! A sitting in sentences.

use goren_rules::{Action, Choice, Move, Region};
use goren_solver::{EngineMove, Outcome};

use super::Sitting;
use crate::words::{either, percent, plies, spaced};

impl Sitting {
    /// Whose turn it is, and in an opening what they may do, with the words to type.
    pub fn task(&self) -> String {
        let number = self.game.moves().len() + 1;
        let holder = self.color_of(self.player()).title();
        let choices = self.choices().into_iter().filter(|&choice| choice != Choice::Pass);
        let choices: Vec<String> = choices.map(|choice| self.told_choice(choice)).collect();
        if choices.is_empty() {
            return format!("Move {number}: {holder} to play");
        }
        format!("Move {number}: {holder} to {}", either(&choices))
    }

    fn told_choice(&self, choice: Choice) -> String {
        let stone = self.game.position().to_move();
        match choice {
            Choice::Place(Region::Anywhere) => format!("place a {stone} stone"),
            Choice::Place(region) => format!("place a {stone} stone {region}"),
            Choice::Keep => "keep".to_owned(),
            Choice::AddTwo => "add-two".to_owned(),
            Choice::Pick => format!("pick one of {}", spaced(self.offers())),
            _ => choice.to_string(),
        }
    }

    /// What goren says of its `action`, once that is carried out.
    pub fn announcement(&self, action: Action) -> String {
        let color = self.opponent.map(|goren| self.color_of(goren.player));
        let colors = color
            .map(|color| format!(": it is {}, and you are {}", color.title(), (!color).title()));
        let colors = colors.unwrap_or_default();
        match action {
            Action::Play(Move::Pass) => "goren passes.".to_owned(),
            Action::Play(next) => format!("goren plays {next}."),
            Action::Swap => format!("goren swaps{colors}."),
            Action::Keep => format!("goren does not swap{colors}."),
            Action::AddTwo => "goren adds two stones, and leaves the choice to you.".to_owned(),
            Action::Declare(1) => "goren declares one fifth move.".to_owned(),
            Action::Declare(count) => format!("goren declares {count} fifth moves."),
            Action::Offer(point) => format!("goren offers {point}."),
            Action::Pick(point) => format!("goren picks {point}."),
            _ => "goren resigns.".to_owned(),
        }
    }

    /// An action as a player types it: `h8`, `pick g7`.
    pub fn as_typed(action: Action) -> String {
        action.to_string().replace('=', " ")
    }

    /// A [`suggestion`](Self::suggestion) as a hint. What is only estimated is called so.
    pub fn hint(action: Action, chosen: Option<&EngineMove>) -> String {
        let action = Self::as_typed(action);
        let Some(chosen) = chosen else { return format!("Hint: {action} seems best.") };
        let length = plies(chosen.plies.unwrap_or(0));
        match (chosen.result, &chosen.estimate) {
            (Outcome::Win, _) if chosen.plies == Some(1) => format!("Hint: {action} wins at once."),
            (Outcome::Win, _) if chosen.is_from_atlas => {
                format!("Hint: {action} wins within {length}, by the atlas.")
            }
            (Outcome::Win, _) => format!("Hint: {action} is proved to win, within {length}."),
            (Outcome::Loss, _) => {
                format!("Hint: {action} seems to hold out longest. It loses within {length}.")
            }
            (_, Some(estimate)) => {
                let score = percent(estimate.score());
                format!("Hint: {action} seems best, with an estimated score of {score}.")
            }
            _ => format!("Hint: {action} is proved to draw."),
        }
    }
}

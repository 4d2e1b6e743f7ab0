//! The referee, on the cases that other programs have got wrong.

mod fouls;
mod games;
mod text;

use goren_rules::{Color, Game, Point, Position, Rule, Size};

fn points(text: &str) -> Vec<Point> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn point(text: &str) -> Point {
    text.parse().unwrap()
}

fn set_up(rule: Rule, black: &str, white: &str, to_move: Color) -> Position {
    Position::with_stones(rule, Size::default(), &points(black), &points(white), Some(to_move))
        .unwrap()
}

fn play(start: Position, moves: &str) -> Game {
    let mut game = Game::new(start);
    moves.split_whitespace().for_each(|word| game.play(word.parse().unwrap()).unwrap());
    game
}

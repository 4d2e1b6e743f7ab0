//! Moves by the plain rules, for the searches that work on the referee's positions.

use goren_rules::{Move, Point, Position, Symmetry};

/// The position after a move that is known to be legal.
pub(crate) fn after(position: &Position, next: impl Into<Move>) -> Position {
    let mut after = position.clone();
    after.play(next.into()).expect("only legal moves are tried");
    after
}

/// Each symmetry of `position`, the identity first, with where it takes `point`.
pub(crate) fn mirror_images(position: &Position, point: Point) -> Vec<(Symmetry, Point)> {
    let image = |symmetry| Some((symmetry, point.transformed(symmetry, position.size())?));
    position.symmetries().filter_map(image).collect()
}

/// `points` in their order, less each that is a mirror image of an earlier one.
pub(crate) fn without_mirror_images(
    position: &Position,
    points: impl IntoIterator<Item = Point>,
) -> Vec<Point> {
    let symmetries: Vec<Symmetry> = position.symmetries().collect();
    let mut distinct = Vec::new();
    for point in points {
        let mut images = symmetries.iter().filter_map(|&by| point.transformed(by, position.size()));
        if !images.any(|image| distinct.contains(&image)) {
            distinct.push(point);
        }
    }
    distinct
}

/// The steps of a king from one point to the other.
pub(crate) fn distance(one: Point, other: Point) -> u8 {
    one.column().abs_diff(other.column()).max(one.row().abs_diff(other.row()))
}

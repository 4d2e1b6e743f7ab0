//! What composers call a three.

use goren_rules::{Move, Point, Position};

const STEPS: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// Whether a stone on `point` is one of three that a legal move turns into a straight four.
pub(super) fn makes_open_three(position: &Position, point: Point) -> bool {
    let mut after = position.clone();
    if after.play(point.into()).is_err() || after.play(Move::Pass).is_err() {
        return false;
    }
    let window = |(right, up): (i8, i8), first: i8| {
        let along = |distance: i8| {
            let column = point.column().checked_add_signed(right * distance)?;
            let row = point.row().checked_add_signed(up * distance)?;
            Point::new(column, row).filter(|&there| position.size().contains(there))
        };
        (first..first + 6).map(along).collect::<Option<Vec<_>>>()
    };
    let mut windows =
        STEPS.into_iter().flat_map(|step| (-4..0).filter_map(move |first| window(step, first)));
    windows.any(|window| becomes_straight_four(&after, &window))
}

/// Whether the side to move can fill the middle of six points, and then win at either end.
fn becomes_straight_four(position: &Position, window: &[Point]) -> bool {
    let color = position.to_move();
    let [first, middle @ .., last] = window else { return false };
    let mut gaps = middle.iter().filter(|&&point| position.stone(point) != Some(color));
    let (Some(&gap), None) = (gaps.next(), gaps.next()) else { return false };
    let mut four = position.clone();
    !position.wins(gap, color)
        && four.play(gap.into()).is_ok()
        && [first, last].iter().all(|&&end| four.is_free(end) && four.wins(end, color))
}

//! `win` and `none` at any depth, against naive searches on small boards.

use goren_rules::Position;
use goren_solver::{Mode, Outcome, Solver};
use proptest::{prop_assume, proptest};

use crate::{
    naive::{Naive, UNLIMITED},
    positions::{assert_borne_out, config, fives, options, strewn},
};

fn assert_complete(position: &Position, mode: Mode) {
    let (mut naive, mut options) = (Naive::default(), options(mode));
    options.all = true;
    let answer = Solver::new().solve(position, &options);
    let moves = naive.winning_moves(position, mode, UNLIMITED);
    let result = match moves.is_empty() {
        false => Outcome::Win,
        true if mode == Mode::Full && naive.loses(position, mode, UNLIMITED) => Outcome::Loss,
        true => Outcome::None,
    };
    assert_eq!((answer.result, &answer.moves), (result, &moves), "{mode} in {position:?}");
    assert_eq!(answer.undecided, []);
    assert_borne_out(position, &answer);
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn vcf_is_complete(position in strewn(&[5, 7, 9, 11], 20..80)) {
        // With a five at hand, the naive search would take any move for a four.
        prop_assume!(fives(&position, position.to_move()).next().is_none());
        assert_complete(&position, Mode::Vcf);
    }

    #[test]
    fn vct_is_complete(position in strewn(&[5, 6, 7], 50..160)) {
        prop_assume!(position.legal_points().count() <= 14);
        assert_complete(&position, Mode::Vct);
    }

    #[test]
    fn full_is_complete(position in strewn(&[5, 6], 50..150)) {
        prop_assume!(position.legal_points().count() <= 10);
        assert_complete(&position, Mode::Full);
    }
}

use fastrand::Rng;
use goren_rules::{Point, Position, Rule, Size};
use goren_solver::train::sparring::{
    Sparrer,
    weights::{KINDS, Weights, kind},
};

use super::{
    Learner, Losses, Model, Parameters, Sample, backward::SCORE_WEIGHT, fit, losses, samples,
};
use crate::{
    algebra::{add_all, flat},
    game::{Game, Turn},
    generate::generate,
};

/// A toy task: whoever has a stone on the middle point leads, and the best move is next to it.
fn toy_game(random: &mut Rng) -> Game {
    let size = Size::new(9).unwrap();
    let middle = size.centre().unwrap();
    let edge = |random: &mut Rng, row| Point::new(random.u8(..9), row).unwrap();
    let is_blacks = random.bool();
    let pair = if is_blacks { [middle, edge(random, 0)] } else { [edge(random, 0), middle] };
    let best = Point::new(5, 5).unwrap();
    Game {
        rule: Rule::Standard,
        size,
        moves: vec![pair[0], pair[1], best],
        turns: vec![Turn(best, if is_blacks { 900 } else { -900 })],
        result: f32::from(is_blacks),
        asides: Vec::new(),
    }
}

#[test]
fn it_learns_a_toy_task_and_plays_by_what_it_has_learnt() {
    let mut random = Rng::with_seed(1);
    let games: Vec<_> = (0..40).map(|_| toy_game(&mut random)).collect();
    let all: Vec<_> = games.iter().flat_map(samples).collect();
    let mut model = Model::random(&mut random);
    let [score, _, best] = losses(&model, &all).means();
    assert!(score > 0.4 && best > 3.0, "{score} {best}");

    fit(&mut model, &all, 120_000, &mut random);
    let [score, draw, best] = losses(&model, &all).means();
    // Four moves are mirror images, as far as the judge can see.
    assert!(score < 0.05 && draw < 0.05 && best < 1.6, "{score} {draw} {best}");
    let mut player = Sparrer::new(Weights::Trained(model.networks().as_slice().into()));
    for game in &games {
        let (lead, moves) = player.glance(&position(game, &game.moves[..2]));
        assert_eq!(lead > 0.0, game.result == 1.0);
        assert!(["d4", "d6", "f4", "f6"].contains(&moves[0].0.to_string().as_str()), "{moves:?}");
    }
}

fn position(game: &Game, moves: &[Point]) -> Position {
    let mut position = Position::new(game.rule, game.size);
    moves.iter().for_each(|&point| position.play(point.into()).unwrap());
    position
}

fn shipped() -> Box<Model> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../solver/src/judge/weights.bin");
    Model::of(&crate::store::read_numbers(path.as_ref()).unwrap())
}

#[test]
fn the_judge_in_play_agrees_with_the_one_that_is_fitted() {
    let model = shipped();
    let mut player = Sparrer::new(Weights::BuiltIn);
    let (mut learner, mut network) = (Learner::new(), Parameters::zeros());
    let mut kinds = [0; KINDS];
    let mut fouls = 0;
    for sample in generate(&Weights::BuiltIn, 0..80, 30).iter().flat_map(samples).step_by(13) {
        model.fold(sample.kind(), &mut network);
        if !learner.look(&network, &sample) {
            continue;
        }
        kinds[sample.kind()] += 1;
        fouls += learner.inputs.iter().filter(|input| input.is_foul).count();
        let (lead, mut moves) = player.glance(&position(sample.game, &sample.moves()));
        assert!(
            (lead - learner.pass.outputs[0]).abs() < 0.001,
            "{lead} {:?}",
            learner.pass.outputs
        );
        // A zone may hold cells that are out of play.
        moves.retain(|(point, _)| learner.inputs.iter().any(|input| input.point == *point));
        let total: f32 = moves.iter().map(|(_, bits)| (bits - moves[0].1).exp2()).sum();
        for (input, chance) in learner.inputs.iter().zip(&learner.pass.chances) {
            let played = moves.iter().find(|(point, _)| *point == input.point);
            let in_play = played.map_or(0.0, |(_, bits)| (bits - moves[0].1).exp2() / total);
            // In play the features and the logarithms are rounded.
            assert!((in_play - chance).abs() < 0.06, "{in_play} {chance}");
        }
    }
    assert!(kinds.iter().all(|&count| count > 0) && fouls > 0, "{kinds:?} {fouls}");
}

#[test]
fn an_aside_is_a_legal_position_whose_label_is_for_the_side_to_move() {
    let mut player = Sparrer::new(Weights::BuiltIn);
    let (mut asides, mut agreed) = (0, 0);
    for game in generate(&Weights::BuiltIn, 0..6, 300) {
        for sample in samples(&game).filter(|sample| !game.moves.starts_with(&sample.moves())) {
            let position = position(&game, &sample.moves());
            assert!(player.is_judged(&position));
            assert_eq!(sample.kind(), kind(game.rule, position.to_move()));
            assert!(sample.best.is_none_or(|best| position.legal_points().any(|its| its == best)));
            asides += 1;
            agreed += usize::from((player.glance(&position).0 > 0.0) == (sample.score > 0.5));
        }
    }
    assert!(asides > 100 && 5 * agreed > 4 * asides, "{agreed} of {asides}");
}

#[test]
fn the_gradient_foretells_how_the_loss_changes() {
    let games = generate(&Weights::BuiltIn, 0..5, 30);
    let all: Vec<Sample<'_>> = games.iter().flat_map(samples).collect();
    let mut network = Parameters::zeros();
    shipped().fold(0, &mut network);
    // With a draw ruled out its loss, which is not followed into the score, stays as it is.
    network.head.value_bias[1] = -1e3;
    // At zero a bias is on the kink of every empty line.
    network.line_bias.as_flattened_mut().iter_mut().for_each(|bias| *bias -= 0.2);
    let mut learner = Learner::new();
    // The loss jumps where a faint chance is taken as none.
    let is_smooth = |sample: &Sample<'_>| {
        learner.look(&network, sample)
            && Losses::of(&learner.pass, &learner.inputs, sample).means()[2] < 6.0
    };
    let decided: Vec<_> =
        all.into_iter().filter(|sample| !sample.is_drawn()).filter(is_smooth).collect();
    learner.learn(&network, &decided);
    let gradient = learner.gradient.clone();

    let mut loss = |network: &Parameters| {
        let mut sum = 0.0;
        for sample in &decided {
            if learner.look(network, sample) {
                let [score, _, best] = Losses::of(&learner.pass, &learner.inputs, sample).means();
                sum += f64::from(SCORE_WEIGHT) * score + best;
            }
        }
        sum
    };
    let parts: [fn(&mut Parameters, &Parameters); 5] = [
        |step, all| step.head = all.head,
        |step, all| step.line_bias = all.line_bias,
        |step, all| {
            step.rows.iter_mut().zip(&all.rows).for_each(|(row, its)| row.channels = its.channels)
        },
        |step, all| {
            step.rows.iter_mut().zip(&all.rows).for_each(|(row, its)| row.to_line = its.to_line)
        },
        |step, all| {
            step.rows.iter_mut().zip(&all.rows).for_each(|(row, its)| row.from_line = its.from_line)
        },
    ];
    for (number, take_part) in parts.into_iter().enumerate() {
        let mut step = Parameters::zeros();
        take_part(&mut step, &gradient);
        let square: f32 = flat(&*step).iter().map(|slope| slope * slope).sum();
        let steepest = flat(&*step).iter().fold(0.0, |most: f32, slope| most.max(slope.abs()));
        let length = 0.02 / steepest;
        let [up, down] = [length, -length].map(|length| {
            let mut moved = network.clone();
            add_all(&mut *moved, &step, length);
            loss(&moved)
        });
        let ratio = (up - down) / f64::from(2.0 * length * square);
        assert!((0.8..1.25).contains(&ratio), "part {number}: {ratio}");
    }
}

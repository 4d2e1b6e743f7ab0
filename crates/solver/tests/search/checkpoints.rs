//! A search goes on from its checkpoint, and from no other.

use goren_rules::{Position, Rule};
use goren_solver::{Answer, Book, CheckpointError, Mode, Outcome, Solver};

use crate::positions::{assert_borne_out, options, played};

fn position() -> Position {
    played(Rule::Freestyle, "h8 i9 i7 g9 j7 k7")
}

/// Searches a little further with a new solver.
fn go_on(saved: &[u8], nodes: u64) -> (Answer, Vec<u8>) {
    let (mut solver, mut options, mut next) = (Solver::new(), options(Mode::Full), Vec::new());
    options.nodes = Some(nodes);
    if !saved.is_empty() {
        solver.resume(&position(), &options, saved).unwrap();
    }
    let answer = solver.solve_saving(&position(), &options, &mut |_| {}, &mut |checkpoint| {
        next.clear();
        checkpoint.write(&mut next).unwrap();
    });
    (answer, next)
}

#[test]
fn many_short_runs_add_up_to_a_proof() {
    let (mut answer, mut saved) = go_on(&[], 8_000);
    assert_eq!(answer.result, Outcome::Unknown);
    for _ in 0..1000 {
        (answer, saved) = go_on(&saved, 8_000);
        if answer.result != Outcome::Unknown {
            break;
        }
    }
    assert_eq!(answer.result, Outcome::Win);
    assert_borne_out(&position(), &answer);
}

/// So little memory leaves most of the proof in the book alone, where no checkpoint can hold it.
#[test]
fn short_runs_with_a_book_and_little_memory_add_up_too() {
    let position = played(Rule::Freestyle, "h8 h12 h7");
    let mut options = options(Mode::Full);
    options.nodes = Some(400_000);
    options.book = Some(Book::in_memory());
    let (mut saved, mut nodes) = (Vec::new(), 0);
    for runs in 1..100 {
        let mut solver = Solver::new().with_memory(1);
        if runs > 1 {
            solver.resume(&position, &options, &saved[..]).unwrap();
        }
        let answer = solver.solve_saving(&position, &options, &mut |_| {}, &mut |checkpoint| {
            if checkpoint.is_last() {
                assert!(checkpoint.effort().runs == runs && checkpoint.effort().nodes > nodes);
                nodes = checkpoint.effort().nodes;
                saved.clear();
                checkpoint.write(&mut saved).unwrap();
            }
        });
        if answer.result != Outcome::Unknown {
            assert!(runs > 2);
            return assert_borne_out(&position, &answer);
        }
    }
    panic!("it gets nowhere");
}

#[test]
fn any_number_of_threads_reads_the_same_tables() {
    let position = played(Rule::Renju, "h8 h9 i7");
    let saved_after = |mut solver: Solver, nodes| {
        let (mut options, mut saved) = (options(Mode::Full), Vec::new());
        options.nodes = Some(nodes);
        solver.solve_saving(&position, &options, &mut |_| {}, &mut |checkpoint| {
            if checkpoint.is_last() {
                checkpoint.write(&mut saved).unwrap();
            }
        });
        saved
    };
    let saved = saved_after(Solver::new(), 4_000_000);
    assert!(saved.len() > 8 << 20, "{} bytes are too few to make the table grow far", saved.len());
    let [alone, shared] = [1, 3].map(|threads| {
        let mut solver = Solver::new().with_threads(threads);
        solver.resume(&position, &options(Mode::Full), &saved[..]).unwrap();
        saved_after(solver, 0)
    });
    // The header and the checksum hold the time.
    let tables = |bytes: &[u8]| bytes[64..bytes.len() - 8].to_vec();
    assert!(tables(&alone) == tables(&shared) && alone.len() >= saved.len());
}

/// The fixtures were written when the search had ended, so they hold the whole proof.
#[test]
fn every_version_still_opens_and_is_saved_again_whole() {
    let fixtures: [&[u8]; 4] = [
        include_bytes!("../fixtures/checkpoint-1.bin"),
        include_bytes!("../fixtures/checkpoint-2.bin"),
        include_bytes!("../fixtures/checkpoint-3.bin"),
        include_bytes!("../fixtures/checkpoint-4.bin"),
    ];
    for (version, fixture) in (1..).zip(fixtures) {
        assert_eq!(fixture[16], version);
        let (answer, saved_again) = go_on(fixture, 3_000);
        assert!(saved_again.len() >= fixture.len(), "version {version} has lost positions");
        for answer in [answer, go_on(&saved_again, 3_000).0] {
            assert_eq!(answer.result, Outcome::Win);
            assert_borne_out(&position(), &answer);
        }
    }
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused() {
    let (_, saved) = go_on(&[], 3_000);
    let resume = |position: &Position, mode, bytes: &[u8]| {
        Solver::new().resume(position, &options(mode), bytes)
    };
    assert!(matches!(
        resume(&played(Rule::Freestyle, "h8"), Mode::Full, &saved),
        Err(CheckpointError::OtherQuestion)
    ));
    assert!(matches!(resume(&position(), Mode::Vct, &saved), Err(CheckpointError::OtherQuestion)));
    assert!(matches!(
        resume(&position(), Mode::Full, b"(;GM[4]SZ[15];B[hh])"),
        Err(CheckpointError::NotOne)
    ));
    assert!(resume(&position(), Mode::Full, &[&saved[..], b"x"].concat()).is_err());
    for at in (0..saved.len()).step_by(saved.len() / 300 + 1) {
        let mut damaged = saved.clone();
        damaged[at] ^= 1 << (at % 7);
        assert!(resume(&position(), Mode::Full, &damaged).is_err(), "byte {at} changed");
        assert!(resume(&position(), Mode::Full, &saved[..at]).is_err(), "cut at {at}");
        damaged[at..].fill(0);
        assert!(resume(&position(), Mode::Full, &damaged).is_err(), "zeros from {at}");
    }
}

#[test]
fn an_old_checkpoint_needs_room_to_survive_a_full_table() {
    let resume = |megabytes| {
        let fixture = &include_bytes!("../fixtures/checkpoint-2.bin")[..];
        Solver::new().with_memory(megabytes).resume(&position(), &options(Mode::Full), fixture)
    };
    assert!(matches!(resume(1), Err(CheckpointError::NeedsMemory(2))));
    resume(2).unwrap();
}

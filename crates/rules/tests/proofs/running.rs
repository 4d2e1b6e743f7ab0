//! Threads, progress and cancelling, on a proof that `goren solve` wrote in format version 1.

use std::{
    ops::ControlFlow::{Break, Continue},
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use goren_rules::{Move, Proof, ProofNode, Verification};

use crate::{assert_is_real, verify_on, without_each_reply};

const PLIES: u32 = 29;

fn solved() -> Proof {
    serde_json::from_str(include_str!("../fixtures/proof-v1.json")).unwrap()
}

fn pool(threads: usize) -> rayon::ThreadPool {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

#[test]
fn any_number_of_threads_gives_the_same_verdict() {
    let (proof, pool) = (solved(), pool(4));
    for threads in [0, 1, 2, usize::MAX] {
        assert_eq!(verify_on(&proof, threads), Ok(PLIES));
        assert_eq!(pool.install(|| verify_on(&proof, threads)), Ok(PLIES));
    }
    let mut refused = 0;
    for damaged in without_each_reply(&proof).step_by(11) {
        let shared = pool.install(|| verify_on(&damaged, 4));
        assert_eq!(shared.as_ref().ok(), damaged.verify().as_ref().ok());
        if let Err(error) = shared {
            assert_is_real(&damaged, &error);
            refused += 1;
        }
    }
    assert!(refused >= 50, "{refused}");
}

/// Black idles first. The whole win lies under the pass, and only its zone shows the fault.
#[test]
fn threads_lose_nothing_of_a_zone() {
    let mut proof = solved();
    let idle = ProofNode::new("a1".parse().ok(), Vec::new(), Some(proof.nodes.len() as u32));
    proof.nodes.push(proof.nodes[0].clone());
    proof.nodes[0] = idle;
    let error = pool(4).install(|| verify_on(&proof, 4)).unwrap_err();
    assert_ne!(error.line[1], Move::Pass);
    assert_is_real(&proof, &error);
}

#[test]
fn progress_rises_towards_the_whole() {
    let reports = Mutex::new(Vec::new());
    let verification = solved().verify_watched(1, |progress| {
        reports.lock().unwrap().push((progress.nodes, progress.fraction));
        Continue(())
    });
    assert_eq!(verification, Verification::Valid(PLIES));
    let reports = reports.into_inner().unwrap();
    assert!(reports.len() >= 5, "{reports:?}");
    assert!(reports.is_sorted_by(|one, next| one.0 < next.0 && one.1 <= next.1), "{reports:?}");
    assert!(reports[0] == (0, 0.0) && (0.8..=1.0).contains(&reports[reports.len() - 1].1));
}

#[test]
fn a_cancelled_check_is_neither_valid_nor_invalid() {
    let (sound, pool) = (solved(), pool(4));
    let mut faulty = sound.clone();
    let last = faulty.nodes[0].replies.iter_mut().max().unwrap();
    last.1 = u32::MAX;
    assert!(faulty.verify().is_err());
    for (proof, threads) in [(&sound, 1), (&sound, 4), (&faulty, 1)] {
        for allowed in 0..4 {
            let calls = AtomicUsize::new(0);
            // It cancels once only, and the other threads must stop too.
            let watch =
                |_| if calls.fetch_add(1, Relaxed) == allowed { Break(()) } else { Continue(()) };
            let verification = pool.install(|| proof.verify_watched(threads, watch));
            assert_eq!(verification, Verification::Cancelled);
            assert!(threads > 1 || calls.into_inner() == allowed + 1);
        }
    }
}

use std::ops::ControlFlow;

use goren_solver::{Options, Solver};
use goren_study::{AnyProof, Problem, ProofReader, game_proof_tree};

use crate::record;

#[test]
fn a_report_counts_the_nodes_that_name_its_line() {
    // It takes a search to see that White would have a VCF after a block.
    let record = record("f8e8g8b3h8c3i9d3i10e4a3e5");
    let (game, options) = (record.game().unwrap(), Options::default());
    let answer = Solver::new().solve(&game, &options);
    let report = Problem::new(game, &record, options).solve(&mut Solver::new(), &mut |_| {});
    assert_eq!(report.answer.line, answer.line);
    assert!(report.answer.nodes > answer.nodes, "{report:?}");
}

#[test]
fn a_proof_is_written_read_checked_and_unfolded() {
    let (record, mut options) = (record("f8a1g8a15h9o1h10o15"), Options::default());
    (options.proof, options.shortest) = (true, true);
    let problem = Problem::new(record.game().unwrap(), &record, options);
    let answer = problem.solve(&mut Solver::new(), &mut |_| {}).answer;
    let proof = answer.proof.unwrap();

    let text = serde_json::to_string(&proof).unwrap();
    let file = format!("{}\n{text}\n", &text[..text.len() / 2]);
    let read: Vec<_> = ProofReader::new(file.as_bytes()).map(|text| text?.parse()).collect();
    assert!(read[0].as_ref().unwrap_err().to_string().starts_with("line 1: the proof is cut off"));
    let again = read[1].as_ref().unwrap();
    let report = AnyProof::Nodes(again.clone()).verify(1, |_| ControlFlow::Continue(()));
    assert_eq!(report.unwrap().plies, Some(5));

    let (tree, is_whole) =
        game_proof_tree(&record.game().unwrap(), &again.fold().unwrap(), Some(&answer.line));
    assert!(is_whole && tree.game().unwrap().moves()[8..] == answer.line);
    for leaf in tree.tree.nodes().filter(|&node| tree.tree.children(node).count() == 0) {
        assert_eq!(tree.game_to(leaf).unwrap().verdict().unwrap().winner, Some(proof.winner));
    }
}

use std::collections::HashMap;

use super::{Edge, Footprint, Key, Node, NodeTable};
use crate::board::Cell;

fn key(number: u32) -> Key {
    Key { low: u64::from(number).wrapping_mul(0x9e37_79b9_7f4a_7c15), high: 0 }
}

/// The least budget that pays for all that `table` has taken from the system.
fn budget_taken(table: &NodeTable) -> usize {
    Footprint { nodes: table.slots.capacity(), edges: table.edges.room() }.budget()
}

#[test]
fn a_smaller_budget_gives_room_back_and_keeps_the_dearest_nodes() {
    let mut table = NodeTable::default();
    table.set_budget(1 << 20);
    for number in 0..5_000 {
        let work = if number % 10 == 0 { 1000 } else { 1 };
        let node = Node { work, ..Node::default() };
        table.make_room();
        table.add(key(number), node, &[Edge::new(Cell(1), 0); 4]).unwrap();
    }
    table.set_budget(1 << 19);
    table.shrink_to_budget();
    assert!(budget_taken(&table) <= 1 << 19);
    assert!((0..5_000).step_by(10).all(|number| table.find(key(number)).is_some()));
    assert_eq!(table.used(), table.most_nodes / 2);
}

/// Nodes get more edges, fewer or none, many times the table's worth. Each edge is known by its work.
#[test]
fn a_node_keeps_its_edges_as_a_plain_list_would_until_it_is_dropped() {
    const BUDGET: usize = 1 << 18;
    let mut random = fastrand::Rng::with_seed(1);
    // The edges of so few always fit, and those of so many do not.
    for (nodes, drops_any) in [(100, false), (1_000, true)] {
        let mut table = NodeTable::default();
        table.set_budget(BUDGET);
        let mut plain: HashMap<u32, Vec<u32>> = HashMap::new();
        for _ in 0..20_000 {
            table.make_room();
            let number = random.u32(..nodes);
            let works = Vec::from_iter((0..random.usize(..60)).map(|_| random.u32(..)));
            let edge = |&work| Edge { work, ..Edge::new(Cell(1), 0) };
            let edges = Vec::from_iter(works.iter().map(edge));
            match table.find(key(number)) {
                Some(at) => {
                    let mut node = table.lock(at);
                    let kept = node.edges().iter().map(|edge| edge.work);
                    assert_eq!(Vec::from_iter(kept), plain[&number]);
                    node.set_edges(&edges).unwrap();
                }
                None => _ = table.add(key(number), Node::default(), &edges).unwrap(),
            }
            plain.insert(number, works);
        }
        assert!(budget_taken(&table) <= BUDGET);
        assert_eq!(table.used() < plain.len(), drops_any);
    }
}

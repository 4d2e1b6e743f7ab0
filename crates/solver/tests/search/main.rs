//! The solver against slow, plain searches that share nothing with it but the rules.
//!
//! Set `GOREN_CASES` to multiply the number of random positions for a longer run.

mod atlas;
mod books;
mod cases;
mod checkpoints;
mod children;
mod cluster;
mod draws;
mod engine;
mod exact;
mod limits;
mod lines;
mod moves;
mod naive;
mod opponent;
mod passes;
mod point_kinds;
mod positions;
mod proofs;
mod puzzles;
mod shrinking;
mod spare_fours;
mod threats;

//! Which searches run and how they take turns, with the memory, threads and checkpoints that
//! they need.

pub(crate) mod atlas_look;
pub(crate) mod checkpoint;
mod counsel;
mod draws;
pub(crate) mod estimator;
pub(crate) mod first_moves;
mod heavy;
pub(crate) mod move_table;
pub(crate) mod pool;
pub(crate) mod portfolio;
pub(crate) mod query;
pub(crate) mod ranking;
pub(crate) mod root;
pub(crate) mod runner;
pub(crate) mod shrink;
pub(crate) mod steps;
mod survey;
pub(crate) mod tables;
pub(crate) mod target;
pub(crate) mod threads;

//! The program as users run it.

mod analyse;
mod answers;
mod atlas;
mod audit;
mod book;
mod cases;
mod contest;
mod convert;
mod draws;
mod engine;
mod estimates;
mod exports;
mod judge;
mod lessons;
mod long_runs;
mod losses;
#[cfg(unix)]
mod mishaps;
mod patience;
mod play;
mod played;
mod proof;
mod puzzle;
#[cfg(unix)]
mod replacing;
mod run;
mod serve;
mod solve;
mod streams;
mod usual_hdu3683;
mod verify;
mod wrong_files;

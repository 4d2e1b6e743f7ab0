//! The program as users run it: solve, verify, defend, review and contest.

mod contest;
mod patience;
mod play;
mod run;
mod serve;
mod usual_hdu3683;
mod verify;

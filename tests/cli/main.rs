//! The program as users run it: solve, verify, defend, review and contest.

mod contest;
mod run;
mod usual_hdu3683;
mod verify;

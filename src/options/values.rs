//! Parsers of options' values, whose errors say what to give.

use std::num::NonZeroUsize;

pub fn megabytes(text: &str) -> Result<usize, &'static str> {
    let megabytes = text.parse().ok().filter(|megabytes| (1..=1 << 24).contains(megabytes));
    megabytes.ok_or("give a whole number of megabytes, such as 256, from 1 to 16777216")
}

pub fn thread_count(text: &str) -> Result<usize, &'static str> {
    let count = text.parse().ok().filter(|count| (1..=1024).contains(count));
    count.ok_or("give a whole number from 1 to 1024, or leave the option out to use every core")
}

pub fn at_least_one(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number, 1 or more")
}

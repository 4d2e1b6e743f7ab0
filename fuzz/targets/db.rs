#![no_main]

use goren_records::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| goren_fuzz::check(bytes, Some(Format::Db)));

//! Any bytes: each kernel, in chunks of any size, must give just what the general reader gives.

#![no_main]

use canter::{Format, Landing};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, chunk, text @ ..] = data else { return };
    // A hint is made from the text at hand, and the decoder of UTF-16 gives that in other portions.
    if matches!(text, [0xfe, 0xff, ..] | [0xff, 0xfe, ..]) {
        return;
    }
    let format = Format::all().nth(usize::from(choice % 64) % Format::all().count()).unwrap();
    let landing = if choice & 64 == 0 { Landing::Allowed } else { Landing::Blocked };
    let threads = if *choice >= 240 { 2 } else { 1 };
    canter::twins::assert_agree(
        text,
        format,
        landing,
        threads,
        1 + usize::from(*chunk).pow(2) / 16,
    );
});

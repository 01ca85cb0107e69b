//! Any bytes as a pairs file: each kernel, in chunks of any size, must give the same records.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [chunk, text @ ..] = data else { return };
    canter::twins::assert_pairs_agree(text, 1 + usize::from(*chunk));
});

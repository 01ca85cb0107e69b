//! Times several ways to do one job, in turns, and prints how they compare.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// How long one job is timed for, with all its ways.
const BUDGET: Duration = Duration::from_millis(1500);

/// A name, and a function that does the job and returns a checksum of its answers.
pub type Way<'a> = (&'a str, &'a mut dyn FnMut() -> u64);

/// The checksum of some distances.
pub fn sum(moves: impl IntoIterator<Item = Option<u32>>) -> u64 {
    moves.into_iter().flatten().map(u64::from).sum()
}

/// Prints each way's time for one of the job's `queries`, and its speed over the first way's.
///
/// Other programs can only slow a round down, so the best round counts. A word on the command line
/// picks the jobs that have it in their name.
pub fn race(job: &str, queries: usize, ways: &mut [Way<'_>]) {
    if std::env::args().skip(1).any(|word| !word.starts_with('-') && !job.contains(&word)) {
        return;
    }
    let expected = ways[0].1();
    let mut best = vec![Duration::MAX; ways.len()];
    let began = Instant::now();
    while began.elapsed() < BUDGET {
        for ((name, way), best) in ways.iter_mut().zip(&mut best) {
            let round = Instant::now();
            let checksum = black_box(way());
            *best = round.elapsed().min(*best);
            assert_eq!(checksum, expected, "{job}: {name} disagrees");
        }
    }
    println!("{job}");
    for ((name, _), time) in ways.iter().zip(&best) {
        let nanoseconds = time.as_secs_f64() * 1e9 / queries as f64;
        println!("  {name:<24} {nanoseconds:>12.0} ns {:>9.1}×", best[0].div_duration_f64(*time));
    }
}

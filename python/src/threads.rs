//! Work on many rows, in batches, on several threads, until it is done or Ctrl-C is pressed.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{mem, thread};

use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

/// A batch should take about this long: threads then end together, and Ctrl-C is felt at once.
pub const BATCH_TIME: Duration = Duration::from_millis(25);
/// The calling thread works alone for this long. A small job is over before others could start.
const ALONE: Duration = Duration::from_micros(500);
/// More threads than this gain nothing on any machine.
const MOST_THREADS: usize = 256;

/// Has `work` fill all of `answers`, at `most` so many at a time. It gets the index of the first.
/// The caller does not hold the GIL.
pub fn fill<T: Send>(
    answers: &mut [T],
    most: usize,
    threads: Option<usize>,
    work: impl Fn(usize, &mut [T]) + Sync,
) -> PyResult<()> {
    let len = answers.len();
    let rest = Mutex::new(answers);
    let lock = || rest.lock().expect("no panic holds the lock");
    // Works on a batch of `size`, makes that the size of the next, and says whether there was one.
    let step = |size: &mut usize| {
        let mut rest = lock();
        let (first, taken) = (len - rest.len(), rest.len().min(*size));
        let batch = rest.split_off_mut(..taken).unwrap_or_default();
        drop(rest);
        if taken > 0 {
            let started = Instant::now();
            work(first, batch);
            let is_quick = started.elapsed() < BATCH_TIME;
            *size = if is_quick { most.min(2 * *size) } else { size.div_ceil(2) };
        }
        taken > 0
    };

    let started = Instant::now();
    let mut size = 1;
    while started.elapsed() < ALONE {
        if !step(&mut size) {
            return Ok(());
        }
    }
    let first_size = size;
    // Only the calling thread can hear of a signal. To ask takes the GIL, so it seldom does.
    let mut work_and_listen = || {
        let mut asked = Instant::now();
        while step(&mut size) {
            if asked.elapsed() > BATCH_TIME {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| _ = mem::take(&mut *lock()))?;
                asked = Instant::now();
            }
        }
        Ok(())
    };

    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let helpers = threads.unwrap_or_else(cores).min(MOST_THREADS) - 1;
    // A pool that outlived the call would have no threads in a process that Python forks.
    match (helpers > 0).then(|| ThreadPoolBuilder::new().num_threads(helpers).build()) {
        Some(Ok(pool)) => pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| {
                let mut size = first_size;
                while step(&mut size) {}
            });
            work_and_listen()
        }),
        // If the system grants no threads, this one does the work.
        Some(Err(_)) | None => work_and_listen(),
    }
}

//! Runs side by side.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::thread;

/// Does `work` on each of `items`, `jobs` at a time. Returns the results that it gives, in
/// the items' order.
///
/// An item is taken only when a thread is free for it, and every item that is taken is finished. So
/// `items` may be endless, and end when it learns of a result.
pub(crate) fn in_parallel<T, R: Send>(
    jobs: NonZeroUsize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> Option<R> + Sync,
) -> Vec<R> {
    let threads = items.size_hint().1.unwrap_or(usize::MAX).min(jobs.get());
    let items = Mutex::new(items.enumerate());
    let next = || items.lock().expect("no thread panics").next();
    let serve = || -> Vec<_> {
        std::iter::from_fn(next).filter_map(|(at, item)| Some((at, work(item)?))).collect()
    };
    let mut results = thread::scope(|scope| {
        // If the system grants fewer threads than were asked for, those do the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, serve).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut results = serve();
        results.extend(others.into_iter().flat_map(|it| it.join().expect("no thread panics")));
        results
    });
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}

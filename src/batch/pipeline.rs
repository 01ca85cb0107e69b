//! The threads. The calling thread alone reads the input and feeds the sink, so neither has to be
//! `Send`. When it has nothing to read or pass on, it works on a chunk as the helping threads do.

use std::fs::File;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use super::chunk::{Chunk, Cutter};
use super::job::{Job, Product, Sink};
use super::order::Order;
use super::queue::ChunkQueue;
use super::source::Source;
use super::tally::Tally;
use crate::error::Error;
use crate::os::mapping::{Mapping, RELEASE_SIZE};

/// More threads than this only wait for the one that writes.
const MOST_THREADS: usize = 256;

/// For each thread, the bytes of products that may wait for their turn. One answer may be far larger
/// than a product should be, and then no more is worked ahead.
const MOST_WAITING: usize = 8 << 20;

/// The work that a chunk should hold at most. Threads end within about this of each other.
const CHUNK_TIME: Duration = Duration::from_millis(8);

/// How an input is spread over threads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pipeline {
    /// The most threads that are busy, the calling one included. `None` is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// May a large file be mapped?
    pub mmap: bool,
    pub tuning: Tuning,
}

/// What only tests change, to make small inputs take the ways of large ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// How many chunks exist for each thread. With the two sizes below, that bounds memory.
    pub chunks: usize,
    /// The text of the first chunk. Later ones double, to what gives half of `product`.
    pub first_text: usize,
    pub text: usize,
    /// The work on a chunk pauses once its product has passed this.
    pub product: usize,
    /// A smaller file is read faster than it is mapped.
    pub least_mapped: u64,
    /// How long one thread works alone. A small job is over before others could start.
    pub alone: Duration,
}

/// What a [`Pipeline`] did with one input.
pub(crate) struct Totals {
    pub tally: Tally,
    pub input_bytes: u64,
    pub threads: usize,
    /// The time in work that only the calling thread can do.
    pub serial: Duration,
}

impl Pipeline {
    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        let tuning = Tuning {
            chunks: 3,
            first_text: 4 << 10,
            text: 512 << 10,
            product: 512 << 10,
            least_mapped: 256 << 10,
            alone: Duration::from_micros(500),
        };
        Self { threads, mmap: true, tuning }
    }

    /// A pipeline that takes even a small input in chunks of `chunk` bytes, on all its threads.
    #[cfg(any(test, fuzzing))]
    pub fn eager(threads: usize, chunk: usize) -> Self {
        let tuning = Tuning {
            chunks: 2,
            first_text: chunk,
            text: chunk,
            product: 16 * chunk,
            least_mapped: 1,
            alone: Duration::ZERO,
        };
        Self { tuning, ..Self::new(NonZeroUsize::new(threads)) }
    }

    /// Opens `file`, which errors call `name`.
    pub fn open(&self, name: &str, file: File) -> Result<Source<'static>, Error> {
        Source::of_file(name, file, if self.mmap { self.tuning.least_mapped } else { u64::MAX })
    }

    /// Takes the rest of `source` through `job` into `sink`. Each helping thread makes its own job
    /// with `another`. `progress` is told now and then how much of the text is done.
    pub fn run<J: Job>(
        &self,
        source: Source<'_>,
        job: &mut J,
        another: impl Fn() -> J + Sync,
        sink: &mut dyn Sink<J::Product>,
        progress: &dyn Fn(u64),
    ) -> Result<Totals, Error> {
        let Source { feed, cursor, mapping, tally, .. } = source;
        let mapping = mapping.filter(|mapping| mapping.bytes().len() as u64 >= feed.offset);
        let mapping = mapping.as_ref();
        let seek = mapping.map_or(Ok(()), Mapping::seek_end);
        seek.map_err(|error| Error::read(&cursor.name, error))?;
        let format = tally.format;
        let mut caller = Caller {
            tuning: self.tuning,
            mapping,
            order: Order::new(cursor, tally, feed.offset, mapping, sink),
            cutter: Cutter::new(feed, format, mapping),
            job,
            progress,
            size: self.tuning.first_text,
            released: 0,
            working: Duration::ZERO,
            reading: Duration::ZERO,
        };
        let mut threads = 1;
        if caller.work_alone(self.tuning.alone)?.is_continue() {
            // Asked only now: counting the cores takes longer than a small input.
            let wanted = self.threads.or_else(|| thread::available_parallelism().ok());
            match wanted.map_or(1, NonZeroUsize::get).min(MOST_THREADS) {
                1 => _ = caller.work_alone(Duration::MAX)?,
                wanted => threads = caller.work_with_helpers(wanted, another)?,
            }
        }
        let Caller { order, working, reading, .. } = caller;
        let serial = working + reading;
        Ok(Totals { tally: order.tally, input_bytes: order.taken, threads, serial })
    }
}

/// The calling thread's part.
struct Caller<'a, 'b, J: Job> {
    tuning: Tuning,
    mapping: Option<&'a Mapping>,
    cutter: Cutter<'b>,
    order: Order<'a, J::Product>,
    job: &'a mut J,
    progress: &'a dyn Fn(u64),
    /// The text of the next chunk.
    size: usize,
    /// How much of the mapping has been released.
    released: usize,
    /// The time spent in order, and in cutting chunks, with any wait for input.
    working: Duration,
    reading: Duration,
}

impl<J: Job> Caller<'_, '_, J> {
    /// Works in order, to the end or until that has taken `patience`.
    fn work_alone(&mut self, patience: Duration) -> Result<ControlFlow<()>, Error> {
        let mut chunk = Chunk::default();
        while self.working < patience {
            self.cut(&mut chunk);
            chunk.span.settle(self.mapping, self.order.tally.format);
            if self.take(&mut chunk)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Works to the end on up to `wanted` threads, and says how many took part.
    fn work_with_helpers(
        &mut self,
        wanted: usize,
        another: impl Fn() -> J + Sync,
    ) -> Result<usize, Error> {
        let queue = ChunkQueue::<J::Product>::default();
        let Self { mapping, tuning, .. } = *self;
        let blank = self.order.tally.for_chunk();
        let waiting = AtomicUsize::new(0);
        let work = |mut chunk: Chunk<J::Product>, job: &mut J| {
            if waiting.load(Relaxed) < wanted * MOST_WAITING {
                chunk.work(job, mapping, blank.clone(), tuning.product);
            } else {
                chunk.leave(mapping, blank.clone());
            }
            waiting.fetch_add(chunk.product.size(), Relaxed);
            queue.hand_in(chunk);
        };
        let help = || {
            let _closer = queue.closer();
            let mut job = another();
            while let Some(chunk) = queue.next_fresh() {
                work(chunk, &mut job);
            }
        };
        thread::scope(|scope| {
            let _closer = queue.closer();
            // If the system grants fewer threads than were asked for, those do the work.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            let threads = 1 + (1..wanted).map_while(spawn).count();
            let mut free = Vec::from_iter((0..threads * tuning.chunks).map(|_| Chunk::default()));
            let mut turn = self.cutter.count;
            loop {
                // After a prompt, all answers go out before a read that may wait for them.
                while !self.cutter.ended
                    && (!self.cutter.prompt || turn == self.cutter.count)
                    && let Some(mut chunk) = free.pop()
                {
                    self.cut(&mut chunk);
                    queue.offer(chunk);
                }
                // There is none only if a helper has panicked, which the scope passes on.
                let Some(mut chunk) = queue.next_for_caller(turn) else { break };
                if chunk.done.is_none() {
                    work(chunk, self.job);
                    continue;
                }
                let size = chunk.product.size();
                if self.take(&mut chunk)?.is_break() {
                    break;
                }
                waiting.fetch_sub(size, Relaxed);
                turn += 1;
                free.push(chunk);
            }
            Ok(threads)
        })
    }

    fn cut(&mut self, chunk: &mut Chunk<J::Product>) {
        let started = Instant::now();
        self.cutter.cut(chunk, self.size);
        self.reading += started.elapsed();
    }

    /// Takes the chunk whose turn it is, and learns from it how large the next should be.
    fn take(&mut self, chunk: &mut Chunk<J::Product>) -> Result<ControlFlow<()>, Error> {
        let started = Instant::now();
        let produced = self.order.produced;
        let flow = self.order.take(chunk, self.job)?;
        self.working += started.elapsed();

        let text = chunk.span.range.len() as u128;
        let product = u128::from(self.order.produced - produced);
        let by_memory = text * (self.tuning.product / 2) as u128 / product.max(1);
        let elapsed = if chunk.done.is_some() { chunk.elapsed } else { started.elapsed() };
        let by_time = text * CHUNK_TIME.as_nanos() / elapsed.as_nanos().max(1);
        let most = self.tuning.text.min(2 * self.size);
        let least = (self.tuning.first_text / 64).max(self.size / 4).max(1);
        self.size = (by_memory.min(by_time).min(most as u128) as usize).max(least);

        let end = chunk.span.range.end;
        if let Some(mapping) = self.mapping.filter(|_| end >= self.released + RELEASE_SIZE) {
            mapping.release(self.released..end);
            self.released = end;
        }
        (self.progress)(self.order.taken);
        Ok(flow)
    }
}

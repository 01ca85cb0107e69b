//! The progress bars of long runs.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A run that is over by then shows nothing, and pays for nothing.
const DELAY: Duration = Duration::from_millis(500);

/// A bar on stderr, if that is a terminal. It is drawn by whichever thread reports progress.
pub struct Progress<'a> {
    name: &'a str,
    size: Option<u64>,
    to_stdout: bool,
    started: Instant,
    bar: OnceLock<Option<ProgressBar>>,
}

impl<'a> Progress<'a> {
    /// The progress through the `size` bytes of `name`. `to_stdout` says where the results go.
    pub fn new(name: &'a str, size: Option<u64>, to_stdout: bool) -> Self {
        Self { name, size, to_stdout, started: Instant::now(), bar: OnceLock::new() }
    }

    pub fn show(&self, done: u64) {
        if self.started.elapsed() >= DELAY
            && let Some(bar) = self.bar.get_or_init(|| self.start(done))
        {
            bar.set_position(done);
        }
    }

    fn start(&self, done: u64) -> Option<ProgressBar> {
        // A bar would tear the results on the same screen.
        if !io::stderr().is_terminal() || (self.to_stdout && io::stdout().is_terminal()) {
            return None;
        }
        let template = match self.size {
            Some(_) => "{msg} {wide_bar} {bytes}/{total_bytes}, {eta} left",
            None => "{msg} {spinner} {bytes}, {bytes_per_sec}",
        };
        let bar = bar(self.size, template, self.name).with_position(done);
        bar.reset_eta();
        Some(bar)
    }
}

/// A count of `what` on stderr, if that is a terminal. It shows from the start.
pub fn counter(what: &str, total: Option<u64>) -> ProgressBar {
    let template = match total {
        Some(_) => "{spinner} {msg} {wide_bar} {pos}/{len}",
        None => "{spinner} {human_pos} {msg}",
    };
    let bar = bar(total, template, what);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

/// A bar that is cleared when it is dropped.
fn bar(total: Option<u64>, template: &str, message: &str) -> ProgressBar {
    ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr())
        .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
        .with_message(message.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

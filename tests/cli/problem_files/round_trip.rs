//! A file that loads, works: `gen` passes `validate`, `solve` passes `check`, a suite passes `audit`.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use serde_json::json;

use super::{on_file, write_suite};
use crate::harness::*;

/// Words that a reader may take for something else.
const ODD_WORDS: [&str; 18] = [
    "0", "-1", "007", "+5", "a1", "a1b2", "xx", "END", "#", ",", "墙", "１", "，", "\u{feff}",
    "\0", "\r", "\u{1a}", "{{",
];

/// A random problem file, as it is written.
struct Draft {
    rng: Rng,
    keys: Vec<String>,
    /// The placeholders of its input, and its words.
    fields: Vec<String>,
    /// Its numbers, which an answer may print.
    names: Vec<&'static str>,
}

impl Draft {
    fn one_in(&mut self, times: u8) -> bool {
        self.rng.u8(..times) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    /// Mostly one of `usual`.
    fn word(&mut self, usual: &[&'static str]) -> &'static str {
        if self.one_in(8) { self.pick(&ODD_WORDS) } else { self.pick(usual) }
    }

    /// JSON's strings, numbers and lists are TOML's too.
    fn set(&mut self, key: &str, value: impl Into<serde_json::Value>) {
        self.keys.push(format!("{key} = {}\n", value.into()));
    }

    fn number(&mut self, name: &'static str, least: u64, most: u64) {
        self.set(&format!("limits.{name}"), [least, most]);
        self.fields.push(format!("{{{name}}}"));
        self.names.push(name);
    }

    /// Says whether the jumps have names.
    fn piece(&mut self) -> bool {
        match self.rng.u8(..8) {
            0 => {
                self.number("p", 0, 2);
                self.number("q", 0, 3);
                self.set("piece", "{p}:{q}");
            }
            1..4 => {
                let mut jumps = ["0,1", "1,0", "0,-1", "-1,0", "n2,1", "n-1,-2", "1,1", "32767,1"];
                self.rng.shuffle(&mut jumps);
                let count = self.rng.usize(1..=jumps.len());
                self.set("piece", jumps[..count].join(" "));
                if !self.one_in(3) {
                    let first = self.word(&["U", "UL", "1"]);
                    self.set("jump_names", &[first, "D", "L", "R", "右", "a", "b", "c"][..count]);
                    return true;
                }
            }
            _ => {
                let piece = self.pick(&["knight", "horse", "wazir", "wazir", "king", "elephant"]);
                self.set("piece", piece);
            }
        }
        false
    }

    /// One side of the board, and its last coordinate but `margin`.
    fn side(&mut self, name: &'static str, origin: i64, margin: i64) -> (String, String) {
        let least = self.pick(&[1, 1, 2, 3, 5]);
        let most = least + self.pick(&[0, 1, 4, 6, 21]);
        if self.one_in(3) {
            return (most.to_string(), (most + origin - 1 - margin).to_string());
        }
        let plus = self.pick(&[0, 0, 0, 1, -2]);
        self.number(name, (least - plus) as u64, (most - plus) as u64);
        (format!("{{{name}{plus:+}}}"), format!("{{{name}{:+}}}", plus + origin - 1 - margin))
    }

    /// The board, its ends and its blockers. Returns the last line of the input.
    fn board(&mut self, has_end: bool) -> &'static str {
        let has_grid = self.one_in(2);
        let margin = i64::from(has_grid && self.one_in(3));
        let origin = self.rng.i64(0..=1);
        let first = self.side("n", origin, margin);
        let second = if self.one_in(3) { first.clone() } else { self.side("m", origin, margin) };
        self.set("board", format!("{}x{}", first.0, second.0));
        self.set("origin", origin);
        for end in ["from", "to"].into_iter().take(1 + usize::from(has_end)) {
            match self.rng.u8(..6) {
                0 => self.set(end, [origin + margin; 2]),
                1 => self.set(end, [&*first.1, &*second.1]),
                2 | 3 if has_grid => self.set(&format!("grid.{end}"), &end[..2]),
                _ => self.fields.push(format!("{{{end}}}")),
            }
        }
        if has_grid {
            let (free, blocker) = (self.word(&[".", "0", ".,"]), self.word(&["#", "1", "#墙"]));
            let spaced = self.one_in(3);
            self.set("grid.free", free);
            self.set("grid.blocker", blocker);
            self.set("grid.spaced", spaced);
            self.set("grid.border", margin == 1);
            return "{grid}";
        }
        let list = self.pick(&["", "", "{blockers*k}", "{blockers*k inline}", "{blockers*2}"]);
        if list.contains("*k") {
            let least = self.pick(&[0, 0, 1, 7]);
            self.number("k", least, least + 5);
        }
        list
    }

    fn input(&mut self, last_line: &str) {
        if self.one_in(3) {
            let most = self.pick(&[0, 1, i64::MAX as u64]);
            self.number("id", 0, most);
        }
        if self.one_in(3) {
            let word = self.word(&["Case", "0"]);
            self.fields.push(word.to_owned());
        }
        self.rng.shuffle(&mut self.fields);
        let mut input = String::new();
        for field in self.fields.clone() {
            input += &field;
            input += self.pick(&[" ", " ", " ", "\n", "\n", ", ", "\n\n", ") ("]);
        }
        let input = format!("{}\n{last_line}", input.trim_end());
        let [before, after] = [(); 2].map(|()| self.pick(&["", "", "", "", "\n", "\n\n"]));
        self.set("input", format!("{before}{}{after}", input.trim_start()));
    }

    fn cases(&mut self) {
        match self.rng.u8(..6) {
            0 => self.set("cases", 3),
            1 => self.set("cases", "count"),
            2 => self.set("cases", "eof"),
            3 | 4 => {
                let until = self.word(&["0", "0 0", "1", "1 1", "0 0 0 0", "END", "a1"]);
                self.set("cases", "eof");
                self.set("until", until);
            }
            _ => {}
        }
    }

    /// An answer that has `main`, and maybe more round it.
    fn answer(&mut self, key: &str, main: &str) {
        let mut parts = vec![main.to_owned()];
        for _ in 0..self.rng.u8(..3) {
            let part = match self.rng.choice(self.names.clone()).filter(|_| self.one_in(3)) {
                Some(name) => format!("{{{name}-2}}"),
                None => self.word(&["{case}", "{from}", "YES", ""]).to_owned(),
            };
            parts.push(part);
        }
        self.rng.shuffle(&mut parts);
        let gap = self.pick(&[" ", " ", "\n", ": ", "", "\n\n"]);
        self.set(key, parts.join(gap));
    }

    fn answers(&mut self, main: &str) {
        self.answer("output", main);
        if !self.one_in(3) {
            let none = self.word(&["-1", "NO", "0", ""]);
            self.answer("no_route", none);
        }
        if main.contains("{route}") || main.contains("{jumps}") {
            let (ties, join) = (self.pick(&["any", "first"]), self.word(&["", " ", "-", "\n"]));
            let step = self.pick(&["({x},{y})", "{x}{y}", "{y} {x}"]);
            self.set("ties", ties);
            self.set("join", join);
            self.set("step", step);
        } else if main == "{table}" && self.one_in(2) {
            let width = self.pick(&[1, 5]);
            self.set("column_width", width);
        } else if main == "{routes}" {
            self.answer("one_route", "{route}");
        }
    }
}

fn random_file(seed: u64) -> String {
    let rng = Rng::with_seed(seed);
    let mut draft = Draft { rng, keys: Vec::new(), fields: Vec::new(), names: Vec::new() };
    let main = match draft.piece() {
        true => draft.pick(&["{jumps}", "{moves}\n{jumps}", "{route}", "{jumps} {route}"]),
        false => draft.pick(&["{moves}", "{moves+1}", "{moves-1} {route}", "{routes}", "{table}"]),
    };
    let last_line = draft.board(main != "{table}");
    draft.input(last_line);
    draft.cases();
    draft.answers(main);
    for (key, value) in
        [("cells", json!("squares")), ("distinct", json!(true)), ("landing", json!("blocked"))]
    {
        if draft.one_in(4) {
            draft.set(key, value);
        }
    }
    draft.keys.concat()
}

/// Did the run end with exit 2 and this `reason`?
fn is_refused(ran: &Ran, reason: &str) -> bool {
    ran.code == 2 && ran.stderr.contains(reason)
}

/// Holds the file `path` to the promise, and says whether it loads.
fn round_trip(path: &Path, profile: &str, with_suite: bool) -> bool {
    let input = path.with_extension("in");
    for profile in ["uniform", profile] {
        let made = on_file(&format!("gen -n 30 -j 1 --profile {profile}"), path).run();
        if is_refused(&made, "--> ") {
            return false;
        } else if is_refused(&made, "profile: ") && profile != "uniform" {
            continue;
        }
        let cases = made.printed();
        fs::write(&input, &cases).unwrap();
        on_file("validate --bulk", path).arg(&input).run().exits(0);
        let answers = on_file("solve", path).arg(&input).run().printed();
        // The baseline of `bench` has a search of its own, and only the general reader and writer.
        let plain = on_file("naive-bfs", path).run_on(cases).printed();
        assert!(answers == plain, "the answers differ from the baseline's");
        on_file("check", path).arg(&input).arg("-").run_on(answers).exits(0);
    }
    if with_suite {
        let folder = path.with_extension("");
        let made = on_file("suite", path).arg("-o").arg(&folder).run();
        // No test of such a problem is fair before a judge that compares text.
        if !is_refused(&made, "just one shortest route") {
            made.exits(0);
            on_file("audit", path).arg(&folder).run().exits(0);
        }
    }
    true
}

/// `CANTER_TEST_SEEDS=1000..5000` tries other files.
#[test]
fn a_random_file_is_refused_or_works() {
    let seeds = std::env::var("CANTER_TEST_SEEDS").unwrap_or("0..20".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    let seeds = first.parse::<u64>().unwrap()..end.parse().unwrap();
    let mut loaded = 0;
    let mut failures = String::new();
    for seed in seeds.clone() {
        let folder = tempfile::tempdir().unwrap();
        let (path, file) = (folder.path().join("random.toml"), random_file(seed));
        fs::write(&path, &file).unwrap();
        // `mixed` and a suite search for hard cases, which takes a hundred times as long.
        let profile =
            if seed % 16 == 1 { "mixed" } else { ["edge", "unreachable"][seed as usize % 2] };
        match std::panic::catch_unwind(|| round_trip(&path, profile, seed % 20 == 2)) {
            Ok(loads) => loaded += usize::from(loads),
            Err(_) => failures += &format!("# seed {seed}\n{file}\n"),
        }
    }
    assert!(failures.is_empty(), "{failures}");
    assert!(2 * loaded >= seeds.count(), "only {loaded} files load");
}

/// Random files seldom have these.
#[test]
fn files_with_rare_traps_work() {
    for file in [
        "board = '3x3'\npiece = 'king'\ncases = 'eof'\nuntil = '0 0 0 0'\ninput = '{from} {to}'",
        "board = '8x8'\ncases = 'eof'\nuntil = '0'\ninput = \"{t}\\n{from} {to}\"\nlimits.t = [0, 1]",
        "board = '8x8'\ncases = 'count'\ninput = \"\\n({from}) {to}\"",
        "board = '12x9'\ncells = 'squares'\ninput = '{t} from {from} to {to}'\nlimits.t = [0, 1]",
        // A knight reaches every cell of this board, but not of the one inside its border.
        "board = '4x5'\ninput = \"{from} {to}\\n{grid}\"\ngrid = { free = '.', blocker = '#', border = true }",
        "board = '100x100'\npiece = '1,0 0,1 32767,1'\ninput = '{from} {to}'\nno_route = '-1'",
    ] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.toml");
        fs::write(&path, file).unwrap();
        assert!(round_trip(&path, "mixed", true), "{file}");
        let many = on_file("gen -n 3000", &path).run().printed();
        on_file("validate --bulk", &path).run_on(many).exits(0);
    }
}

#[test]
fn tests_that_are_too_large_are_refused_only_by_suite_and_stress() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.toml");
    let small = "board = '8x8'\ninput = '{from} {to}'";
    let grids = "board = '90x90'\ninput = '{grid}'\ngrid = { free = '.', from = 'S', to = 'T' }";
    for (cases, rest, reason) in [(1_000_001, small, "up to 1000000"), (9000, grids, "64 MiB")] {
        fs::write(&path, format!("cases = {cases}\n{rest}")).unwrap();
        on_file("suite", &path).arg("-o").arg(folder.path().join("suite")).run().refuses(reason);
        on_file("stress", &path).args(["--", "cat"]).run().refuses(reason);
        on_file("gen -n 1", &path).run().exits(0);
    }
    fs::write(&path, format!("cases = 40000\n{small}")).unwrap();
    write_suite(&path, &folder.path().join("suite"));
}

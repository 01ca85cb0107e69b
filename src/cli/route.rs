//! `canter route`

use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use clap::ArgGroup;
use serde::{Serialize, Serializer};

use super::options::{JobsOption, JsonOption, KernelOption, RecordOptions, one_of};
use super::output::Output;
use super::picture::SvgOption;
use super::progress::Progress;
use super::{Status, files, report};
use crate::batch::{Pairs, Pipeline};
use crate::draw::{self, Scene, View};
use crate::input::decode;
use crate::input::map::Map;
use crate::input::pairs::Top;
use crate::kernel::Level;
use crate::text::{plural, push_number};
use crate::{
    Board, Cell, Count, Distances, Error, Landing, ParseError, ParsePieceError, Piece, Query,
    Routes, Size, search,
};

/// Find the shortest routes of any leaper on any board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("bulk").args(["pairs", "table"]))]
pub struct Args {
    /// The board: WxH up to 1024x1024, `chess` or `xiangqi`
    #[arg(long, value_name = "WxH", value_parser = board, required_unless_present = "map")]
    board: Option<BoardName>,
    /// The board as text, y = 0 first: `.` or `0` free, `#` or `1` a blocker, `S` start, `E` end;
    /// or a Moving AI .map; `-` is stdin
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// A name (knight, horse, elephant, camel, zebra, king…), Betza letters (N, nN, NA), the sides
    /// of a leap (1:3), or a list of jumps ('1,2 -2,1') [default: knight]
    #[arg(long, value_name = "P", value_parser = piece, allow_hyphen_values = true)]
    piece: Option<Piece>,
    /// The start, from 0,0; or a square, as a1
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true)]
    #[arg(required_unless_present_any = ["map", "pairs"], conflicts_with = "pairs")]
    from: Option<CellName>,
    /// The end
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    #[arg(required_unless_present_any = ["map", "bulk"], conflicts_with = "bulk")]
    to: Option<Cell>,
    /// A cell with a blocker on it; may be repeated
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    occupied: Vec<Cell>,
    /// May the piece land on a blocker? [default: allowed if it has legs, else blocked]
    #[arg(long, value_name = "RULE", value_parser = one_of(&Landing::ALL, Landing::name))]
    landing: Option<Landing>,
    /// List the first N shortest routes, in sorted order
    #[arg(long, value_name = "N", default_value_t = 0, conflicts_with = "bulk")]
    paths: usize,
    /// Draw the board
    #[arg(long, conflicts_with_all = ["json", "bulk"])]
    show: bool,
    #[command(flatten)]
    svg: SvgOption,
    #[command(flatten)]
    json: JsonOption,
    /// Print the distance of every cell: a line for each y, and -1 where there is no route
    #[arg(long, conflicts_with_all = ["svg", "json", "syntax", "columns"])]
    table: bool,
    /// Answer many queries: a file with a start and an end on each line, or a Moving AI .scen;
    /// `-` is stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["svg", "json"])]
    pairs: Option<PathBuf>,
    #[command(flatten)]
    records: RecordOptions,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    kernel: KernelOption,
    /// Write the records or the table to this file, which is replaced only if the run succeeds
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  canter route --board chess --from a1 --to h8 --paths 3
  canter route --board 1000x1000 --piece camel --from 0,0 --to 999,999 --json
  canter route --map maze.txt --piece horse --show
  canter route --map maze.txt --pairs pairs.csv -o answers.csv
  canter route --board 9x10 --from 0,0 --table";

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        self.check_flags()?;
        let level = self.kernel.kernel.level().ok_or(Error::Kernel(self.kernel.kernel))?;
        search::use_level(level);
        let map = self.map()?;
        let from = self.from.map(|from| from.cell).or(map.from);
        let from = from.context("the map has no `S`: mark the start, or give --from");
        if let Some(path) = &self.pairs {
            self.answer_pairs(&map.board, path, level)?;
        } else if self.table {
            let table = table(&map.board.distances(from?)?);
            let mut out = Output::create(self.output.as_deref(), self.map.as_slice())?;
            out.write_all(&table).map_err(Error::Write)?;
            out.finish()?;
        } else {
            let to = self.to.or(map.to).context("the map has no `E`: mark the end, or give --to");
            self.answer_one(&Query::on(map.board, from?, to?)?)?;
        }
        Ok(Status::Clean)
    }

    /// Refuses the flags that would do nothing, and two inputs on one stdin.
    fn check_flags(&self) -> anyhow::Result<()> {
        let wants_records = self.records.syntax.is_some() || self.records.columns.is_some();
        ensure!(self.pairs.is_some() || !wants_records, "--as and --columns need --pairs");
        ensure!(
            self.pairs.is_some() || self.table || self.output.is_none(),
            "-o needs --pairs or --table"
        );
        let is_stdin = |path: &Option<PathBuf>| path.as_deref().is_some_and(files::is_dash);
        ensure!(
            !(is_stdin(&self.map) && is_stdin(&self.pairs)),
            "--map and --pairs cannot both be stdin"
        );
        Ok(())
    }

    /// The board that the flags describe, with any ends that its map marks.
    fn map(&self) -> anyhow::Result<Map> {
        if self.piece.is_none() && self.board.is_some_and(|board| board.view == View::Player) {
            report::warning("this moves a knight; for the xiangqi horse, give --piece horse");
        }
        let piece = self.piece.clone().unwrap_or(Piece::KNIGHT);
        let mut map = match (&self.map, self.board) {
            (Some(path), _) => read_map(path, piece)?,
            (None, board) => {
                let size = board.expect("clap wants a board or a map").size;
                Map { board: Board::new(size, piece)?, from: None, to: None }
            }
        };
        if let Some(BoardName { size, .. }) = self.board {
            ensure!(
                size == map.board.size(),
                "--board is {size}, and the map is {}",
                map.board.size()
            );
        }
        map.board = map.board.with_blockers(self.occupied.iter().copied())?;
        if let Some(landing) = self.landing {
            map.board.set_landing(landing);
        }
        Ok(map)
    }

    fn answer_pairs(&self, board: &Board, path: &Path, level: Level) -> anyhow::Result<()> {
        let inputs = Vec::from_iter(self.map.iter().chain(&self.pairs).cloned());
        let mut out = Output::create(self.output.as_deref(), &inputs)?;
        let name = files::name(path);
        let pipeline = Pipeline::new(self.jobs.jobs);
        let pairs = Pairs::open(pipeline.open(&name, files::open_file(path)?)?)?;
        warn_of_guesses(&name, &pairs.top);
        let progress = Progress::new(&name, pairs.source.size, self.output.is_none());
        pairs.answer(board, &self.records.get(0), level, &pipeline, &mut out, &|done| {
            progress.show(done)
        })?;
        out.finish()
    }

    fn answer_one(&self, query: &Query) -> anyhow::Result<()> {
        if !self.show && self.svg.svg.is_none() {
            let routes = query.solve();
            return Ok(self.print(query, &routes, &routes.count()).map_err(Error::Write)?);
        }
        let scenes = [Scene::new(query, self.view())];
        self.svg.write(&scenes, self.map.as_slice())?;
        if self.svg.takes_stdout() {
            return Ok(());
        }
        let [scene] = scenes;
        if self.show {
            report::print(format_args!("{}\n", draw::board(&scene)))?;
        }
        Ok(self.print(query, &scene.routes, &scene.count).map_err(Error::Write)?)
    }

    /// Cells are named as squares only for a user who has named one so.
    fn view(&self) -> View {
        match self.board.filter(|_| self.map.is_none()).map_or(View::Map, |board| board.view) {
            View::Chess if !self.from.is_some_and(|from| from.is_square) => View::Player,
            view => view,
        }
    }

    /// Prints the answer, and each route as it is found.
    fn print(&self, query: &Query, routes: &Routes, count: &Count) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let moves = routes.moves();
        if self.json.json {
            let report = RouteReport {
                moves,
                routes: count.to_string(),
                landing: query.board.landing().name(),
                paths: FirstRoutes(routes, self.paths),
            };
            serde_json::to_writer(&mut out, &report)?;
            writeln!(out)?;
        } else {
            let moves = moves.map_or("none".to_owned(), |moves| moves.to_string());
            writeln!(out, "moves: {moves}\nroutes: {count}")?;
            for route in routes.paths().take(self.paths) {
                writeln!(out, "{}", self.view().route(&route))?;
            }
        }
        out.flush()
    }
}

/// Says what was taken for granted at the top of the pairs file `name`.
fn warn_of_guesses(name: &str, top: &Top) {
    const ORDER: &str = "from_x, from_y, to_x, to_y";
    if top.has_header() {
        report::titles(name, top.titles);
    } else if top.titles > 0 {
        let titles = plural(top.titles, "title line");
        report::warning(format_args!(
            "{name}: skipped {titles} above the first case, and read the columns as {ORDER}"
        ));
    }
    if top.may_start_with_header {
        report::warning(format_args!(
            "{name}: the first row, 0,1,2,3, is answered as a pair; if it is a header from pandas, \
             name the columns {ORDER}"
        ));
    }
}

/// A line for each y, with commas between the distances.
fn table(distances: &Distances) -> Vec<u8> {
    let Size { width, height } = distances.size();
    let mut text = Vec::new();
    for y in 0..height {
        for x in 0..width {
            push_number(&mut text, distances.get(Cell::new(x, y)).map_or(-1, i64::from));
            text.push(if x + 1 < width { b',' } else { b'\n' });
        }
    }
    text
}

#[derive(Serialize)]
struct RouteReport<'a> {
    moves: Option<u32>,
    routes: String,
    landing: &'static str,
    paths: FirstRoutes<'a>,
}

/// So many of the first routes, found while they are written.
struct FirstRoutes<'a>(&'a Routes, usize);

impl Serialize for FirstRoutes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pairs = |route: Vec<Cell>| Vec::from_iter(route.iter().map(|cell| [cell.x, cell.y]));
        serializer.collect_seq(self.0.paths().take(self.1).map(pairs))
    }
}

fn read_map(path: &Path, piece: Piece) -> anyhow::Result<Map> {
    let name = files::name(path);
    let mut text = Vec::new();
    decode(files::open(path)?)
        .and_then(|(stream, _)| stream.take(Map::TEXT_LIMIT as u64 + 1).read_to_end(&mut text))
        .map_err(|error| Error::read(&name, error))?;
    let limit = Map::TEXT_LIMIT >> 20;
    ensure!(
        text.len() <= Map::TEXT_LIMIT,
        "{name}: a map may be at most {}, in {limit} MiB",
        Size::MAX
    );
    Map::parse(&String::from_utf8_lossy(&text), piece).map_err(|error| anyhow!("{name}:{error}"))
}

/// A board on the command line. One that has a name is drawn as its players see it.
#[derive(Clone, Copy)]
struct BoardName {
    size: Size,
    view: View,
}

fn board(text: &str) -> Result<BoardName, ParseError> {
    let view = match text.trim().to_lowercase().as_str() {
        "chess" => View::Chess,
        "xiangqi" => View::Player,
        _ => View::Map,
    };
    Ok(BoardName { size: text.parse()?, view })
}

fn piece(text: &str) -> Result<Piece, ParsePieceError> {
    let piece = text.parse()?;
    for jump in Piece::idle_legs(text) {
        report::warning(format_args!(
            "the `n` in `n{jump}` does nothing: this jump passes over no cell, so it has no leg"
        ));
    }
    Ok(piece)
}

/// A cell on the command line.
#[derive(Clone, Copy)]
struct CellName {
    cell: Cell,
    /// Was it given as a square of the chessboard?
    is_square: bool,
}

fn cell(text: &str) -> Result<CellName, ParseError> {
    Ok(CellName { cell: text.parse()?, is_square: !text.contains(',') })
}

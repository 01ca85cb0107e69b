//! `canter show`

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::slice;

use anyhow::bail;
use serde_json::{Value, json};

use super::options::{FormatOption, JsonOption, LandingOption};
use super::picture::SvgOption;
use super::{Status, files, report};
use crate::Cell;
use crate::cases::rules::Rules;
use crate::draw::{self, Scene};
use crate::problem::{Case, Format};
use crate::text::{escape_start, plural};

/// Draw a case: its board, each cell's distance, and the shortest routes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  canter show cases.in --case 3 --svg case3.svg")]
pub struct Args {
    /// The input; `-` is stdin
    #[arg(value_name = "FILE", default_value = "-")]
    file: PathBuf,
    /// Which of its cases, from 1
    #[arg(long, value_name = "K", default_value = "1")]
    case: NonZeroU64,
    #[command(flatten)]
    format: FormatOption,
    #[command(flatten)]
    landing: LandingOption,
    #[command(flatten)]
    svg: SvgOption,
    #[command(flatten)]
    json: JsonOption,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let (format, cases) = self.find_case()?;
        let landing = self.landing.get(format).unwrap_or_default();
        let scenes = Vec::from_iter(cases.iter().map(|case| Scene::of_case(format, case, landing)));
        self.svg.write(&scenes, slice::from_ref(&self.file))?;
        if self.svg.takes_stdout() {
            return Ok(Status::Clean);
        }
        if self.json.json {
            report::print_json(&json!({
                "format": format.name(),
                "case": self.case,
                "width": cases[0].size().width,
                "height": cases[0].size().height,
                "pieces": Value::from_iter(cases[0].blockers().iter().map(|&at| cell(&scenes[0], at))),
                "searches": Value::from_iter(scenes.iter().map(search)),
            }))?;
        } else {
            report::print(draw::story(&scenes))?;
            // The story sorts routes by their cells, so it does not tell which one is the answer.
            if format.statement().asks.order.is_some() {
                let answer = Rules::new(format, None).answer_to(&cases[0], self.case.get());
                let lines = String::from_utf8_lossy(answer.trim_ascii_end()).replace('\n', " / ");
                report::print(format_args!(
                    "the answer: {}\n",
                    escape_start(lines.as_bytes(), 200)
                ))?;
            }
        }
        Ok(Status::Clean)
    }

    /// What the judge counts as the wanted case.
    fn find_case(&self) -> anyhow::Result<(Format, Vec<Case>)> {
        let mut input = files::open_cases(&self.file, self.format.format)?;
        let mut read = 0;
        let mut group = Vec::new();
        while let (Some(format), Some(case)) = (input.format, input.next().transpose()?) {
            group.push(case);
            if group.len() as u64 == format.statement().group {
                read += 1;
                if read == self.case.get() {
                    return Ok((format, group));
                }
                group.clear();
            }
        }
        let name = files::name(&self.file);
        let cases = plural(read, "case");
        bail!("there is no case {} to show: {name} has {cases}", self.case)
    }
}

fn cell(scene: &Scene, cell: Cell) -> Value {
    json!(scene.view.numbers(cell))
}

fn search(scene: &Scene) -> Value {
    let cell = |at| cell(scene, at);
    let line =
        |x| Value::from_iter((0..scene.size.height).map(|y| scene.distance(Cell::new(x, y))));
    let barred = scene
        .barred
        .iter()
        .map(|jump| json!({ "from": cell(jump.from), "to": cell(jump.to), "leg": cell(jump.leg) }));
    json!({
        "from": cell(scene.from),
        "to": scene.to.map(cell),
        "moves": scene.to.and(scene.routes.moves()),
        "routes": scene.to.map(|_| scene.count.to_string()),
        "jumps": Value::from_iter(scene.routes.edges().map(|(from, to)| [cell(from), cell(to)])),
        "barred": Value::from_iter(barred),
        "distances": Value::from_iter((0..scene.size.width).map(line)),
    })
}

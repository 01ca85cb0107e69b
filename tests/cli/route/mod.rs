//! `canter route`, `canter show`, and the judges that the search of any rectangle answers.

mod judges;
mod pairs;
mod pictures;
mod single;

use serde_json::Value;

use crate::harness::printed;

fn json(line: &str, stdin: &str) -> Value {
    serde_json::from_str(&printed(&format!("{line} --json"), stdin)).unwrap()
}

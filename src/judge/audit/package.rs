//! The parts of a problem's package that are not its tests, though some look like them.

use std::collections::HashSet;

use super::listing::Entry;

/// A judge's layout. A folder that holds one of the `signs` has it, and then its `parts` are no
/// tests. Elsewhere these are names like any other: `files/1.in` may well be a test.
struct Package {
    signs: &'static [&'static str],
    /// `*` stands for any text.
    parts: &'static str,
}

const PACKAGES: [Package; 4] = [
    // Polygon.
    Package {
        signs: &["problem.xml", "tests/01"],
        parts: "check.* doall.* files problem.xml scripts solutions statement-sections statements \
                stresses tags wipe.*",
    },
    // Kattis and DOMjudge.
    Package {
        signs: &["data/secret", "data/sample"],
        parts: "*_validator *_validators .timelimit attachments domjudge-problem.ini generators \
                problem.yaml problem_statement solution statement submissions",
    },
    // Their folder `data`.
    Package {
        signs: &["secret", "sample"],
        parts: "invalid_* valid_output test_group.yaml testdata.yaml",
    },
    // Hydro and Luogu.
    Package { signs: &["config.yaml", "config.yml"], parts: "config.yaml config.yml" },
];

pub(super) fn drop_own_parts(entries: &mut Vec<Entry>) {
    // A zip need not list its folders, so each is found from the paths in it.
    let paths = entries.iter().flat_map(|entry| {
        steps(&entry.text).map(|(folder, name)| &entry.text[..folder.len() + name.len()])
    });
    let is_sign =
        |path: &&str| PACKAGES.iter().flat_map(|it| it.signs).any(|it| path.ends_with(it));
    let paths = HashSet::<_>::from_iter(paths.filter(is_sign).map(str::to_owned));
    let is_own_part = |(folder, name): (&str, &str)| {
        PACKAGES.iter().any(|Package { signs, parts }| {
            parts.split(' ').any(|part| fits(name, part))
                && signs.iter().any(|sign| paths.contains(&format!("{folder}{sign}")))
        })
    };
    entries.retain(|entry| !steps(&entry.text).any(is_own_part));
}

/// Each part of `path`, with all that comes before it.
fn steps(path: &str) -> impl Iterator<Item = (&str, &str)> {
    let starts = [0].into_iter().chain(path.match_indices('/').map(|(slash, _)| slash + 1));
    starts.map(|start| &path[..start]).zip(path.split('/'))
}

fn fits(name: &str, pattern: &str) -> bool {
    match pattern.split_once('*') {
        Some((start, end)) => name.starts_with(start) && name.ends_with(end),
        None => name == pattern,
    }
}

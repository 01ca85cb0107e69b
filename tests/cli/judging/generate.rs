//! `canter gen`

use super::FORMATS;
use crate::harness::*;

/// These bytes are promised for every release. The count is past the end of the second block.
#[test]
fn uniform_never_changes() {
    let digests = FORMATS.map(|format| {
        digest(&printed(&format!("gen -f {format} -n 40000 --profile uniform --seed 42"), ""))
    });
    assert_eq!(
        digests,
        [
            0x8227_6e70_8707_9b97,
            0x7455_0355_c930_6e24,
            0x9ad2_8c1f_0aac_6863,
            0xfd3b_dd5c_8e23_8b35,
            0x871a_22a4_804c_8701,
            0x1f37_f8cc_a308_e16c,
        ]
    );
}

#[test]
fn threads_change_nothing_and_fewer_cases_are_a_prefix() {
    for (options, count) in [("-f 07206 --profile uniform", 70_000), ("-f a634", 3000)] {
        let generate = |count, more| printed(&format!("gen {options} -n {count} {more}"), "");
        let whole = generate(count, "-j 1");
        assert!(whole == generate(count, "-j 2") && whole == generate(count, "-j 7"));
        assert!(whole.starts_with(&generate(count / 2, "")));
        assert!(!whole.starts_with(&generate(5, "--seed 2")));
    }
}

#[test]
fn every_profile_is_valid_or_says_why_there_is_none() {
    for format in FORMATS {
        for profile in ["mixed", "uniform", "long", "many", "unique", "edge", "unreachable"] {
            let ran = canter(&format!("gen -f {format} -n 25 --profile {profile}")).run();
            match (format, profile) {
                ("a634" | "07206", _)
                | ("p1443", "unreachable")
                | (_, "mixed" | "uniform" | "long" | "edge") => {
                    canter(&format!("validate --bulk -f {format}"))
                        .run_on(ran.stdout)
                        .says(0, "valid, 25 cases");
                }
                _ => ran.says(2, &format!("{format} has no `{profile}` profile")),
            }
        }
    }
}

#[test]
fn only_a_named_landing_rule_lets_answers_depend_on_it() {
    for (option, agree) in [("", true), ("--landing allowed", false), ("--landing blocked", false)]
    {
        let cases = printed(&format!("gen -f 07206 -n 100 {option}"), "");
        let solve = |rule| printed(&format!("solve --landing {rule}"), &cases);
        assert_eq!(solve("allowed") == solve("blocked"), agree, "{option}");
    }
}

#[test]
fn writes_a_file() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("cases.in");
    canter("gen -f poj1915 -n 3 -o").arg(&path).run().exits(0);
    assert_eq!(read(path), printed("gen -f poj1915 -n 3", ""));
    assert_eq!(printed("gen -f poj1915 -n 0", ""), "0\n");
}

//! Which answer belongs to which input.

use std::collections::HashMap;

use super::names::{KEYS, Name, Part};

/// The files of some data, each as its place in the list of their paths.
pub(super) struct Pairing {
    /// Each input and its answers: none, one, or both a `.out` and a `.ans`.
    pub tests: Vec<(usize, Vec<usize>)>,
    /// All other files, each with why it belongs to no test.
    pub strays: Vec<(usize, &'static str)>,
}

/// Pairs the files at `paths`, and keeps their order.
pub(super) fn pair<'a>(paths: impl Iterator<Item = &'a str>) -> Pairing {
    let names: Vec<_> = paths.map(Name::new).collect();
    let keys: Vec<_> = names.iter().map(Name::keys).collect();
    let files = || 0..names.len();
    let having = |part| files().filter(|&file| names[file].part == part).collect::<Vec<_>>();

    let mut answers_of = vec![Vec::new(); names.len()];
    let mut unclaimed = having(Part::Answer);
    for inputs in [having(Part::Input), having(Part::Unmarked)] {
        let keys = &keys;
        for key in (0..KEYS).map(|level| move |file: usize| &keys[file][level]) {
            let mut waiting = HashMap::<_, Vec<_>>::new();
            for &input in inputs.iter().filter(|&&input| answers_of[input].is_empty()) {
                waiting.entry(key(input)).or_default().push(input);
            }
            // An answer that two inputs could claim goes to neither.
            unclaimed.retain(|&answer| match waiting.get(key(answer)).map(Vec::as_slice) {
                Some(&[input]) => {
                    answers_of[input].push(answer);
                    false
                }
                _ => true,
            });
        }
    }

    let mut pairing = Pairing { tests: Vec::new(), strays: Vec::new() };
    for ((file, name), answers) in files().zip(&names).zip(answers_of) {
        let is_claimed = name.part == Part::Answer && unclaimed.binary_search(&file).is_err();
        if !answers.is_empty() || name.is_sure_input() {
            pairing.tests.push((file, answers));
        } else if !is_claimed {
            pairing.strays.push((file, why_passed_over(name.part)));
        }
    }
    pairing
}

fn why_passed_over(part: Part) -> &'static str {
    match part {
        Part::Answer => "no input has this answer",
        Part::Input => "it is named like an input, but has no answer",
        Part::Archive => "an archive inside the data is not opened; unpack it to check it",
        Part::Unmarked | Part::Other => "not named like an input or an answer",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each input and its answers, then the strays.
    fn paired(paths: &str) -> String {
        let paths: Vec<_> = paths.split(' ').collect();
        let Pairing { tests, strays } = pair(paths.iter().copied());
        let list =
            |files: &[usize]| files.iter().map(|&it| paths[it]).collect::<Vec<_>>().join("+");
        let tests =
            tests.iter().map(|(input, answers)| format!("{}={} ", paths[*input], list(answers)));
        let strays: Vec<_> = strays.iter().map(|stray| stray.0).collect();
        format!("{}| {}", tests.collect::<String>(), list(&strays))
    }

    #[test]
    fn each_judge_s_names_are_paired() {
        for (input, answer) in [
            ("#.in.txt", "#.out.txt"),
            ("#.in.gz", "#.ans"),
            ("#.in.zst", "#.out.zst"),
            ("game.in#", "game.out#"),
            ("game.in.#a", "game.out.#a"),
            ("input#.txt", "output#.txt"),
            ("input#.in", "output#.out"),
            ("test_#_in.txt", "test_#_expected.txt"),
            ("input/input#.txt", "output/output#.txt"),
            ("a/in/b#.txt", "a/out/b#.txt"),
            ("#/input.txt", "#/output.txt"),
            ("tests/0#", "tests/0#.a"),
            ("tests/0#", "answers/0#"),
            ("00#.dat", "00#.ans"),
            ("马#.in", "马#.ok"),
            ("game.in#", "game.ou#"),
            ("inputA#.txt", "outputA#.txt"),
            ("inA#.txt", "outA#.txt"),
            ("INPUTA#.TXT", "OUTPUTA#.TXT"),
            ("sampleinput#.txt", "sampleoutput#.txt"),
            ("测试in#.txt", "测试out#.txt"),
            ("样例输入#.txt", "样例输出#.txt"),
        ] {
            let [one, two] = ["1", "2"].map(|n| format!("{input}={answer}").replace('#', n));
            let both = format!("{one} {two}");
            assert_eq!(paired(&both.replace('=', " ")), both + " | ");
        }
    }

    #[test]
    fn letter_case_counts_only_where_it_tells_files_apart() {
        assert_eq!(paired("T1.IN t1.Out"), "T1.IN=t1.Out | ");
        assert_eq!(paired("A.in a.in A.out a.out"), "A.in=A.out a.in=a.out | ");
    }

    #[test]
    fn an_answer_in_another_folder_is_taken_if_it_has_one_claimant() {
        assert_eq!(paired("in/1.in out/1.out"), "in/1.in=out/1.out | ");
        assert_eq!(paired("a/1.in b/1.in c/1.out"), "a/1.in= b/1.in= | c/1.out");
        assert_eq!(paired("a/1.in b/1.in b/1.out"), "a/1.in= b/1.in=b/1.out | ");
    }

    #[test]
    fn an_input_may_have_both_kinds_of_answer() {
        assert_eq!(paired("1.in 1.ans 1.out a.out"), "1.in=1.ans+1.out | a.out");
    }

    #[test]
    fn no_file_is_passed_over_in_silence() {
        assert_eq!(paired("input3.txt"), "input3.txt= | ");
        for path in [
            "tests/03",
            "test3.txt",
            "output3.txt",
            "in/c.txt",
            "a.in.bak",
            "1.in~",
            "3.req",
            "1.in.xz",
        ] {
            assert_eq!(paired(path), format!("| {path}"));
        }
    }

    #[test]
    fn what_lies_beside_tests_is_no_test() {
        let others =
            "LICENSE notes.txt config.yaml input.cpp sol sol.py 1.png in/gen.py .git/ab/12";
        assert_eq!(paired(others), format!("| {}", others.replace(' ', "+")));
        assert_eq!(paired("horse horse.in horse.out"), "horse.in=horse.out | horse");
    }
}

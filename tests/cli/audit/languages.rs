//! Valid programs pass, however their authors name and write them.

use serde_json::Value;

use super::{audit, column, numbered};
use crate::harness::*;

const TEST: [[&str; 2]; 1] = [["12 16\n18 10\n", "8\n9\n"]];

/// The rows of a class that has these `files`.
fn grade(files: &[(&str, &str)], flags: &[&str]) -> Value {
    let class = directory(files.iter().copied());
    let own = ["--timeout=60", "--solution", class.path().to_str().unwrap()];
    audit(numbered(&TEST), &[&own, flags].concat()).1["solutions"].take()
}

#[track_caller]
fn assert_verdicts(rows: &Value, verdicts: &str) {
    assert_eq!(column(rows, "verdict").join(" "), verdicts, "{rows:#}");
}

#[test]
fn cpp_is_built_under_the_first_standard_that_takes_it() {
    needs!("gcc", "g++");
    let only = |standard| {
        format!(
            "#include <stdio.h>\nstatic_assert(__cplusplus / 100 == {standard}, \"\");\n\
             int main() {{ puts(\"8\\n9\"); }}"
        )
    };
    let c = "#include <stdio.h>\nint main(void) { int class = 8; printf(\"%d\\n9\\n\", class); }";
    let files = [
        ("a.cxx", &*only(2017)),
        ("b.c++", &only(2014)),
        ("c.C", &only(2011)),
        ("d.cc", &only(2020)),
        ("e.C", c),
        ("f.cpp", "#if __cplusplus / 100 == 2017\n#error first\n#endif\n#error later"),
    ];
    let rows = grade(&files, &[]);
    assert_verdicts(&rows, "passed passed passed passed passed compile_error");
    assert!(column(&rows[5]["failures"], "reason")[0].contains("#error first"));
}

#[test]
fn the_sources_in_a_subfolder_are_built_together() {
    needs!("rustc", "g++");
    let main = "#include <stdio.h>\n#include \"a.h\"\n#include \"nine.cpp\"\n\
                int main() { printf(\"%d\\n%d\\n\", eight(), nine()); }";
    let files = [
        ("cpp/src/main.cpp", main),
        ("cpp/src/nine.cpp", "int nine() { return 9; }"),
        ("cpp/src/lib/eight.c", "int eight(void) { return 8; }"),
        ("cpp/include/a.h", "extern \"C\" int eight();"),
        ("cpp/build.sh", "make"),
        ("cpp/Debug/main.d", "main.o: main.cpp"),
        ("rust/horse.rs", "mod say; fn main() { say::it() }"),
        ("rust/say.rs", "pub fn it() { println!(\"8\\n9\") }"),
    ];
    assert_verdicts(&grade(&files, &[]), "passed passed");
}

#[test]
fn a_source_may_be_in_utf16() {
    needs!("gcc", "python3");
    let c = "#include <stdio.h>\r\nint main(void) { puts(\"8\\n9\"); } // 马";
    let class = directory([("a.c", utf16(c)), ("b.py", utf16("print('8\\n9')"))]);
    let flags = ["--timeout=60", "--solution", class.path().to_str().unwrap()];
    assert_verdicts(&audit(numbered(&TEST), &flags).1["solutions"], "passed passed");
}

#[test]
fn java_may_have_any_names() {
    needs!("javac");
    let main = |body| format!("public static void main(String[] a) {{ {body} }}");
    let says =
        main("if (System.getProperty(\"ONLINE_JUDGE\") != null) System.out.println(\"8\\n9\");");
    let files = [
        (
            "a.java",
            &*format!("class G {{ public class Edge {{}} }} public class Main {{ {says} }}"),
        ),
        ("b.java", &format!("//******** horse ********\npublic class Knight {{ {says} }}")),
        ("c/Main-1.java", &format!("public class Main {{ {} }}", main("hw.Help.say();"))),
        (
            "c/Help-1.java",
            "package hw; public class Help { public static void say() { System.out.println(\"8\\n9\"); } }",
        ),
        ("d.java", "public class Knight { int x = ; }"),
    ];
    let rows = grade(&files, &[]);
    assert_verdicts(&rows, "passed passed passed compile_error");
    assert!(column(&rows[3]["failures"], "reason")[0].contains("\nd.java:1: error: illegal"));
}

#[test]
fn javas_heap_is_sized_from_the_memory_limit() {
    needs!("javac");
    let keeping = |mib| {
        format!(
            "public class Main {{ public static void main(String[] a) {{ \
             int[][] kept = new int[{mib} * 16][]; \
             for (int i = 0; i < 8000; i++) kept[i % kept.length] = new int[16384]; \
             System.out.println(\"8\\n9\"); }} }}"
        )
    };
    let rows = grade(&[("a.java", &keeping(16)), ("b.java", &keeping(200))], &["--memory=128"]);
    assert_verdicts(&rows, "passed memory");
}

#[test]
fn a_first_line_names_the_interpreter() {
    needs!("python3");
    let says = "import os\nif 'ONLINE_JUDGE' in os.environ: print('8\\n9')";
    let files = [
        ("a.py", &*format!("#!/opt/nowhere/python3.1\r\n{says}")),
        ("b.py", &format!("#!coding=utf-8\n{says}")),
        ("c.py", &format!("#!/usr/bin/env python1\n{says}")),
        ("d.py", "#!/usr/bin/env sh\necho 8; echo 9"),
        ("e.sh", "echo 8; echo 9"),
    ];
    assert_verdicts(&grade(&files, &[]), "passed passed cannot_start passed not_graded");
}

#[test]
fn only_a_program_that_opens_a_file_gets_the_hint_of_files() {
    needs!("gcc", "python3");
    let freopen = "#include <stdio.h>\nint main(void) { int a; freopen(\"a.in\", \"r\", stdin); \
                   freopen(\"a.out\", \"w\", stdout); if (scanf(\"%d\", &a) == 1) puts(\"8\\n9\"); }";
    let open = "import os; open('a.in'); assert 'ONLINE_JUDGE' not in os.environ\n\
                print('8\\n9', file=open('a.out', 'w'))";
    let files = [("a.c", freopen), ("b.py", open), ("c.c", "int main() {}")];
    let hints = |rows| Vec::from_iter(column(rows, "hint").iter().map(|it| it.contains("--files")));
    let [without, with] = [&[][..], &["--files=a.in,a.out"]].map(|flags| grade(&files, flags));
    assert_eq!([hints(&without), hints(&with)], [[true, true, false], [false; 3]]);
    assert_verdicts(&with, "passed passed wrong_answer");
}

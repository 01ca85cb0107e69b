//! The examples in the manual.
#![cfg(unix)]

#[test]
fn the_examples_print_what_they_show() {
    trycmd::TestCases::new().case("README*.md").case("docs/*.md");
}

//! The tools of a judge, and how they reach a verdict.
//!
//! One standard serves them all: canter's own exact answer, as far as the statement gives one.
//! [`Rules`](crate::cases::rules::Rules) say what that leaves open. Nobody is failed over an open
//! point, or by an answer file, which may be wrong.
//!
//! # One run of a program on one test
//!
//! The first of these questions that is answered with no gives the verdict.
//!
//! | | question | if not | asked in |
//! |---|---|---|---|
//! | 1 | Is there a program in a known language, and a valid test? | `not_graded` | [`run`](crate::run), [`validate`] |
//! | 2 | Does it compile, and start? | `compile_error`, `cannot_start` | [`run`](crate::run) |
//! | 3 | Does it keep within its limits? | `timeout`, `memory`, `too_much_output` | [`run`](crate::run) |
//! | 4 | Does it exit with code 0? | `crash` | [`run`](crate::run) |
//! | 5 | Has each answer the right words, with nothing after the last? | `wrong_answer` | [`check`] |
//! | 6 | Are they laid out as the statement says? | `misformatted` | [`check`] |
//!
//! Otherwise it has `passed`. A failure of canter's or the machine's is an error, and no verdict.
//!
//! The program reads the test's clean text. In steps 5 and 6, the right words are ours, with three
//! allowances. Where the statement takes any shortest route, any will do. Where it is silent on a
//! case, any answer will do. Where it leaves the landing rule open, either rule will do, but one
//! output must keep to one. Line endings and blanks at the end of a line are forgiven, and so is
//! what else the problem's judge forgives: blank lines, or the spacing within a table's line.
//!
//! # Which runs count
//!
//! A timeout, or any failure while other programs ran, may be the machine's doing. Such a run is
//! [made again](crate::run::Verdict::needs_second_run) alone, and the second counts. But once a
//! timeout has counted, `audit` takes that program's later ones at their word, and after three it
//! runs no more tests unless all are asked for.
//!
//! # From runs to a report
//!
//! - [`audit`] runs each program on each valid test of some data. The program's verdict is that of
//!   its first failure, and it must keep to one landing rule throughout. The data's answer files go
//!   through steps 5 and 6 too.
//! - [`stress`] makes tests until the program fails one, and shrinks that while the verdict stays.
//! - [`suite`] chooses a few tests that fail every known mistake, and each wrong program given.
//!
//! The last two hold a test in memory as a [`trial`], and `audit` stores its tests in files.
//!
//! # What is said beside a verdict
//!
//! None of this changes a verdict, and each needs evidence.
//!
//! - A *cause* is one of the known mistakes in [`faults`]. It is named only if the program prints
//!   that fault's wrong answers, also on further tests that tell the fault from others.
//! - A *hint* needs its sign, such as a program that prints nothing and opens a file.
//! - If the problem was only guessed, and the answers are all right for another, there is no
//!   verdict: [`guess`] ends the job, and names that problem.

pub(crate) mod audit;
mod cause;
pub(crate) mod check;
pub(crate) mod faults;
pub(crate) mod guess;
mod layout;
pub(crate) mod limits;
pub(crate) mod stress;
pub(crate) mod suite;
pub(crate) mod trial;
pub(crate) mod validate;

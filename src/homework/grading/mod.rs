//! What every homework's grader reports: findings, and a grade made of them.

pub mod diagnostic;
mod example;
mod findings;
mod grade;
pub mod statistics;

pub use diagnostic::Diagnostic;
pub use example::Example;
pub use findings::FindingId;
pub use grade::{Grade, Status};

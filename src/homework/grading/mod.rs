//! What every homework's grader reports: findings, and a grade made of them.

pub mod diagnostic;
mod findings;
mod grade;
pub mod statistics;

pub use diagnostic::{Diagnostic, Example};
pub use findings::FindingId;
pub use grade::{Grade, Status};

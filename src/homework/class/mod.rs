//! A whole class: dividing a folder or an archive among its students, their marks, and their reports.

mod division;
mod entry;
mod hand_in;
mod marks;
mod pictures;
mod points;
mod reports;
mod roster;
mod students;
#[cfg(test)]
mod tests;

pub use division::Class;
pub use marks::{Mark, summary, tally, to_csv};
pub use pictures::PictureMaker;
pub use points::Points;
pub use reports::Reports;
pub use roster::{Roster, Student};

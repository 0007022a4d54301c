//! What each task is worth.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use crate::homework::grading::Grade;
use crate::homework::ssr::ASSIGNMENT;

/// Each task's name and its worth, in the assignment's order.
#[derive(Clone, Debug, PartialEq)]
pub struct Points(pub Vec<(&'static str, f64)>);

impl Points {
    pub const MAX: f64 = 1e6;

    /// A task gives all of its points or none.
    pub fn earned(&self, grade: &Grade) -> f64 {
        rounded(self.0.iter().zip(&grade.tasks).filter(|(_, task)| task.passed).map(|((_, worth), _)| worth).sum())
    }

    pub fn total(&self) -> f64 {
        rounded(self.0.iter().map(|(_, worth)| worth).sum())
    }
}

/// So that 0.1 and 0.2 make 0.3, and no tasks make 0 rather than -0.
fn rounded(sum: f64) -> f64 {
    (sum * 1e6).round() / 1e6 + 0.0
}

impl Default for Points {
    fn default() -> Self {
        Self(ASSIGNMENT.tasks.iter().map(|&(task, _)| (task, 1.0)).collect())
    }
}

impl FromStr for Points {
    type Err = Error;

    /// Reads `direct=10,march=15`, with the comma of a Chinese keyboard too.
    fn from_str(text: &str) -> Result<Self> {
        let (mut points, mut named) = (Self::default(), Vec::new());
        let tasks = ASSIGNMENT.tasks.iter().map(|&(task, _)| task).collect::<Vec<_>>().join(", ");
        for part in text.split([',', '，']).map(str::trim).filter(|part| !part.is_empty()) {
            let (name, number) = part.split_once('=').with_context(|| format!("`{part}` is not of the form TASK=N"))?;
            let (task, worth) = (points.0.iter_mut().find(|(task, _)| task.eq_ignore_ascii_case(name.trim())))
                .with_context(|| format!("there is no task `{}`. The tasks are {tasks}", name.trim()))?;
            ensure!(!named.contains(task), "`{task}` is named twice");
            named.push(*task);
            let number = number.trim().parse().ok().filter(|number| (0.0..=Self::MAX).contains(number));
            *worth = number.with_context(|| format!("`{task}` must be worth a number from 0 to {}", Self::MAX))?;
        }
        Ok(points)
    }
}

#[test]
fn a_task_that_is_not_named_is_worth_one_and_a_slip_is_refused_with_its_cause() {
    assert_eq!(
        "March = 0.2，direct=0.1,".parse::<Points>().unwrap().0,
        [("direct", 0.1), ("march", 0.2), ("indirect", 1.0)]
    );
    assert_eq!("march=0.2,direct=0.1,indirect=0".parse::<Points>().unwrap().total(), 0.3);
    let slips = [
        ("bounce=1", "direct, march, indirect"),
        ("march", "TASK=N"),
        ("march=1,march=2", "twice"),
        ("march=-1", "from 0"),
        ("march=nan", "from 0"),
    ];
    slips
        .iter()
        .for_each(|(text, cause)| assert!(text.parse::<Points>().unwrap_err().to_string().contains(cause), "{text}"));
}

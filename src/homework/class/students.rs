//! Tells by their names which of a folder's entries belong to one student. To merge two students would hide one of
//! them, so in doubt each entry keeps a row of its own.

use std::collections::{BTreeMap, HashSet};

use super::entry::Entry;
use super::hand_in::{HandIn, has_answer};

/// What Moodle and Blackboard write after the student.
const MARKS: [&str; 2] = ["_assignsubmission_", "_attempt_"];

/// The student and their id in Canvas's `student_LATE_id_file-id_name`, where `LATE` is optional.
fn canvas_student(name: &str) -> Option<(&str, &str)> {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    match name.split('_').filter(|part| !part.eq_ignore_ascii_case("late")).collect::<Vec<_>>()[..] {
        [student, id, file_id, _, ..] if !is_number(student) && is_number(id) && is_number(file_id) => {
            Some((student, id))
        }
        _ => None,
    }
}

/// Names such as `hw3_2024_20210001_li` have Canvas's shape too. There, the first parts are few, and each comes with
/// answers from several students.
fn is_from_canvas(entries: &[Entry]) -> bool {
    let mut students = BTreeMap::<_, Vec<_>>::new();
    for (student, entry) in entries.iter().filter_map(|entry| Some((canvas_student(&entry.name)?, entry))) {
        students.entry(student).or_default().push(entry);
    }
    let names: HashSet<_> = students.keys().map(|(name, _)| name).collect();
    let has_several =
        |files: &&Vec<&Entry>| files.len() > 1 && files.iter().filter(|it| has_answer(it)).nth(1).is_some();
    names.len() > 1
        && 2 * names.len() > students.len()
        && 4 * students.values().filter(has_several).count() < students.len()
}

/// The one hand-in that a report goes with: it has the same name, or starts with the same student number.
fn owner<'a>(report: &Entry, hand_ins: &[&'a Entry]) -> Option<&'a Entry> {
    let stem = report.name.rsplit_once('.')?.0;
    let has_number = |text: &&str| text.as_bytes().windows(6).any(|run| run.iter().all(u8::is_ascii_digit));
    let start = stem.rfind(['_', '-', ' ']).map(|end| &stem[..=end]).filter(has_number);
    let is_owner = |entry: &&&Entry| {
        entry.name.rsplit_once('.').map_or(&*entry.name, |(own, _)| own) == stem
            || start.is_some_and(|start| entry.name.starts_with(start))
    };
    let [only] = hand_ins.iter().filter(is_owner).collect::<Vec<_>>()[..] else { return None };
    Some(only)
}

/// `prefix` goes before their files' paths, and `section` before their names.
pub fn by_student(entries: Vec<Entry>, prefix: &str, section: &str) -> Vec<HandIn> {
    let (is_canvas, hand_ins): (_, Vec<_>) =
        (is_from_canvas(&entries), entries.iter().filter(|it| it.may_be_hand_in()).collect());
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for entry in &entries {
        let marked = MARKS.iter().find_map(|mark| entry.name.split_once(mark)).map(|(student, _)| student.into());
        let on_canvas = || canvas_student(&entry.name).filter(|_| is_canvas).map(|(name, id)| format!("{name}_{id}"));
        let own = || (!entry.may_be_hand_in()).then(|| owner(entry, &hand_ins)).flatten().unwrap_or(entry);
        // Two entries may be spelt alike, so the place in the list tells them apart.
        let key = marked
            .or_else(on_canvas)
            .map_or_else(|| (own().name.clone(), Some(std::ptr::from_ref(own()))), |name| (name, None));
        groups.entry(key).or_default().push(entry.clone());
    }
    let mut taken = HashSet::new();
    let hand_in = |((name, _), entries): ((String, _), _)| {
        let name = format!("{section}{name}").replace(char::is_control, "\u{fffd}");
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let name =
            [name.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.clone())).unwrap_or_default();
        HandIn { name, prefix: prefix.into(), entries }
    };
    groups.into_iter().map(hand_in).collect()
}

//! The lessons that are built into the program, in the order to take them.

pub struct BuiltInLesson {
    pub id: &'static str,
    pub english: &'static str,
    pub chinese: &'static str,
}

macro_rules! lessons {
    ($($id:literal),+) => {
        &[$(BuiltInLesson {
            id: $id,
            english: include_str!(concat!("../../lessons/en/", $id, ".md")),
            chinese: include_str!(concat!("../../lessons/zh/", $id, ".md")),
        }),+]
    };
}

pub static BUILT_IN: &[BuiltInLesson] = lessons![
    "tour",
    "passes",
    "pi",
    "cosine",
    "march",
    "hiz",
    "limits",
    "bugs",
    "noise",
    "shadows",
    "lamps",
    "materials",
    "environment",
    "baked"
];

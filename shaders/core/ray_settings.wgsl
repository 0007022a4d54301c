// How rays are drawn. A software driver runs both sides of every branch, so the two usual choices are compiled in.

import package::core::frame::{frame, is_on};
import package::generated::{SAMPLING_COSINE, SEQUENCE_HOMEWORK, SEQUENCE_SOBOL};

// Both draw by the cosine, and make no deliberate mistake. The homework's march has none of our tests.
override DEFAULT_RAYS: bool = false;
override HOMEWORK_RAYS: bool = false;

fn ray_sampling() -> u32 {
    return select(frame.rays.sampling, SAMPLING_COSINE, DEFAULT_RAYS || HOMEWORK_RAYS);
}

fn ray_sequence() -> u32 {
    return select(select(frame.rays.sequence, SEQUENCE_HOMEWORK, HOMEWORK_RAYS), SEQUENCE_SOBOL, DEFAULT_RAYS);
}

fn makes_mistake(setting: u32) -> bool {
    return !(DEFAULT_RAYS || HOMEWORK_RAYS) && is_on(setting);
}

fn has_march_test(setting: u32) -> bool {
    return !HOMEWORK_RAYS && is_on(setting);
}

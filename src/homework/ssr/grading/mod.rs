//! Judges a student's shader by what it does on two scenes, and never by its text.

mod direct;
mod estimator;
mod examples;
mod indirect;
mod march;
mod sampling;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::Result;

use super::ASSIGNMENT;
use super::examiner::Examiner;
use crate::gpu::Gpu;
use crate::homework::grading::diagnostic::not_judged;
use crate::homework::grading::{Diagnostic, FindingId, Grade};
use crate::homework::submission::Submission;
use crate::platform::Progress;
use crate::render::{FrameInputs, GpuScene, Renderer};
use crate::scene::builtin;
use crate::settings::{BuiltIn, Settings, ShadowFilter};
use direct::IRRADIANCE;
use examples::{SIZE, in_room};

/// Far enough from π and 2π to tell a missing average from either.
const SAMPLES: u32 = 4;

pub struct Grader {
    room: Renderer,
    corner: Renderer,
}

impl Grader {
    pub async fn new(gpu: &Gpu) -> Result<Self> {
        let draw = async |name| {
            let scene = Arc::new(GpuScene::upload(gpu, builtin::build(name), &Progress::default()).await?);
            let own = scene.data.own_settings();
            let light_direction = own.light_direction.normalize();
            let settings =
                Settings { light_direction, light_radiance: IRRADIANCE, shadow_filter: ShadowFilter::Hard, ..own };
            let renderer = Renderer::new(gpu, FrameInputs::new(scene, settings, SIZE));
            gpu.flush().await.map(|()| renderer)
        };
        Ok(Self { room: draw(BuiltIn::Room).await?, corner: draw(BuiltIn::Corner).await? })
    }

    pub async fn grade(&self, submission: &Submission) -> Result<Grade> {
        let (gpu, program) = (self.room.gpu().clone(), submission.translate()?);
        gpu.guarded(async {
            let raised = submission.with_samples(SAMPLES).filter(|raised| raised.translate().is_ok());
            let mut examiner = Examiner::new(&gpu, raised.as_ref().unwrap_or(submission)).await?;
            let mut findings = self.judge_for_any_uniforms(&mut examiner).await;
            // It may be right for the one ray that it was written for.
            let is_in_doubt = |[direct, _, bounce]: &[Vec<Diagnostic>; 3]| {
                direct.iter().chain(bounce).any(|it| it.id == FindingId::Unexplained)
            };
            if raised.is_some() && findings.as_ref().map_or(true, is_in_doubt) {
                findings = self.judge_for_any_uniforms(&mut Examiner::new(&gpu, submission).await?).await;
            }
            Ok(Grade::new(&ASSIGNMENT, findings?, program.notes))
        })
        .await
    }

    /// Uniforms that nobody has supplied are tried at 0 and at 1. A task is judged only where they make no difference.
    async fn judge_for_any_uniforms(&self, examiner: &mut Examiner) -> Result<[Vec<Diagnostic>; 3]> {
        let (in_lighting, in_march) =
            (examiner.program.unsupplied_in_lighting.clone(), examiner.program.unsupplied_in_march.clone());
        let at_zero = self.judge(examiner).await;
        if in_lighting.is_empty() && in_march.is_empty() {
            return at_zero;
        }
        examiner.unsupplied = 1.0;
        let (Ok(mut findings), Ok(at_one)) = (at_zero, self.judge(examiner).await) else {
            return Ok([(); 3].map(|()| vec![depends_on(&[&in_lighting[..], &in_march].concat())]));
        };
        for ((findings, at_one), names) in findings.iter_mut().zip(at_one).zip([&in_lighting, &in_march, &in_lighting])
        {
            if !names.is_empty() && !is_settled(findings, &at_one) {
                *findings = vec![depends_on(names)];
            }
        }
        Ok(findings)
    }

    async fn judge(&self, examiner: &Examiner) -> Result<[Vec<Diagnostic>; 3]> {
        let (program, lighting) = (&examiner.program, examiner.lighting(&self.room, self.room.inputs(), 8).await?);
        let (model, mut on_direct) = direct::judge(&lighting, program.has_terms);
        if on_direct.is_empty() {
            on_direct.extend(self.test_normalisation(examiner).await?);
        }
        if !program.has_march {
            let shapeless =
                vec![not_judged(tr!("It has no function shaped like `bool RayMarch(vec3, vec3, out vec3)`."))];
            // Without a way to make its rays miss, its picture is not the direct light alone.
            if on_direct.iter().any(|it| it.id == FindingId::Unexplained) {
                on_direct.clone_from(&shapeless);
            }
            return Ok([on_direct, shapeless.clone(), shapeless]);
        }
        let mut on_bounce = indirect::judge(&lighting, model);
        if program.march_gives_more
            && on_bounce
                .iter()
                .any(|it| [FindingId::Unexplained, FindingId::NotWritten, FindingId::Nan].contains(&it.id))
        {
            on_bounce = vec![not_judged(tr!("Its march gives more than a hit, so ours cannot answer in its place."))];
        }
        let on_march = march::judge(&examiner.march(&self.corner, 4).await?, &examiner.march(&self.room, 6).await?);
        if on_march.iter().any(|it| it.id == FindingId::NotJudged) {
            on_bounce.clone_from(&on_march);
        }
        Ok([on_direct, on_march, on_bounce])
    }

    /// The homework's own sun is so near to length 1 that this hardly shows there.
    async fn test_normalisation(&self, examiner: &Examiner) -> Result<Option<Diagnostic>> {
        let mut doubled = self.room.inputs().clone();
        doubled.settings.light_direction *= 2.0;
        let short = examiner.lighting(&self.room, self.room.inputs(), 40).await?;
        let long = examiner.lighting(&self.room, &doubled, 40).await?;
        let changed = short.iter().zip(long).find(|(short, long)| long.direct.x > 1.2 * short.direct.x + 1e-4);
        let evidence = || tr!("The light grows with the length of `uLightDir`.");
        Ok(changed
            .map(|(record, _)| Diagnostic::new(FindingId::UnnormalisedLight, evidence(), Some(in_room(record, None)))))
    }
}

fn depends_on(names: &[String]) -> Diagnostic {
    not_judged(tr!("It depends on a uniform that is not supplied: %{names}.", names = names.join(", ")))
}

/// Whether a task passes under both values, or has the same mistakes under both and no third value would mend them.
fn is_settled(at_zero: &[Diagnostic], at_one: &[Diagnostic]) -> bool {
    const DOUBTFUL: [FindingId; 7] = [
        FindingId::Unexplained,
        FindingId::NotWritten,
        FindingId::Nan,
        FindingId::TooFewSteps,
        FindingId::StepTooLong,
        FindingId::StalledMarch,
        FindingId::UnevenDirections,
    ];
    let faults = |all: &[Diagnostic]| {
        all.iter().filter(|it| !it.advice || it.id == FindingId::NotJudged).map(|it| it.id).collect::<Vec<_>>()
    };
    faults(at_zero) == faults(at_one) && !faults(at_zero).iter().any(|id| DOUBTFUL.contains(id))
}

//! One tick of the ray controller: the rules, in order.

use parry3d::math::Vec3;

use super::{Method, Refusal, Settings, Stance, Standard, State, World};
use crate::controller::error::check_feet;
use crate::controller::{InputError, Probe};

/// Added to the step limit, in metres, so that rounding never refuses a step of exactly that height.
const STEP_SLACK: f32 = 0.0001;

/// Bounds the work of one move. At the default radius these substeps add up to 30 km.
const MAX_SUBSTEPS: f32 = 100_000.0;

/// Feet this close to the ray's hit are on the ground, in metres.
const STANDING_GAP: f32 = 0.01;

/// Moves characters of one kind through one world. It only borrows, so make one whenever you need it.
#[derive(Clone, Copy)]
pub struct RayController<'a> {
    settings: &'a Settings,
    world: &'a World<'a>,
    method: &'a dyn Method,
}

impl<'a> RayController<'a> {
    /// Checks `settings`. The controller runs on the rules of [`walk`](super::walk).
    pub fn new(settings: &'a Settings, world: &'a World<'a>) -> Result<Self, InputError> {
        settings.validate()?;
        Ok(Self::with_method(settings, world, &Standard))
    }

    /// A controller that runs on somebody else's rules, with settings that are known to be good.
    pub(crate) fn with_method(settings: &'a Settings, world: &'a World<'a>, method: &'a dyn Method) -> Self {
        Self { settings, world, method }
    }

    /// A character set down on the ground below `feet`, or left at `feet` if there is none.
    pub fn spawn(&self, feet: impl Into<Vec3>) -> Result<State, InputError> {
        let feet = feet.into();
        check_feet(feet)?;
        let ground = self.ground_below(feet);
        Ok(State { grounded: ground.is_some(), ..State::at(ground.unwrap_or(feet)) })
    }

    /// Moves by the horizontal part of `step`, in metres, and says what stopped the character short, if anything did.
    ///
    /// What the last substep of the move looked at is added to `probes`. A step that is not finite is no step.
    pub fn walk(&self, state: &mut State, step: Vec3, probes: Option<&mut Vec<Probe>>) -> Option<Refusal> {
        let step = if step.is_finite() { step.with_y(0.0) } else { Vec3::ZERO };
        let substeps = self.substeps(step.length());
        let mut attempt = self.advance(state, step / substeps);
        for _ in 1..substeps as u32 {
            if attempt.refusal.is_some() {
                break;
            }
            attempt = self.advance(state, step / substeps);
        }
        // Standing still asks for nothing, so it cannot be refused.
        attempt.refusal = attempt.refusal.filter(|_| step != Vec3::ZERO);
        if let Some(probes) = probes {
            self.record_probes(&attempt, probes);
        }
        attempt.refusal
    }

    /// How many substeps a move needs, so that none is long enough to skip a wall.
    fn substeps(&self, length: f32) -> f32 {
        let radius = self.settings.radius * self.settings.waist_width_scale;
        if self.settings.rules.cut_long_moves { (length / radius + 1.0).floor().min(MAX_SUBSTEPS) } else { 1.0 }
    }

    fn advance(&self, state: &mut State, substep: Vec3) -> Attempt {
        let wished = substep + state.remainder;
        let mut attempt = Attempt { from: state.feet, to: state.feet + wished, ground: None, refusal: None };
        attempt.refusal = self.try_step(&mut attempt, &mut state.feet).err();

        let ground = match attempt.refusal {
            None => attempt.ground,
            Some(_) => self.world.without_recording(|| self.ground_below(state.feet)),
        };
        state.grounded = ground.is_some_and(|ground| (ground.y - state.feet.y).abs() <= STANDING_GAP);
        state.remainder = match attempt.refusal {
            None => (wished - (attempt.to - attempt.from)).with_y(0.0),
            Some(_) => Vec3::ZERO,
        };
        attempt
    }

    /// The method itself: find the ground, judge the step, stand on the hit, test for walls.
    fn try_step(&self, attempt: &mut Attempt, feet: &mut Vec3) -> Result<(), Refusal> {
        let Settings { rules, step_height, .. } = *self.settings;

        attempt.ground = self.ground_below(attempt.to);
        if rules.need_ground && attempt.ground.is_none() {
            return Err(Refusal::NoGround);
        }

        let (from, to) = (attempt.from.y, attempt.ground.unwrap_or(attempt.to).y);
        if rules.limit_steps && !self.method.step_is_allowed(from, to, step_height + STEP_SLACK) {
            return Err(Refusal::StepTooLarge { rise: to - from, limit: step_height });
        }
        if rules.stand_on_hit {
            attempt.to.y = to;
        }

        let (before, after) = (self.stance(attempt.from), self.stance(attempt.to));
        *feet = if rules.roll_back { self.method.keep_or_roll_back(self.world, before, after) } else { after.feet };
        if *feet == after.feet { Ok(()) } else { Err(Refusal::Wall { depth: self.world.overlap_depth(after.waist) }) }
    }

    fn ground_below(&self, feet: Vec3) -> Option<Vec3> {
        self.method.ground_below(self.world, self.settings.body(), feet)
    }

    fn stance(&self, feet: Vec3) -> Stance {
        let mut waist = self.method.waist_cylinder(self.settings.body(), feet);
        waist.shape.radius *= self.settings.waist_width_scale;
        waist.shape.half_height *= self.settings.waist_height_scale;
        Stance { feet, waist }
    }

    fn record_probes(&self, attempt: &Attempt, probes: &mut Vec<Probe>) {
        if let Some(ray) = self.world.take_last_ray() {
            probes.push(Probe::Ray { origin: ray.origin, direction: ray.dir, hit: attempt.ground });
        }
        if self.settings.rules.limit_steps {
            let centre = attempt.to.with_y(attempt.from.y);
            probes.push(Probe::StepBand { centre, reach: self.settings.step_height });
        }
        let waist = self.stance(attempt.to).waist;
        probes.push(Probe::Waist(waist));
        probes.extend(self.world.deepest_overlap(waist).and_then(|overlap| overlap.triangle).map(Probe::Touched));
        if let Some(reason) = attempt.refusal {
            let feet = attempt.ground.unwrap_or(attempt.to);
            probes.push(Probe::Refused { feet, reason });
        }
    }
}

/// One substep of a move, and its result.
struct Attempt {
    from: Vec3,
    to: Vec3,
    ground: Option<Vec3>,
    refusal: Option<Refusal>,
}

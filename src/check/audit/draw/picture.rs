//! The picture of one finding: a cutaway of the level, with the player, the bot's path and the measured lengths.

use std::io;

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Vec2, Vec3};
use parry3d::shape::{SharedShape, Triangle};

use super::canvas::{Canvas, Colour, TEXT};
use super::{BLACK, OUTLINE, WATER, WHITE, colour_of, raster};
use crate::check::audit::finding::{Cause, Kind, Span};
use crate::check::audit::task::Action;
use crate::check::audit::wording::metres;
use crate::check::audit::world::BotWorld;
use crate::check::audit::{Audit, Finding};
use crate::level::{Solid, VolumeKind};

/// In pixels.
const COLUMNS: usize = 640;
const ROWS: usize = 420;

/// The camera looks this many degrees downward: more for what lies in the floor. It is this many to the side of the
/// bot's heading.
const PITCH: f32 = 25.0;
const STEEP_PITCH: f32 = 42.0;
const ASIDE: f32 = 32.0;

/// The picture shows at least this many of the character's heights around the finding, and this many times its size.
const LEAST_REACH: f32 = 1.15;
const MARGIN: f32 = 1.25;

const SKY: Colour = Colour::new(244.0, 246.0, 249.0);
const FLOOR: Colour = Colour::new(176.0, 214.0, 188.0);
const WALL: Colour = Colour::new(206.0, 200.0, 190.0);
const PLATFORM: Colour = Colour::new(242.0, 193.0, 78.0);
const LADDER: Colour = Colour::new(150.0, 100.0, 40.0);
const PLAYER: Colour = Colour::new(30.0, 90.0, 200.0);

/// Faces that meet at more than 20° have a line between them: the cosine of that angle.
const CREASE: f32 = 0.94;

/// An orthographic camera. It leaves out what would hide the finding.
struct Camera {
    /// What is in the middle of the picture.
    focus: Vec3,
    right: Vec3,
    down: Vec3,
    forward: Vec3,
    pixels_per_metre: f32,
    /// The level is cut to this box.
    shown: Aabb,
    /// Above this point, what is on the camera's side of it is cut away too.
    cut: Vec3,
}

impl Camera {
    fn of(finding: &Finding, world: &BotWorld) -> Self {
        let (params, worst) = (&world.params, &finding.incidents.worst);
        let is_in_the_floor = matches!(finding.kind, Kind::Hole | Kind::Trap);
        let ends = worst.symptom.spans().into_iter().flat_map(|Span(from, to)| [from, to]);
        let mut subject = Aabb::from_points(ends.chain([finding.at, finding.at + Vec3::Y * params.height]));
        if is_in_the_floor {
            subject.merge(&finding.bounds);
        }
        let reach = (subject.half_extents().length() * MARGIN).max(LEAST_REACH * params.height);

        let heading = worst.task.walk.with_y(0.0).normalize_or(Vec3::NEG_Z);
        // From the side that has more room.
        let room = |ahead: &Vec3| {
            let wall = world.query.obstacle(finding.at + Vec3::Y * params.height / 2.0, -*ahead, reach);
            wall.map_or(reach, |wall| wall.distance)
        };
        let [left, right] = [ASIDE, -ASIDE].map(|angle| heading.rotate_y(angle.to_radians()));
        let ahead = if room(&left) > room(&right) { left } else { right };
        let (sine, cosine) = if is_in_the_floor { STEEP_PITCH } else { PITCH }.to_radians().sin_cos();
        let (forward, right) = (ahead * cosine - Vec3::Y * sine, ahead.cross(Vec3::Y));

        let mut shown = Aabb::from_half_extents(subject.center(), Vec3::splat(2.0 * reach));
        shown.maxs.y = subject.maxs.y + params.height / 2.0;
        shown.mins.y = subject.mins.y - params.height;
        let nearest = match worst.symptom.cause {
            Cause::Hole(_) | Cause::Trap(..) => subject.center(),
            _ => finding.at - ahead * params.radius * 2.0,
        };
        Self {
            focus: subject.center(),
            right,
            down: forward.cross(right),
            forward,
            pixels_per_metre: ROWS as f32 / (2.0 * reach),
            shown,
            cut: nearest.with_y(finding.at.y + params.knee()),
        }
    }

    /// X and Y in pixels, and the depth in metres.
    fn project(&self, point: Vec3) -> Vec3 {
        let offset = point - self.focus;
        let across = Vec2::new(offset.dot(self.right), offset.dot(self.down)) * self.pixels_per_metre;
        (across + Vec2::new(COLUMNS as f32, ROWS as f32) / 2.0).extend(offset.dot(self.forward))
    }

    fn pixel(&self, point: Vec3) -> Vec2 {
        self.project(point).truncate()
    }

    fn unproject(&self, column: usize, row: usize, depth: f32) -> Vec3 {
        let across =
            Vec2::new(column as f32 - COLUMNS as f32 / 2.0, row as f32 - ROWS as f32 / 2.0) / self.pixels_per_metre;
        self.focus + self.right * across.x + self.down * across.y + self.forward * depth
    }

    fn shows(&self, point: Vec3) -> bool {
        let is_cut_away = point.y > self.cut.y && (point - self.cut).with_y(0.0).dot(self.forward) < 0.0;
        self.shown.contains_local_point(point) && !is_cut_away
    }
}

/// The nearest surface at one pixel.
#[derive(Clone, Copy)]
struct Fragment {
    depth: f32,
    /// Of the side that faces the camera.
    normal: Vec3,
    is_platform: bool,
}

/// `path` has the feet on each tick of the finding's recording.
pub fn draw(Audit { world, .. }: &Audit, finding: &Finding, path: &[Vec3]) -> io::Result<Vec<u8>> {
    let (camera, worst) = (Camera::of(finding, world), &finding.incidents.worst);
    let mut canvas = Canvas::new(Vec2::new(COLUMNS as f32, ROWS as f32), SKY)?;
    let (first, moment) = match worst.task.action {
        Action::Ride(ride) => (ride.tick as usize + 1, path.iter().position(|&feet| feet == finding.at)),
        _ => (1, None),
    };
    let fixed = world.query.triangles_in(camera.shown).map(|(triangle, _)| (triangle, false));
    let platforms = platforms_at(moment.unwrap_or(0) as u64, world).into_iter().map(|triangle| (triangle, true));
    draw_level(&mut canvas, &camera, fixed.chain(platforms), world);

    for (_, volume) in world.volumes.near(camera.shown).filter(|(_, volume)| volume.kind != VolumeKind::Gravity) {
        let corners = Aabb::new(-volume.half, volume.half).vertices().map(|corner| camera.pixel(volume.pose * corner));
        let colour = if volume.kind == VolumeKind::Water { WATER } else { LADDER };
        Aabb::EDGES_VERTEX_IDS.iter().for_each(|&(from, to)| canvas.line(corners[from], corners[to], 1.5, colour));
    }
    let colour = colour_of(finding.kind);
    for &place in finding.incidents.places.iter().filter(|&&place| camera.shown.contains_local_point(place)) {
        canvas.disc(camera.pixel(place), 2.5, colour);
    }
    for step in
        path.get(first..).unwrap_or_default().windows(2).filter(|step| camera.shown.contains_local_point(step[1]))
    {
        canvas.line(camera.pixel(step[0]), camera.pixel(step[1]), 2.0, PLAYER);
    }
    let (radius, height) = (world.params.radius, world.params.height);
    let [bottom, top] = [radius, height - radius].map(|up| camera.pixel(finding.at + Vec3::Y * up));
    canvas.capsule(bottom, top, radius * camera.pixels_per_metre, PLAYER, 110);
    let spans = worst.symptom.spans();
    spans.iter().for_each(|&span| draw_span(&mut canvas, &camera, span, colour));
    // Two spans cross in the middle, so their labels stand toward their ends.
    spans
        .iter()
        .for_each(|&span| label_span(&mut canvas, &camera, span, if spans.len() > 1 { 1.0 } else { 0.5 }, colour));
    draw_axes(&mut canvas, &camera);
    canvas.into_png()
}

fn platforms_at(tick: u64, BotWorld { moving, .. }: &BotWorld) -> Vec<Triangle> {
    let solid = |(index, shape): (usize, &SharedShape)| {
        let (pose, is_solid) = moving.start.platform_at(index, tick);
        let at_the_origin = Solid { pose: Default::default(), shape: shape.clone(), surface: Default::default() };
        Vec::from_iter(at_the_origin.triangles().filter(|_| is_solid).map(|triangle| triangle.transformed(&pose)))
    };
    moving.level.scene.platforms.iter().map(|platform| &platform.shape).enumerate().flat_map(solid).collect()
}

/// Each of the `triangles` comes with whether it is part of a platform.
fn draw_level(
    canvas: &mut Canvas,
    camera: &Camera,
    triangles: impl Iterator<Item = (Triangle, bool)>,
    world: &BotWorld,
) {
    let mut fragments: Vec<Option<Fragment>> = vec![None; COLUMNS * ROWS];
    for (triangle, is_platform) in triangles {
        let Some(normal) = triangle.normal().map(|normal| normal * -normal.dot(camera.forward).signum()) else {
            continue;
        };
        raster::fill(
            triangle.vertices().map(|corner| camera.project(corner)),
            COLUMNS,
            0..ROWS,
            |column, row, depth| {
                let known = &mut fragments[row * COLUMNS + column];
                if known.is_none_or(|known| depth < known.depth) && camera.shows(camera.unproject(column, row, depth)) {
                    *known = Some(Fragment { depth, normal, is_platform });
                }
            },
        );
    }

    let light = (Vec3::Y * 1.2 - camera.forward - camera.right * 0.7).normalize();
    let walkable = world.params.max_slope.to_radians().cos();
    let pixel = 1.0 / camera.pixels_per_metre;
    for (index, here) in fragments.iter().enumerate() {
        let (column, row) = (index % COLUMNS, index / COLUMNS);
        let is_outline = |there: usize, step: Vec3| match (here, fragments[there]) {
            (Some(here), Some(there)) => {
                let off_the_plane = (step * pixel + camera.forward * (here.depth - there.depth)).dot(here.normal).abs();
                here.normal.dot(there.normal) < CREASE || off_the_plane > 2.0 * pixel
            }
            (here, there) => here.is_some() != there.is_some(),
        };
        let is_outline =
            is_outline(index - column.min(1), camera.right) || is_outline(index - row.min(1) * COLUMNS, camera.down);
        let colour = match *here {
            _ if is_outline => OUTLINE,
            None => continue,
            Some(Fragment { depth, normal, is_platform }) => {
                let is_floor = normal.y >= walkable;
                // The floor has a check of one metre.
                let square = camera.unproject(column, row, depth).floor().as_ivec3();
                let check = if is_floor && (square.x ^ square.z) & 1 == 0 { 0.95 } else { 1.0 };
                let colour = if is_platform {
                    PLATFORM
                } else if is_floor {
                    FLOOR
                } else {
                    WALL
                };
                colour * check * (0.62 + 0.42 * normal.dot(light).max(0.0))
            }
        };
        canvas.set_pixel(Vec2::new(column as f32, row as f32), colour);
    }
}

/// A dimension line.
fn draw_span(canvas: &mut Canvas, camera: &Camera, span: Span, colour: Colour) {
    let (from, to) = (camera.pixel(span.0), camera.pixel(span.1));
    let tick = (to - from).normalize_or(Vec2::X).perp() * 6.0;
    for (width, colour) in [(5.0, WHITE), (2.5, colour)] {
        for (from, to) in [(from, to), (from - tick, from + tick), (to - tick, to + tick)] {
            canvas.line(from, to, width, colour);
        }
    }
}

/// Writes the length of a `span` beside the point that is this far `along` it.
fn label_span(canvas: &mut Canvas, camera: &Camera, span: Span, along: f32, colour: Colour) {
    let (from, to) = (camera.pixel(span.0), camera.pixel(span.1));
    let is_flat = (to - from).x.abs() > (to - from).y.abs();
    let text = metres(span.length());
    let width = canvas.letter_width() * text.len() as f32;
    let left = from.lerp(to, along) + if is_flat { Vec2::new(-width / 2.0, -1.5 * TEXT) } else { Vec2::X * 1.3 * TEXT };
    canvas.capsule(left, left + Vec2::X * width, 0.7 * TEXT, WHITE, u8::MAX);
    canvas.write(left, &text, colour);
}

/// Shows which way the world's axes point.
fn draw_axes(canvas: &mut Canvas, camera: &Camera) {
    let origin = Vec2::new(2.75 * TEXT, ROWS as f32 - 2.75 * TEXT);
    canvas.capsule(origin, origin, 2.5 * TEXT, WHITE, 200);
    for (axis, name) in [(Vec3::X, "x"), (Vec3::Y, "y"), (Vec3::Z, "z")] {
        let way = Vec2::new(axis.dot(camera.right), axis.dot(camera.down));
        canvas.line(origin, origin + way * 1.4 * TEXT, 1.5, BLACK);
        canvas.write(
            origin + way * 1.4 * TEXT + way.normalize_or_zero() * TEXT / 2.0 - Vec2::X * canvas.letter_width() / 2.0,
            name,
            BLACK,
        );
    }
}

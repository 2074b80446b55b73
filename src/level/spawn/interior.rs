//! Chooses between open ground and the rooms under it.
//!
//! Brush and voxel editors often export a solid block with the map carved inside, whose top is the roomiest ground of
//! all. A building is different: it has open ground at the height of its own floor.

use parry3d::math::Vec3;

use super::surroundings::{Cover, SAME_HEIGHT, SpotTester};
use super::{Doubt, Hit, STOREY, Samples, SolidQuery, Spawn, best};
use crate::level::Character;

/// This fraction of the open ground may be ledges and the like, lower than the rest.
const LEDGES: f32 = 0.1;
/// Rooms with this fraction of the open ground's area are taken for the level, even if things stand on that ground.
const LARGE: f32 = 0.25;
/// Rooms with less than this fraction are a cellar.
const SMALL: f32 = 0.01;
/// A hole with no roof is an arena if it is this many times as deep as the character is tall, and else a pool.
const DEEP: f32 = 1.5;

/// The spawn, if `outside` is on open ground and there is walled ground below all of that. `samples` cover the level.
pub fn weigh(query: &SolidQuery, character: &Character, samples: &Samples, outside: Vec3) -> Option<Spawn> {
    let (tester, bounds) = (SpotTester::new(query, character), query.bounds);
    let is_open = |feet: Vec3| !query.is_over_budget() && tester.is_under_sky(feet) && !tester.is_walled(feet);
    if outside.y - bounds.mins.y < character.height || !is_open(outside) {
        return None;
    }
    let mut open: Vec<f32> = samples.spots.iter().filter(|spot| is_open(spot.point)).map(|spot| spot.point.y).collect();
    open.sort_by(f32::total_cmp);
    let surface = open.get((open.len() as f32 * LEDGES) as usize)?.min(outside.y);

    // The block's underside would take all the samples from a small room.
    let is_underside = |hit: &Hit| hit.normal.y < 0.0 && hit.point.y < bounds.mins.y + SAME_HEIGHT;
    let mut rooms = Samples::on(query, &tester, |hit| hit.point.y < surface - character.height && !is_underside(hit));
    let is_in_a_room = |spot: &Hit| match tester.cover(spot) {
        Cover::Ceiling => true,
        Cover::Sky => spot.point.y < surface - DEEP * character.height,
        Cover::Uncertain | Cover::Buried => false,
    };
    rooms.spots.retain(|spot| {
        !query.is_over_budget() && tester.fits(spot) && tester.is_walled(spot.point) && is_in_a_room(spot)
    });
    let inside = best(&rooms.spots, query, &tester).filter(|&feet| tester.is_roomy(feet))?;

    let share = (rooms.spots.len() as f32 * rooms.area_each) / (open.len() as f32 * samples.area_each);
    let is_bare = bounds.maxs.y - surface <= STOREY;
    if is_bare && !tester.is_under_sky(inside) {
        Some(Spawn { feet: inside, doubt: None })
    } else if share >= LARGE || (is_bare && share >= SMALL) {
        Some(Spawn { feet: inside, doubt: Some(Doubt::GroundAbove(outside)) })
    } else {
        (is_bare || share >= SMALL).then_some(Spawn { feet: outside, doubt: Some(Doubt::RoomBelow(inside)) })
    }
}

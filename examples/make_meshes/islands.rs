//! The ground: three islands in the sky, so that past their edges a ray finds nothing.

use parry3d::glamx::{DAffine3, DVec2, DVec3};

use crate::palette::*;
use crate::props::{boardwalk, bunting, bush, cypress, flowers, lamp, parapet, tree};
use crate::sketch::{Sketch, Spot, around, circle, raised, rectangle, ring, v};
use crate::{plaza, stations};

/// How far a boardwalk's top is over the ground that its ends rest on.
const DECK: f64 = 0.04;

pub fn draw(sketch: &mut Sketch) {
    garden(sketch);
    garden_plants(sketch);
    court(sketch);
    meadow(sketch);
    sky(sketch);
    orchard(sketch);
}

/// A rectangle with its corners cut off.
pub fn cut_corners([west, east]: [f64; 2], [north, south]: [f64; 2], cut: f64) -> Vec<Spot> {
    let (inner_west, inner_east, inner_north, inner_south) = (west + cut, east - cut, north + cut, south - cut);
    let southern = [[west, inner_south], [inner_west, south], [inner_east, south], [east, inner_south]];
    let northern = [[east, inner_north], [inner_east, north], [inner_west, north], [west, inner_north]];
    [southern, northern].concat()
}

/// A lawn with other surfaces let into it, on a crag that tapers to a point `depth` below.
pub fn island(sketch: &mut Sketch, outline: &[Spot], depth: f64, inlays: &[(Option<Paint>, Vec<Spot>)]) {
    let holes: Vec<_> = inlays.iter().map(|(_, hole)| hole.clone()).collect();
    sketch.floor(GRASS, 0.0, outline, &holes);
    for (paint, inlay) in inlays {
        paint.iter().for_each(|&paint| sketch.floor(paint, 0.0, inlay, &[]));
    }
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let rim: Vec<DVec2> =
        sides.flat_map(|(&a, &b)| [0.0, 0.5].map(|share| DVec2::from(a).lerp(b.into(), share))).collect();
    let centre = rim.iter().sum::<DVec2>() / rim.len() as f64;
    let mut upper: Vec<DVec3> = rim.iter().map(|&spot| raised(spot.into(), 0.0)).collect();
    let layers = [(LEAF, 1.0, 0.02, 0.0), (EARTH, 0.95, 0.16, 0.03), (ROCK, 0.66, 0.55, 0.1), (ROCK, 0.0, 1.0, 0.0)];
    for (paint, width, share, roughness) in layers {
        let mut point = |spot: &DVec2| {
            let spot = centre.lerp(*spot, width + roughness * sketch.wobble());
            raised(spot.into(), -depth * (share + roughness * sketch.wobble()))
        };
        let lower: Vec<DVec3> = rim.iter().map(&mut point).collect();
        sketch.band(&[paint], &lower, &upper);
        upper = lower;
    }
}

fn garden(sketch: &mut Sketch) {
    let mut inlays = vec![
        (None, plaza::outline()),
        (Some(SAND), rectangle([-2.4, 2.4], [-30.6, -19.2])),
        (Some(SAND), rectangle([10.7, 24.6], [-10.2, -6.8])),
        (Some(EARTH), stations::vegetable_bed()),
    ];
    let trails = [
        ([0.0, 2.9], [0.0, 8.3], 5),
        ([-11.2, -6.2], [-20.5, -5.0], 8),
        ([-8.3, -0.6], [-13.6, 1.4], 5),
        ([9.2, -1.9], [16.4, 0.0], 6),
        ([5.6, 1.6], [7.4, 4.6], 3),
        ([-11.0, -12.4], [-17.2, -13.6], 5),
    ];
    for (from, to, count) in trails {
        for index in 0..count {
            let centre = DVec2::from(from).lerp(to.into(), f64::from(index) / f64::from(count - 1));
            let (turn, radius) = (sketch.wobble(), 0.5 + 0.05 * sketch.wobble());
            let stone = (0..6).map(|corner| around(centre.into(), radius, turn + f64::from(corner) / 6.0));
            inlays.push((Some(SAND), stone.collect()));
        }
    }
    island(sketch, &cut_corners([-25.0, 25.0], [-31.0, 10.0], 4.0), 17.0, &inlays);

    let (side, north, south) = (24.6, -30.6, 9.6);
    let corners = |x: f64| [[20.8 * x, north], [side * x, -26.8], [side * x, 5.8], [20.8 * x, south]];
    let ([a, b, c, d], [e, f, g, h]) = (corners(-1.0), corners(1.0));
    parapet(sketch, &[[-3.3, north], a, b, [-side, -16.0], [-side, -5.0], c, d, [-11.0, south], [-1.6, south]], 0.0);
    parapet(sketch, &[[3.3, north], e, f, [side, -19.0], [side, -10.8]], 0.0);
    parapet(sketch, &[[side, -6.2], g, h, [11.0, south], [1.6, south]], 0.0);

    sketch.along([0.0, 9.2], [0.0, 15.0], |sketch, length| boardwalk(sketch, 1.2, length, DECK));
    for (x, z) in [(-1.3, 12.0), (1.3, 12.0), (-1.3, 14.8), (1.3, 14.8)] {
        sketch.lathe(BARK, [x, z], 6, &[(0.0, -0.6), (0.12, -0.6), (0.12, 0.9), (0.0, 0.95)]);
        sketch.beam(BARK, v(x, -0.3, z), v(x, -2.6, 8.8), 0.16);
    }
}

fn garden_plants(sketch: &mut Sketch) {
    let trees = [
        ([-9.5, 3.6], 1.1, BLOSSOM),
        ([-22.0, 6.0], 1.2, LEAF),
        ([-22.6, -9.0], 1.1, LIME),
        ([22.3, -19.6], 1.25, BLOSSOM),
        ([20.5, -25.5], 1.6, LEAF),
        ([15.4, 7.6], 1.15, ORANGE),
        ([-10.0, -29.3], 1.7, ORANGE),
        ([-18.5, -29.3], 1.8, LEAF),
        ([8.5, -29.3], 1.6, LIME),
    ];
    for (spot, size, leaves) in trees {
        tree(sketch, raised(spot, 0.0), size, leaves);
    }
    for spot in [[23.4, -12.2], [23.4, -5.2], [-3.0, 8.4], [3.0, 8.4], [-23.3, -24.0]] {
        cypress(sketch, raised(spot, 0.0), 0.9);
    }
    let bushes = [[-4.6, -21.2], [15.0, -20.9], [16.5, -20.6], [23.2, -23.0], [-23.3, -2.6], [-23.2, 2.4], [23.2, 3.0]];
    for (spot, leaves) in bushes.into_iter().zip([LEAF, PINE, LIME].into_iter().cycle()) {
        bush(sketch, spot, leaves);
    }
    let beds = [
        [-3.6, 3.4],
        [3.2, 3.6],
        [-11.0, -2.6],
        [11.4, -4.6],
        [11.2, -12.6],
        [-9.6, -15.6],
        [13.4, -20.0],
        [-5.6, 6.2],
    ];
    for (bed, [x, z]) in beds.into_iter().enumerate() {
        for (clump, [dx, dz]) in [[0.0, 0.0], [0.7, 0.45]].into_iter().enumerate() {
            flowers(sketch, [x + dx, z + dz], [CORAL, GOLD, CREAM, BLOSSOM][(bed + clump) % 4]);
        }
    }
}

/// A boardwalk with a rail on each side, and bunting over its far end.
pub fn causeway(sketch: &mut Sketch, from: Spot, to: Spot, half_width: f64) {
    sketch.along(from, to, |sketch, length| {
        boardwalk(sketch, half_width, length, DECK);
        let [left, right] = [-1.0, 1.0].map(|side| {
            let x = side * (half_width + 0.2);
            for y in [0.4, 0.85] {
                sketch.beam(WOOD, v(x, y, 0.3), v(x, y, length - 0.3), 0.12);
            }
            lamp(sketch, [x + side * 0.1, length + 0.3])
        });
        bunting(sketch, left, right);
    });
}

fn court(sketch: &mut Sketch) {
    let outline = cut_corners([27.5, 46.5], [-18.0, 1.0], 1.5);
    island(sketch, &outline, 9.0, &[(Some(CLAY), rectangle([29.0, 45.0], [-16.5, -0.5]))]);
    let (west, east, north, south) = (27.9, 46.1, -17.6, 0.6);
    let northern = [[west, -10.8], [west, -16.3], [29.2, north], [44.8, north], [east, -16.3]];
    let southern = [[east, -0.7], [44.8, south], [29.2, south], [west, -0.7], [west, -6.2]];
    parapet(sketch, &[northern, southern].concat(), 0.0);
    causeway(sketch, [24.3, -8.5], [28.2, -8.5], 2.0);
}

fn meadow(sketch: &mut Sketch) {
    let stripes = (0..5).map(|stripe| -74.0 + 8.0 * f64::from(stripe));
    let stripes: Vec<_> = stripes.map(|z| (Some(MOWN), rectangle([-20.0, 20.0], [z, z + 4.0]))).collect();
    island(sketch, &cut_corners([-24.0, 24.0], [-80.0, -34.0], 3.0), 18.0, &stripes);
    let half = |x: f64| [[3.3 * x, -34.4], [20.8 * x, -34.4], [23.6 * x, -37.2], [23.6 * x, -76.8], [20.8 * x, -79.6]];
    // The west wall is open where the ferry lands.
    let west = half(-1.0);
    parapet(sketch, &[&west[..3], &[[-23.6, -54.2]]].concat(), 0.0);
    let mut wall = [&[[-23.6, -59.8]], &west[3..]].concat();
    wall.extend(half(1.0).iter().rev());
    parapet(sketch, &wall, 0.0);
    causeway(sketch, [0.0, -30.3], [0.0, -34.7], 3.0);
    for (index, z) in [-46.0, -68.0].into_iter().enumerate() {
        tree(sketch, v(-22.4, 0.0, z), 1.4, [LEAF, BLOSSOM][index]);
        tree(sketch, v(22.4, 0.0, z), 1.4, [ORANGE, LIME][index]);
    }
    for x in [-12.0, -4.0, 4.0, 12.0] {
        cypress(sketch, v(x, 0.0, -78.0), 1.3);
    }
}

/// The island that only the ferry reaches.
fn orchard(sketch: &mut Sketch) {
    island(sketch, &cut_corners([-54.0, -42.0], [-64.0, -50.0], 2.5), 8.0, &[]);
    for (x, z, leaves) in [(-51.0, -53.5, BLOSSOM), (-51.5, -60.0, ORANGE)] {
        tree(sketch, v(x, 0.0, z), 1.4, leaves);
    }
}

/// Clouds and islets. They are solid like the rest, so they keep well away from where anyone can fall.
fn sky(sketch: &mut Sketch) {
    let clouds = [
        v(-52.0, 12.0, -44.0),
        v(46.0, 19.0, -62.0),
        v(9.0, 24.0, -108.0),
        v(-60.0, -5.0, 6.0),
        v(74.0, 6.0, -14.0),
        v(-26.0, 9.0, 56.0),
    ];
    for centre in clouds {
        let turn = (-centre.x).atan2(-centre.z).to_degrees();
        sketch.at(centre, turn, |sketch| {
            sketch.blob(CLOUD, v(0.0, 0.6, 0.0), v(5.0, 2.6, 3.6));
            sketch.blob(CLOUD, v(-5.0, -0.3, 0.4), v(3.8, 1.6, 2.8));
            sketch.blob(CLOUD, v(4.8, -0.2, -0.3), v(4.2, 1.8, 2.8));
        });
    }
    for (place, leaves) in [(v(52.0, 7.0, -42.0), BLOSSOM), (v(-52.0, 2.0, -16.0), ORANGE), (v(4.0, 1.0, 46.0), LEAF)] {
        sketch.at(place, 0.0, |sketch| {
            island(sketch, &circle([0.0; 2], 3.6, 5), 5.0, &[]);
            tree(sketch, DVec3::ZERO, 1.2, leaves);
        });
    }
    sketch.at(v(-13.0, 11.0, -96.0), 12.0, windmill);
}

fn windmill(sketch: &mut Sketch) {
    let axis = [0.0; 2];
    island(sketch, &circle(axis, 6.0, 6), 8.0, &[]);
    cypress(sketch, v(3.8, 0.0, 0.5), 0.9);
    sketch.lathe(CREAM, axis, 8, &[(2.4, 0.0), (1.6, 6.5)]);
    sketch.lathe(TILE, axis, 8, &[(1.6, 6.5), (2.0, 6.5), (0.0, 8.8)]);
    sketch.band(&[TEAL], &ring(&circle([0.0, 1.9], 0.7, 4), 0.0), &ring(&circle([0.0, 1.7], 0.7, 4), 2.0));
    sketch.beam(BARK, v(0.0, 6.2, 1.0), v(0.0, 6.2, 2.6), 0.4);
    for quarter in 0..4 {
        let turn = DAffine3::from_rotation_z((25.0 + 90.0 * f64::from(quarter)).to_radians());
        sketch.within(DAffine3::from_translation(v(0.0, 6.2, 2.4)) * turn, |sketch| {
            sketch.beam(BARK, v(0.2, 0.0, 0.0), v(5.0, 0.0, 0.0), 0.18);
            sketch.sheet(CORAL, &[v(1.1, 0.09, 0.0), v(5.0, 0.09, 0.0), v(5.0, 1.3, 0.0), v(1.1, 1.0, 0.0)]);
        });
    }
}

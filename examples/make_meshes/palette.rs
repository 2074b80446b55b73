//! The colours of every model.

/// A named sRGB colour.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Paint {
    pub name: &'static str,
    pub srgb: u32,
}

macro_rules! paints {
    ($($name:ident = $srgb:literal,)*) => {
        $(pub const $name: Paint = Paint { name: stringify!($name), srgb: $srgb };)*
    };
}

paints! {
    GRASS = 0x93b862,
    MOWN = 0xa3c36c,
    LEAF = 0x6da355,
    PINE = 0x437f5a,
    LIME = 0xb5c95c,
    BLOSSOM = 0xf2b0b4,
    CREAM = 0xf6ead0,
    SAND = 0xe8d3a6,
    STONE = 0xd9bf96,
    CLAY = 0xdca07a,
    TILE = 0xc8664a,
    EARTH = 0x9a6f50,
    ROCK = 0xa48f86,
    WOOD = 0xb98654,
    PLANK = 0xcb9c66,
    BARK = 0x75513c,
    WATER = 0x6cc5d3,
    SPRAY = 0xcdeff0,
    TEAL = 0x3f9c9a,
    NAVY = 0x35496b,
    GOLD = 0xf2c14e,
    ORANGE = 0xec9440,
    CORAL = 0xe2584d,
    CHESTNUT = 0xb06f42,
    STEEL = 0xb4bfca,
    SKIN = 0xf0bf98,
    CLOUD = 0xffffff,
}

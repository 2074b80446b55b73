// The material of everything solid, water, the sun's depth pass, and the sky.
//
// It is written to be cheap on a software renderer. Colours stay in sRGB from the file to the screen, faces are
// flat unless their file has normals, and positions are relative to the eye so that a level far from the origin
// does not shimmer.

struct View {
    clip_from_relative: mat4x4f,
    sun_from_relative: mat4x4f,
    // Turns a point on the screen into the direction that it looks in.
    direction_from_screen: mat3x3f,
    eye: vec3f,
    fog_distance: f32,
    toward_sun: vec3f,
    // How wide a texel of the sun's depth map is, in metres.
    sun_texel: f32,
    // The ground under the character, relative to the eye, and the radius of the shadow there.
    blob: vec3f,
    blob_radius: f32,
    // The cosine of the steepest walkable slope.
    walkable: f32,
}

override TEXTURED: bool;
override SMOOTH: bool;
override BLENDED: bool;
override GHOSTLY: bool;
override SUN_SHADOWS: bool;
override TINT_BY_SLOPE: bool;

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var sun_depth: texture_depth_2d;
@group(1) @binding(1) var sun_sampler: sampler_comparison;
@group(2) @binding(0) var image: texture_2d<f32>;
@group(2) @binding(1) var image_sampler: sampler;
// Three texels for each bone: the rows of its matrix.
@group(3) @binding(0) var bones: texture_2d<f32>;

const BONES_PER_ROW = 512u;
const GHOST_OPACITY = 0.55;

const HORIZON = vec3f(0.87, 0.91, 0.93);
const ZENITH = vec3f(0.36, 0.60, 0.88);
const SUNLIGHT = vec3f(0.33, 0.28, 0.19);
const SKYLIGHT = vec3f(0.67, 0.70, 0.78);
const BOUNCED_LIGHT = vec3f(0.55, 0.51, 0.48);

struct Vertex {
    @location(0) position: vec3f,
    // For a cut-out, the alpha is the least that the texture's may be.
    @location(1) colour: vec4f,
    @location(2) uv: vec2f,
    @location(3) normal: vec4f,
}

struct Placement {
    @location(4) x_axis: vec3f,
    @location(5) y_axis: vec3f,
    @location(6) z_axis: vec3f,
    @location(7) origin: vec3f,
    // Multiplies the colour. Its alpha is 1 for scenery, which gets the grid, the slope tint and the blob.
    // It is -1 for a dye, which replaces the hue and keeps the light and dark.
    @location(8) tint: vec4f,
    @location(9) first_bone: u32,
}

struct Skin {
    @location(10) bones: vec4u,
    @location(11) weights: vec4f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) relative: vec3f,
    @location(1) colour: vec4f,
    // The texture coordinates, and the vertex's alpha.
    @location(2) uv: vec3f,
    @location(3) normal: vec3f,
}

@vertex
fn place(vertex: Vertex, placement: Placement) -> Surface {
    return placed(vertex, placement);
}

// Linear blend skinning.
@vertex
fn place_skinned(vertex: Vertex, placement: Placement, skin: Skin) -> Surface {
    var rows = bone(placement.first_bone + skin.bones.x) * skin.weights.x;
    // The weights are in falling order.
    for (var index = 1; index < 4 && skin.weights[index] > 0.0; index++) {
        rows += bone(placement.first_bone + skin.bones[index]) * skin.weights[index];
    }
    let normal = vec4f(vec4f(vertex.normal.xyz, 0.0) * rows, 0.0);
    return placed(Vertex(vec4f(vertex.position, 1.0) * rows, vertex.colour, vertex.uv, normal), placement);
}

fn bone(index: u32) -> mat3x4f {
    let first = vec2u(index % BONES_PER_ROW * 3u, index / BONES_PER_ROW);
    return mat3x4f(
        textureLoad(bones, first, 0),
        textureLoad(bones, first + vec2u(1u, 0u), 0),
        textureLoad(bones, first + vec2u(2u, 0u), 0),
    );
}

fn placed(vertex: Vertex, placement: Placement) -> Surface {
    let axes = mat3x3f(placement.x_axis, placement.y_axis, placement.z_axis);
    let relative = axes * vertex.position + (placement.origin - view.eye);
    let grey = vec4f(vec3f(0.35 + 0.8 * dot(vertex.colour.rgb, vec3f(0.3, 0.6, 0.1))), 0.0);
    let colour = select(vec4f(vertex.colour.rgb, 1.0), grey, placement.tint.a < 0.0) * placement.tint;
    // The cofactors keep a normal upright on a surface that is stretched.
    let normal = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * vertex.normal.xyz;
    let unit = normal / max(length(normal), 1e-20);
    return Surface(view.clip_from_relative * vec4f(relative, 1.0), relative, colour, vec3f(vertex.uv, vertex.colour.a), unit);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    let texel = texel_at(surface);
    let opacity = select(select(1.0, GHOST_OPACITY, GHOSTLY), texel.a * surface.uv.z, BLENDED);
    return vec4f(lit(surface, texel.rgb), opacity);
}

// It is apart from `shade` because a shader that may discard cannot be skipped for what is hidden.
@fragment
fn shade_cut_out(surface: Surface) -> @location(0) vec4f {
    let texel = texel_at(surface);
    let colour = lit(surface, texel.rgb);
    if is_cut_out(texel, surface) {
        discard;
    }
    return vec4f(colour, 1.0);
}

// For the sun's depth pass.
@fragment
fn cut_out(surface: Surface) {
    if is_cut_out(textureSample(image, image_sampler, surface.uv.xy), surface) {
        discard;
    }
}

fn is_cut_out(texel: vec4f, surface: Surface) -> bool {
    return texel.a * 254.5 < surface.uv.z * 255.0;
}

fn texel_at(surface: Surface) -> vec4f {
    if TEXTURED {
        return textureSample(image, image_sampler, surface.uv.xy);
    }
    return vec4f(1.0);
}

fn lit(surface: Surface, texel: vec3f) -> vec3f {
    let across = dpdx(surface.relative);
    let down = dpdy(surface.relative);
    // This normal always faces the eye, so both sides of a triangle are lit.
    let face = normalize(cross(down, across));
    var normal = face;
    if SMOOTH {
        // The little of the face's that is added stands in for a normal of no length.
        normal = normalize(faceForward(surface.normal, -face, surface.normal) + 0.001 * face);
    }
    let scenery = surface.colour.a;

    var colour = surface.colour.rgb * texel;
    if TINT_BY_SLOPE {
        colour = mix(colour, slope_colour(face), 0.85 * scenery);
    }
    let marks = 0.14 * grid(surface.relative, face, abs(across) + abs(down)) + 0.4 * blob(surface.relative);
    colour *= light(surface.relative, face, normal) * (1.0 - marks * scenery);

    let depth = dot(surface.relative, surface.relative) / (view.fog_distance * view.fog_distance);
    return mix(colour, HORIZON, min(depth, 1.0));
}

// Water is clearest when it is looked straight into.
@fragment
fn shade_water(surface: Surface) -> @location(0) vec4f {
    let normal = normalize(cross(dpdy(surface.relative), dpdx(surface.relative)));
    let glancing = 1.0 - abs(dot(normal, normalize(surface.relative)));
    return vec4f(mix(surface.colour.rgb, HORIZON, 0.4 * glancing * glancing * glancing), 0.42 + 0.35 * glancing);
}

fn light(relative: vec3f, face: vec3f, normal: vec3f) -> vec3f {
    let facing = dot(normal, view.toward_sun);
    var sun = saturate(facing * 1.3);
    if SUN_SHADOWS {
        sun *= sun_reaches(relative + face * view.sun_texel * 1.5);
    }
    // The last term keeps walls apart from each other where the sun never shines.
    let ambient = mix(BOUNCED_LIGHT, SKYLIGHT, normal.y * 0.5 + 0.5) + 0.07 * normal.x + 0.02 * normal.z;
    return ambient + SUNLIGHT * sun;
}

fn sun_reaches(relative: vec3f) -> f32 {
    let seen = (view.sun_from_relative * vec4f(relative, 1.0)).xyz;
    let lit = textureSampleCompareLevel(sun_depth, sun_sampler, seen.xy * vec2f(0.5, -0.5) + 0.5, seen.z);
    let beyond_the_map = saturate((max(abs(seen.x), abs(seen.y)) - 0.9) * 10.0);
    return max(lit, beyond_the_map);
}

// 1 on a line of the metre grid. `pixel` is how many metres one pixel spans along each axis.
fn grid(relative: vec3f, normal: vec3f, pixel: vec3f) -> f32 {
    let to_line = abs(fract(relative + fract(view.eye) + 0.5) - 0.5);
    let lines = saturate(1.0 - to_line / (pixel + 0.004)) * saturate(1.0 - pixel * 5.0);
    // A face has no lines along the axis that it faces.
    let shown = lines * step(abs(normal), vec3f(0.7));
    return max(shown.x, max(shown.y, shown.z));
}

fn blob(relative: vec3f) -> f32 {
    let offset = (relative - view.blob) / view.blob_radius;
    return saturate(1.6 * (1.0 - dot(offset, offset)));
}

// Green when flat, yellow at the slope limit, red past it, and grey for walls and ceilings.
fn slope_colour(normal: vec3f) -> vec3f {
    let steepness = sqrt(saturate((1.0 - normal.y) / max(1.0 - view.walkable, 0.001)));
    let walkable = mix(vec3f(0.30, 0.72, 0.45), vec3f(0.98, 0.88, 0.30), steepness);
    let steep = select(vec3f(0.62, 0.64, 0.70), vec3f(0.90, 0.27, 0.22), normal.y > 0.03);
    return select(steep, walkable, normal.y >= view.walkable - 0.002);
}

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

// One triangle that covers the screen, behind everything else.
@vertex
fn place_sky(@builtin(vertex_index) corner: u32) -> Sky {
    let screen = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
    return Sky(vec4f(screen, 0.0, 1.0), view.direction_from_screen * vec3f(screen, 1.0));
}

@fragment
fn shade_sky(sky: Sky) -> @location(0) vec4f {
    let height = saturate(normalize(sky.direction).y * 1.6);
    return vec4f(mix(HORIZON, ZENITH, height * (2.0 - height)), 1.0);
}

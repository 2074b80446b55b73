/// Takes the size of the turn, and drops its axis.
pub fn turned_by(turn: Rotation) -> f32 {
    turn.to_axis_angle().1.to_degrees()
}

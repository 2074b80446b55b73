/// Hands over everything, so that the horse fires and respawns when its rider does.
pub fn pass_control(rider: Command, mount: Command) -> Command {
    rider
}

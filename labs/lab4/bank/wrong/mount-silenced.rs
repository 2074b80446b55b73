/// Starts from an empty command, and so loses the mount's own.
pub fn pass_control(rider: Command, mount: Command) -> Command {
    let mut command = Command::walking(rider.walk);
    command.drive = rider.drive;
    command.jump = rider.jump;
    command.jump_held = rider.jump_held;
    command.crouch = rider.crouch;
    command
}

/// Takes the press of the jump key for its being held.
pub fn pass_control(rider: Command, mount: Command) -> Command {
    let mut command = mount;
    command.walk = rider.walk;
    command.drive = rider.drive;
    command.jump = rider.jump;
    command.jump_held = rider.jump;
    command.crouch = rider.crouch;
    command
}

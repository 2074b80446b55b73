/// Passes the walk, and forgets the other ways of moving.
pub fn pass_control(rider: Command, mount: Command) -> Command {
    let mut command = mount;
    command.walk = rider.walk;
    command
}

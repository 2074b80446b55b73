/// Gives a fate to the target only.
pub fn strike(is_target: bool) -> Effect {
    if is_target { Effect::NONE.to_other(Fate::Hurt) } else { Effect::BOUNCE }
}

/// Never looks at what it hit.
pub fn strike(is_target: bool) -> Effect {
    Effect::NONE.to_own(Fate::Dies).to_other(Fate::Hurt)
}

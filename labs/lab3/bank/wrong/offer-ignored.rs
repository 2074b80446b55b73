/// Asks only the character.
pub fn takes_reference(offers: bool, accepts: bool) -> bool {
    accepts
}

/// Lets the deck decide alone.
pub fn takes_reference(offers: bool, accepts: bool) -> bool {
    offers
}

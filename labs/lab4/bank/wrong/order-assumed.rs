/// Copies the holder's answer, which is not ready if the holder has a higher number.
pub fn groups(holders: &[Option<usize>]) -> Vec<usize> {
    let mut bottoms: Vec<usize> = (0..holders.len()).collect();
    for body in 0..holders.len() {
        if let Some(holder) = holders[body] {
            bottoms[body] = bottoms[holder];
        }
    }
    bottoms
}

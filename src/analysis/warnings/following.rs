//! Crowds that follow each other in a ring. Each waits for the next to go first, so none ever does.

use crate::setup::{Crowd, Leg};
use crate::terms::Fault;

/// The first such ring.
pub(super) fn ring(crowds: &[Crowd]) -> Option<Fault> {
    let followed = |crowd: usize| {
        crowds[crowd].goal.iter().filter_map(|leg| match leg {
            Leg::Follow(other) => Some(usize::from(*other)),
            _ => None,
        })
    };
    // Strike off whoever follows nobody who is left. Those who remain lead into a ring.
    let mut followers = vec![Vec::new(); crowds.len()];
    (0..crowds.len())
        .for_each(|crowd| followed(crowd).for_each(|other| followers[other].push(crowd)));
    let mut waits_for: Vec<usize> =
        (0..crowds.len()).map(|crowd| followed(crowd).count()).collect();
    let mut free: Vec<usize> = (0..crowds.len()).filter(|&crowd| waits_for[crowd] == 0).collect();
    while let Some(crowd) = free.pop() {
        for &follower in &followers[crowd] {
            waits_for[follower] -= 1;
            free.extend((waits_for[follower] == 0).then_some(follower));
        }
    }
    let next = |&crowd: &usize| followed(crowd).find(|&other| waits_for[other] > 0);
    let remaining = (0..crowds.len()).find(|&crowd| waits_for[crowd] > 0);
    let member = std::iter::successors(remaining, next).nth(crowds.len())?;
    let (name, other) = (&crowds[member].name, &crowds[next(&member)?].name);
    let cause = format!(
        "crowds follow each other in a ring, from `{name}` to `{other}` and back, so none of them leads"
    );
    Some(
        Fault::new(format!("crowd[{member}].goal"), cause)
            .remedy("give one of them a place as its goal"),
    )
}

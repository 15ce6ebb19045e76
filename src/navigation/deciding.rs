//! Everyone decides for itself, in parallel. Reads the intents; writes journeys and courses.

use rayon::prelude::*;

use super::journey::{Journey, Travellers};
use super::route_cache::RouteId;
use super::routine::Routine;
use super::traveller::{Request, Tick, Traveller};
use crate::people::columns::{BATCH, InBatches};
use crate::terms::Intent;

/// Gives what they ask for, in order of slot.
pub(super) fn decide(
    tick: &Tick,
    intents: &[Intent],
    travellers: &mut Travellers,
) -> Vec<(usize, Request)> {
    let (people, crowds, routine) = (tick.people, &tick.env.setup.crowd_traits, Routine::new(tick));
    let all_react = crowds.iter().all(|crowd| crowd.reacts);
    let intent = |slot: usize| match all_react || crowds[usize::from(people.crowd[slot])].reacts {
        true => &intents[slot],
        false => &Intent::CALM,
    };
    let Travellers { journey, memory, course } = travellers;
    let batches =
        (journey.par_chunks_mut(BATCH), memory.par_chunks_mut(BATCH), course.par_chunks_mut(BATCH));
    let batches = batches.into_par_iter().enumerate().in_batches(1);
    let requests = batches.map(|(batch, (journeys, memories, courses))| {
        let (first, mut thinkers, mut count) = (batch * BATCH, [0u8; BATCH], 0);
        let rows = journeys.iter().zip(&mut *courses).zip(&people.bodies.present[first..]);
        for (n, ((journey, course), &present)) in rows.enumerate() {
            let carries_on =
                |routine: Routine| routine.carry_on(first + n, intent(first + n), journey, course);
            if present && !routine.is_some_and(carries_on) {
                if journey.route.is_some() {
                    tick.env.mesh().prefetch(people.bodies.spot[first + n]);
                }
                thinkers[count % BATCH] = n as u8;
                count += 1;
            }
        }
        let thinkers =
            || thinkers[..count].iter().map(|&n| (usize::from(n), first + usize::from(n)));
        thinkers().for_each(|(n, slot)| prefetch(tick, slot, &journeys[n]));
        let mut requests = Vec::new();
        for (n, slot) in thinkers() {
            let mut traveller =
                Traveller::new(tick, slot, *intent(slot), &mut journeys[n], &mut memories[n]);
            traveller.decide(&mut courses[n]);
            if let Some(request) = traveller.request {
                requests.push((slot, request));
            }
        }
        requests
    });
    requests.collect::<Vec<_>>().concat()
}

/// If someone is due to weigh its route, starts to fetch that; and where there are queues, those to the
/// first few exits.
#[inline(always)]
fn prefetch(tick: &Tick, slot: usize, journey: &Journey) {
    const FEW: usize = 4;
    let Tick { env, people, routes, .. } = *tick;
    let Some(own) = journey.route.filter(|_| tick.reconsidering.is_due_for(people.id[slot])) else {
        return;
    };
    let fetch = |route| {
        if let Some(field) = routes.drawn(route) {
            field.prefetch_prospect(env.mesh(), people.bodies.spot[slot]);
        }
    };
    fetch(own);
    if routes.newest_tolls != 0 {
        for exit in 0..env.setup.exits.len().min(FEW) as u32 {
            [0, routes.newest_tolls]
                .into_iter()
                .for_each(|tolls| fetch(RouteId::new(exit, tolls, own.needs())));
        }
    }
}

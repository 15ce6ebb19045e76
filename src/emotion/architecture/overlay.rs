//! A group's feeling, laid over its members' own. Reads own feelings, groups and velocities; writes
//! what is felt. It never writes a state, so nothing of a group stays with someone who leaves it.

use std::hint::select_unpredictable;

use glam::{Vec2, Vec4, Vec4Swizzles};
use rayon::prelude::*;

use super::routing::Channels;
use crate::emotion::holds::Holds;
use crate::groups::{GROUP_BATCH, Group, MembershipChange};
use crate::people::Reordering;
use crate::people::columns::{BATCH, InBatches, Scratch, reorder};
use crate::setup::Overlay;
use crate::terms::{Emotion, Emotions};

/// The most that an overlay changes in a second, so that no joining or leaving is felt at a stroke
/// (our choice).
const FASTEST: f32 = 2.5;
/// Seconds in which someone who starts to move apart from its group loses 63% of its belonging (our choice).
const PARTING: f32 = 0.3;
/// In a group that mills or jostles, it takes so many standard deviations of its members' velocities
/// to stand out as passing through (our choice).
const JOSTLING: f32 = 3.0;
/// The say of someone who does not belong at all, beside a full member's 1 (our choice). Among
/// newcomers alone, all then count alike.
const LEAST_SAY: f32 = 0.01;
/// A level below this is nothing. Easing alone would end in subnormal numbers, which are slow.
const NEGLIGIBLE: f32 = 1e-5;

/// The four emotions side by side, so that one instruction serves them all.
#[inline(always)]
fn levels(emotions: Emotions) -> Vec4 {
    emotions.to_array().into()
}

#[derive(Clone, Copy)]
struct Member {
    /// Its own feeling on the last tick.
    own: Vec4,
    /// The part of that which has risen lately, and which no group can take away.
    first_hand: Vec4,
}

impl Member {
    fn new(own: Emotions) -> Self {
        Self { own: levels(own), first_hand: Vec4::ZERO }
    }
}

/// A member's weight in each of its group's emotions. Only joy can shout fear down, so that anger
/// takes no fear away.
#[inline(always)]
fn voice(belonging: f32, own: Emotions, overlay: &Overlay) -> Vec4 {
    let own = levels(own);
    // Fear or joy, and then anger or sadness.
    let pairs = own.max(own.zwxy());
    let strength = pairs.xxxx().max(pairs.xyyy());
    (1.0 + overlay.salience * strength) * (belonging + LEAST_SAY)
}

/// One group on one tick.
#[derive(Clone, Copy, Default)]
struct Chorus {
    feeling: Vec4,
    /// The sum of the members' [`motion`].
    motion: Vec4,
}

/// A velocity, its square, and 1; all times a member's say. Sums of it give means and spreads.
#[inline(always)]
fn motion(velocity: Vec2, belonging: f32) -> Vec4 {
    Vec4::new(velocity.x, velocity.y, velocity.length_squared(), 1.0) * (belonging + LEAST_SAY)
}

/// An overlay's constants, as shares for one tick.
#[derive(Clone, Copy)]
struct Rates {
    share: f32,
    settling: f32,
    parting: f32,
    easing: f32,
    witness_keeps: f32,
    /// `passing_speed`².
    passing: f32,
    most_change: f32,
}

impl Rates {
    fn new(overlay: &Overlay, strength: f32, seconds: f32) -> Self {
        let closed = |within: f32| 1.0 - libm::expf(-seconds / within);
        let odds = strength * overlay.share;
        Self {
            share: if odds > 0.0 { odds / (odds + 1.0 - overlay.share) } else { 0.0 },
            settling: closed(overlay.settling),
            parting: closed(PARTING),
            easing: closed(overlay.easing),
            witness_keeps: 1.0 - closed(overlay.witness),
            passing: overlay.passing_speed * overlay.passing_speed,
            most_change: FASTEST * seconds,
        }
    }
}

/// Everyone's overlay, while an architecture has one.
#[derive(Clone)]
pub(crate) struct Overlays {
    felt: Vec<Emotions>,
    members: Vec<Member>,
    /// How far each is one of its group, from 0 to 1.
    belonging: Vec<f32>,
    /// By row of the group table.
    choruses: Scratch<Vec<Chorus>>,
}

impl Overlays {
    /// With nothing laid over anyone's `own` feeling yet.
    pub fn new(own: &[Emotions]) -> Self {
        let members = own.iter().map(|&own| Member::new(own)).collect();
        Self {
            felt: own.to_vec(),
            members,
            belonging: vec![0.0; own.len()],
            choruses: Scratch::default(),
        }
    }

    pub fn felt(&self) -> &[Emotions] {
        &self.felt
    }

    /// How far a person is one of its group, from 0 to 1.
    pub fn belonging(&self, slot: usize) -> f32 {
        self.belonging[slot]
    }

    /// A person's weight in one of its group's emotions.
    pub fn voice(&self, slot: usize, emotion: Emotion, overlay: &Overlay) -> f32 {
        let own = self.members[slot].own.to_array().into();
        voice(self.belonging[slot], own, overlay)[emotion as usize]
    }

    /// Lets a tick pass, at whose end people's own feelings are `own`. Gives the number of messages.
    pub fn lay(&mut self, overlay: &Overlay, channels: &Channels, own: &[Emotions]) -> u64 {
        let (groups, bodies) = (channels.groups, channels.near.bodies);
        let (belonging, choruses) = (&self.belonging, &mut self.choruses.0);
        choruses.resize(groups.table().len(), Chorus::default());
        let gather = |(row, (chorus, group)): (usize, (&mut Chorus, &Group))| {
            groups.prefetch_after(row);
            let (belonging, velocity) = (&belonging[..own.len()], &bodies.velocity[..own.len()]);
            let (mut sum, mut voices) = (Chorus::default(), Vec4::splat(f32::MIN_POSITIVE));
            for slot in group.members.iter().map(|&slot| slot as usize) {
                let voice = voice(belonging[slot], own[slot], overlay);
                sum.feeling += levels(own[slot]) * voice;
                sum.motion += motion(velocity[slot], belonging[slot]);
                voices += voice;
            }
            *chorus = Chorus { feeling: sum.feeling / voices, ..sum };
            if group.exists() { 2 * group.members.len() as u64 } else { 0 }
        };
        let rows = choruses.par_iter_mut().zip(groups.table()).enumerate().in_batches(GROUP_BATCH);
        let messages = rows.map(gather).sum();

        let rates = Rates::new(overlay, channels.wiring.strength, channels.seconds);
        let choruses = &self.choruses.0;
        let runs = (
            self.felt.par_chunks_mut(BATCH),
            self.members.par_chunks_mut(BATCH),
            self.belonging.par_chunks_mut(BATCH),
        );
        runs.into_par_iter().enumerate().in_batches(4).for_each(
            |(run, (felt, members, belonging))| {
                let chorus = |n: usize| groups.row_of(run * BATCH + n).map(|row| &choruses[row]);
                let (own, velocities) = (&own[run * BATCH..], &bodies.velocity[run * BATCH..]);
                // In a loop of their own, one person's divisions overlap the next's.
                let mut theirs = [Vec4::ZERO; BATCH];
                for (n, (belonging, theirs)) in belonging.iter_mut().zip(&mut theirs).enumerate() {
                    (*belonging, *theirs) = chorus(n).map_or((0.0, Vec4::ZERO), |chorus| {
                        (rates.belong(*belonging, velocities[n], chorus), chorus.feeling)
                    });
                }
                let people = felt.iter_mut().zip(members).zip(own).zip(&theirs).zip(&*belonging);
                for ((((felt, member), &own), &theirs), &belonging) in people {
                    *felt = rates
                        .feel(levels(*felt), member, levels(own), theirs, belonging)
                        .to_array()
                        .into();
                }
            },
        );
        messages
    }

    /// Shifts the overlays of all who are under a hold alike, so that what they feel is on target too.
    /// It takes no first-hand feeling away.
    pub fn hold(&mut self, holds: &Holds, present: &[bool]) {
        let means = holds.means(&self.felt, present);
        self.felt.par_iter_mut().enumerate().in_batches(4 * BATCH).for_each(|(slot, felt)| {
            let least =
                Emotions::from(self.members[slot].first_hand.to_array()).zip(*felt, f32::min);
            *felt = holds.wanted(slot, *felt, &means).unwrap_or(*felt).zip(least, f32::max);
        });
    }

    /// Belonging is to one group, and starts afresh in another.
    pub fn follow(&mut self, changes: &[MembershipChange]) {
        for change in changes {
            self.belonging[change.slot as usize] = 0.0;
        }
    }

    /// A feeling that was set from outside is felt at once.
    pub fn set(&mut self, slot: usize, own: Emotions) {
        (self.felt[slot], self.members[slot]) = (own, Member::new(own));
        self.belonging[slot] = 0.0;
    }

    pub fn add(&mut self, own: Emotions) {
        self.felt.push(own);
        self.members.push(Member::new(own));
        self.belonging.push(0.0);
    }

    pub fn reorder(&mut self, order: &Reordering) {
        reorder(&mut self.felt, &order.old);
        reorder(&mut self.members, &order.old);
        reorder(&mut self.belonging, &order.old);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.felt[..])
            + size_of_val(&self.members[..])
            + size_of_val(&self.belonging[..])
    }
}

impl Rates {
    /// How far a member belongs after this tick. It does so by moving as the others do.
    #[inline(always)]
    fn belong(&self, belonging: f32, velocity: Vec2, chorus: &Chorus) -> f32 {
        let others = chorus.motion - motion(velocity, belonging);
        let others = others / others.w;
        let (theirs, spread) = (others.xy(), (others.z - others.xy().length_squared()).abs());
        let (apart, allowed) =
            (velocity.distance_squared(theirs), self.passing + JOSTLING * JOSTLING * spread);
        let gap = allowed * allowed / (allowed * allowed + apart * apart) - belonging;
        belonging + gap * select_unpredictable(gap > 0.0, self.settling, self.parting)
    }

    /// What a person feels after this tick, in a group that feels `theirs`.
    #[inline(always)]
    fn feel(
        &self,
        felt: Vec4,
        member: &mut Member,
        own: Vec4,
        theirs: Vec4,
        belonging: f32,
    ) -> Vec4 {
        let tidy =
            |all: Vec4| Vec4::select(all.abs().cmpgt(Vec4::splat(NEGLIGIBLE)), all, Vec4::ZERO);
        let (laid, rise) = (felt - member.own, (own - member.own).max(Vec4::ZERO));
        let first_hand = tidy((member.first_hand * self.witness_keeps + rise).min(own));
        *member = Member { own, first_hand };
        let wanted = ((theirs - own) * (self.share * belonging)).max(first_hand - own);
        let most = Vec4::splat(self.most_change);
        let laid = tidy(laid + ((wanted - laid) * self.easing).max(-most).min(most));
        (own + laid).max(Vec4::ZERO).min(Vec4::ONE)
    }
}

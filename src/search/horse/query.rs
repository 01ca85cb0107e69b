//! One query by itself: the same searches, in a vector of one lane.

use super::count::Planes;
use super::lanes::Horses;
use crate::block::{NO_ROUTE, SmallQuery};
use crate::board::Landing;

/// The length and the number of the shortest routes.
#[inline(always)]
pub(crate) fn measure(query: SmallQuery, landing: Landing) -> (Option<u32>, u64) {
    let horses = Horses::<u64>::new(query.from.into(), query.to.into(), query.blockers, landing);
    match horses.distance() as u32 {
        NO_ROUTE => (None, 0),
        moves => {
            // Clearing room for the longest routes would take a tenth of the time.
            let mut few = [0; 16];
            let mut many = Vec::new();
            let layers = few.get_mut(..=moves as usize).unwrap_or_else(|| {
                many.resize(moves as usize + 1, 0);
                &mut many
            });
            (Some(moves), Planes::new(0).count(&horses, layers))
        }
    }
}

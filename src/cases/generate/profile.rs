//! The kinds of case that can be asked for.

use crate::cases::rules::Rules;
use crate::problem::Stance;

/// A kind of case. All are fair but `Uniform` and `Unreachable`, which are tidy and valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Profile {
    /// A blend of the fair cases of the others.
    Mixed,
    /// Every cell and every number of blockers as likely as any other.
    Uniform,
    Long,
    Many,
    /// There is only one shortest route.
    Unique,
    /// Corners, edges, single moves, and the fewest and the most blockers.
    Edge,
    Unreachable,
}

impl Profile {
    pub const ALL: [Self; 7] = [
        Self::Mixed,
        Self::Uniform,
        Self::Long,
        Self::Many,
        Self::Unique,
        Self::Edge,
        Self::Unreachable,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Mixed => "mixed",
            Self::Uniform => "uniform",
            Self::Long => "long",
            Self::Many => "many",
            Self::Unique => "unique",
            Self::Edge => "edge",
            Self::Unreachable => "unreachable",
        }
    }

    /// Why a problem has no such cases, if its statement shows that.
    pub(super) fn objection(self, rules: Rules) -> Option<&'static str> {
        match self {
            Self::Many | Self::Unique if !rules.asks_routes() => {
                Some("its answers do not tell how many routes there are")
            }
            Self::Unreachable if rules.always_has_route() => {
                Some("its board is empty, so every case has a route")
            }
            Self::Unreachable if rules.statement().no_route == Stance::Excluded => {
                Some("its statement promises a route")
            }
            _ => None,
        }
    }
}

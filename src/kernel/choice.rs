//! Which kernel runs.

use std::fmt;
use std::str::FromStr;

use super::features::Features;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use super::neon::Neon;
use super::scalar::Scalar;
use super::vector::Simd;
#[cfg(target_arch = "x86_64")]
use super::{
    avx2::Avx2,
    avx512::{Avx512, Vbmi2},
};

/// An instruction set that canter has code for. All give the same answers.
///
/// ```
/// use canter::Kernel;
///
/// assert_eq!("avx2".parse(), Ok(Kernel::Avx2));
/// assert_eq!("auto".parse(), Ok(Kernel::best()));
/// assert_eq!(Kernel::Avx2.to_string(), "avx2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// Runs anywhere.
    Scalar,
    /// Needs AVX2, BMI1, BMI2, LZCNT and POPCNT.
    Avx2,
    /// Needs AVX-512 F, BW, DQ and VL too, and uses VBMI2 where the CPU has it.
    Avx512,
    /// Needs 64-bit Arm.
    Neon,
}

impl Kernel {
    pub(crate) const ALL: [Self; 4] = [Self::Scalar, Self::Avx2, Self::Avx512, Self::Neon];

    /// The kernels that this CPU can run, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        ranking(Features::are_present).into_iter()
    }

    /// The fastest kernel that this CPU can run.
    ///
    /// That is AVX2 on a CPU that has AVX-512 without VBMI2, such as Skylake.
    pub fn best() -> Self {
        Self::of(Level::best().features())
    }

    /// The name that `--kernel` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        }
    }

    /// The best that this CPU has of this kernel.
    pub(crate) fn level(self) -> Option<Level> {
        Level::available().rfind(|level| Self::of(level.features()) == self)
    }

    fn of(features: Features) -> Self {
        match features {
            Features::None => Self::Scalar,
            Features::Avx2 => Self::Avx2,
            Features::Avx512 | Features::Vbmi2 => Self::Avx512,
            Features::Neon => Self::Neon,
        }
    }
}

/// The kernels of a CPU that `has` these features, slowest first.
fn ranking(has: impl Fn(Features) -> bool) -> Vec<Kernel> {
    let mut kernels = Vec::new();
    for features in Features::SLOWEST_FIRST.into_iter().filter(|&features| has(features)) {
        // A kernel with two levels ranks as its faster one.
        let kernel = Kernel::of(features);
        kernels.retain(|&slower| slower != kernel);
        kernels.push(kernel);
    }
    kernels
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes a kernel's [name](Kernel::name) in any letter case, or `auto` for [`Kernel::best`].
impl FromStr for Kernel {
    type Err = ParseKernelError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        if name.eq_ignore_ascii_case("auto") {
            return Ok(Self::best());
        }
        let named = Self::ALL.into_iter().find(|kernel| name.eq_ignore_ascii_case(kernel.name()));
        named.ok_or_else(|| ParseKernelError(name.to_owned()))
    }
}

/// A name that no [`Kernel`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no kernel is called {0:?}; the names are auto, {names}", names = Kernel::ALL.map(Kernel::name).join(", "))]
pub struct ParseKernelError(String);

/// One [`Simd`] that this CPU has. AVX-512 has two levels, and every other kernel has one.
#[derive(Clone, Copy)]
pub(crate) enum Level {
    Scalar(Scalar),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Vbmi2(Vbmi2, Avx512),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(Neon),
}

/// Evaluates `$body` with `$simd` bound to the [`Simd`] of `$level`.
///
/// VBMI2 serves only [`Simd::Bytes`]. So both levels of AVX-512 share one copy of the body, unless it
/// asks for `bytes`.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {
        dispatch!(@arms $level, $simd => $body; Level::Avx512($simd) | Level::Vbmi2(_, $simd))
    };
    (bytes: $level:expr, $simd:ident => $body:expr) => {
        dispatch!(@arms $level, $simd => $body; Level::Avx512($simd), Level::Vbmi2($simd, _))
    };
    (@arms $level:expr, $simd:ident => $body:expr; $($avx512:pat),*) => {{
        use $crate::kernel::Level;
        match $level {
            Level::Scalar($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            Level::Avx2($simd) => $body,
            $(
                #[cfg(target_arch = "x86_64")]
                $avx512 => $body,
            )*
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Level::Neon($simd) => $body,
        }
    }};
}

pub(crate) use dispatch;

impl Level {
    /// The fastest that this CPU has.
    pub fn best() -> Self {
        Self::available().next_back().unwrap_or(Self::Scalar(Scalar))
    }

    /// The levels that this CPU has, slowest first.
    pub fn available() -> impl DoubleEndedIterator<Item = Self> {
        Features::SLOWEST_FIRST.into_iter().filter_map(|features| match features {
            Features::None => Some(Self::Scalar(Scalar)),
            #[cfg(target_arch = "x86_64")]
            Features::Avx2 => Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Features::Avx512 => Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Features::Vbmi2 => Vbmi2::detect().map(|it| Self::Vbmi2(it, it.avx512())),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Features::Neon => Neon::detect().map(Self::Neon),
            _ => None,
        })
    }

    fn features(self) -> Features {
        fn of<S: Simd>(_: S) -> Features {
            S::FEATURES
        }
        dispatch!(bytes: self, simd => of(simd))
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.features() {
            Features::Vbmi2 => f.pad("avx512+vbmi2"),
            features => f.pad(Kernel::of(features).name()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cpu_ranks_its_fastest_kernel_last() {
        let names = |cpu: &[Features]| {
            let kernels = ranking(|features| features == Features::None || cpu.contains(&features));
            kernels.into_iter().map(Kernel::name).collect::<Vec<_>>().join(" ")
        };
        let haswell = [Features::Avx2];
        let skylake = [Features::Avx2, Features::Avx512];
        let ice_lake = [Features::Avx2, Features::Avx512, Features::Vbmi2];
        assert_eq!(names(&[]), "scalar");
        assert_eq!(names(&haswell), "scalar avx2");
        assert_eq!(names(&skylake), "scalar avx512 avx2");
        assert_eq!(names(&ice_lake), "scalar avx2 avx512");
        assert_eq!(names(&[Features::Neon]), "scalar neon");
    }

    #[test]
    fn exactly_the_available_kernels_run() {
        for kernel in Kernel::ALL {
            let available = Kernel::available().any(|other| other == kernel);
            assert_eq!(kernel.level().is_some(), available, "{kernel}");
        }
        assert_eq!(Kernel::available().last(), Some(Kernel::best()));
    }

    #[test]
    fn names_parse() {
        for kernel in Kernel::ALL {
            assert_eq!(kernel.to_string().parse(), Ok(kernel));
        }
        assert_eq!("AVX2".parse(), Ok(Kernel::Avx2));
        assert_eq!(
            "sse".parse::<Kernel>().unwrap_err().to_string(),
            "no kernel is called \"sse\"; the names are auto, scalar, avx2, avx512, neon"
        );
    }
}

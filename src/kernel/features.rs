//! What each kernel needs of the CPU, and [`stage!`], which compiles a function with it.
//!
//! canter is built for the oldest CPU of its architecture. Newer instructions are allowed only in
//! a function that is marked with their features, and that may be called only if the CPU has them.
//! So the two lists in this file must agree: what [`Features::are_present`] looks for, and what
//! [`stage!`] enables.

/// A set of CPU features that canter has code for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Features {
    None,
    /// AVX2, and the bit instructions that came with it.
    Avx2,
    /// Those, and AVX-512 F, BW, DQ and VL.
    Avx512,
    /// Those, and VBMI and VBMI2.
    Vbmi2,
    Neon,
}

impl Features {
    /// Without VBMI2, the AVX-512 code was measured to be slower than the AVX2 code, on all three
    /// standard workloads.
    pub const SLOWEST_FIRST: [Self; 5] =
        [Self::None, Self::Avx512, Self::Avx2, Self::Vbmi2, Self::Neon];

    /// Does this CPU have them all?
    pub fn are_present(self) -> bool {
        match self {
            Self::None => true,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("lzcnt")
                    && is_x86_feature_detected!("popcnt")
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                Self::Avx2.are_present()
                    && is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512dq")
                    && is_x86_feature_detected!("avx512vl")
            }
            #[cfg(target_arch = "x86_64")]
            Self::Vbmi2 => {
                Self::Avx512.are_present()
                    && is_x86_feature_detected!("avx512vbmi")
                    && is_x86_feature_detected!("avx512vbmi2")
            }
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            _ => false,
        }
    }
}

/// Evaluates `$work` in a function of its own, compiled for the kernel `$simd`.
///
/// `stage!(search, simd, …)` in the function `solve` shows in a profile as `solve::search::avx2`.
/// A symbol has the place where its function is written, and not its type arguments. That is why
/// the functions are written out anew for each stage, and not once in this module.
macro_rules! stage {
    ($name:ident, $simd:expr, $work:expr) => {{
        #[allow(unsafe_code)]
        mod $name {
            $crate::kernel::stage! { @functions
                scalar for None if all();
                avx2 for Avx2 if target_arch = "x86_64", "avx2,bmi1,bmi2,lzcnt,popcnt";
                avx512 for Avx512 if target_arch = "x86_64", "avx2,bmi1,bmi2,lzcnt,popcnt",
                    "avx512f,avx512bw,avx512dq,avx512vl";
                vbmi2 for Vbmi2 if target_arch = "x86_64", "avx2,bmi1,bmi2,lzcnt,popcnt",
                    "avx512f,avx512bw,avx512dq,avx512vl", "avx512vbmi,avx512vbmi2";
                neon for Neon if target_arch = "aarch64", "neon";
            }
        }
        $name::run(
            $simd,
            #[inline(always)]
            || $work,
        )
    }};
    (@functions $($function:ident for $features:ident if $target:meta $(, $enable:literal)*;)*) => {
        #[inline(always)]
        pub fn run<S: $crate::kernel::Simd, T>(_proof: S, work: impl FnOnce() -> T) -> T {
            $(
                // The test is a constant, so `work` is compiled for its own kernel alone.
                #[cfg($target)]
                if const { matches!(S::FEATURES, $crate::kernel::Features::$features) } {
                    // SAFETY: a value of `S` proves that the CPU has these features.
                    return unsafe { $function(work) };
                }
            )*
            unreachable!("a kernel of another architecture")
        }

        $(
            #[cfg($target)]
            #[inline(never)]
            $(#[target_feature(enable = $enable)])*
            unsafe fn $function<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
        )*
    };
}

pub(crate) use stage;

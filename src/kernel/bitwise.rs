//! The operators `&`, `|`, `^` and `!` of a vector that is one register.

/// Implements them for `$vector`, by three functions of its register.
macro_rules! bitwise {
    ($vector:ty, $and:path, $or:path, $xor:path) => {
        bitwise!($vector: BitAnd, bitand, $and);
        bitwise!($vector: BitOr, bitor, $or);
        bitwise!($vector: BitXor, bitxor, $xor);

        impl std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                self ^ self.splat(!0)
            }
        }
    };
    ($vector:ty: $operator:ident, $method:ident, $function:path) => {
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            #[allow(unused_unsafe, reason = "the scalar kernel's functions are safe")]
            fn $method(self, other: Self) -> Self {
                // SAFETY: `self` proves that the CPU has its kernel's instructions.
                unsafe { Self($function(self.0, other.0)) }
            }
        }
    };
}

pub(super) use bitwise;

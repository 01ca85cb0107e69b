//! The operations of a vector that are one instruction on two registers.

/// Writes each `$method` as its `$instruction`.
macro_rules! binary {
    ($($method:ident: $instruction:path,)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "the scalar kernel's instructions are safe")]
        fn $method(self, other: Self) -> Self {
            // SAFETY: `self` proves that the CPU has its kernel's instructions.
            unsafe { Self($instruction(self.0, other.0)) }
        }
    )*};
}

/// Implements `&`, `|`, `^` and `!` for `$vector`.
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
    ($vector:ty: $operator:ident, $method:ident, $instruction:path) => {
        impl std::ops::$operator for $vector {
            type Output = Self;
            $crate::kernel::operations::binary!($method: $instruction,);
        }
    };
}

pub(super) use {binary, bitwise};

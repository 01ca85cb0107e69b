//! The operations of a vector that every kernel writes alike.

/// Writes the methods that load a register from a slice of `$element`, and store it there.
#[allow(unused_macros, reason = "some architectures have only the scalar kernel")]
macro_rules! memory {
    ($load:ident, $store:ident: $element:ty) => {
        #[inline(always)]
        fn $load(self, elements: &[$element]) -> Self {
            let elements = &elements[..size_of::<Self>() / size_of::<$element>()];
            // SAFETY: the slice is as large as the vector, which may have any bits.
            unsafe { elements.as_ptr().cast::<Self>().read_unaligned() }
        }

        #[inline(always)]
        fn $store(self, elements: &mut [$element]) {
            let elements = &mut elements[..size_of::<Self>() / size_of::<$element>()];
            // SAFETY: the slice is as large as the vector, and may have any bits.
            unsafe { elements.as_mut_ptr().cast::<Self>().write_unaligned(self) }
        }
    };
}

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

#[allow(unused_imports, reason = "some architectures have only the scalar kernel")]
pub(super) use {binary, bitwise, memory};

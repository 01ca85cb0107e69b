//! Each operation of each kernel, against its definition.

use std::array;

use proptest::prelude::*;

use super::choice::{Level, dispatch};
use super::vector::{Bytes, Lanes, MOST_LANES, Simd};
use crate::testing::config;

fn check_bytes<V: Bytes>(zero: V, a: &[u8], b: &[u8], bits: u64) {
    let stored = |vector: V| {
        let mut bytes = vec![0; V::WIDTH];
        vector.store(&mut bytes);
        bytes
    };
    let each = |byte: &dyn Fn(usize) -> u8| (0..V::WIDTH).map(byte).collect::<Vec<_>>();
    let mask = |set: bool| u8::from(set).wrapping_neg();
    let x = zero.load(a);
    let y = zero.load(b);
    let low = a[0] / 4;
    let high = low + b[0] / 4;

    assert_eq!(stored(zero.repeat(bits)), each(&|i| bits.to_le_bytes()[i % 8]));
    assert_eq!(stored((x & y) ^ (x | y)), each(&|i| a[i] ^ b[i]));
    assert_eq!(stored(x.wrapping_add(y)), each(&|i| a[i].wrapping_add(b[i])));
    assert_eq!(stored(x.saturating_add(y)), each(&|i| a[i].saturating_add(b[i])));
    assert_eq!(stored(x.saturating_sub(y)), each(&|i| a[i].saturating_sub(b[i])));
    assert_eq!(stored(x.min(y)), each(&|i| a[i].min(b[i])));
    assert_eq!(stored(x.max(y).equals(x)), each(&|i| mask(a[i] >= b[i])));
    assert_eq!(stored(x.eighth() & zero.splat(31)), each(&|i| a[i] / 8));
    assert_eq!(stored(x.within(low, high)), each(&|i| mask((low..=high).contains(&a[i]))));
    assert_eq!(
        stored(zero.mask(bits).select(x, y)),
        each(&|i| [b, a][(bits >> i & 1) as usize][i])
    );
    assert_eq!(zero.mask(bits).bits(), bits & (u64::MAX >> (64 - V::WIDTH)));
    let set = [a[1] % 128, (a[1] % 128) ^ (b[1] % 8 * 16 + 1)];
    assert_eq!(stored(x.among(set)), each(&|i| mask(set.contains(&a[i]))));
    let low_half = y & zero.splat(127);
    assert_eq!(
        stored(low_half.look_up(a.first_chunk().unwrap())),
        each(&|i| a[usize::from(b[i] % 16)])
    );
    assert_eq!(
        stored((y & zero.splat(7)).pick(bits)),
        each(&|i| bits.to_le_bytes()[usize::from(b[i] % 8)])
    );
    let zipped: Vec<_> = (0..V::WIDTH).flat_map(|i| [a[i], b[i]]).collect();
    let thrice = [&a[..V::WIDTH], &b[..V::WIDTH], &zipped[..V::WIDTH]].concat();
    let thirds = [0, 1, 2].map(|third| each(&|i| thrice[3 * i + third]));
    assert_eq!(zero.load_thirds(&thrice).map(stored), thirds);

    let kept: Vec<_> = (0..V::WIDTH).filter(|i| bits >> i & 1 == 1).map(|i| a[i]).collect();
    let mut packed = vec![0; V::WIDTH];
    x.compress(bits, &mut packed);
    assert_eq!(packed[..kept.len()], kept);
}

fn check_lanes<L: Lanes>(zero: L, bytes: &[u8], words: &[u64]) {
    let stored = |vector: L| {
        let mut words = vec![0; L::COUNT];
        vector.store(&mut words);
        words
    };
    let each = |word: &dyn Fn(usize) -> u64| (0..L::COUNT).map(word).collect::<Vec<_>>();
    let (a, b) = words.split_at(L::COUNT);
    let x = zero.load(a);
    let y = zero.load(b);

    assert_eq!(
        stored(zero.load_bytes(bytes)),
        each(&|i| u64::from_le_bytes(bytes.as_chunks().0[i]))
    );
    assert_eq!(stored(zero.widen(bytes).one_hot()), each(&|i| 1u64.unbounded_shl(bytes[i].into())));
    assert_eq!(stored(x.plus(!y)), each(&|i| a[i].wrapping_add(!b[i])));
    assert_eq!(stored(x.shift(11) ^ y.shift(-5)), each(&|i| a[i] << 11 ^ b[i] >> 5));
    assert_eq!(stored(x.population()), each(&|i| a[i].count_ones().into()));
    let even = (x & zero.splat(1)).is_zero();
    assert_eq!(stored(even.select(x, y)), each(&|i| if a[i] & 1 == 0 { a[i] } else { b[i] }));
    assert_eq!(even.bits(), (0..L::COUNT).map(|i| (!a[i] as u32 & 1) << i).sum::<u32>());
    assert_eq!(even.any(), a.iter().any(|word| word & 1 == 0));
    let (sum, carry) = x.add_columns(y, x >> 1);
    assert_eq!(stored(sum), each(&|i| a[i] ^ b[i] ^ a[i] >> 1));
    assert_eq!(stored(carry), each(&|i| a[i] & b[i] | (a[i] | b[i]) & a[i] >> 1));
    assert_eq!(each(&|i| x.lane(i)), stored(x));
    let mut copy = vec![0; 8 * L::COUNT];
    zero.load_bytes(bytes).store_bytes(&mut copy);
    assert_eq!(copy, bytes[..copy.len()]);
    let rows: [L; MOST_LANES] = array::from_fn(|row| zero.load(&words[row * L::COUNT..]));
    let union =
        |row: usize| words[row * L::COUNT..][..L::COUNT].iter().fold(0, |all, word| all | word);
    assert_eq!(stored(L::unite_rows(rows)), each(&union));
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn vectors_do_what_they_say(a: [u8; 64], b: [u8; 64], words: [u64; 64], bits: u64) {
        for level in Level::available() {
            dispatch!(bytes: level, simd => {
                check_bytes(simd.bytes(), &a, &b, bits);
                check_bytes(simd.line(), &a, &b, bits);
                check_lanes(simd.lanes(), &a, &words);
            });
        }
    }
}

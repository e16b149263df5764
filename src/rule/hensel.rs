//! Hensel's letters, which name the arrangements of neighbours up to rotation and reflection.
//!
//! An arrangement is held as a ring: one bit per neighbour, clockwise from north = 1 to
//! north-west = 128. A quarter turn then rotates the byte by two bits.

/// The letters of each count, in alphabetical order. Counts 0 and 8 have one unnamed arrangement.
const LETTERS: [&str; 5] = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];

/// One ring for each of those letters. Above four, a letter names the complement of its ring.
const RINGS: [&[u8]; 5] = [
    &[0],
    &[2, 1],
    &[3, 10, 5, 17, 9, 34],
    &[7, 42, 21, 14, 13, 37, 11, 35, 19, 41],
    &[15, 170, 85, 27, 53, 45, 46, 39, 23, 57, 54, 43, 51],
];

/// The bit of a block that each bit of a ring stands for.
const BLOCK_BITS: [u16; 8] = [128, 64, 8, 1, 2, 4, 32, 256];

/// For each ring, the place of its letter among those of its count.
const PLACES: [u8; 256] = {
    let mut places = [0; 256];
    let mut count = 0;
    while count < RINGS.len() {
        let mut image = 0;
        while image < RINGS[count].len() * 8 {
            let (place, turns, mirrored) = (image / 8, image as u32 % 4, image & 4 != 0);
            let mut ring = RINGS[count][place].rotate_left(2 * turns);
            if mirrored {
                ring = ring.reverse_bits().rotate_left(1);
            }
            places[ring as usize] = place as u8;
            if count < 4 {
                places[!ring as usize] = place as u8;
            }
            image += 1;
        }
        count += 1;
    }
    places
};

/// The letters that may follow a count from 0 to 8.
pub(super) fn letters(count: usize) -> &'static str {
    LETTERS[count.min(8 - count)]
}

/// The set of all arrangements of a count: bit i stands for the i-th of its letters.
pub(super) fn all_arrangements(count: usize) -> u16 {
    (1 << letters(count).len().max(1)) - 1
}

/// The set that holds only the arrangement of this block's neighbours.
pub(super) fn arrangement(block: u16) -> u16 {
    let ring =
        (BLOCK_BITS.iter().rev()).fold(0, |ring, bit| ring << 1 | usize::from(block & bit != 0));
    1 << PLACES[ring]
}

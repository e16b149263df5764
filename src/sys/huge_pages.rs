//! Zeroed memory straight from the operating system. A large map asks for huge pages.

use std::io;

pub(crate) use memmap2::MmapMut as Map;

const HUGE_PAGE: usize = 2 << 20;

/// A smaller map has ordinary pages, nearly all of which the TLB holds. One huge page can take longer to get
/// than a short run takes: the system may first have to compact memory, or a virtual machine to ask its host.
pub(crate) const LARGE_MAP: usize = 32 << 20;

/// At least this many bytes.
pub(crate) fn map(bytes: usize) -> io::Result<Map> {
    let map = Map::map_anon(map_length(bytes))?;
    ask_for(&map);
    Ok(map)
}

/// A large map is a whole number of huge pages, which makes the system align it to them.
pub(crate) fn map_length(bytes: usize) -> usize {
    if bytes >= LARGE_MAP {
        bytes.next_multiple_of(HUGE_PAGE)
    } else {
        bytes.max(1)
    }
}

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub(crate) fn ask_for(map: &Map) {
    // It is only advice: a refusal costs speed and nothing else.
    #[cfg(target_os = "linux")]
    if map.len() >= LARGE_MAP {
        let _ = map.advise(memmap2::Advice::HugePage);
    }
}

/// A larger map that starts with the same bytes.
#[cfg(not(target_os = "linux"))]
pub(crate) fn enlarged(old: &Map, bytes: usize) -> io::Result<Map> {
    let mut larger = map(bytes)?;
    larger[..old.len()].copy_from_slice(old);
    Ok(larger)
}

//! Groups of things that lie near each other.

use crate::grid::Rect;

/// The groups that form as the gaps between rectangles are closed one by one, the narrowest first and up
/// to `widest`. Each is a list of places, in order.
pub(super) fn linkage(areas: &[Rect], widest: u64) -> Vec<Vec<usize>> {
    let mut gaps = Vec::new();
    for (place, area) in areas.iter().enumerate() {
        let each = areas[..place]
            .iter()
            .enumerate()
            .map(|(other, &it)| (area.gap(it), place, other));
        gaps.extend(each.filter(|&(gap, ..)| gap <= widest));
    }
    gaps.sort_unstable();
    let mut groups = Vec::from_iter((0..areas.len()).map(|place| vec![place]));
    let mut group_of = Vec::from_iter(0..areas.len());
    for (_, one, other) in gaps {
        if group_of[one] != group_of[other] {
            let mut group = [&groups[group_of[one]][..], &groups[group_of[other]][..]].concat();
            group.sort_unstable();
            group
                .iter()
                .for_each(|&place| group_of[place] = groups.len());
            groups.push(group);
        }
    }
    groups.split_off(areas.len())
}

use std::io::Write;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{RngCore, SeedableRng};

use super::*;
use crate::{Budget, CellSet, Pattern, Progress, Rect, format};

const VERSION_1: &str = include_str!("../../tests/fixtures/links-v1.txt");
const VERSION_1_LABELS: &str = include_str!("../../tests/fixtures/links-v1-labels.txt");
const VERSION_2: &str = include_str!("../../tests/fixtures/links-v2.txt");

fn parse(text: &str) -> Result<Link, LinkError> {
    Link::parse(text, &Budget::default())
}

fn fragment_of(pattern: &Pattern) -> Result<String, LinkError> {
    let link = Link {
        entry: Entry::new(pattern.clone()),
        generation: pattern.generation(),
        sight: None,
    };
    link.fragment(&Budget::default())
}

fn soup(side: u64) -> Pattern {
    Pattern::new(CellSet::soup(Rect::new(-3, 9, side, side).unwrap(), 0.5, 1).unwrap())
}

#[test]
fn each_version_is_read() {
    check_fixture(VERSION_1);
    check_fixture(VERSION_2);
}

#[test]
fn the_labels_of_version_1_stay_at_their_cells() {
    for line in VERSION_1_LABELS.lines() {
        let link = parse(line).unwrap();
        let pattern = link.entry.pattern();
        assert_eq!(
            pattern.info().comments,
            ["[[ LABEL 21 11 64 \"a\"b ##1\" ]]"]
        );
        let again = parse(&fragment_of(pattern).unwrap()).unwrap();
        assert_eq!(again.entry.pattern(), pattern);
    }
}

fn check_fixture(lines: &str) {
    let read = lines.lines().map(|line| {
        let Link {
            entry,
            generation,
            sight,
        } = parse(line).unwrap();
        let (pattern, Sight { centre, zoom }) = (entry.pattern(), sight.unwrap());
        let (corner, centre) = (
            pattern.cells().bounds().unwrap().top_left(),
            centre.unwrap(),
        );
        format!(
            "{} cells of {} from {},{} at {} to {generation}, seen at {},{} by {}",
            pattern.cells().population(),
            pattern.rule_string(),
            corner.x,
            corner.y,
            pattern.generation(),
            centre.x,
            centre.y,
            zoom.unwrap(),
        )
    });
    assert_eq!(
        Vec::from_iter(read),
        [
            "5 cells of B36/S23:T20,20 from -1,2 at 3 to 7, seen at 0,-4 by 12",
            "36 cells of B3/S23 from 5,-5 at 0 to 1000, seen at 100,90 by 0.25",
            "4 cells of B3/S23 from 0,2 at 0 to 2, seen at 1,1 by 2.5",
        ]
    );
}

#[test]
fn every_kind_of_pattern_comes_back_from_a_link_that_forums_leave_whole() {
    let read = |text: &str| format::read(text.as_bytes()).unwrap().pattern;
    let solid = CellSet::filled(Rect::new(1 << 50, -5, 1 << 30, 1 << 30).unwrap());
    for pattern in [
        Pattern::default(),
        soup(90).with_generation(u64::MAX),
        read("#N Ünï & <b>50%</b> + #1\n#C z.\nx = 3, y = 1, rule = B3/S23:T9+1,9\n3o!"),
        read("x = 6, y = 1, rule = LifeHistory\nABCDEF!"),
        Pattern::new(solid),
    ] {
        let fragment = fragment_of(&pattern).unwrap();
        let is_safe =
            |letter: char| letter.is_ascii_alphanumeric() || "#=&%$-./_,".contains(letter);
        assert!(
            fragment.chars().all(is_safe) && Link::is_meant_by(&fragment),
            "{fragment}"
        );
        assert_eq!(parse(&fragment).unwrap().entry.pattern(), &pattern);
    }
}

#[test]
fn it_is_packed_only_where_that_is_shorter() {
    assert!(
        fragment_of(&soup(2))
            .unwrap()
            .starts_with("#v=2&pattern=%23CXRLE")
    );
    assert!(
        fragment_of(&soup(90))
            .unwrap()
            .starts_with("#v=2&pattern=z.")
    );
}

#[test]
fn links_are_read_as_people_pass_them_on() {
    let glider = parse("#pattern=bo$2bo$3o!&g=1000").unwrap();
    for text in [
        "https://example.org/life/#pattern=bo%242bo%243o%21&g=1e3",
        "\u{feff} <https://example.org/?a=b#g=1,000&pattern=bo$2bo$3o!&fbclid=x>\r\n",
        "file:///a%20b/index.html#pattern=bo%242b\r\no%243o!&g=10^3",
        "#pattern=x+%3D+0%2C+y+%3D+0%0Abo$2bo$3o!&g=1000",
    ] {
        let link = parse(text).unwrap();
        assert!(Link::is_meant_by(text), "{text}");
        assert_eq!(link.entry.pattern().cells(), glider.entry.pattern().cells());
        assert_eq!(link.generation, 1000);
    }
    let link = parse("#pattern=Gosper+glider+gun&rule=HighLife").unwrap();
    assert_eq!(link.entry.pattern().rule_string(), "B36/S23");
}

#[test]
fn a_pattern_file_is_no_link() {
    for text in [
        "#C https://example.org/#pattern=glider\n3o!",
        "#N pattern=glider\n3o!",
        "!https://example.org/#pattern=glider\nOOO",
        r#"{"see": "https://example.org/#pattern=glider", "rle": "3o!"}"#,
        "a#pattern=b.rle",
        "old.files/glider.rle",
        "C://glider.rle",
    ] {
        assert!(!Link::is_meant_by(text), "{text}");
    }
}

#[test]
fn each_fault_is_named() {
    for (fragment, words) in [
        ("g=5", "names no pattern"),
        ("pattern=acorn&g=52…", "cut short"),
        ("pattern=glidr", "did you mean \"Glider\""),
        ("pattern=bo$2bo$3", "cut short"),
        ("pattern=xq4_15%25", "`pattern`"),
        ("pattern=glider&g=-1", "`g`: expected a whole number"),
        (
            "pattern=%23CXRLE Gen=9%0A3o!&g=8",
            "starts later, at generation 9",
        ),
        ("pattern=glider&g=1&g=2", "`g`: it is given twice"),
        ("pattern=glider&at=9223372036854775807,0", "`at`"),
        ("pattern=glider&zoom=NaN", "`zoom`"),
        ("pattern=glider&rule=B9", "`rule`"),
        ("pattern=?&v=3", "version 3"),
    ] {
        let message = parse(&format!("#{fragment}")).unwrap_err().to_string();
        assert!(message.contains(words), "{fragment}: {message}");
    }
}

#[test]
fn a_copied_link_that_is_cut_anywhere_says_so() {
    for pattern in [soup(2), soup(20)] {
        let link = Link {
            entry: Entry::new(pattern),
            generation: 1234,
            sight: Some(Sight {
                centre: Some(Cell::new(10, -40)),
                zoom: Some(12.5),
            }),
        };
        let fragment = link.fragment(&Budget::default()).unwrap();
        for end in 1..fragment.len() {
            let message = parse(&fragment[..end]).unwrap_err().to_string();
            assert!(
                message.contains("may have been cut short"),
                "{end}: {message}"
            );
        }
    }
}

#[test]
fn a_cut_link_of_version_1_says_so_too() {
    let plain =
        "#pattern=%23CXRLE%20Pos=0,0%20Gen=0%0Ax=3,y=3,rule=B3/S23%0Abo$2bo$3o%21&g=1234&v=1";
    assert_eq!(parse(plain).unwrap().generation, 1234);
    let cut = parse(plain.trim_end_matches("34&v=1"));
    assert!(matches!(cut, Err(LinkError::CutShort)));
    let packed = VERSION_1.lines().nth(1).unwrap();
    let cut = parse(packed.split_once("00&at").unwrap().0).unwrap();
    assert!(cut.entry.warnings()[0].to_string().contains("cut short"));
    assert!(parse(packed).unwrap().entry.warnings().is_empty());
}

#[test]
fn what_stands_around_a_link_is_no_part_of_it() {
    let copied = VERSION_2.lines().next().unwrap();
    for fragment in [
        copied,
        "#pattern=acorn&g=100",
        "#pattern=acorn",
        "#pattern=xq4_153",
        "#pattern=3o!",
    ] {
        let clean = parse(fragment).unwrap();
        for address in ["", "https://example.org/life/", "example.org/life/"] {
            for form in [
                "(@)",
                "[@]",
                "<@>.",
                "\"@\"",
                "'@',",
                "“@”",
                "«@»",
                "`@`",
                "**@**",
                "_@_",
                "@.",
                "@!",
                "@?",
                "@;",
                "@。",
                "(@).",
                "[a gun](@)",
                "[url]@[/url]",
                "[url=@]a gun[/url]",
                "<a href=\"@\">a gun</a>",
            ] {
                for ampersand in ["&", "&amp;", "&amp;amp;", "&#38;"] {
                    let text = form.replace(
                        '@',
                        &format!("{address}{}", fragment.replace('&', ampersand)),
                    );
                    let link = parse(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
                    assert!(Link::is_meant_by(&text), "{text}");
                    assert_eq!(link.entry.pattern(), clean.entry.pattern(), "{text}");
                    assert_eq!(link.generation, clean.generation, "{text}");
                }
            }
        }
    }
}

#[test]
fn a_plus_is_a_space_only_where_a_space_makes_sense() {
    let map = "MAPA+BIAA";
    let of_map = crate::Rule::parse_with_states(map).unwrap().0.to_string();
    for (fragment, rule) in [
        ("pattern=glider&rule=B3/S23:T8+2,8", "B3/S23:T8+2,8"),
        ("pattern=glider&rule=B3%2FS23%3AT8%2C8%2B2", "B3/S23:T8,8+2"),
        ("pattern=glider&rule=B3/S23:K8*+1,8", "B3/S23:K8*+1,8"),
        ("pattern=glider&rule=B3/S23:T8,+8", "B3/S23:T8,8"),
        ("pattern=x=3,y=1,rule=B3/S23:T8+2,8%0A3o!", "B3/S23:T8+2,8"),
        (
            "pattern=x+=+3,+y+=+1,+rule+=+B3/S23:T8+2,8%0A3o!",
            "B3/S23:T8+2,8",
        ),
        ("pattern=glider&rule=Day+%26+Night", "B3678/S34678"),
        (&format!("pattern=glider&rule={map}"), &of_map),
    ] {
        let link = parse(&format!("#{fragment}")).unwrap();
        assert_eq!(link.entry.pattern().rule_string(), rule, "{fragment}");
    }
    assert_eq!(parse("#pattern=glider&g=1e+3").unwrap().generation, 1000);
}

const SITES: [&str; 7] = [
    "https://catagolue.hatsya.com/object/xs6_696/b3s23",
    "(http://catagolue.appspot.com/object/xp2_7/b36s23/).",
    "catagolue.hatsya.com/object?apgcode=xq4_153&amp;rule=b3s23",
    "https://conwaylife.com/?rle=b2o$2o$bo!&name=demo",
    "https://www.ConwayLife.com/?name=a+row&rle=3o%21&rule=B36/S23#top",
    "https://catagolue.hatsya.com/hashsoup/C1/k_demo42/b3s23",
    "https://catagolue.hatsya.com/hashsoup/D4_+1/k_demo42/b38s23",
];

#[test]
fn addresses_that_hold_their_pattern_are_opened_and_no_others() {
    let rle = |text: &str| format::read(text.as_bytes()).unwrap().pattern;
    let soup = |symmetry: &str| {
        let (seed, symmetry) = ("k_demo42".parse().unwrap(), symmetry.parse().unwrap());
        let rule = crate::Rule::LIFE;
        crate::search::Soup {
            seed,
            symmetry,
            rule,
        }
        .pattern()
    };
    let expected = [
        (rle("bo$obo$obo$bo!"), "B3/S23"),
        (rle("o$o$o!"), "B36/S23"),
        (rle("3o$2bo$bo!"), "B3/S23"),
        (rle("b2o$2o$bo!"), "B3/S23"),
        (rle("3o!"), "B36/S23"),
        (soup("C1"), "B3/S23"),
        (soup("D4_+1"), "B38/S23"),
    ];
    for (address, (cells, rule)) in SITES.into_iter().zip(expected) {
        let entry = parse(address).unwrap().entry;
        assert!(Link::is_meant_by(address), "{address}");
        assert_eq!(entry.pattern().cells(), cells.cells(), "{address}");
        assert_eq!(entry.pattern().rule_string(), rule, "{address}");
    }
    assert_eq!(parse(SITES[3]).unwrap().entry.name(), "demo");
    for address in [
        "https://conwaylife.com/patterns/glider.rle",
        "https://conwaylife.com/wiki/Glider#History",
        "https://catagolue.hatsya.com/census/b3s23/C1",
        "https://example.org/object/xs6_696/b3s23",
        "<ftp://example.org>",
    ] {
        assert!(Link::is_meant_by(address), "{address}");
        assert!(
            matches!(parse(address), Err(LinkError::NotFetched)),
            "{address}"
        );
    }
}

#[test]
fn too_much_is_refused_both_ways_and_work_can_be_cancelled() {
    assert!(matches!(fragment_of(&soup(2600)), Err(LinkError::TooLarge)));
    let mut bomb = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    bomb.write_all(&vec![b'b'; LONGEST_TEXT + 1]).unwrap();
    let bomb = format!(
        "#pattern=z.{}",
        BASE64_URL_SAFE_NO_PAD.encode(bomb.finish().unwrap())
    );
    assert!(matches!(parse(&bomb), Err(LinkError::TooLarge)));
    let progress = Progress::new();
    progress.cancel();
    let cancelled = Budget::default().with_progress(&progress);
    assert!(matches!(
        Link::parse(&bomb, &cancelled),
        Err(LinkError::Stopped(_))
    ));
    let link = parse("#pattern=glider").unwrap();
    assert!(matches!(
        link.fragment(&cancelled),
        Err(LinkError::Stopped(_))
    ));
}

#[test]
fn a_mutated_link_is_refused_or_survives_a_round_trip() {
    const PIECES: [&str; 9] = ["&", "%", "%0A", "%00", "é", "9", "-", "&g=2^64", "%24"];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let (mut read, mut refused) = (0, 0);
    for line in (VERSION_1.lines().chain(VERSION_2.lines()).chain(SITES))
        .cycle()
        .take(4000)
    {
        let (mut text, at) = (line.to_owned(), below(line.len()));
        text.replace_range(
            at..line.len().min(at + below(3)),
            PIECES[below(PIECES.len())],
        );
        match parse(&text) {
            Ok(link) => {
                let again = parse(&link.fragment(&Budget::default()).unwrap()).unwrap();
                assert_eq!(
                    again.entry.pattern().map(),
                    link.entry.pattern().map(),
                    "{text}"
                );
                assert_eq!(again.generation, link.generation);
                read += 1;
            }
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control), "{text}");
                refused += 1;
            }
        }
    }
    assert!(
        read > 200 && refused > 200,
        "{read} read, {refused} refused"
    );
}

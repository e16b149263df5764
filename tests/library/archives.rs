//! A zip archive is a library.

use std::io::{Cursor, Write};

use sparselife::Budget;
use sparselife::format::{FormatError, INPUT_LIMIT};
use sparselife::library::{Entry, Library, LibraryError, ReadOptions};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::{VERSION_1, names, warnings};

fn archive(method: CompressionMethod, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        let options = SimpleFileOptions::default().compression_method(method);
        writer.start_file(*path, options).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn classics() -> Vec<u8> {
    let inner = archive(CompressionMethod::Stored, &[("deep.rle", b"o!")]);
    archive(
        CompressionMethod::Deflated,
        &[
            ("all/ships\\c.RLE", b"#N lwss.rle\nbo2bo$o$o3bo$4o!"),
            ("all/a.rle", b"#N Block\n2o$2o!"),
            ("all/b.cells", b"OOO"),
            ("all/broken.rle", b"x = 5, y = 1\no3co!"),
            ("all/_README_.txt", b"Remember the milk."),
            ("all/inner.zip", &inner),
            ("all/ships/more/classics.json", VERSION_1.as_bytes()),
            ("__MACOSX/all/._a.rle", b"\0\x05"),
        ],
    )
}

#[test]
fn it_is_read_as_a_folder_is_and_nothing_is_unpacked() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("all.zip"), classics()).unwrap();
    for path in [folder.path().join("all.zip"), folder.path().into()] {
        let library = Library::open(path).unwrap();
        assert_eq!(
            names(&library),
            [
                "Block",
                "b",
                "deep",
                "lwss",
                "Glider",
                "Blinker",
                "Block (2)"
            ]
        );
        let categories: Vec<_> = library.entries().iter().map(Entry::category).collect();
        assert_eq!(categories[..4], [None, None, None, Some("ships")]);
        assert!(warnings(&library)[1].contains("broken.rle"));
        assert_eq!(warnings(&library)[2], "2 files were not read");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_damaged_file_is_skipped_and_a_damaged_archive_is_named() {
    let mut bytes = archive(
        CompressionMethod::Stored,
        &[("a.rle", b"3o!"), ("b.rle", b"2o$2o!")],
    );
    let cut = Library::from_bytes(&bytes[..bytes.len() - 30]).unwrap_err();
    assert!(cut.to_string().contains("zip archive is damaged"), "{cut}");
    let place = bytes.windows(3).position(|text| text == b"3o!").unwrap();
    bytes[place] = b'4';
    let library = Library::from_bytes(&bytes).unwrap();
    assert_eq!(names(&library), ["b"]);
    assert!(warnings(&library)[0].contains("a.rle"));
    assert!(Library::from_bytes(&archive(CompressionMethod::Stored, &[])).is_err());
}

#[test]
fn no_changed_byte_causes_a_panic() {
    let whole = classics();
    let mut opened = 0;
    for (place, change) in (0..whole.len()).flat_map(|place| [(place, 1), (place, 0xFF)]) {
        let mut bytes = whole.clone();
        bytes[place] ^= change;
        opened += usize::from(Library::from_bytes(&bytes).is_ok());
    }
    assert!((whole.len()..2 * whole.len()).contains(&opened));
}

#[test]
fn the_files_together_keep_to_the_limit_on_input() {
    let error = Library::from_bytes(&zeros(129, "rle")).unwrap_err();
    assert!(
        matches!(error, LibraryError::Format(FormatError::InputTooLarge)),
        "{error}"
    );
}

#[test]
fn reading_can_be_cancelled() {
    let budget = Budget::default();
    budget.progress().cancel();
    let outcome = Library::from_bytes_with(&classics(), &ReadOptions::new().with_budget(&budget));
    assert!(matches!(outcome, Err(LibraryError::Cancelled)));
}

fn unread(library: &Library) -> Vec<String> {
    let files = library.unread_files();
    files
        .map(|(file, reason)| format!("{file}: {reason}"))
        .collect()
}

#[test]
fn two_files_of_the_same_name_are_both_read() {
    let files: [(&str, &[u8]); 2] = [("one.rle", b"3o!"), ("two.rle", b"2o$2o!")];
    let mut bytes = archive(CompressionMethod::Stored, &files);
    // The writer refuses a name that it has had.
    while let Some(place) = bytes.windows(7).position(|name| name == b"two.rle") {
        bytes[place..place + 3].copy_from_slice(b"one");
    }
    let library = Library::from_bytes(&bytes).unwrap();
    assert_eq!(names(&library), ["one", "one (2)"]);
    let populations = (library.entries().iter()).map(|it| it.pattern().cells().population());
    assert_eq!(Vec::from_iter(populations), [3, 4]);
}

#[test]
fn archives_within_archives_are_read_four_levels_deep() {
    let mut bytes = archive(CompressionMethod::Stored, &[("5.rle", b"o!")]);
    for level in (1..5).rev() {
        let (pattern, inner) = (format!("{level}.lh"), format!("in{level}.zip"));
        bytes = archive(
            CompressionMethod::Deflated,
            &[(&pattern, b"o!"), (&inner, &bytes)],
        );
    }
    let library = Library::from_bytes(&bytes).unwrap();
    assert_eq!(names(&library), ["1", "2", "3", "4"]);
    let expected = "in1.zip/in2.zip/in3.zip/in4.zip: archives are read only 4 levels deep";
    assert_eq!(unread(&library), [expected]);
}

#[test]
fn a_document_that_is_an_archive_is_one_unread_file_and_a_damaged_archive_too() {
    let parts: [(&str, &[u8]); 2] = [("a.xml", b"<a/>"), ("b.xml", b"<b/>")];
    let document = archive(CompressionMethod::Stored, &parts);
    let files: [(&str, &[u8]); 3] = [
        ("a.rle", b"o!"),
        ("cut.zip", &document[..40]),
        ("notes.docx", &document),
    ];
    let library = Library::from_bytes(&archive(CompressionMethod::Stored, &files)).unwrap();
    let [cut, notes] = &unread(&library)[..] else {
        panic!("{:?}", unread(&library));
    };
    assert!(
        cut.starts_with("cut.zip: ") && cut.contains("damaged"),
        "{cut}"
    );
    assert_eq!(notes, "notes.docx: it holds no pattern");
}

/// An archive of files of which 128 make up the limit on input.
fn zeros(count: usize, extension: &str) -> Vec<u8> {
    let (mut writer, first) = (
        ZipWriter::new(Cursor::new(Vec::new())),
        format!("0.{extension}"),
    );
    writer
        .start_file(&first, SimpleFileOptions::default())
        .unwrap();
    writer.write_all(&vec![0; INPUT_LIMIT / 128]).unwrap();
    for copy in 1..count {
        writer
            .deep_copy_file(&first, &format!("{copy}.{extension}"))
            .unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[test]
fn inner_archives_share_the_limit_and_films_do_not_use_it_up() {
    let twice = |extension| {
        let half = zeros(65, extension);
        let files: [(&str, &[u8]); 3] = [("a.rle", b"o!"), ("b.zip", &half), ("c.zip", &half)];
        Library::from_bytes(&archive(CompressionMethod::Stored, &files))
    };
    let error = twice("rle").unwrap_err();
    assert!(
        matches!(error, LibraryError::Format(FormatError::InputTooLarge)),
        "{error}"
    );
    assert_eq!(twice("mp4").unwrap().unread_count(), 130);
}

#[test]
fn a_decomposed_file_name_is_found_by_a_composed_one() {
    let files: [(&str, &[u8]); 2] = [("cafe\u{301}.rle", b"3o!"), ("tea.rle", b"o!")];
    let library = Library::from_bytes(&archive(CompressionMethod::Stored, &files)).unwrap();
    assert_eq!(
        library
            .require("caf\u{e9}")
            .unwrap()
            .pattern()
            .cells()
            .population(),
        3
    );
}

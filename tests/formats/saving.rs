//! A save replaces the old file whole or not at all.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use sparselife::format::save_atomically;
use tempfile::TempDir;

fn save(path: &Path) -> io::Result<()> {
    save_atomically(path, |out| out.write_all(b"new"))
}

fn folder_with_old_file() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("pattern.rle");
    fs::write(&path, "old").unwrap();
    (folder, path)
}

#[test]
fn the_old_file_stands_until_the_new_one_is_complete() {
    let (folder, path) = folder_with_old_file();
    let outcome = save_atomically(&path, |out| {
        out.write_all(&[b'o'; 100_000])?;
        assert_eq!(fs::read(&path)?, b"old");
        Err::<(), _>(io::Error::from(ErrorKind::StorageFull))
    });
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::StorageFull);
    assert_eq!(fs::read(&path).unwrap(), b"old");
    save(&path).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_missing_folder_or_a_folder_in_the_way_is_an_error() {
    let folder = TempDir::new().unwrap();
    let error = save(&folder.path().join("missing/pattern.rle")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
    assert!(error.to_string().ends_with("missing"), "{error}");
    assert!(save(folder.path()).is_err());
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    fn mode(path: &Path) -> u32 {
        fs::metadata(path).unwrap().permissions().mode() & 0o777
    }

    fn set_mode(path: &Path, mode: u32) {
        fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    }

    #[test]
    fn permissions_are_those_of_the_old_file_or_of_any_new_one() {
        let (folder, path) = folder_with_old_file();
        let fresh = folder.path().join("fresh.rle");
        save(&fresh).unwrap();
        assert_eq!(mode(&fresh), mode(&path));
        set_mode(&path, 0o660);
        save(&path).unwrap();
        assert_eq!(mode(&path), 0o660);
    }

    #[test]
    fn links_stay_and_the_file_behind_them_is_replaced_or_created() {
        let (folder, _) = folder_with_old_file();
        for target in ["pattern.rle", "absent.rle"] {
            let link = folder.path().join(format!("link to {target}"));
            symlink(target, &link).unwrap();
            save(&link).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read(folder.path().join(target)).unwrap(), b"new");
        }
    }

    #[test]
    fn a_read_only_file_or_folder_stops_whoever_it_stops_from_writing() {
        let (folder, path) = folder_with_old_file();
        for (locked, probe) in [
            (&*path, path.clone()),
            (folder.path(), folder.path().join("probe")),
        ] {
            set_mode(locked, 0o555);
            // Root may write anywhere.
            let may_write = fs::write(probe, "old").is_ok();
            assert_eq!(save(&path).is_ok(), may_write);
            assert_eq!(
                fs::read(&path).unwrap(),
                if may_write { b"new" } else { b"old" }
            );
            set_mode(locked, 0o755);
        }
    }
}
